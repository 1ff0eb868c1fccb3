"""The ways to play one face of a card, and to use it from the hand or the discard pile."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations

from tabletop_calc._games.deck.rules_text.descriptions import mana_value, types_of
from tabletop_calc._games.deck.rules_text.faces import Reading
from tabletop_calc._games.deck.rules_text.grammar.deeds import optional
from tabletop_calc._games.deck.rules_text.grammar.numbers import FLASHED_BACK, KICKED, SPELLS_CAST
from tabletop_calc._games.deck.rules_text.terms import (
    ARRIVAL,
    CAST_FOR,
    CAST_WITH,
    DISCOUNT,
    ENCHANT,
    FROM_DISCARD,
    FROM_HAND,
    ITSELF,
    LINE,
    ON_ENTER,
    ONCE,
    PLAY_COST,
    SELF,
    SPELL,
    SUSPEND,
    TAPPING,
    UNPLAYED,
    WAITS,
    Ability,
    Cards,
    Steps,
    Term,
    X,
    at_least,
    count,
    is_idle,
    needs,
    negated,
    own,
    plus,
    provided,
    steps,
    swapped,
    term,
    terms_in,
    times,
    total,
    walk,
    ways,
)

_WAYS = {"hand": FROM_HAND, "discard": FROM_DISCARD}


def plays_of(
    reading: Reading, zones: Sequence[str], arrivals: Sequence[Steps], copies: int
) -> Iterator[Ability]:
    """`zones` are the ways from which it is played for its mana cost."""
    if reading.is_land or not reading.drawbacks:
        yield from _castings(reading, zones, arrivals, copies)
        yield from reading.of(FROM_DISCARD)
        afield = (a for a in reading.of() if _is_afield(a) and not _is_herald(a, reading))
        yield from (replace(each, steps=_in_time(each.steps)) for each in afield)
    for each in reading.of(FROM_HAND) if FROM_HAND in zones else ():
        yield replace(each, steps=_cycled(each.steps, reading))


def _castings(
    reading: Reading, zones: Sequence[str], arrivals: Sequence[Steps], copies: int
) -> Iterator[Ability]:
    spell, later = postponed(_resolution(reading), "discard")
    start = (
        (Term("once Land"),) if reading.is_land else steps("cast #0", mana_value(reading.face.cost))
    )
    start += _limits(reading, copies)
    first = tuple(
        s for a in reading.of() if _is_herald(a, reading) for s in provided(True, a.steps)
    )
    for way, costs, after in _payments(reading, zones):
        is_kicked = costs.count(Term("kicks"))
        memory = _memory(reading, is_kicked) if reading.is_permanent else ()
        body = swapped(swapped(spell, KICKED, is_kicked), FLASHED_BACK, int(way == FROM_DISCARD))
        heralds = swapped(first, KICKED, is_kicked)
        if way == FROM_DISCARD and is_idle(body) and not reading.is_permanent:
            continue
        for extra in ways(reading.steps(PLAY_COST)):
            paid = _merged((*costs, *extra), reading)
            for arrival in arrivals:
                yield Ability(way, (*start, *paid, *heralds, *arrival, *memory, *body, *after))
    yield from later
    yield from _suspended(reading, spell)


def _is_afield(ability: Ability) -> bool:
    """Whether it is a trigger that listens while the card is not on the field."""
    is_cast = ability.way == "on cast" and ability.of == SELF
    return ability.way.startswith("on ") and (ability.zone != "field" or is_cast)


def _is_herald(ability: Ability, reading: Reading) -> bool:
    """What a permanent does as it is cast must not find it on the field."""
    is_own = (ability.way, ability.of) == ("on cast", SELF) and reading.is_permanent
    return is_own and not terms_in(ability.steps, "dig until", "later")


def _in_time(block: Steps) -> Steps:
    """A trigger comes after its spell, whose X is then a number of the card's own."""
    return block if terms_in(block, "pay") else swapped(block, X, own("x"))


def _cycled(block: Steps, reading: Reading) -> Steps:
    if Term("cycles") not in block:
        return block
    triggered = (step for each in reading.of("on cycling") for step in provided(True, each.steps))
    return (*block[:-1], *triggered, block[-1], *steps("signal #0; signal #1", "cycle", "discard"))


def _resolution(reading: Reading) -> Steps:
    spell = reading.steps(SPELL)
    if WAITS in spell or UNPLAYED in spell:
        return ()
    if Term("storm") in reading.steps(LINE) and not is_idle(spell):
        return (term("repeat # #", SPELLS_CAST, spell),)
    if Term("rebound") in reading.steps(LINE) and X not in walk(spell):
        return (*spell, term("later # #", "on upkeep", optional(spell)))
    return spell


def _suspended(reading: Reading, spell: Steps) -> Iterator[Ability]:
    """It waits in the discard pile. Copies come when the last of them is due."""
    waiting, due = own("waiting"), own("due")
    coming = steps("move #0 from #1 #2; pump #0 #3 #4", SELF, "discard", "to field", 0, "haste")
    for pay, turns in (each.steps for each in reading.of(SUSPEND) if X not in walk(spell)):
        yield Ability(
            FROM_HAND,
            (pay, *steps("raise #0 1; set #1 #2", waiting, due, plus(Term("turn"), *turns.parts))),
        )
        timing = needs(at_least(Term("turn"), due)), term("lower # 1", waiting)
        yield Ability(
            "on upkeep", timing + (coming if reading.is_permanent else spell), zone="discard"
        )


def postponed(block: Steps, zone: str) -> tuple[Steps, list[Ability]]:
    """The steps for now, and the triggers that do those for later. Combat ends with a hit."""
    triggers: list[Ability] = []
    for step in terms_in(block, "later"):
        way, later = step.parts
        due = own(f"{way.removeprefix('on ')} {len(triggers) + 1}")
        block = swapped(block, step, term("raise # 1", due))
        paying = (term("repeat # #", due, later), term("set # 0", due))
        times_due = [way] if way != "on hit" else [way] * (zone == "field") + ["on end"]
        triggers += [
            Ability(w, (ONCE, needs(at_least(due)), *paying), zone=zone) for w in times_due
        ]
    return block, triggers


def is_legend(reading: Reading) -> bool:
    return bool(types_of(reading.face) & {"legendary", "planeswalker"})


def counts_on_itself(reading: Reading) -> bool:
    """Whether it keeps numbers that its copies would have to share."""
    read = tuple(step.parts[step.word == "raise" :] for step in reading.steps())
    has_counters = any(n.parts[0].endswith((" counters", "mode")) for n in terms_in(read, "own"))
    return has_counters or bool(types_of(reading.face) & {"saga", "class"})


def _limits(reading: Reading, copies: int) -> Steps:
    """An Aura needs a host. A second legend is only played where that can gain something."""
    hosts = tuple(needs(at_least(count(each.of.cards))) for each in reading.of(ENCHANT))
    alone = needs(negated(at_least(count(ITSELF))))
    if not reading.is_permanent:
        legends = Cards((("legendary", "creature"), ("legendary", "planeswalker")))
        return (needs(at_least(count(legends))),) * is_legend(reading)
    if copies == 1:
        return hosts
    if counts_on_itself(reading):
        if types_of(reading.face) & {"land", "saga", "legendary"} == {"land"}:
            return steps("assumes #0", "its copies share their counters")
        remark = steps("assumes #0", "one copy is on the field at a time")
        return (*hosts, alone, *remark * (not is_legend(reading)))
    is_fresh = "creature" not in types_of(reading.face) and (
        reading.is_land or TAPPING in reading.steps()
    )
    is_heard = any(each.of == SELF for each in reading.of(ON_ENTER, "on die", "on cast"))
    return hosts + (alone,) * (is_legend(reading) and not (is_fresh or is_heard))


def _payments(reading: Reading, zones: Sequence[str]) -> Iterator[tuple[str, Steps, Steps]]:
    """Each with the way that it is played by, and the steps that come last."""
    symbols = re.findall(r"\{[^{}]*\}|\d+|\S", reading.face.cost.upper())
    usual = steps("pay #0", "".join(f"{{{each.strip('{}')}}}" for each in symbols)) * (
        not reading.is_land
    )
    always = tuple(
        step for each in reading.of(CAST_WITH) if each.zone == "always" for step in each.after
    )
    is_aftermath = Term("aftermath") in reading.steps(LINE)
    if usual != steps("pay #0", ""):
        yield from ((way, usual, always) for way in ([FROM_DISCARD] if is_aftermath else zones))
    for colours in terms_in(reading.steps(), "spent")[:1]:
        yield from (
            (way, each, always) for way in zones for each in _spending(symbols, *colours.parts)
        )
    is_kickable = KICKED in walk(reading.steps())
    for each in (each for each in reading.of(CAST_FOR, CAST_WITH) if each.zone in _WAYS):
        costs = usual + each.steps if each.way == CAST_WITH else each.steps
        has_two_xs = terms_in(each.steps, "less") and "X" in reading.face.cost
        if (is_kickable or Term("kicks") not in costs) and not has_two_xs:
            is_free = not terms_in(costs, "pay")
            of_zone = [FROM_DISCARD] if each.zone == "discard" else zones
            yield from (
                (way, costs + steps("pay #0", "{0}") * is_free, always + each.after)
                for way in of_zone
            )


def _spending(symbols: list[str], colours: str) -> Iterator[Steps]:
    """Each of those colours that is in the cost, or pays for generic mana, counts as a kick."""
    generic = sum(int(each[1:-1]) for each in symbols if each[1:-1].isdecimal())
    fixed = "".join(each for each in symbols if not each[1:-1].isdecimal())
    others = [f"{{{each}}}" for each in colours if each not in fixed]
    for more in (each for n in range(generic + 1) for each in combinations(others, n)):
        price = f"{{{generic - len(more)}}}" * (generic > len(more)) + fixed + "".join(more)
        kicks = len(colours) - len(others) + len(more)
        yield from [(term("pay #", price), *[Term("kicks")] * kicks)] * bool(kicks)


def _merged(costs: Steps, reading: Reading) -> Steps:
    """With one `pay`, which has all the discounts."""
    discounts = [each.parts[0] for each in costs if each.word == "less"]
    for *tests, less in (each.steps for each in reading.of(DISCOUNT)):
        holding = (term("one if #", *test.parts) for test in tests)
        discounts.append(reduce(times, holding, less.parts[0]))
    price = "".join(each.parts[0] for each in costs if each.word == "pay")
    others = tuple(each for each in costs if each.word not in ("pay", "less"))
    paid = sorted(others, key=lambda step: step.word == "raise")  # What follows that is no cost.
    return (*steps("pay #0 less #1", price, total(discounts)) * bool(price), *paid)


def _memory(reading: Reading, is_kicked: int) -> Steps:
    """How a permanent was cast. What it does with an X as it enters is done at once."""
    has_x = "X" in reading.face.cost.upper()
    arriving = (each.steps for each in reading.of(ARRIVAL) if has_x and X in walk(each.steps))
    kept = steps("set #0 #1", KICKED, is_kicked) + steps("set #0 #1", own("x"), X) * has_x
    if counts_on_itself(reading) and not reading.is_land:  # What an earlier copy left is gone.
        numbers = dict.fromkeys(terms_in(reading.steps(), "own"))
        kept += tuple(term("set # 0", n) for n in numbers if n.parts[0].endswith(" counters"))
    return kept + tuple(step for block in arriving for step in provided(True, block))
