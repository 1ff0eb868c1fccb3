"""How sentences join into the steps of one ability, and what such steps must be like."""

from dataclasses import replace

from tabletop_calc._games.deck.rules_text.grammar.costs import (
    FROM_THE_GRAVEYARD,
    FROM_THE_HAND,
    LIFE_PAID,
)
from tabletop_calc._games.deck.rules_text.grammar.deeds import optional
from tabletop_calc._games.deck.rules_text.grammar.effects import joined
from tabletop_calc._games.deck.rules_text.grammar.numbers import EMINENT, IS_NEW
from tabletop_calc._games.deck.rules_text.grammar.triggers import NEVER, Events
from tabletop_calc._games.deck.rules_text.terms import (
    ATTACHED,
    CREATURE,
    FROM_DISCARD,
    FROM_FIELD,
    FROM_HAND,
    IDLE,
    IT,
    ITSELF,
    LIFE_GAINED,
    LINE,
    ON_ENTER,
    SELF,
    TAPPING,
    TARGETS,
    WAITS,
    Ability,
    Cards,
    Part,
    Scene,
    Steps,
    Term,
    Whom,
    X,
    at_least,
    count,
    demand,
    either,
    is_idle,
    minus,
    needs,
    own,
    provided,
    steps,
    swapped,
    term,
    terms_in,
    walk,
)

COST_WORDS = ("pay", "tap", "sacrifice", "discard", "lower", "remove counters", "move")
_LEAVING, _MOST_VALUE = ("on die", "on leave", "on discard", "on sacrifice"), 16
_BOTH_TURNS = Term("both turns")


def checked(read: Part) -> Part:
    """Each description of cards in it must be one that a group of names can stand for."""
    for part in walk(read):
        if isinstance(part, Ability):
            checked((part.steps, part.of, part.holder))
        elif isinstance(part, Cards):
            demand(not part.states and part.zone not in ("anywhere", "stack"))
    return read


def followed_by(block: Steps, latest: int, sentence: Steps) -> Steps:
    """Some sentences change the one before, which starts at the step `latest`."""
    head, last = block[:latest], block[latest:]
    word = sentence[0].word if sentence else ""
    demand(not terms_in(sentence[1:], "instead", "if done", "if not"))
    if word not in ("instead", "if done", "if not"):
        demand(not terms_in(sentence, "instead", "if done", "if not"))
        if word == "discard" and sentence[0].parts[0].number == 1 and not block:
            free = steps("repeat #0 #1", 1, sentence[:1])  # It is no cost of what follows.
            sentence = sentence if is_idle(sentence[1:]) else free + sentence[1:]
        return joined(block, sentence)
    *test, new = sentence[0].parts
    demand(not terms_in(last, "unread"))
    if word == "instead":
        demand(last)
        return head + _replaced(last, test[0], new)
    return head + _depending(last, new, word == "if done")


def _replaced(old: Steps, test: Term, new: Steps) -> Steps:
    """More of the same mana is a choice, which spares the engine a test that may turn false."""
    is_mana = [step.word for step in (*old, *new)] == ["add", "add"]
    if is_mana and new[0].parts[1].startswith(old[0].parts[1]):
        return either(old, (needs(test), *new))
    return provided(test, new, old)


def _depending(last: Steps, new: Steps, if_done: bool) -> Steps:
    notes = tuple(each for each in last if each == IDLE)
    if notes and not is_idle(last):
        return _depending(tuple(each for each in last if each != IDLE), new, if_done) + notes
    step = last[-1] if last else Term("")
    if step.word == "may":
        block, otherwise = step.parts
        parts = (joined(block, new), otherwise) if if_done else (block, otherwise + new)
        return (*last[:-1], Term(step.form, parts))
    if step.word == "if":
        test, then, otherwise = step.parts
        if if_done or terms_in(then, "may"):
            return (*last[:-1], *provided(test, _depending(then, new, if_done), otherwise))
        return (*last[:-1], *provided(test, then, otherwise + new))
    if is_idle(last) and step.word != "pay":
        return last  # It never happens, as it needs the opponent.
    demand(step.word in COST_WORDS)
    return provided(True, last + new) if if_done else provided(True, last, new)


def binds_x(block: Steps) -> bool:
    """Whether X is paid for, and so cannot be chosen freely."""
    costs = terms_in(block, "pay", "tap", "sacrifice", "discard", "lower", "remove counters")
    costs += [each for each in terms_in(block, "raise") if each.parts[0] == LIFE_PAID]
    return any(X in walk(each) or "{X}" in str(each.parts[0]) for each in costs)


def activated(costs: Steps, block: Steps) -> tuple[Ability, ...]:
    if WAITS in block or (TARGETS in block and own("loyalty") not in walk(costs)):
        return (Ability(LINE, (WAITS,)),)
    demand(X not in walk(block) or binds_x(costs))
    if holding := terms_in(costs, "held by"):  # The card that pays has the ability.
        rest = (*(each for each in costs if each not in holding), *block)
        demand(SELF not in walk(rest) and not terms_in(rest, "tapping", "once", "own", "later"))
        return (
            Ability(
                FROM_FIELD, (needs(at_least(count(ITSELF))), *rest), holder=holding[0].parts[0]
            ),
        )
    is_plague = terms_in(block, "damage") and "non-toughness" in str(block)
    if is_plague and all(each.word == "pay" for each in costs):
        block += steps("once; partly #0", "it is used once a turn, as its harm does not add up")
    if costs == (TAPPING,) and IS_NEW in walk(block[-1:]):
        tapping = Ability(ON_ENTER, optional((term("tap #", Whom("exactly", ITSELF)), *block[:-1])))
        return (*activated(costs, swapped(block, IS_NEW, False)), tapping)
    marks = {FROM_THE_HAND: FROM_HAND, FROM_THE_GRAVEYARD: FROM_DISCARD}
    way = next((marks[each] for each in costs if each in marks), FROM_FIELD)
    for change in terms_in(block, "less", "more"):
        price = next((each for each in costs if each.word == "pay"), Term(""))
        demand(price.parts and change in block and X not in walk(change))
        costs = swapped(costs, price, term(f"pay # {change.form}", *price.parts, *change.parts))
        block = tuple(each for each in block if each != change)
    if (giving_up := term("sacrifice #", SELF)) in costs and ATTACHED in walk(block):
        costs, block = tuple(each for each in costs if each != giving_up), (*block, giving_up)
    paid = sorted((each for each in costs if each not in marks), key=lambda s: s.word == "raise")
    block = _chosen_first(tuple(paid), block)
    if (
        way == FROM_FIELD
        and _leaves_the_graveyard(block)
        and term("sacrifice #", SELF) not in costs
    ):
        return (Ability(FROM_DISCARD, block),)
    demand(way == FROM_FIELD or SELF not in walk(block))
    if way == FROM_FIELD and terms_in(tuple(terms_in(block, "pump")), "times attack"):
        demand(TAPPING not in costs)  # It is used in combat, which only a trigger can be.
        return (Ability("on attack", optional(block), Whom("all", CREATURE)),)
    if terms_in(costs, "lower") and own("loyalty") in walk(costs):
        block += provided(term("# >= #", 0, own("loyalty")), steps("sacrifice #0", SELF))
    return (Ability(way, block),)


def _chosen_first(costs: Steps, block: Steps) -> Steps:
    """A card that is given up as a cost is no target, so the target waits outside meanwhile."""
    step = next((each for each in block if each.word == "return"), None)
    if not (step and terms_in(costs, "sacrifice", "discard")):
        return costs + block
    number, cards, place = step.parts
    cards, form = cards.that_are("non-commander"), "move #0 from #1 #2"
    if needs(at_least(count(step.parts[1]), number)) not in block:
        return costs + block
    (back,) = steps(form, Whom("all", cards.at("outside")), "outside", place)
    away = steps(form, Whom("exactly", cards, number), "discard", "to outside")
    return away + costs + swapped(block, step, back)


def triggered(events: Events, block: Steps, scene: Scene) -> tuple[Ability, ...]:
    if WAITS in block:
        return (Ability(LINE, (WAITS,)),)
    zones = ["field", *["outside"] * (EMINENT in walk(block))]
    block = swapped(block, EMINENT, True)
    found = []
    if LIFE_GAINED in walk(block):
        found.append(Ability(ON_ENTER, steps("set #0 0", LIFE_GAINED)))
        block += found[0].steps
    for event in events:
        is_own = event.of == SELF and event.way in ("on enter", "on cast")
        demand(X not in walk(block) or binds_x(block) or (is_own and "X" in scene.face.cost))
        demand(IT not in walk(block) or event.of != SELF)
        demand(IT not in walk(block) or event.way != "on cast")
        demand(event.of.scope == "all" or all(s.parts[0] != IT for s in terms_in(block, "pick")))
        body = _before_it_comes(block, event)
        if _BOTH_TURNS in event.steps:
            # What "that player" does was read for both, and nothing happens in the other turn.
            is_once = "player" in scene.face.text or any(map(_is_of_this_turn, walk(block)))
            event, body = replace(event, steps=()), block * (1 if is_once else 2)
        has_left = event.of == SELF and event.way in _LEAVING
        demand(not (has_left and ATTACHED in walk(block)))  # It is attached to nothing by then.
        is_buried = _leaves_the_graveyard(block) and not has_left
        for zone in ["discard"] if is_buried else zones:
            heard = replace(event, steps=(*event.steps, *body), zone=zone)
            found += [NEVER] if event == NEVER else map(_held_by_it, _by_kind(heard))
    return tuple(found)


def _before_it_comes(block: Steps, event: Ability) -> Steps:
    """A creature is on the field by the time that its casting is heard, but must not count."""
    if event.way == "on cast" and all("creature" in kind for kind in event.of.cards.kinds):
        for each in dict.fromkeys(terms_in(block, "count")):
            if each.parts[0].zone == "field" and each.parts[0].kinds == CREATURE.kinds:
                block = swapped(block, each, minus(each, 1))
    return block


def _is_of_this_turn(part: object) -> bool:
    return isinstance(part, Term) and part.word.startswith(("times", "turn"))


def _by_kind(trigger: Ability) -> list[Ability]:
    """A trigger that asks what its card is becomes one for each answer."""
    if not (questions := terms_in(trigger.steps, "it is", "its value")):
        return [trigger]
    demand(trigger.of.scope == "all")
    question, answers = questions[0], {f"mana value {n}": n for n in range(_MOST_VALUE + 1)}
    if question.parts:
        (kind, *others) = question.parts[0].kinds
        demand(len(kind) == 1 and not others)
        answers = {kind[0]: True, f"non-{kind[0]}": False}
    found = []
    for word, answer in answers.items():
        of = replace(trigger.of, cards=trigger.of.cards.that_are(word))
        found += _by_kind(replace(trigger, of=of, steps=swapped(trigger.steps, question, answer)))
    return found


def _held_by_it(trigger: Ability) -> Ability:
    """Only a card's own entry can attach it."""
    if not (attaching := terms_in(trigger.steps, "attach it")):
        return trigger
    demand(trigger.way == ON_ENTER and trigger.of.scope == "all")
    block = swapped(trigger.steps, attaching[0], term("attach #", *attaching[0].parts))
    return Ability(ON_ENTER, (needs(at_least(count(ITSELF))), *block), holder=trigger.of.cards)


def _leaves_the_graveyard(block: Steps) -> bool:
    return any(each.parts[:2] == (SELF, "discard") for each in terms_in(block, "move"))
