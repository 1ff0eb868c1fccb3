"""The real cards of one game.

The deck is a ring of cards, from TOP to END. Those from FIXED to LOOSE_END are shuffled: which of
them comes next is chosen when it is reached, as Fisher and Yates's shuffle does.
"""

from typing import NamedTuple

import numpy as np

from tabletop_calc._games.deck.play.bags import size
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._montecarlo.dealing import below
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import signed, unsigned
from tabletop_calc._runtime.compiled import borrowing

HAND, SEEN, FIELD, UNTAPPED, SPARE = range(5)
"""The rows of `zones`, which count the cards of each kind."""
TOP, FIXED, LOOSE_END, END, SIGHTS = range(5)
"""The cells of `places`. The last is the length of `sights`."""


class Board(NamedTuple):
    """`sights` lists the cards seen since the last choice. The other arrays are scratch."""

    zones: Array
    deck: Array
    places: Array
    random: Array
    sights: Array
    moves: Array
    axes: Array
    cards: Array


def new_board(playout: Playout, longest_sights: int) -> Board:
    kinds, cards = len(playout.cards), size(playout.deck + playout.holding)
    return Board(
        zones=np.zeros((SPARE + 1, kinds), np.int64),
        deck=np.zeros(1 << cards.bit_length(), np.uint8),
        places=np.zeros(SIGHTS + 1, np.int64),
        random=np.zeros(4, np.uint64),
        sights=np.zeros(longest_sights, np.int16),
        moves=np.zeros(kinds, np.int64),
        axes=np.zeros(kinds + 1, np.int64),
        cards=np.zeros((max(1, cards), 1), np.uint16),
    )


@borrowing
def slot(board: Board, place: int) -> int:
    return unsigned(place & (len(board.deck) - 1))


@borrowing
def cards_left(board: Board) -> int:
    return int(board.places[END] - board.places[TOP])


@borrowing
def take_top(board: Board) -> int:
    places, deck = board.places, board.deck
    top = places[TOP]
    if places[FIXED] <= top < places[LOOSE_END]:
        here, other = (
            slot(board, top),
            slot(board, top + below(places[LOOSE_END] - top, board.random)),
        )
        deck[here], deck[other] = deck[other], deck[here]
    places[TOP] = top + 1
    places[FIXED] = max(places[FIXED], top + 1)
    return signed(deck[slot(board, top)])


@borrowing
def put_on_top(board: Board, kind: int) -> None:
    board.places[TOP] -= 1
    board.deck[slot(board, board.places[TOP])] = kind


@borrowing
def put_below(board: Board, zone: int) -> None:
    """All the cards of the zone, in a random order."""
    places, deck = board.places, board.deck
    first = places[END]
    for kind in range(board.zones.shape[1]):
        for _ in range(board.zones[zone, kind]):
            other = slot(board, first + below(places[END] - first + 1, board.random))
            deck[slot(board, places[END])] = deck[other]
            deck[other] = kind
            places[END] += 1
        board.zones[zone, kind] = 0


@borrowing
def shuffle_in(board: Board, zone: int) -> None:
    places = board.places
    for kind in range(board.zones.shape[1]):
        for _ in range(board.zones[zone, kind]):
            board.deck[slot(board, places[END])] = kind
            places[END] += 1
        board.zones[zone, kind] = 0
    places[FIXED], places[LOOSE_END] = places[TOP], places[END]


@borrowing
def see(board: Board, kind: int) -> None:
    """-1 ends a batch of cards that are seen together."""
    if board.places[SIGHTS] < len(board.sights):
        board.sights[board.places[SIGHTS]] = kind
        board.places[SIGHTS] += 1


@borrowing
def draw(board: Board, cards: int, zone: int) -> None:
    for _ in range(min(cards, cards_left(board))):
        kind = take_top(board)
        board.zones[zone, kind] += 1
        see(board, kind)
    see(board, -1)


@borrowing
def gather(board: Board, wanted: Array) -> None:
    """Take out every card of the wanted kinds. A shuffle always follows."""
    places, deck = board.places, board.deck
    for place in range(places[END] - 1, places[TOP] - 1, -1):
        kind = deck[slot(board, place)]
        if wanted[kind]:
            board.zones[SEEN, kind] += 1
            see(board, kind)
            places[END] -= 1
            deck[slot(board, place)] = deck[slot(board, places[END])]
    see(board, -1)


@borrowing
def cards_in(board: Board, zone: int) -> int:
    total = 0
    for kind in range(board.zones.shape[1]):
        total += board.zones[zone, kind]
    return total


@borrowing
def empty(board: Board, zone: int) -> None:
    for kind in range(board.zones.shape[1]):
        board.zones[zone, kind] = 0
