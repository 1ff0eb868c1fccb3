"""One Piece and Digimon, whose cards go by a number such as OP01-016, with or without a name."""

import re
from collections import Counter

from tabletop_calc._games.deck.lists.deck_list import DeckList, ListFormat
from tabletop_calc._games.deck.lists.games import DIGIMON, ONE_PIECE
from tabletop_calc._games.deck.lists.text.card_line import CardLine, read_card_line
from tabletop_calc._games.deck.lists.text.lines import Dialect, size_of
from tabletop_calc._games.deck.lists.text.reading import fill, outline
from tabletop_calc._games.deck.lists.vocabulary import LEADER, meanings

_WITH_ITS_LEADER = 51
_ONE_PIECE = re.compile(r"(?:\b|(?<=\dx))(?:OP|EB|PRB|ST)\d\d-\d{3}\b", re.IGNORECASE)
_DIGIMON = re.compile(r"(?:\b|(?<=\dx))(?:(?:BT|EX|RB|AD)\d\d?-\d{3}|ST\d\d?-\d\d)\b", re.I)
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
    drawn = [line for line in lines if line.card and not line.card.zone]
    lacks_leader = not any(line.card and line.card.zone == LEADER for line in lines)
    if listed.game == ONE_PIECE and lacks_leader and size_of(drawn) == _WITH_ITS_LEADER:
        first = drawn[0]
        if first.card and first.copies == 1:
            first.card.zone = LEADER
            listed.tell(f"'{first.card.name}', the first of 51 cards, is taken as the leader")
    fill(listed, lines)
    numbers = {card: found[0] for card in listed.cards if (found := re.search(_NUMBER, card))}
    sharing = Counter(numbers.values())
    listed.aliases |= {number: card for card, number in numbers.items() if sharing[number] == 1}


ONE_PIECE_LIST = ListFormat(
    "One Piece list", ONE_PIECE, lambda text: _on_most_lines(_ONE_PIECE, text), read
)
DIGIMON_LIST = ListFormat(
    "Digimon list", DIGIMON, lambda text: _on_most_lines(_DIGIMON, text), read
)
