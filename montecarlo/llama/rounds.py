"""L.L.A.M.A. shuffled by hand, after a round that was played, or with a discard turned up."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

import numpy as np
from numpy.random import SeedSequence

from tabletop_calc._games.llama import FOLDS_WITH, ByHand, Deal, LlamaDeck
from tabletop_calc._games.shuffle import Riffle
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.dealing import LANES, Decks, RandomState, below, random_state
from tabletop_calc._montecarlo.llama import Counts, count_runs
from tabletop_calc._montecarlo.riffling import Cards, Riffler, riffle_once
from tabletop_calc._montecarlo.runner import Experiment, run_compiled
from tabletop_calc._runtime.arrays import Array, Integers, Integers2
from tabletop_calc._runtime.bits import unsigned
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.entries import entry
from tabletop_calc._runtime.progress import Progress

_FAIR, _NO_DISCARD = -1, -1
_UNUSED = Riffle("gsr", 0, 0)  # A fair shuffle makes no riffle.


class Dealing(NamedTuple):
    """The deck starts in that `order`, or as the piles of a round if `from_round`."""

    order: Cards
    from_round: bool
    riffler: Riffler
    shuffles: Integers
    kinds: int
    discard: int


def hands(
    deck: LlamaDeck,
    how: ByHand | None,
    discard: int | None,
    deals: Sequence[Deal],
    sampling: Sampling,
    progress: Progress,
) -> list[list[list[Counts]]]:
    """By number of shuffles, then deal: the counts of llamable hands, and of playable ones.

    A deck is looked at after each riffle. It serves all deals, unless it comes from a round.
    """
    stages = np.array(how.shuffle_counts if how else [_FAIR], np.int64)
    tables = np.array([(each.players, each.cards) for each in deals], np.int64)
    from_round = bool(how and not how.order)
    parts = np.array_split(tables, len(deals) if from_round else 1)

    def batch(seed: SeedSequence, trials: int) -> Array:
        dealing = Dealing(
            np.array((how and how.order) or deck.cycled(), np.int16),
            from_round,
            Riffler.of(how.riffle if how else _UNUSED, deck.size),
            stages,
            deck.kinds,
            _NO_DISCARD if discard is None else discard,
        )
        room = np.empty((LANES, deck.size), np.int16), np.empty((deck.size, LANES), np.uint8)
        shape = len(parts), len(stages), 2, len(parts[0]), tables[:, 0].max() + 1
        counts, state = np.zeros(shape, np.int64), random_state(seed)
        for part, of_part in zip(parts, counts, strict=True):
            held = np.zeros((part[0, 0], deck.kinds + 1), np.int64)
            _count_hands(dealing, part, *room, held, trials, state, of_part)
        return np.concatenate(counts, axis=2)

    shuffling = deck.size * (int(stages[-1]) + 3 * (from_round or not how)) * len(parts)
    steps = shuffling + int(tables.prod(axis=1).sum()) * len(stages)
    (counts,) = run_compiled([Experiment(batch, steps)], sampling, progress)
    return [
        [row[:, : deal.players + 1].tolist() for row, deal in zip(after, deals, strict=True)]
        for after in counts.swapaxes(1, 2)
    ]


@entry
def _count_hands(
    dealing: Dealing,
    tables: Integers2,
    decks: Annotated[Array, np.int16, 2],
    from_the_end: Decks,
    held: Integers2,
    trials: int,
    state: RandomState,
    counts: Annotated[Array, np.int64, 4],
) -> None:
    size, shuffles = len(dealing.order), dealing.shuffles
    for start in range(0, trials, LANES):
        lanes = min(LANES, trials - start)
        for lane in range(lanes):
            _start(decks[lane], dealing, tables[0, 1], held, state)
        for stage in range(len(shuffles)):
            for lane in range(lanes):
                for _ in range(shuffles[stage] - (shuffles[stage - 1] if stage else 0)):
                    riffle_once(decks[lane], dealing.riffler, state)
                for place in range(size):
                    from_the_end[place, lane] = decks[lane, unsigned(size - 1 - place)]
                for table in range(0 if dealing.discard == _NO_DISCARD else len(tables)):
                    players, cards = tables[table, 0], tables[table, 1]
                    playable = _playable(decks[lane], players, cards, dealing, state)
                    counts[stage, 1, table, playable] += 1
            count_runs(from_the_end, lanes, dealing.kinds, tables, counts[stage, 0])


@helper
def _start(deck: Array, dealing: Dealing, cards: int, held: Array, state: Array) -> None:
    for place in range(len(deck)):
        deck[place] = dealing.order[place]
    if dealing.from_round or dealing.shuffles[0] == _FAIR:
        for place in range(len(deck) - 1):
            other = place + below(len(deck) - place, state)
            deck[place], deck[other] = deck[other], deck[place]
    if dealing.from_round:
        play_round(deck, cards, held)


@helper
def _playable(deck: Array, players: int, cards: int, dealing: Dealing, state: Array) -> int:
    """Any one copy of the discard is taken out of the deck first."""
    kinds, discard = dealing.kinds, dealing.discard
    taken_out, to_pass = -1, below(len(deck) // kinds, state) + 1
    while to_pass:
        taken_out += 1
        to_pass -= deck[taken_out] == discard
    found = 0
    for seat in range(players):
        left, kind = 1 << discard, discard
        for turn in range(cards):
            place = len(deck) - 1 - turn * players - seat
            left |= 1 << deck[place - (place <= taken_out)]
        while left >> kind & 1:
            left, kind = left ^ 1 << kind, (kind + 1) % kinds
        found += left == 0
    return found


@subroutine
def play_round(deck: Array, cards: int, held: Array) -> None:
    """Leave the deck as the round's piles. `held[seat]` counts each kind, and ends in its fold."""
    players, kinds, stock = len(held), held.shape[1] - 1, len(deck)
    for seat in range(players):
        for kind in range(kinds + 1):
            held[seat, kind] = 0
    for number in range(players * cards):
        stock -= 1
        held[number % players, deck[stock]] += 1
    # Discards fill the deck from its end, in the places of cards that have left the stock.
    stock, played = stock - 1, 1
    deck[-1] = deck[stock]
    seat, playing = 0, players
    while playing:
        if not held[seat, kinds]:
            top = int(deck[len(deck) - played])
            top = top if held[seat, top] else (top + 1) % kinds
            if held[seat, top]:
                played += 1
                held[seat, top] -= 1
                deck[len(deck) - played] = top
                playing = playing if _kinds_in(held, seat) else 0
            elif _kinds_in(held, seat) > FOLDS_WITH and stock and playing > 1:
                stock -= 1
                held[seat, deck[stock]] += 1
            else:
                held[seat, kinds], playing = 1, playing - 1
        seat = (seat + 1) % players
    _gather(deck, held, played, stock)


@helper
def _kinds_in(held: Array, seat: int) -> int:
    found = 0
    for kind in range(held.shape[1] - 1):
        found += held[seat, kind] > 0
    return found


@helper
def _gather(deck: Array, held: Array, played: int, stock: int) -> None:
    """Turned round, the deck has its discards first. The stock is then turned back."""
    _turn_round(deck, 0)
    _turn_round(deck, len(deck) - stock)
    for seat in range(len(held)):
        for kind in range(held.shape[1] - 1):
            for _ in range(held[seat, kind]):
                deck[played] = kind
                played += 1


@helper
def _turn_round(deck: Array, start: int) -> None:
    for step in range((len(deck) - start) // 2):
        deck[start + step], deck[-1 - step] = deck[-1 - step], deck[start + step]
