"""The proof that every turn ends.

Give a weight to each count of the game. If every use that is not `once` lowers the total, whatever
is chosen, then no turn can go on without end. Rosenblatt's perceptron finds such weights where
there are any: while some use fails, it moves the weights against that use. Most uses are set aside
before that, since they spend a card of the hand, or something else that no use gives back.
"""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.language.conditions import members
from tabletop_calc._games.deck.play.amounts import Change, Zone, bounds_of, count_of, leaves_of
from tabletop_calc._games.deck.play.bags import count, has, kinds_in, size
from tabletop_calc._games.deck.play.mana import GENERIC, POOL
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.registers import USES_SO_FAR
from tabletop_calc._games.deck.play.steps import DECK_ZONES, Op, Option, Step, reachable
from tabletop_calc._games.deck.play.uses import Use
from tabletop_calc._inputs.errors import InputError

Cell = tuple[Zone, int]
Gains = list[tuple[Cell, int]]
Choice = list[Gains]
"""All that one step may do."""

_UNPLAYED = Zone.DECK, Zone.HAND, Zone.OUTSIDE
_FIRST_GUESS = dict.fromkeys(_UNPLAYED, 16) | {Zone.UNTAPPED: 8}
_ROUNDS, _QUICK_ROUNDS = 600, 12


class _Play(NamedTuple):
    """A use of that kind, or something else that may happen again and again."""

    kind: int | None
    choices: list[Choice]

    def best(self, weights: Counter[Cell]) -> Gains:
        worth = partial(_worth, weights=weights)
        return [each for choice in self.choices for each in max(choice, key=worth)]


def make_turns_end(playout: Playout) -> None:
    """Where they are not proved to, each use counts towards the loop limit, if there is one."""
    if playout.uses_left is None:
        if endless := _endless(playout, _ROUNDS):
            names = quoted([name for kind in endless for name in playout.cards.names[kind]], ", ")
            raise InputError(
                f"the effects of {names} could go on without end in one turn; add 'once' to an "
                "entry that is used again and again, or write 'loop limit 50;' among the entries"
            )
    elif _endless(playout, _QUICK_ROUNDS):
        counting = playout.registers.add(USES_SO_FAR, 1)
        uses = {id(use.option) for use in playout.uses}
        for step in playout.steps:
            if step.options and id(step.options[0]) in uses:
                step.options = tuple(
                    each._replace(
                        needs=(*each.needs, playout.uses_left), changes=(*each.changes, counting)
                    )
                    for each in step.options
                )


def _endless(playout: Playout, rounds: int) -> list[int]:
    """The kinds whose uses still failed in the later rounds."""
    plays = [_Play(u.kind, list(_choices_of(playout, u))) for u in playout.uses if not u.is_once]
    plays += (_Play(None, [[gains]]) for gains in _taps_for_mana(playout))
    plays += (_Play(None, choices) for choices in _of_checks(playout))
    kinds = range(playout.cards.kinds)
    weights = Counter({(zone, k): weight for zone, weight in _FIRST_GUESS.items() for k in kinds})
    plays = _without_finite(plays, Counter({(zone, k): 1 for zone in _UNPLAYED for k in kinds}))
    failures = Counter[int]()
    for done in range(rounds):
        holds = True
        for play in plays:
            if _worth(best := play.best(weights), weights) >= 0:
                holds, net = False, Counter[Cell]()
                failures.update([play.kind] if play.kind is not None and 2 * done > rounds else [])
                for cell, number in best:
                    net[cell] += number
                for cell, number in net.items():
                    weights[cell] = max(0, weights[cell] - number)
        if holds:
            return []
    return sorted(failures)


def _without_finite(plays: list[_Play], unplayed: Counter[Cell]) -> list[_Play]:
    """Those that lower a total which none raises: the unplayed cards, or what is never gained."""
    while True:
        every = [pair for play in plays for c in play.choices for gains in c for pair in gains]
        never_gained = Counter({cell for cell, _ in every} - {cell for cell, n in every if n > 0})
        for weights in (unplayed, never_gained):
            worths = [_worth(play.best(weights), weights) for play in plays]
            if max(worths, default=0) <= 0 and any(worths):
                plays = [play for play, worth in zip(plays, worths, strict=True) if worth == 0]
                break
        else:
            return plays


def _worth(gains: Gains, weights: Counter[Cell]) -> int:
    return sum(weights[cell] * number for cell, number in gains)


def _taps_for_mana(playout: Playout) -> Iterator[Gains]:
    for cell, colours, rest, _ in playout.mana.sources:
        for colour in members(colours if cell >= POOL else 0):
            mana = (((Zone.MANA, each), count(rest, each)) for each in kinds_in(rest))
            yield [((Zone.UNTAPPED, cell - POOL), -1), ((Zone.MANA, colour), 1), *mana]


def _of_checks(playout: Playout) -> Iterator[list[Choice]]:
    """A card that is lost may set off triggers, and one that gains haste may be tapped."""
    resume, uses = playout.turn.resume, {id(use.option) for use in playout.uses}
    for option in (each for each in resume.options if id(each) not in uses):
        if option.then and option.then.source is Zone.FIELD:
            yield list(_choices_at(playout, option.then))
        fixed = (each for each in option.changes if isinstance(each, Change))
        gains = [((c.zone, c.kind), c.amount) for c in fixed if isinstance(c.amount, int)]
        if any(zone is Zone.UNTAPPED for (zone, _), _ in gains):
            yield [[gains]]


def _choices_of(playout: Playout, use: Use) -> Iterator[Choice]:
    yield [list(_gains_of(playout, use.option))]
    costs, step = set[Step](), use.start
    while step.is_cost and step not in costs:  # Those that are always paid.
        costs, step = costs | {step}, step.next
    script = playout.script(
        use.start
    )  # The opponent's answers run out, so those ways are left out.
    stopped = (
        each.after(option) for each in script if each.is_opponents for option in each.options
    )
    for step in reachable([use.start], but=[*playout.turn, *stopped]):
        is_sure = step in costs and step.next is not step
        for choice in filter(None, _choices_at(playout, step)):
            often = [[(cell, n * step.times) for cell, n in gains] for gains in choice]
            yield often if is_sure else [[], *often]


def _choices_at(playout: Playout, step: Step) -> Iterator[Choice]:
    if step.op is Op.PAY:  # Of the ways to pay, each has at least the pips that all of them share.
        shared = Counter(step.price[0])
        for pips in step.price:
            shared &= Counter(pips)
        shared[GENERIC] += min(map(len, step.price)) - shared.total()
        shared[GENERIC] += min(0, bounds_of(step.amount, playout.cards.most_of)[0])
        for pip in shared.elements():
            yield [[((Zone.MANA, colour), -1)] for colour in members(pip)]
        return
    choice = [[*_gains_of(playout, each), *_in_deck(step, each.kind)] for each in step.options]
    if step.op in (Op.DRAW, Op.PUT) and max(step.source, step.target) < Zone.PRIZES:
        ends = (_cell(step.source, 0)[0], -1), (_cell(step.target, 0)[0], 1)
        choice = [[((z, kind), n) for z, n in ends] for kind in range(playout.cards.kinds)]
    is_whole = step.next is step or not step.options
    cards = step.cards if is_whole else 1
    cards = cards if step.source is Zone.NOWHERE else min(cards, size(playout.cards.deck))
    yield [[(cell, number * cards) for cell, number in gains] for gains in choice]


def _gains_of(playout: Playout, option: Option) -> Iterator[tuple[Cell, int]]:
    """A register stops at 0, so it is only sure to fall where the option needs it."""
    most_of, needed = playout.cards.most_of, set(leaves_of(option.needs))
    for change in option.changes:
        if isinstance(change, Change) and change.replaces and change.amount == 0:
            continue
        if isinstance(change, Change):
            gain = bounds_of(change.amount, most_of)[1]
            is_sure = change.zone is not Zone.NUMBERS or count_of(*change[:2]) in needed
            yield _cell(change.zone, change.kind), gain if is_sure else max(0, gain)
        elif change.source:
            kinds = (kind for kind in range(playout.cards.kinds) if has(change.kinds, kind))
            yield from ((_cell(change.zone, kind), most_of(change.kinds)) for kind in kinds)


def _in_deck(step: Step, kind: int) -> Gains:
    ends = (step.source, -1), (step.target, 1)
    return [((Zone.DECK, kind), number) for zone, number in ends if zone in DECK_ZONES]


def _cell(zone: Zone, kind: int) -> Cell:
    return Zone.DECK if zone is Zone.SEEN or zone in DECK_ZONES else zone, kind
