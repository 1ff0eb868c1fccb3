"""The elements of an XML text, with the lines that they stand on."""

import re
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException, sax

Element = tuple[int, str, dict[str, str]]
"""Its line, its tag and its attributes. Names are in lower case, without a namespace."""


class XmlError(Exception):
    def __init__(self, problem: str, line: int | None) -> None:
        self.problem = problem
        self.line = line or 1


def elements_of(text: str) -> list[Element]:
    # The text is decoded already, so the encoding that it declares no longer applies.
    undeclared = re.sub(r"\A(\s*)<\?xml[^>\n]*\?>", r"\1", text)
    collector = _Collector()
    try:
        sax.parseString(undeclared.encode(errors="replace"), collector)
    except SAXParseException as error:
        problem = f"not well-formed XML ({error.getMessage()})"
        raise XmlError(problem, error.getLineNumber()) from error
    except (DefusedXmlException, LookupError, ValueError) as error:
        raise XmlError(
            "XML that declares entities or an unknown encoding is not read", 1
        ) from error
    return collector.elements


class _Collector(ContentHandler):
    def __init__(self) -> None:
        super().__init__()
        self.elements: list[Element] = []
        self._place = Locator()

    def setDocumentLocator(self, locator: Locator) -> None:  # noqa: N802
        self._place = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:  # noqa: N802
        fields = {_local(key): value.strip() for key, value in attrs.items()}
        self.elements.append((self._place.getLineNumber() or 1, _local(name), fields))


def _local(name: str) -> str:
    return name.rpartition(":")[2].lower()
