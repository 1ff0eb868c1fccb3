"""What the grammar makes of text: terms of the effects language, whose cards are still described.

Besides the language's own steps, these stand among them until the entries are written:

    idle            this only touches the opponent's cards, or waits for the opponent
    targets         so does this, and one of those cards must be there
    waits           so does this, and the ability can never be used
    assumes #       this is taken for granted, and is told
    partly #        the card does more, as that text says
    misses #        this would give that signal, and is left out where a card listens for it
    lets # #        those cards may be played from the discard pile, once a turn for that label
    beyond #        so it does, but that only matters where the spell is not idle
    later # #       those steps are due at the next such event
    impulse # # #   so many cards are exiled from the deck, and may be played for so many more turns
    gain #          you gain so much life, which only matters to cards that listen for it
    tapping         the card taps itself, as a cost
    only for #      the mana is only for those spells
    pick # #        one of those cards is chosen for these steps, in which it is PICKED or is copied
    goes #          that card has this trigger, once
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, reduce
from typing import Any, NamedTuple, TypeVar, cast

from tabletop_calc._games.deck.cards.facts import Face
from tabletop_calc._games.deck.rules_text.descriptions import Kinds
from tabletop_calc._games.deck.rules_text.parsing import NotUnderstoodError


@dataclass(frozen=True)
class Term:
    """A step, an amount or a test. Each `#` of the `form` stands for one of the `parts`."""

    form: str
    parts: tuple[Any, ...] = ()

    @property
    def word(self) -> str:
        return _word_of(self.form)


@cache
def _word_of(form: str) -> str:
    return re.split(r" [#\d]", form)[0]


Part = TypeVar("Part")
Steps = tuple[Term, ...]
Number = int | Term
Test = bool | Term


@dataclass(frozen=True)
class Cards:
    """The cards of some `kinds` in a `zone`. `states` are what no group of names can tell."""

    kinds: Kinds = ((),)
    zone: str = "field"
    whose: str = ""
    other: bool = False
    states: frozenset[str] = frozenset()
    value: Number = 0
    """The mana value that the states `valued` and `valued at most` speak of."""

    def at(self, zone: str) -> "Cards":
        return replace(self, zone=zone)

    def that_are(self, *words: str) -> "Cards":
        return replace(self, kinds=tuple(tuple(dict.fromkeys(kind + words)) for kind in self.kinds))

    def whether(self, *states: str) -> "Cards":
        return replace(self, states=self.states - {*states})


@dataclass(frozen=True)
class Whom:
    """The `scope` is `self`, `it`, `attached`, `all`, `up to` or `exactly`.

    One that is meant `again` was chosen by an earlier step.
    """

    scope: str
    cards: Cards = Cards()
    number: Number = 1
    is_target: bool = False
    again: bool = False

    @property
    def is_theirs(self) -> bool:
        return self.cards.whose == "theirs"

    @property
    def is_chosen(self) -> bool:
        return self.scope in ("exactly", "up to")


@dataclass(frozen=True)
class Ability:
    """The `way` is an entry's, or one of the constants below. A trigger is about the cards that it
    is `of`, and listens in the `zone`. With a `holder`, those cards have it in this one's place."""

    way: str
    steps: Steps = ()
    of: Whom = Whom("self")
    zone: str = "field"
    holder: Cards | None = None
    after: Steps = ()


@dataclass(frozen=True)
class Token:
    """With no `abilities`, it has those of its face's text. One with an `original` is a copy, and
    holds only what it adds."""

    face: Face
    abilities: tuple[Ability, ...] | None = None
    more: tuple[Ability, ...] = ()
    original: Whom | None = None


class Context(NamedTuple):
    """`identity` holds the commander's colours, `colours` the deck's with the commonest first, and
    `tribe` is its commonest creature type."""

    identity: str = ""
    is_multiplayer: bool = False
    colours: str = ""
    tribe: str = ""

    @property
    def life(self) -> int:
        return 40 if self.is_multiplayer else 20


FROM_HAND, FROM_FIELD, FROM_DISCARD = "", "from field", "from discard"
FROM_OUTSIDE, ON_ENTER = "from outside", "on enter"
LINE = "line"
"""The steps say what the card is, while their needs hold."""
TAPPED = "tapped"
"""The card enters tapped, unless the needs hold."""
SPELL, ARRIVAL, PLAY_COST, DISCOUNT = "spell", "arrival", "play cost", "discount"
"""Parts of each way to play the card."""
CAST_FOR, CAST_WITH = "cast for", "cast with"
"""One more way, from the zone, with these costs in place of its mana cost or beside it. The steps
`after` come last."""
CHOICE, ENCHANT, MORE_MANA, SUSPEND = "choice", "enchant", "more mana", "suspend"

SELF, IT, ATTACHED = Whom("self"), Whom("it"), Whom("attached")
ITSELF = Cards((("~",),))
UNKNOWN = Whom("all", Cards(states=frozenset({"unknown"})))
CREATURE, LAND, ANY_CARD = Cards((("creature",),)), Cards((("land",),)), Cards(zone="hand")
IDLE, TARGETS, WAITS, TAPPING = Term("idle"), Term("targets"), Term("waits"), Term("tapping")
UNPLAYED = Term("unplayed")
"""The spell has a sentence that is not read, and that the rest may hang on."""
X, THEIRS, ONCE = Term("x"), Term("theirs"), Term("once")
"""THEIRS is any amount that counts what the opponent has or does, and so is 0."""
PICKED = "picked"
DOUBLING_TOKENS, DOUBLING_COUNTERS, ADDING_A_COUNTER = "twin", "doubler", "adder"
"""The tags of cards that change what other cards' steps give."""
EXPERIENCE = Term("$experience")
LIFE_GAINED, LAST_GAIN = Term("$life_gained"), Term("$turn_of_life")
"""The life that no trigger has counted yet, and the turn in which you last gained some."""
GAINED_THEN, DRAINED = Term("$life_of_that_turn"), Term("$drained")
"""All that you gained in that turn, and the life that the opponent lost without damage."""
NOTES = ("idle", "targets", "waits", "assumes", "partly", "misses", "unread", "vanishes", "beyond")


@dataclass
class Scene:
    """What the words so far have set up: the meanings of "it", "that creature", "that player" and
    "that much", the last `victims`, `token` and `destroyed`, and the `zone` that the card of the
    event is in. `read` reads a quoted ability."""

    face: Face
    context: Context
    read: Callable[[str], tuple[Ability, ...]]
    it: Whom = SELF
    that: Whom = UNKNOWN
    attached: Whom = ATTACHED
    player: str = ""
    much: Number | None = None
    victims: tuple[str | Whom, ...] = ()
    token: "Token | None" = None
    zone: str = "field"
    destroyed: Kinds = ()

    def recall(self, whom: Whom) -> Whom:
        self.it = replace(whom, again=True) if whom.is_chosen else whom
        self.that = self.that if whom == SELF else self.it
        return whom


def term(form: str, *parts: Any) -> Term:
    return Term(form, parts)


def steps(forms: str, *values: Any) -> Steps:
    """Of forms with `;` between them, where `#0` is the first value."""
    return tuple(
        Term(re.sub(r"#\d", "#", form), tuple(values[int(n)] for n in re.findall(r"#(\d)", form)))
        for form in forms.split("; ")
    )


def does(forms: str) -> Callable[..., Steps]:
    return lambda *values: steps(forms, *values)


def own(name: str) -> Term:
    """A number that is kept for this card."""
    return term("own #", name)


def _with_counters(cards: Cards) -> Number:
    """How many of them have a +1/+1 counter: the fewest that could hold those that there are."""
    most = term("max(#, #)", 1, term("greatest counters #", cards))
    fewest = term("# / #", plus(term("counters #", cards), minus(most, 1)), most)
    return term("noted # #", term("assumes #", "counters lie on as few cards as can be"), fewest)


def gained_this_turn() -> Number:
    return times(term("one if #", at_least(LAST_GAIN, Term("turn"))), GAINED_THEN)


def count(cards: Cards) -> Number:
    if cards.whose in ("theirs", "either"):
        return THEIRS
    if "attacking" in cards.states:
        attackers = term("times attack #", replace(cards.whether("attacking"), other=False))
        return minus(attackers, 1) if cards.other else attackers
    if "grown" in cards.states:
        return _with_counters(given(cards.zone == "field", cards.whether("grown")))
    if "attached" in cards.states:
        return term("count # attached", cards.whether("attached"))
    demand(cards.zone in ("field", "hand", "discard"))
    return term("count #", cards)


def plus(left: Number, right: Number) -> Number:
    return term("# + #", left, right) if left and right else left or right


def minus(left: Number, right: Number) -> Number:
    is_known = isinstance(left, int) and isinstance(right, int)
    return left - right if is_known else term("# - #", left, right)  # type: ignore[operator]


def times(left: Number, right: Number) -> Number:
    if isinstance(left, int) and isinstance(right, int):
        return left * right
    return right if left == 1 else left and term("# * #", left, right)


def at_least(amount: Number, least: Number = 1) -> Term:
    return term("# >= #", amount, least)


def at_most(amount: Number, most: Number) -> Term:
    return negated(at_least(amount, most + 1)) if isinstance(most, int) else at_least(most, amount)


def negated(test: Test) -> Term:
    is_negated = isinstance(test, Term) and test.word == "not" and isinstance(test.parts[0], Term)
    return test.parts[0] if is_negated else term("not #", test)  # type: ignore[union-attr]


def needs(test: Test) -> Term:
    return term("needs #", test)


def provided(test: Test, then: Steps, otherwise: Steps = ()) -> Steps:
    return (term("if # # #", test, then, otherwise),)


def either(*blocks: Steps) -> Steps:
    return (Term("choose", blocks),) if blocks[1:] else blocks[0]


def demand(holds: object) -> None:
    if not holds:
        raise NotUnderstoodError


def given(holds: object, meaning: Part) -> Part:
    demand(holds)
    return meaning


def total(amounts: Iterable[Number]) -> Number:
    return reduce(plus, amounts, cast(Number, 0))


def walk(part: Any) -> Iterator[Any]:
    """It, and all that it holds, but for what tokens hold."""
    yield part
    inner = (part.cards, part.number) if isinstance(part, Whom) else getattr(part, "parts", part)
    for each in inner if isinstance(inner, tuple) else ():
        yield from walk(each)


def terms_in(part: Any, *words: str) -> list[Term]:
    return [each for each in walk(part) if isinstance(each, Term) and each.word in words]


def swapped(part: Part, old: Any, new: Any) -> Part:
    return cast(Part, _swapped(part, old, new))


def _swapped(part: Any, old: Any, new: Any) -> Any:
    if type(part) is type(old) and part == old:
        return new
    if isinstance(part, Term):
        return Term(part.form, _swapped(part.parts, old, new))
    if isinstance(part, Whom):
        cards = _swapped(part.cards, old, new) if old == PICKED else part.cards
        return replace(part, cards=cards, number=_swapped(part.number, old, new))
    if isinstance(part, Cards) and old == PICKED:
        return replace(part, kinds=_swapped(part.kinds, old, new))
    return tuple(_swapped(each, old, new) for each in part) if type(part) is tuple else part


def has_x(part: Any) -> bool:
    return any(each == X or (isinstance(each, str) and "{X}" in each) for each in walk(part))


def is_idle(block: Steps) -> bool:
    """Whether nothing happens that a goldfish could notice, but for gaining life."""

    def is_nothing(step: Term) -> bool:
        if step.word in ("if", "may", "choose", "repeat"):
            return all(is_idle(each) for each in step.parts if type(each) is tuple)
        return step.word in (*NOTES, "needs", "once", "pay", "life", "gain")

    return all(map(is_nothing, block))


def remarks(block: Steps) -> Steps:
    """What is left of idle steps whose cost, condition or event is not understood."""
    demand(is_idle(block))
    return (*terms_in(block, *NOTES), *[term("misses #", "life")] * bool(terms_in(block, "gain")))


def ways(block: Steps) -> list[Steps]:
    """The same steps without `choose` and `if`, as lists to choose from."""
    found: list[Steps] = [()]
    for step in block:
        options: list[Steps] = [(step,)]
        if step.word == "choose":
            options = [way for each in step.parts for way in ways(each)]
        elif step.word == "if":
            test, then, otherwise = step.parts
            options = ways((needs(test), *then)) + ways((needs(negated(test)), *otherwise))
        found = [(*before, *option) for before in found for option in options]
    return found
