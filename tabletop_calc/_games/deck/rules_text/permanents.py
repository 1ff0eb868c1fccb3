"""The abilities of a permanent on the field, with what each one means for the others."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce

from tabletop_calc._games.deck.rules_text.casting import counts_on_itself, is_legend, postponed
from tabletop_calc._games.deck.rules_text.descriptions import BASIC_TYPES, mana_value, types_of
from tabletop_calc._games.deck.rules_text.faces import Reading
from tabletop_calc._games.deck.rules_text.grammar.boosts import (
    PLAYED_KEYWORDS,
    is_negative,
    keywords_in,
)
from tabletop_calc._games.deck.rules_text.grammar.library import FIELD, bound_for
from tabletop_calc._games.deck.rules_text.grammar.numbers import KICKED, WAS_CAST
from tabletop_calc._games.deck.rules_text.grammar.statics import HOSTILE
from tabletop_calc._games.deck.rules_text.sentences import COST_WORDS, binds_x
from tabletop_calc._games.deck.rules_text.terms import (
    ARRIVAL,
    ATTACHED,
    CREATURE,
    ENCHANT,
    FROM_FIELD,
    ITSELF,
    LAND,
    LINE,
    MORE_MANA,
    NOTES,
    ON_ENTER,
    ONCE,
    SELF,
    TAPPED,
    TAPPING,
    TARGETS,
    Ability,
    Number,
    Steps,
    Term,
    Token,
    Whom,
    X,
    at_least,
    at_most,
    count,
    minus,
    needs,
    own,
    provided,
    steps,
    swapped,
    term,
    terms_in,
    times,
    walk,
)

_STUCK, _EXERTED, _WOUNDS = own("tapped"), own("exerted"), own("-1/-1 counters")
_OF_COMBAT = ("on attack", "on hit")
_GAINS: tuple[str, ...] = (
    "draw",
    "damage",
    "counters",
    "create",
    "search",
    "return",
    "put",
    "impulse",
)
_GAINS += ("double counters", "populate", "proliferate", "pick")
_FLAGS = ("no hand limit", "no draw step")
_MOST_EXTRA_LANDS = 4
_LEGEND_RULE = Ability(
    ON_ENTER,
    steps(
        "needs #0; move #1 from #2 #3",
        at_least(count(ITSELF), 2),
        Whom("exactly", ITSELF),
        "field",
        "to discard",
    ),
)


def without_its_host(reading: Reading) -> Reading:
    """Of an Aura for the opponent's cards, only what does not concern its host is left."""
    if "aura" not in types_of(reading.face) or not any(HOSTILE in a.steps for a in reading.of()):
        return reading
    idle = Ability(LINE, (TARGETS,))
    kept = {
        span: tuple(idle if _is_of_its_host(a) or a.way == ENCHANT else a for a in abilities)
        for span, abilities in reading.abilities.items()
    }
    unread = {
        s: why
        for s, why in reading.unread.items()
        if "nchanted" not in reading.face.text[slice(*s)]
    }
    return Reading(reading.face, kept, unread, [s for s in reading.drawbacks if s in unread])


def _is_of_its_host(ability: Ability) -> bool:
    return bool({HOSTILE, ATTACHED, Term("tap host")} & {*walk((ability.of, ability.steps))})


def on_the_field(reading: Reading, copies: int) -> list[Ability]:
    """A land with a drawback that is not read does nothing there."""
    if reading.drawbacks:
        return reading.of(TAPPED)
    found = [*_body(reading), *_basic_mana(reading), *_saga(reading)]
    if is_legend(reading) and copies > 1:
        found.append(_LEGEND_RULE)
    is_alone = is_legend(reading) or (counts_on_itself(reading) and not reading.is_land)
    for each in reading.of():
        found += _played(each, reading, 1 if is_alone else copies)
    for host in (each.of.cards for each in reading.of(ENCHANT)[:1]):
        if any(map(_is_of_its_host, found)) or (found and "creature" in host.kinds[0]):
            found += [Ability(ON_ENTER, steps("attach #0", host)), Ability(LINE, steps("aura"))]
    if _WOUNDS in walk(tuple(each.steps for each in found)):
        less = minus(0, _WOUNDS)
        found.append(Ability(LINE, steps("gives #0 #1 #1 #2", SELF, less, "")))
    return _with_stand_in(_kept_tapped(found, reading), reading)


def _body(reading: Reading) -> Iterator[Ability]:
    face, types = reading.face, types_of(reading.face)
    if "planeswalker" in types:
        loyalty = int(face.loyalty) if face.loyalty.isdigit() else 0
        yield Ability(ON_ENTER, steps("set #0 #1", own("loyalty"), min(loyalty, 99)))
    if "creature" not in types:
        return
    printed = {"power": face.power, "toughness": face.toughness}
    sizes: dict[str, Number] = {k: min(int(n), 99) for k, n in printed.items() if n.isdecimal()}
    sizes |= dict(each.parts for each in terms_in(reading.steps(LINE), "creature"))
    if "toughness" in sizes:
        yield Ability(LINE, steps("creature #0/#1", sizes.get("power", 0), sizes["toughness"]))
    else:
        yield Ability(LINE, steps("creature #0/1", sizes["power"]) if sizes else steps("creature"))
    if "lifelink" in keywords_in(tuple(reading.of())):
        yield Ability("on hit", steps("gain #0", term("power #", SELF)))


def _basic_mana(reading: Reading) -> Iterator[Ability]:
    if colours := [c for word, c in BASIC_TYPES.items() if word.lower() in types_of(reading.face)]:
        yield Ability(FROM_FIELD, (TAPPING, term("add # #", 1, f"{{{'/'.join(colours)}}}")))


def _saga(reading: Reading) -> Iterator[Ability]:
    lore, chapters = own("lore"), {a.steps[0].parts[0]: a.steps[1:] for a in reading.of("chapter")}
    if not chapters:
        return
    yield Ability(ON_ENTER, (term("set # 1", lore), *provided(True, chapters.get(1, ()))))
    turning = steps("raise #0 1", lore)
    for n, block in sorted(chapters.items())[1:]:
        turning += provided(term("# and #", at_least(lore, n), at_most(lore, n)), block)
    yield Ability(
        "on main", turning + provided(at_least(lore, max(chapters)), steps("sacrifice #0", SELF))
    )


def _played(ability: Ability, reading: Reading, copies: int) -> Iterator[Ability]:
    way, block = ability.way, ability.steps
    if way in (ARRIVAL, ON_ENTER) and ability.of == SELF:  # It may come without being cast.
        block = swapped(block, KICKED, times(term("one if #", WAS_CAST), KICKED))
    if way == ARRIVAL and X not in walk(block):
        raised = terms_in(block, "raise") if copies == 1 else []
        for step in raised:
            block = swapped(block, step, Term("set # #", step.parts))
        yield Ability(ON_ENTER, block)
    elif way == LINE:
        yield from _lines(ability, reading, copies)
    elif way == FROM_FIELD:
        zone = "discard" if term("sacrifice #", SELF) in block else "field"
        block, later = postponed(_limited(_with_its_host(block, reading), reading), zone)
        yield from (replace(ability, steps=block), *later)
    elif way.startswith("on ") and ability.zone == "field" and way != "on cycling":
        paid = times(term("one if #", WAS_CAST), own("x"))
        block, later = postponed(block if binds_x(block) else swapped(block, X, paid), "field")
        yield from [replace(ability, steps=block), *later] * (
            way != "on cast" or ability.of != SELF
        )
    elif way in (TAPPED, MORE_MANA):
        yield ability


def _with_its_host(block: Steps, reading: Reading) -> Steps:
    """An ability that taps the host also taps the card that gives it, as a limit for the turn."""
    if Term("tap host") not in block:
        return block
    is_land = any("creature" not in each.of.cards.kinds[0] for each in reading.of(ENCHANT))
    none_is_sick = is_land or at_most(term("times enter #", CREATURE), 0)
    return (
        TAPPING,
        needs(none_is_sick),
        *swapped(block, Term("tap host"), term("tap #", ATTACHED)),
    )


def _lines(ability: Ability, reading: Reading, copies: int) -> Iterator[Ability]:
    asked = [step.parts[0] for step in ability.steps if step.word == "needs"]
    tests = (needs(reduce(partial(term, "# and #"), asked)),) if asked else ()
    for step in ability.steps:
        if step.word == "keyword" and step.parts[0] in PLAYED_KEYWORDS:
            if "creature" in types_of(reading.face):
                yield Ability(LINE, (*tests, *steps("gives #0 #1 #1 #2", SELF, 0, step.parts[0])))
        elif step.word in ("gives", "discount") or (step.word in _FLAGS and not tests):
            yield Ability(LINE, (*tests, step))
        elif step.word == "extra lands":
            putting = steps(
                "move #0 from #1 #2", Whom("exactly", bound_for(FIELD, LAND, "hand")), "hand", FIELD
            )
            for n in range(min(copies * step.parts[0], _MOST_EXTRA_LANDS)):
                there = (
                    at_least(count(ITSELF), n // step.parts[0] + 1) if n >= step.parts[0] else True
                )
                yield Ability(
                    FROM_FIELD,
                    (term("once #", own(f"land {n + 1}")), needs(there), *tests, *putting),
                )


def _limited(block: Steps, reading: Reading) -> Steps:
    """An ability that uses nothing up could go on without end, and one that gains nothing would."""
    words = [step.word for step in block if step.word not in (*NOTES, "needs")]
    if {"tapping", "once Land", *COST_WORDS[1:]} & {*words[:3]}:
        return block
    if life := terms_in(block, "life"):
        return (*life[0].parts[0][:1], *block, *life[0].parts[0][1:])
    is_free = not any(mana_value(s.parts[0]) or "X" in s.parts[0] for s in block if s.word == "pay")
    if words[-1:] == ["attach"]:
        gifts = terms_in(reading.steps(LINE), "gives")
        kills = any(is_negative(each.parts[2]) for each in gifts)
        if not kills and "creature" not in types_of(reading.face):
            return (TAPPING, *block)  # So each copy moves once a turn.
        return (ONCE, *block) if is_free else block
    boosts = any(step.parts[1] for step in terms_in(block, "pump"))
    gains = boosts or terms_in(block, *_GAINS)
    is_cut = ONCE not in block and bool(terms_in(block, "add", "untap"))
    remark = steps("assumes #0", "an ability that could go on is used once a turn") * is_cut
    return block if gains and not is_free else (ONCE, *block, *remark)


def _kept_tapped(abilities: list[Ability], reading: Reading) -> list[Ability]:
    """A card that does not untap is tapped again as the upkeep begins."""
    if any(Term("stays tapped") in each.steps for each in reading.of(LINE)):
        rising, untapping = steps("raise #0 1", _STUCK), term("untap #", SELF)
        freed = provided(True, (term("lower # 1", _STUCK), untapping))[0]
        abilities = [
            replace(a, steps=swapped(a.steps, untapping, freed) + rising * (TAPPING in a.steps))
            for a in abilities
        ]
        abilities += [Ability("on attack", rising)] * ("creature" in types_of(reading.face))
        abilities += [Ability(ON_ENTER, rising)] * bool(reading.of(TAPPED))
    for number, after in {_STUCK: (), _EXERTED: steps("set #0 0", _EXERTED)}.items():
        if number in walk(tuple(each.steps for each in abilities)):
            copies = Whom("exactly", ITSELF, term("min(#, #)", number, count(ITSELF)))
            tapping = (ONCE, needs(at_least(number)), term("tap #", copies), *after)
            abilities = [*abilities, Ability("on upkeep", tapping)]
    return abilities


def _with_stand_in(abilities: list[Ability], reading: Reading) -> list[Ability]:
    """What a Vehicle or a land does in combat is done by the token that attacks for it."""
    parts = walk(tuple(each.steps for each in abilities))
    tokens = {p for p in parts if isinstance(p, Token) and "stand-in" in types_of(p.face)}
    fighting = [each for each in abilities if each.way in _OF_COMBAT and each.of == SELF]
    keywords = [each for each in reading.of(LINE) if keywords_in((each,))]
    for token in tokens:
        able = replace(token, abilities=(*(token.abilities or ()), *fighting, *keywords))
        abilities = [
            replace(a, steps=swapped(a.steps, token, able)) for a in abilities if a not in fighting
        ]
    return abilities
