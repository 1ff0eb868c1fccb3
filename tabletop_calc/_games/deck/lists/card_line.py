"""One line of a text list: a count and a name, and what programs put around them."""

import re
from dataclasses import dataclass, field

from tabletop_calc._inputs.names import keyword

ZONES = {
    **dict.fromkeys(["sideboard", "sidedeck"], "sideboard"),
    **dict.fromkeys(["maybeboard", "considering"], "maybeboard"),
    **dict.fromkeys(["commander", "commanders"], "commander"),
    **dict.fromkeys(["companion", "companions"], "companion"),
    "extradeck": "extra deck",
}
"""Where cards are kept that are not drawn from, by the keyword of a header or a category."""

MAX_LINE = 1_000

_COUNT_FIRST = re.compile(r"(?:[*•-] )?([0-9]{1,9})(?: ?[x×]|X)? (.+)")
_COUNT_LAST = re.compile(r"(.+) [x×] ?([0-9]{1,9})")
_BROKEN_COUNT = re.compile(r"[-+]?[\d.,]+[xX×]?(?: |$)|\d+[,;]|\d+[x×][A-Z]|[x×]\d+ ")
_SIDEBOARD = re.compile(r"SB: ?", re.IGNORECASE)
_LEADING_SET = re.compile(r"\[[^\]]*\] ")
_TAGS = re.compile(r" #(?=[^\s\d])")
_TRAILER = re.compile(r" (?:\[(?P<categories>[^\[\]]*)\]|\*(?P<mark>[A-Za-z]+)\*|\^[^^]*\^)$")
_PRINTING = re.compile(r" \((?P<set>[A-Za-z0-9_]{2,8})\)(?: (?P<number>\S*[\d★†]\S*|[A-Z]{1,3}))?$")
_LEFTOVERS = re.compile(r"[\[\]]| \((?:[A-Z0-9]{3,5}|[a-z0-9]{3,5})\) \S*\d\S* ")
_POKEMON_PRINTING = re.compile(
    r" (?!(?:EX|GX|VMAX|VSTAR|BREAK|LEGEND) )"
    r"(?:[A-Z][A-Z0-9]{1,5}(?:-[A-Z]{1,5})?|(?<=Energy )Energy)"
    r" (?:[A-Z]{0,4}\d{1,4}[a-z]?|[A-Z])(?: PH)?$|(?<= Energy) \d{1,3}(?: PH)?$"
)


@dataclass
class CardLine:
    """`zone` is set where the line itself says that the card is not drawn from."""

    name: str
    copies: int = 1
    counted: bool = False
    zone: str | None = None
    groups: list[str] = field(default_factory=list)
    styles: set[str] = field(default_factory=set)

    def has_pokemon_printing(self) -> bool:
        return bool(_POKEMON_PRINTING.search(self.name))

    def drop_pokemon_printing(self) -> bool:
        """Returns whether what is left is a name, with no printing in its middle."""
        self.name = _POKEMON_PRINTING.sub("", self.name, count=1)
        return not re.search(r" [A-Z]{3} \d+ ", self.name)


def read_card_line(text: str) -> CardLine | None:
    """None where the line is no card. Its spaces must be single already."""
    if len(text) > MAX_LINE:
        return None
    card = CardLine(text)
    if found := _SIDEBOARD.match(text):
        card.name, card.zone = text[found.end() :], "sideboard"
        card.styles.add(".dec")
    if found := _COUNT_FIRST.fullmatch(card.name):
        card.name, card.copies, card.counted = found[2], int(found[1]), True
    elif found := _COUNT_LAST.fullmatch(card.name):
        card.name, card.copies, card.counted = found[1], int(found[2]), True
    elif _BROKEN_COUNT.match(card.name) or card.name.endswith(":") or "://" in card.name:
        return None
    if found := _LEADING_SET.match(card.name):
        card.name = card.name[found.end() :]
        card.styles.add(".dec")
    _take_trailers(card)
    _take_printing(card)
    return card if re.search(r"\w", card.name) and not _LEFTOVERS.search(card.name) else None


def _take_trailers(card: CardLine) -> None:
    card.name = re.sub(r" \^[^^]*\^$", "", card.name)  # Archidekt's colour label holds a `#`.
    card.name, *tags = _TAGS.split(card.name)
    card.name = " ".join([card.name, *re.findall(r"\[[^\]]*\]|\*\w+\*", " ".join(tags))])
    for tag in tags:
        card.groups.append(re.sub(r"\[[^\]]*\]|\*\w+\*", "", tag).lstrip("!").strip())
        card.styles.add("Moxfield")
    while found := _TRAILER.search(card.name):
        card.name = card.name[: found.start()]
        card.styles.add("Moxfield" if found["mark"] else "Archidekt")
        if (found["mark"] or "").upper() == "CMDR":
            card.zone = "commander"
        for category in (found["categories"] or "").split(","):
            name = re.sub(r"\{[^}]*\}", "", category).strip()
            outside = name.lower() if "{nodeck}" in category.lower() else None
            card.zone = card.zone or ZONES.get(keyword(name), outside)
            card.groups += [name] if name else []


def _take_printing(card: CardLine) -> None:
    found = _PRINTING.search(card.name)
    if not found:
        return
    # With no collector number, `(Used)` and `(red)` are part of a name.
    code = found["set"]
    is_code = len(code) <= 5 and (code.isupper() or (code.islower() and not code.isalpha()))
    if found["number"] or is_code or (code.islower() and "Archidekt" in card.styles):
        card.name = card.name[: found.start()]
        card.styles.add("Arena")
