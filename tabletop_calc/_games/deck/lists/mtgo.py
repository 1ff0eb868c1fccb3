"""Magic Online's `.dek` files."""

import re
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException, sax

from tabletop_calc._games.deck.lists.deck_list import MAIN, DeckList

_ZONES = {"false": MAIN, "0": MAIN, "true": "sideboard", "1": "sideboard"}


def read_dek(text: str, source: str) -> DeckList:
    rows = _Rows(DeckList(source, "MTGO .dek"), text.split("\n"))
    # The text is decoded already, so the encoding that it declares no longer applies.
    undeclared = re.sub(r"\A(\s*)<\?xml[^>\n]*\?>", r"\1", text)
    try:
        sax.parseString(undeclared.encode(), rows)
    except SAXParseException as error:
        rows.fault(f"not well-formed XML ({error.getMessage()})", error.getLineNumber())
    except (DefusedXmlException, LookupError, ValueError):
        rows.listed.refuse("XML that declares entities or an unknown encoding is not read")
    return rows.listed


class _Rows(ContentHandler):
    def __init__(self, listed: DeckList, lines: list[str]) -> None:
        super().__init__()
        self.listed = listed
        self._lines = lines
        self._place = Locator()

    def setDocumentLocator(self, locator: Locator) -> None:  # noqa: N802
        self._place = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        if name.rpartition(":")[2].lower() != "cards":
            return
        fields = {key.lower(): value.strip() for key, value in attrs.items()}
        card, copies = fields.get("name"), fields.get("quantity", "")
        zone = _ZONES.get(fields.get("sideboard", "false").lower())
        if card and zone and re.fullmatch(r"[0-9]{1,9}", copies):
            self.listed.add(card, int(copies), zone)
        else:
            problem = "a Cards row needs a Name, a whole Quantity, and Sideboard true or false"
            self.fault(problem, self._place.getLineNumber())

    def fault(self, problem: str, line: int | None) -> None:
        line = min(line or 1, len(self._lines))
        self.listed.fault(problem, line, self._lines[line - 1].strip())
