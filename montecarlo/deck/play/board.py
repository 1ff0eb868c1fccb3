"""One game's board: the player's view, and the real deck that the player cannot see.

The deck is a ring of cards, from `top` to `end`, under the known cards on top. Those before
`loose_end` are shuffled: which of them comes next is chosen when it is reached, as Fisher and
Yates's shuffle does. Only the view that `is_real` ever touches the ring.
"""

from collections.abc import Sequence

from tabletop_calc._games.deck.play.bags import bag_of
from tabletop_calc._games.deck.play.position import Position
from tabletop_calc._games.deck.play.referee import TOO_MANY
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._montecarlo.dealing import below, scrambled
from tabletop_calc._montecarlo.deck.play.layouts import BATCH_END, BOARD, DECK, NOWHERE, RING
from tabletop_calc._montecarlo.deck.play.rulebook import Rulebook
from tabletop_calc._montecarlo.deck.search import OVERFLOW, TOO_MANY_WAYS
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import signed, unsigned
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.records import Memory, Record, copy_start

NEVER_KEPT, TOO_MANY_CARDS, TOO_MANY_MOVES, ILLEGAL = range(-6, -2)
"""The faults that end a run, besides those of the matcher."""
MOST_REDRAWS = 100_000


class Board(Memory):
    def __init__(self, rulebook: Rulebook, stop: Array) -> None:
        super().__init__(BOARD)
        self._rulebook, self._stop, self._matcher = rulebook, stop, rulebook.matcher_arrays(stop)
        self.records = rulebook.memory.bytes, self.bytes
        """What each player's kernel takes first."""
        for number, array in enumerate(self._matcher):
            self.fields["matcher"][number] = array.ctypes.data, len(array), array.shape[-1]

    def lay_out(self, position: Position, deck: Sequence[int]) -> None:
        """Each game starts there. Two decks whose kinds come in a like order are dealt alike."""
        self._rulebook.write_view(self.fields["start"], position, bag_of(deck))
        self.fields["cards_dealt"], self.fields["dealt"][: len(deck)] = len(deck), deck

    @property
    def is_stopped(self) -> bool:
        return bool(self._stop[0] or self.fields["fault"])

    def check(self) -> None:
        """Raise the fault that the kernel has met, if it has."""
        fault = self.fields["fault"]
        if fault == NEVER_KEPT:
            raise InputError(f"not one of {MOST_REDRAWS:,} hands in a row met this", "keep")
        limits = {
            OVERFLOW: TOO_MANY_WAYS,
            TOO_MANY_CARDS: TOO_MANY,
            TOO_MANY_MOVES: "a card's costs can be paid in too many ways to follow",
        }
        if fault in limits:
            raise LimitError(limits[fault])
        if fault == ILLEGAL:
            raise RuntimeError("the solved play makes a move that the rules forbid")


@subroutine
def start_game(rules: Record, board: Record, seed: int, game: int) -> None:
    """Each game has its own random numbers, so it can be dealt again in just the same way."""
    for word in range(4):
        board.random[word] = scrambled(unsigned(seed + 8 * game + word))
        board.side_random[word] = scrambled(unsigned(seed + 8 * game + word + 4))
    copy_view(rules, board.views[0], board.start)
    board.views[0].is_real = True
    for place in range(board.cards_dealt):
        board.ring[place] = board.dealt[place]
    board.top = board.prizes_failed = board.sights.length = board.journal.length = 0
    board.loose_end = board.end = board.cards_dealt


@helper
def copy_view(rules: Record, target: Record, source: Record) -> None:
    copy_start(target, source, rules.view_size)
    target.is_real = False
    for place in range(source.tops):
        target.top[place] = source.top[place]


@helper
def cell_of(rules: Record, zone: int, kind: int) -> int:
    return unsigned(rules.first[unsigned(zone)] + kind)


@helper
def note(notes: Record, number: int) -> None:
    if notes.is_kept and notes.length < len(notes.numbers):
        notes.numbers[notes.length] = number
        notes.length += 1


@subroutine
def see(board: Record, kind: int) -> None:
    note(board.sights, kind)
    note(board.journal, kind)


@helper
def _slot(place: int) -> int:
    return unsigned(place & RING - 1)


@subroutine
def take_top(board: Record) -> int:
    here = _slot(board.top)
    if board.top < board.loose_end:
        other = _slot(board.top + below(board.loose_end - board.top, board.random))
        board.ring[here], board.ring[other] = board.ring[other], board.ring[here]
    board.top += 1
    return signed(board.ring[here])


@subroutine
def draw(rules: Record, board: Record, view: Record, cards: int, zone: int) -> None:
    """Past DECK, they are lost unseen. A view that is not real can draw only known cards."""
    for _ in range(cards):
        if view.tops:
            view.tops -= 1
            kind = signed(view.top[view.tops])
        elif view.is_real and board.top == board.end:
            break
        elif zone > DECK:
            view.unseen += 1
            kind = take_top(board) if view.is_real else 0
        else:
            kind = take_top(board)
            view.cells[cell_of(rules, DECK, kind)] -= 1
        if zone < DECK:
            view.cells[cell_of(rules, zone, kind)] += 1
            if view.is_real:
                see(board, kind)
    if view.is_real and zone < DECK:
        see(board, BATCH_END)


@subroutine
def put_below(rules: Record, board: Record, view: Record, zone: int) -> None:
    """All the cards of the zone, in a random order."""
    first = board.end
    for kind in range(rules.kinds_used):
        for _ in range(view.cells[cell_of(rules, zone, kind)] if view.is_real else 0):
            other = _slot(first + below(board.end - first + 1, board.side_random))
            board.ring[_slot(board.end)] = board.ring[other]
            board.ring[other] = kind
            board.end += 1
        view.cells[cell_of(rules, DECK, kind)] += view.cells[cell_of(rules, zone, kind)]
        view.cells[cell_of(rules, zone, kind)] = 0


@subroutine
def shuffle_in(rules: Record, board: Record, view: Record, zone: int, keeps_top: bool) -> None:
    first = board.end
    for kind in range(rules.kinds_used if zone != NOWHERE else 0):
        for _ in range(view.cells[cell_of(rules, zone, kind)]):
            _add_to_deck(rules, board, view, kind)
        view.cells[cell_of(rules, zone, kind)] = 0
    while view.tops and not keeps_top:
        view.tops -= 1
        _add_to_deck(rules, board, view, signed(view.top[view.tops]))
    if view.is_real:
        # After a mulligan the cards lie where they lay, so two decks go on being dealt alike.
        if not view.turn and board.end - first == board.top and first == board.cards_dealt:
            board.top, board.end = 0, first
        board.loose_end = board.end


@helper
def _add_to_deck(rules: Record, board: Record, view: Record, kind: int) -> None:
    view.cells[cell_of(rules, DECK, kind)] += 1
    if view.is_real:
        board.ring[_slot(board.end)] = kind
        board.end += 1


@subroutine
def count_in_deck(rules: Record, board: Record, view: Record, kind: int) -> None:
    """The player learns how many copies are really there."""
    copies = 0
    for place in range(board.top, board.end):
        copies += board.ring[_slot(place)] == kind
    view.unseen -= view.cells[cell_of(rules, DECK, kind)] - copies
    view.cells[cell_of(rules, DECK, kind)] = copies
    for _ in range(copies):
        see(board, kind)


@subroutine
def take_out(board: Record, kind: int) -> None:
    """From a deck that has just been shuffled."""
    for place in range(board.top, board.end):
        if board.ring[_slot(place)] == kind:
            board.end = board.loose_end = board.end - 1
            board.ring[_slot(place)] = board.ring[_slot(board.end)]
            return
    board.fault = ILLEGAL
