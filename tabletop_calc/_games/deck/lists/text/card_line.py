"""One line of a text list: a count and a name, and what programs put around them."""

import re
from dataclasses import dataclass, field

from tabletop_calc._games.deck.lists.vocabulary import CATEGORY_ZONES, COMMANDER, SIDEBOARD, TOKENS
from tabletop_calc._inputs.names import keyword

MAX_LINE = 1_000

_COUNT_FIRST = re.compile(r"(?:[*•-] )?([0-9]{1,9})(?: ?[x×]|X)? (.+)")
_COUNT_LAST = re.compile(r"(.+) [x×] ?([0-9]{1,9})")
# There, `[Token]` is a player's category for cards that make tokens.
_ARCHIDEKT_COUNT = re.compile(r"[0-9]+x ")
_BROKEN_COUNT = re.compile(r"[-+]?[\d.,]+[xX×]?(?: |$)|\d+[,;](?!\d{3}\b)|\d+[x×][A-Z]|[x×]\d+ ")
_PREFIX = re.compile(r"(SB|CM): ?", re.IGNORECASE)
_LEADING_SET = re.compile(r"\[[^\]]*\] (.+?)(?: \(\d{1,3}\))?")
_DECKSTATS_COMMANDER = re.compile(r" # ?!commander\b", re.IGNORECASE)
_REMARK = re.compile(r" # .*")
_TAGS = re.compile(r" #(?=[^\s\d])")
_TRAILER = re.compile(
    r" (?:\[(?P<categories>[^\[\]]*)\]|\*(?P<mark>[A-Za-z]+\d*)\*|\^[^^]*\^"
    r"|(?P<goldfish><[^<>]*>|\((?:F|FE|E)\)))$"
)
_PRINTING = re.compile(
    r" \((?P<set>[A-Za-z0-9_]{2,8}|)\)(?: (?P<number>\S*[\d★†]\S*|[A-Z]{1,3}))?$"
)
_LEFTOVERS = re.compile(r"[\[\]]| \((?:[A-Z0-9]{3,5}|[a-z0-9]{3,5})\) \S*\d\S* ")


@dataclass
class CardLine:
    """`zone` is set where the line itself says that the card is not drawn from.

    `styles` name the programs whose marks the line bears.
    """

    name: str
    copies: int = 1
    counted: bool = False
    zone: str | None = None
    categories: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    styles: set[str] = field(default_factory=set)


def read_card_line(text: str) -> CardLine | None:
    """None where the line is no card. Its spaces must be single already."""
    if len(text) > MAX_LINE:
        return None
    card = CardLine(text)
    if found := _PREFIX.match(text):
        card.name = text[found.end() :]
        card.zone = SIDEBOARD if found[1].upper() == "SB" else COMMANDER
        card.styles.add(".dec")
    if found := _COUNT_FIRST.fullmatch(card.name):
        card.name, card.copies, card.counted = found[2], int(found[1]), True
    elif found := _COUNT_LAST.fullmatch(card.name):
        card.name, card.copies, card.counted = found[1], int(found[2]), True
    elif _BROKEN_COUNT.match(card.name) or card.name.endswith(":") or "://" in card.name:
        return None
    _take_tags(card)
    _take_trailers(card)
    if "token" in map(keyword, card.categories) and not _ARCHIDEKT_COUNT.match(text):
        card.zone = card.zone or TOKENS
    if found := _LEADING_SET.fullmatch(card.name):  # Workstation numbers the artwork at the end.
        card.name = found[1]
        card.styles.add(".dec")
    _take_printing(card)
    return card if re.search(r"\w", card.name) and not _LEFTOVERS.search(card.name) else None


def _take_tags(card: CardLine) -> None:
    card.name = re.sub(r" \^[^^]*\^$", "", card.name)  # Archidekt's colour label holds a `#`.
    if _DECKSTATS_COMMANDER.search(card.name):
        card.name, card.zone = _DECKSTATS_COMMANDER.sub("", card.name), COMMANDER
        card.styles.add("Deckstats")
    card.name, *tags = _TAGS.split(_REMARK.sub("", card.name))
    card.name = " ".join([card.name, *re.findall(r"\[[^\]]*\]|\*\w+\*", " ".join(tags))])
    for tag in tags:
        card.tags.append(re.sub(r"\[[^\]]*\]|\*\w+\*", "", tag).lstrip("!").strip())
        card.styles.add("Moxfield")


def _take_trailers(card: CardLine) -> None:
    while found := _TRAILER.search(card.name):
        card.name = card.name[: found.start()]
        if found["goldfish"] or (found["categories"] or "").startswith("PRM-"):
            card.styles.add("Goldfish")
        elif not (found["mark"] or " ")[-1].isdigit():  # Several games mark a promo as `*P2*`.
            card.styles.add("Moxfield" if found["mark"] else "Archidekt")
        if (found["mark"] or "").upper() == "CMDR":
            card.zone = COMMANDER
        if found["categories"]:
            zone, names = read_categories(found["categories"].split(","))
            card.zone, card.categories = card.zone or zone, card.categories + names


def read_categories(categories: list[str]) -> tuple[str | None, list[str]]:
    """The zone, which only the first category can give, and the names without their marks."""
    names = [re.sub(r"\{[^}]*\}", "", category).strip() for category in categories]
    outside = names[0].lower() if "{nodeck}" in categories[0].lower() else None
    return CATEGORY_ZONES.get(keyword(names[0]), outside), list(filter(None, names))


def _take_printing(card: CardLine) -> None:
    found = _PRINTING.search(card.name)
    if not found:
        return
    # With no collector number, `(Used)` and `(red)` are part of a name.
    code = found["set"]
    is_code = len(code) <= 5 and (code.isupper() or (code.islower() and not code.isalpha()))
    if found["number"] or is_code or not code or (code.islower() and "Archidekt" in card.styles):
        card.name = card.name[: found.start()]
        card.styles.add("Arena")
