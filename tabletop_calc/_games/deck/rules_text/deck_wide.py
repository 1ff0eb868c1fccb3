"""Abilities whose entries depend on the rest of the deck, as the language has no word for them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from tabletop_calc._games.deck.rules_text.card_sets import CardSets
from tabletop_calc._games.deck.rules_text.cards import Card, Entry
from tabletop_calc._games.deck.rules_text.casting import counts_on_itself
from tabletop_calc._games.deck.rules_text.grammar.costs import ENERGY
from tabletop_calc._games.deck.rules_text.terms import (
    ADDING_A_COUNTER,
    CREATURE,
    DOUBLING_COUNTERS,
    DOUBLING_TOKENS,
    EXPERIENCE,
    FROM_DISCARD,
    FROM_FIELD,
    FROM_HAND,
    FROM_OUTSIDE,
    IT,
    ITSELF,
    LINE,
    PICKED,
    TAPPING,
    Ability,
    Cards,
    Number,
    Steps,
    Term,
    Test,
    Token,
    Whom,
    at_least,
    at_most,
    count,
    needs,
    own,
    plus,
    provided,
    steps,
    swapped,
    term,
    terms_in,
    times,
    walk,
    ways,
)

_LARGEST, _CREATURE_TOKENS = 12, Cards((("creature", "token", "non-stand-in"),))
_TURN, _PLAYABLE_UNTIL, _CREDIT = Term("turn"), Term("$playable_until"), own("mana")


def entries_in(card: Card, sets: CardSets) -> Iterator[Entry]:
    for name, ability in ((n, each) for n, a in card.entries for each in _picked(a, n, sets)):
        if sets.casts_for_free:
            ability = replace(ability, steps=_never_kicked_for_free(ability.steps))
        for step in terms_in(ability.steps, "impulse"):
            playing = (
                _exiling(*step.parts) if sets.plays_from_exile else steps("burn #0", step.parts[0])
            )
            ability = replace(
                ability, steps=swapped(ability.steps, step, provided(True, playing)[0])
            )
        ability = replace(ability, steps=_increased(ability.steps, name, sets))
        found = _as_discount(ability, card, sets) or _by_sacrifice(ability) or [ability]
        yield from (Entry(name, each) for each in found)
        is_played = ability.way == FROM_HAND and terms_in(ability.steps, "cast", "once Land")
        if is_played and sets.plays_from_exile and "commander" not in card.traits.tags:
            in_time = needs(at_most(_TURN, _PLAYABLE_UNTIL))
            yield Entry(name, Ability(FROM_OUTSIDE, (*ability.steps, in_time)))
        for giver, cards, label in sets.permits if is_played and not card.readings[1:] else ():
            if name in sets.members(cards, giver):
                limits = needs(at_least(count(_named(giver)))), term("once #", _own(label, giver))
                yield Entry(name, Ability(FROM_DISCARD, ability.steps + limits))


def originals_of(cards: Iterable[Card], tokens: Mapping[Token, Card]) -> dict[str, Token]:
    """What can be copied, by its name."""
    found = {card.name: token for token, card in tokens.items() if "Token" in token.face.types}
    for name, traits, reading, _ in (p for c in cards if not c.readings[1:] for p in c.permanents):
        if "arriving" in traits.tags and not ("aura" in traits.tags or counts_on_itself(reading)):
            found[name] = Token(reading.face)
    return found


def copied(original: Token, likeness: Token) -> Token:
    face, (kind, *added) = original.face, likeness.face.types
    if kind in face.types and not (added or likeness.abilities):
        return original
    name = f"{face.name.removesuffix(' token')} {kind.lower()}"
    types = " ".join([kind, *added, face.type_line.removeprefix("Token ")])
    face = face._replace(name=name, type_line=types, text=face.text.replace(face.name, "~"))
    return replace(original, face=face, more=likeness.abilities or ())


def _picked(ability: Ability, name: str, sets: CardSets) -> Iterator[Ability]:
    """A trigger that copies its card is one for each name."""
    if not (picks := terms_in(ability.steps, "pick")):
        yield ability
        return
    whom, block = picks[-1].parts
    cards = ability.of.cards if whom == IT else whom.cards
    likeness = next((each for each in walk(block) if isinstance(each, Token)), None)
    if likeness and cards.zone == "field":
        cards = cards.that_are("non-legendary", *["non-shroud"] * whom.is_target)
    options = list[Steps]()
    for each in (n for n in sets.members(cards, name) if not likeness or n in sets.originals):
        called, guests = _named(each), own(f"guest {each}")
        its, there = swapped(block, PICKED, f"called {each}"), count(called.at(cards.zone))
        its = swapped(its, likeness, copied(sets.originals[each], likeness)) if likeness else its
        for going in terms_in(its, "goes"):
            its, (end,) = swapped(its, going, term("raise # 1", guests)), going.parts
            yield replace(end, steps=(term("lower # 1", guests), *end.steps), holder=called)
        if whom == IT:
            one = replace(ability, steps=swapped(ability.steps, picks[-1], *provided(True, its)))
            yield from _picked(replace(one, of=replace(one.of, cards=called)), name, sets)
        is_all = whom.scope == "all"
        options.append(
            (term("repeat # #", there, its),) if is_all else (needs(at_least(there)), *its)
        )
    if whom != IT:
        choice = Term("choose", tuple(options))
        step = provided(True, sum(options, ()))[0] if whom.scope == "all" else choice
        yield from _picked(
            replace(ability, steps=swapped(ability.steps, picks[-1], step)), name, sets
        )


def _never_kicked_for_free(block: Steps) -> Steps:
    """A free cast skips all of an entry's `pay`, and so would skip a kicker's."""
    is_free, frees = Term("$free_cast"), "to free" in walk(block)
    block += (needs(at_most(is_free, 0)),) * (Term("kicks") in block)
    return block + steps("set #0 #1", is_free, int(frees)) * bool(frees or terms_in(block, "cast"))


def _named(name: str) -> Cards:
    return Cards(((f"called {name}",),))


def _own(kind: str, name: str) -> Term:
    return term("own # #", kind, name)


def _proliferating(sets: CardSets) -> Steps:
    found: Steps = ()
    for each in map(_named, sets.members(CREATURE, "")):
        growing = steps("counters #0 #1", Whom("exactly", each), 1)
        found += provided(at_least(term("counters #", each)), growing)
    numbers: dict[Term, Test] = {ENERGY: True, EXPERIENCE: True}
    numbers |= {
        _own(kind, name): at_least(count(_named(name)))
        for kind, name in sets.numbers
        if kind
        in ("loyalty", "charge counters", "quest counters", "spore counters", "oil counters")
    }
    for number, is_there in numbers.items():
        more = times(term("one if #", is_there), term("min(#, #)", 1, number))
        found += steps("raise #0 #1", number, more)
    return found


def _increased(block: Steps, name: str, sets: CardSets) -> Steps:
    """With the tokens that populating can copy, and all that other cards add to each step."""
    if terms_in(block, "proliferate"):
        block = swapped(block, Term("proliferate"), *provided(True, _proliferating(sets)))
    for step in terms_in(block, "double counters"):
        names = map(_named, sets.members(step.parts[0], name))
        each = (
            term("counters # #", Whom("all", c), term("# / #", term("counters #", c), _copies(c)))
            for c in names
        )
        block = swapped(block, step, *provided(True, tuple(each)))
    if terms_in(block, "populate"):
        tokens = map(_named, sets.members(_CREATURE_TOKENS, name))
        copies = [steps("needs #0; create #1 #2 #3", at_least(count(c)), 1, c, "") for c in tokens]
        block = swapped(block, Term("populate"), Term("choose", tuple(copies)))
    twins, doublers, adders = (
        count(Cards(((tag,),))) for tag in (DOUBLING_TOKENS, DOUBLING_COUNTERS, ADDING_A_COUNTER)
    )
    for step in dict.fromkeys(terms_in(block, "create", "counters")):
        match step.parts:
            case (number, Token(face) as token, how) if "Token" in face.types:
                block = swapped(
                    block, step, Term(step.form, (times(number, plus(1, twins)), token, how))
                )
            case (Whom() as whom, number):
                more = plus(number, times(term("min(#, #)", 1, number), adders))
                block = swapped(
                    block, step, Term(step.form, (whom, times(more, plus(1, doublers))))
                )
    return block


def _by_sacrifice(ability: Ability) -> list[Ability]:
    """One that asks for the size of the card that it sacrifices is an entry for each size."""
    sizes, costs = terms_in(ability.steps, "sacrificed"), terms_in(ability.steps, "sacrifice")
    if not sizes:
        return []
    found = []
    for number in range(_LARGEST + 1):
        block = swapped(ability.steps, sizes[0], number)
        for other in sizes:
            block = swapped(block, other, 0)
        for cost in costs[:1]:
            whom = cost.parts[0]
            sized = replace(whom, cards=whom.cards.that_are(f"{sizes[0].parts[0]} {number}"))
            block = swapped(block, cost, term("sacrifice #", sized))
        found.append(replace(ability, steps=block))
    return found if costs and costs[0].parts[0].scope == "exactly" else found[:1]


def _exiling(number: Number, turns: int, cards: Cards) -> Steps:
    """Exiled cards that may be played wait outside. All go when the first one's time is up."""
    every, until = Cards((("non-commander",),), "outside"), plus(_TURN, turns)
    is_waiting = term("# and #", at_least(_PLAYABLE_UNTIL, _TURN), at_least(term("count #", every)))
    sooner = steps("set #0 #1", _PLAYABLE_UNTIL, term("min(#, #)", _PLAYABLE_UNTIL, until))
    afresh = steps(
        "move #0 from outside #1; set #2 #3", Whom("all", every), "to exile", _PLAYABLE_UNTIL, until
    )
    taking = steps("dig #0 take #0 #1 #2 rest #3", number, cards, "to outside", "bottom")
    return provided(is_waiting, sooner, afresh) + taking


def _as_discount(ability: Ability, card: Card, sets: CardSets) -> list[Ability]:
    """Mana that is only for some spells makes the next one cheaper, where that gains anything."""
    limits = terms_in(ability.steps, "only for")
    if not limits or sets.fit_all_spells(*limits[0].parts) or ability.holder:
        return []
    *others, made = ways(tuple(s for s in ability.steps if s not in limits and s.word != "needs"))[
        0
    ]
    plain = (a.steps for _, a in card.entries if a.way == FROM_FIELD and a.steps[:-1] == (TAPPING,))
    if others != [TAPPING] or _size(made) <= max((_size(each[-1]) for each in plain), default=0):
        return []
    spells, spending = limits[0].parts[0], steps("set #0 0", _CREDIT)
    tests = terms_in(ability.steps[-1:], "needs")
    share = term("# / #", _CREDIT, _copies(ITSELF))
    return [
        Ability(FROM_FIELD, (TAPPING, *tests, term("raise # #", _CREDIT, _size(made)))),
        Ability(LINE, steps("discount #0 #1", spells, share)),
        Ability("on cast", spending, Whom("all", spells)),
        Ability("on upkeep", spending),
    ]


def _copies(cards: Cards) -> Term:
    return term("max(#, #)", 1, count(cards))


def _size(step: Term) -> int:
    is_fixed = step.word == "add" and isinstance(step.parts[0], int)
    return int(step.parts[0] * step.parts[1].count("{")) if is_fixed else 0
