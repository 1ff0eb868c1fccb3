"""Pares the events of a program down to what can matter to a player."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from tabletop_calc._games.custom.blocks import Block, Event, Routine, RoutineDie
from tabletop_calc._games.custom.building import Maker, Rewriter
from tabletop_calc._games.custom.nodes import (
    Cards,
    Constant,
    Measure,
    Operation,
    Pull,
    Term,
)
from tabletop_calc._games.custom.spelling import spelt
from tabletop_calc._games.custom.supplies import Supply

_RESTS_ON_A_SECRET = (
    "this die is seen, but is made from a secret; roll plain dice, and then work with them"
)


def settle_events(routine: Routine, hidden: Collection[Term], unseen: Collection[object]) -> None:
    """Drops the events that no choice follows, and the `unseen` rolls that only name their die."""
    for number, block in routine.blocks.items():
        roll = block.event.value if block.event and block.event.kind == "roll" else None
        if not hidden or number not in routine.before_a_choice or roll in unseen:
            block.event = None
        elif roll and _rests_on(roll, hidden, routine):
            raise block.place.error(_RESTS_ON_A_SECRET)


def see_only_measures(routine: Routine, make: Maker) -> None:
    """Of a pool that is only summed or counted, a player need see only that.

    The rest is noise, as long as all pools of that size are of the same dice and measured alike.
    """
    pools = defaultdict[int, list[tuple[Block, Event, Pull]]](list)
    for block in routine.blocks.values():
        if (event := block.event) and event.kind == "roll" and isinstance(event.value, Pull):
            match event.value.size:
                case Constant(size) | Operation("if", (_, Constant(size), Constant(0))):
                    pools[size].append((block, event, event.value))
                case _ if event.value.most > 1:
                    return
    for size, own in ((size, own) for size, own in pools.items() if size > 1):
        first = own[0][2]
        for block, _, _ in own:
            block.event = None
        read = {
            Rewriter(make, dict[Term, Term]({pool: first}).get)(t)
            for *_, pool in own
            for t in _readings(pool, routine)
        }
        is_alike = all(pool.supply is first.supply and not pool.die for *_, pool in own)
        measure = read.pop() if is_alike and len(read) == 1 else None
        for block, event, pool in own:
            block.event = event
            if isinstance(measure, Measure):
                value = Rewriter(make, dict[Term, Term]({first: pool}).get)(measure)
                name = (
                    event.name
                    if value is make.total(pool, pool.place)
                    else spelt(value, {pool: event.name})
                )
                block.event = Event(f"roll of {size}", value, event.audience, name)


def _readings(pool: Pull, routine: Routine) -> Iterator[Term]:
    """The measures of it alone, and the pool itself if it is read in any other way."""
    waiting, seen = [*routine.results, *routine.tested()], set[Term]()
    while waiting:
        if (term := waiting.pop()) not in seen:
            seen.add(term)
            if term is pool or (
                isinstance(term, Measure) and term.leaves == {pool} and not term.sees
            ):
                yield term
            else:
                waiting += [*term.parts, *routine.assigned.get(term, ())]


def told_apart_by_sight(routine: Routine, refills: bool) -> set[Supply]:
    """The very card that is seen can tell which deck it is from, or that it was seen before.

    Not so where all draws are from one deck that never `refills`, and only draws show its cards.
    """
    drawn, shown = list[Term](), list[Term]()
    for block in routine.blocks.values():
        shown += [*block.choice.offered, *block.choice.values] if block.choice else []
        if block.event:
            (drawn if block.event.kind == "draw" else shown).append(block.event.value)
    decks = {term.supply for term in routine.terms if isinstance(term, Pull) and not term.rolled}
    hands = [*shown, *drawn] if refills or len(decks) > 1 else shown
    return {supply for hand in hands if isinstance(hand, Cards) for supply in hand.supplies}


def _rests_on(roll: Term, hidden: Collection[Term], routine: Routine) -> bool:
    """Then its faces would tell more, or less, than the dice that are rolled within it."""
    if not (isinstance(roll, Pull) and isinstance(roll.die, RoutineDie)):
        return False
    behind = routine.behind(roll.die.arguments)
    if any(term in routine.assigned for term in behind):
        exits = (each for block in routine.blocks.values() for each in block.exits)
        behind += routine.behind(test for each in exits for test in each.tests)
    return any(term in hidden for term in behind)
