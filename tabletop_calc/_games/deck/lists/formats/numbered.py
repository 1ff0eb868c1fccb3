"""One Piece and Digimon, whose cards go by a number such as OP01-016, with or without a name."""

import re
from collections import defaultdict

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat
from tabletop_calc._games.deck.lists.games import DIGIMON, ONE_PIECE
from tabletop_calc._games.deck.lists.text.card_line import CardLine, read_card_line
from tabletop_calc._games.deck.lists.text.lines import Dialect, drawn, in_zone, size_of
from tabletop_calc._games.deck.lists.text.reading import fill, outline
from tabletop_calc._games.deck.lists.vocabulary import LEADER, meanings

_WITH_ITS_LEADER = 51
_ONE_PIECE = re.compile(r"(?:\b|(?<=\dx))(?:OP|EB|PRB|ST)\d\d-\d{3}(?![^\W_])", re.IGNORECASE)
_DIGIMON = re.compile(r"(?:\b|(?<=\dx))(?:(?:BT|EX|RB|AD)\d\d?-\d{3}|ST\d\d?-\d\d)(?![^\W_])", re.I)
_NUMBER = r"[A-Za-z]{1,3}\d{0,2}-\d{2,3}"
_COUNT_FIRST = re.compile(rf"(\d{{1,9}})[x×X]({_NUMBER}.*)")
_COUNT_LAST = re.compile(rf"({_NUMBER}\S*(?: .+)?) (\d{{1,2}})")
_ZONES = meanings({LEADER: "leader, leaders", "DON!! deck": "DON!!, DON", "egg deck": "egg, eggs"})


def _on_most_lines(number: re.Pattern[str], text: str) -> bool:
    lines = [line for line in text.split("\n") if re.search(r"\d", line)]
    return 2 * sum(bool(number.search(line)) for line in lines) > len(lines)


def _read_card(text: str) -> CardLine | None:
    if found := _COUNT_FIRST.fullmatch(text):
        return CardLine(found[2], int(found[1]), counted=True)
    if found := _COUNT_LAST.fullmatch(text):
        return CardLine(found[1], int(found[2]), counted=True)
    return read_card_line(text)


def read(listed: DeckList) -> None:
    lines = outline(listed, Dialect(_read_card, _ZONES))
    cards = drawn(lines)
    if (
        listed.game == ONE_PIECE
        and size_of(cards) == _WITH_ITS_LEADER
        and not in_zone(lines, LEADER)
    ):
        ends = (line.card for line in (cards[0], cards[-1]) if line.copies == 1)
        if leader := next(ends, None):
            leader.zone = LEADER
            listed.tell(f"'{leader.name}', alone at an end of 51 cards, is taken as the leader")
    _merge_printings(listed, [line.card for line in lines if line.card])
    fill(listed, lines)


def _merge_printings(listed: DeckList, cards: list[CardLine]) -> None:
    """A number stands for its card, whatever follows the name."""
    by_number = defaultdict(list)
    for card in cards:
        card.name = listed.spelling(card.name)
        if found := re.search(_NUMBER, card.name):
            by_number[found[0].upper()].append(card)
    for number, printings in by_number.items():
        shortest = min((card.name for card in printings), key=len)
        if all(card.name.startswith(shortest) for card in printings):
            listed.aliases[number] = shortest
            for card in printings:
                listed.aliases[card.name], card.name = shortest, shortest


ONE_PIECE_LIST = ListFormat(
    "One Piece list", ONE_PIECE, lambda text: _on_most_lines(_ONE_PIECE, text), read
)
DIGIMON_LIST = ListFormat(
    "Digimon list", DIGIMON, lambda text: _on_most_lines(_DIGIMON, text), read
)
