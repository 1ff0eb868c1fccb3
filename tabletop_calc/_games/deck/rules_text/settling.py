"""Terms as they come out in one deck: cards are named, and what is known beforehand is worked out.

The result is still terms, whose parts are now words, numbers and blocks.
"""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from tabletop_calc._games.deck.rules_text.card_sets import CardSets
from tabletop_calc._games.deck.rules_text.descriptions import mana_value
from tabletop_calc._games.deck.rules_text.sentences import COST_WORDS
from tabletop_calc._games.deck.rules_text.terms import (
    DRAINED,
    FROM_FIELD,
    GAINED_THEN,
    LAST_GAIN,
    LIFE_GAINED,
    LINE,
    NOTES,
    TAPPED,
    THEIRS,
    WAITS,
    Cards,
    Number,
    Steps,
    Term,
    Test,
    Token,
    Whom,
    gained_this_turn,
    minus,
    plus,
    steps,
    term,
    terms_in,
    walk,
)

BLOCK_WORDS = ("if", "may", "choose", "repeat")
_MARKS = (*NOTES, "life", "kicks", "beyond", "cycles", "to enter", "of that type", "no creature")
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "# + #": operator.add,
    "# - #": operator.sub,
    "# * #": operator.mul,
    "# / #": operator.floordiv,
    "min(#, #)": min,
    "max(#, #)": max,
}
_ZONE_WORDS = {"field": "", "hand": " in hand", "discard": " in discard", "outside": " in outside"}
_SIGNALS = {"discard": "discard", "discard hand": "discard", "scry": "scry"}
_NEED_A_NUMBER = ("draw", "damage", "poison", "add", "create", "scry", "burn", "search", "dig")


class Expression(str):
    """A test in the language of scenarios, which `makes` and `enters tapped` can hold."""


class _NeverError(Exception):
    """The block cannot be done in this deck."""


class Settler:
    """Of the terms of the card with that `name`, in an ability of that `way`."""

    def __init__(self, sets: CardSets, name: str, tokens: Mapping[Token, str], way: str) -> None:
        self._sets, self._name, self._tokens, self._way = sets, name, tokens, way

    def steps(self, block: Steps) -> Steps | None:
        """With its limits and its costs first. None where it can never be done."""
        done: list[Term] = []
        last = [each for step in block if step.word == "last" for each in step.parts[0]]
        signals = [_SIGNALS[step.word] for step in block if step.word in _SIGNALS]
        try:
            for step in (*block, *last, *(term("signal #", each) for each in signals)):
                done += self._step(step, is_cost=all(map(_is_no_action, done)))
        except _NeverError:
            return None
        limits = [step for step in done if step.word in _FIRST]
        rest = [step for step in done if step.word not in _FIRST]
        return (*dict.fromkeys(limits), *_with_late_costs_apart(rest))

    def _step(self, step: Term, is_cost: bool) -> Iterator[Term]:
        word, parts = step.word, step.parts
        if step == WAITS or (word == "only for" and not self._sets.fit_all_spells(parts[0])):
            raise _NeverError
        if word in (*_MARKS, "only for", "last") or _counts_the_opponent(step):
            return
        if word == "needs":
            if not (test := self.test(parts[0])):
                raise _NeverError
            yield from [term("needs #", test)] * (test is not True)
        elif word in BLOCK_WORDS:
            yield from self._blocks(step)
        elif word == "pay":
            yield from self._payment(step)
        elif word == "once" and parts:
            yield term("once #", re.sub(r"[;{}/]", "", self._label(parts[0])))
        elif step.form == "damage # lost":
            yield from self.steps(steps("raise #1 #0; damage #0", *parts, DRAINED)) or ()
        elif word == "gain":
            so_far = plus(gained_this_turn(), *parts)
            noting = steps(
                "raise #0 #1; set #2 #3", LIFE_GAINED, *parts, GAINED_THEN, so_far
            ) + steps("set #0 #1; signal #2", LAST_GAIN, Term("turn"), "life")
            yield from (self.steps(noting) or ()) * (self.amount(parts[0]) != 0)
        elif word == "signal":
            yield term("signal #", self.signal(parts[0]))
        elif "{chosen}" in parts:
            raise _NeverError
        else:
            yield from self._plain(step, is_cost and word in COST_WORDS)

    def _label(self, number: Term) -> str:
        kind, *owner = number.parts
        return f"{owner[0] if owner else self._name} {kind}"

    def signal(self, name: str) -> str:
        return re.sub(r"\W+", "_", f"{self._name}_{name}").lower() if name == "grown" else name

    def _plain(self, step: Term, is_cost: bool) -> Iterator[Term]:
        word, parts = step.word, [self._part(part, step.word) for part in step.parts]
        if None in parts:
            if is_cost and step.parts[0].scope == "exactly":
                raise _NeverError
            yield from steps("dig #0 take 0 rest #1", parts[0], parts[-1]) * (word == "dig")
        elif not _is_in_vain(word, parts):
            yield Term(
                step.form, tuple("" if p == "to hand" and word != "move" else p for p in parts)
            )

    def _payment(self, step: Term) -> Iterator[Term]:
        price, *change = step.parts
        amount = self.count(change[0]) if change else 0
        if mana_value(price) > 20:
            raise _NeverError
        yield Term(step.form, (price, amount)) if amount else term("pay #", price)

    def _blocks(self, step: Term) -> Iterator[Term]:
        if step.word == "choose":
            able = list(dict.fromkeys(b for b in map(self.steps, step.parts) if b is not None))
            yield from (
                [Term("choose", tuple(able))] if able[1:] else _apart(able[0]) if able else ()
            )
        elif step.word == "repeat":
            often, block = self.count(step.parts[0]), self.steps(step.parts[1])
            yield from [term("repeat # #", often, block)] * bool(often and block)
        else:
            test = self.test(step.parts[0]) if step.word == "if" else True
            block, otherwise = self.steps(step.parts[-2]), self.steps(step.parts[-1]) or ()
            if block is None or not test:
                yield from _apart(otherwise)
            elif step.word == "may":
                yield term("may # #", block, otherwise)
            elif test is not True or (otherwise and block and _is_no_action(block[0])):
                yield term("if # # #", "1 >= 1" if test is True else test, block, otherwise)
            else:
                yield from _apart(block)

    def _part(self, part: Any, word: str) -> Any:
        """None for cards of which there are none."""
        if isinstance(part, Token):
            return f"[{self._tokens[part]}]"
        if isinstance(part, Whom):
            return self.whom(part, word)
        if isinstance(part, Cards):
            return (
                ""
                if self._sets.is_every(part) and word != "discount"
                else self._sets.written(part, self._name) or None
            )
        if (
            isinstance(part, Term)
            and (part.word == "own" or part.form[0] == "$")
            and word in ("set", "raise", "lower")
        ):
            return self.amount(part)
        return self.count(part) if isinstance(part, Term) else part

    def whom(self, whom: Whom, word: str) -> str | None:
        if whom.scope in ("self", "it", "attached"):
            return whom.scope
        is_real = word in ("sacrifice", "move", "on enter", "on leave", "on die", "on sacrifice")
        cards = (
            whom.cards.that_are("non-stand-in")
            if is_real and whom.cards.zone == "field"
            else whom.cards
        )
        cards = cards.that_are("non-shroud") if whom.is_target and cards.zone == "field" else cards
        written = self._some(cards, may_be_bare=not word.startswith("on "))
        if written is None:
            return None
        number = self.count(whom.number)
        is_bare = word.startswith("on ") or word == "gives"
        how_many = {"all": "" if is_bare else "all", "up to": f"up to {number}"}.get(
            whom.scope, number
        )
        return f"{how_many} {written}".strip()

    def _some(self, cards: Cards, may_be_bare: bool = True) -> str | None:
        if may_be_bare and self._sets.is_every(cards):
            return ""
        every = replace(cards, other=False)
        if (
            cards.other
            and cards.zone == "field"
            and self._name in self._sets.members(every, self._name)
        ):
            return f"other {self._sets.written(every, self._name)}"
        return self._sets.written(every if cards.zone == "field" else cards, self._name) or None

    def count(self, number: Number) -> int | str:
        """As the N of a step."""
        amount = self.amount(number)
        is_bare = isinstance(amount, int) or amount == "x" or amount[0] == "("
        return amount if is_bare else f"({amount})"

    def amount(self, number: Number) -> int | str:
        if isinstance(number, int) or number == THEIRS:
            return number if isinstance(number, int) else 0
        word, parts = number.word, number.parts
        if number.form in _OPERATORS:
            return _worked_out(number.form, *map(self.amount, parts))
        if word == "sacrificed":
            return 0
        if word == "noted":
            return self.amount(parts[1])
        if word == "one if":
            return self.amount(term("min(#, #)", 1, term("max(#, #)", 0, _margin(parts[0]))))
        if word == "own":
            return f"$[{self._label(number)}]"
        if not parts or isinstance(parts[0], Whom):
            return f"{word} {parts[0].scope}" if parts else word
        cards = self._some(parts[0])
        zone = _ZONE_WORDS[parts[0].zone] if word == "count" else ""
        zone += " attached" * number.form.endswith("attached")
        return 0 if cards is None else f"{word} {cards}".strip() + zone

    def test(self, test: Test) -> bool | str:
        if (plain := self._expression(test)) is not None:
            return plain
        assert isinstance(test, Term)
        is_negated = test.word == "not"
        inner = test.parts[0] if is_negated else test
        sides = inner.parts if inner.form == "# >= #" else (_margin(inner), 1)
        left, right = (
            self.amount(sides[0]),
            self.amount(minus(sides[1], 1) if is_negated else sides[1]),
        )
        written = f"{_loosened(left)} {'<=' if is_negated else '>='} {_loosened(right)}"
        return f"0 + {written}" if written[0] == "(" else written

    def _expression(self, test: Test) -> bool | Expression | None:
        """None where only amounts can say it."""
        if isinstance(test, bool):
            return test
        if test.word == "noted":
            return self._expression(test.parts[1])
        if test.form == "# >= #":
            return self._counting(*test.parts)
        sides = [self._expression(each) for each in test.parts]
        if test.word == "not":
            return sides[0] if sides[0] is None else _negation(sides[0])
        decides = test.form == "# or #"
        if decides in sides or None in sides:
            return decides if decides in sides else None
        open_ones = [str(each) for each in sides if not isinstance(each, bool)]
        joint = (
            " OR ".join(f"({each})" for each in open_ones)
            if decides
            else " ALSO ".join(f"({each})" if ") OR (" in each else each for each in open_ones)
        )
        return Expression(joint if open_ones[1:] else open_ones[0]) if open_ones else not decides

    def _counting(self, left: Number, right: Number) -> bool | Expression | None:
        amount, least = self.amount(left), self.amount(right)
        if isinstance(amount, int) and isinstance(least, int):
            return amount >= least
        if not (isinstance(left, Term) and left.form == "count #" and isinstance(least, int)):
            return None
        cards = self._some(left.parts[0])
        if not cards or least < 1 or left.parts[0].zone == "outside":
            return least < 1 or None
        if cards.startswith("other "):
            if self._way not in (TAPPED, LINE, FROM_FIELD):
                return None  # The card itself may or may not be there.
            cards, least = cards.removeprefix("other "), least + (self._way != TAPPED)
        return Expression(
            f"AT LEAST {least} " * (least > 1) + f"{cards} IN {left.parts[0].zone.upper()}"
        )


_FIRST = ("cast", "once", "once Land", "tapping", "needs")


def _counts_the_opponent(step: Term) -> bool:
    """Damage to each player for that player's own cards, of which the opponent has none."""
    is_by_player = any(isinstance(part, Cards) and part.whose == "each" for part in walk(step))
    return step.word in ("damage", "repeat") and is_by_player and bool(terms_in(step, "damage"))


def _is_in_vain(word: str, parts: list[Any]) -> bool:
    if word in ("pump", "counters", "gives"):
        return not any(parts[1:])
    return word in _NEED_A_NUMBER and parts[:1] == [0]


def _is_no_action(step: Term) -> bool:
    return step.word in (*_FIRST, *COST_WORDS)


def _apart(block: Steps) -> Steps:
    """Steps among others, whose needs and costs are theirs alone."""
    return (term("repeat # #", 1, block),) if block and _is_no_action(block[0]) else block


def _with_late_costs_apart(block: list[Term]) -> Steps:
    """The language has mana paid, and cards tapped, only as a block begins."""
    for at, step in enumerate(block):
        is_cost = step.word == "pay" or (step.word == "tap" and re.match(r"[\d(x]", step.parts[0]))
        if is_cost and not all(map(_is_no_action, block[:at])):
            return (*block[:at], term("repeat # #", 1, _with_late_costs_apart(block[at:])))
    return tuple(block)


def _margin(test: Test) -> Number:
    """An amount that is above 0 where the test holds."""
    if isinstance(test, bool):
        return int(test)
    if test.word in ("noted", "not"):
        return _margin(test.parts[1]) if test.word == "noted" else minus(1, _margin(test.parts[0]))
    if test.form == "# >= #":
        return minus(test.parts[0], minus(test.parts[1], 1))
    return term("max(#, #)" if test.form == "# or #" else "min(#, #)", *map(_margin, test.parts))


def _worked_out(form: str, left: int | str, right: int | str) -> int | str:
    if isinstance(left, int) and isinstance(right, int):
        return _OPERATORS[form](left, right)
    if (form, right) in (("# + #", 0), ("# - #", 0), ("# * #", 1)) or (form, left) == ("# * #", 0):
        return left
    if (form, left) in (("# + #", 0), ("# * #", 1)) or (form, right) == ("# * #", 0):
        return right
    sides = (
        f"(0 - {-each})" if isinstance(each, int) and each < 0 else each for each in (left, right)
    )
    written = form.replace("#", "{}").format(*sides)
    return f"({written})" if form[0] == "#" else written


def _loosened(amount: int | str) -> str:
    if isinstance(amount, int):
        return f"0 - {-amount}" if amount < 0 else str(amount)
    return amount[1:-1] if amount[0] == "(" else amount


def _negation(test: bool | str) -> bool | Expression:
    if isinstance(test, bool):
        return not test
    if " ALSO " in test or ") OR (" in test or test.startswith(("NOT ", "AT MOST ")):
        return Expression(f"NOT ({test})")
    found = re.match(r"AT LEAST (\d+)(.*)", test)
    return Expression(f"AT MOST {int(found[1]) - 1}{found[2]}" if found else f"NOT {test}")
