"""The situations of one choice, in the program's own names."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import starmap
from typing import Any, NamedTuple, TypeVar

from tabletop_calc._exact.custom.games.best_play import Decision
from tabletop_calc._exact.custom.games.worths import Worth
from tabletop_calc._games.custom.blocks import Block, Choice, Held, Program
from tabletop_calc._games.custom.nodes import Constant, Leaf, Operation, Quantity, Term
from tabletop_calc._games.custom.program import Values
from tabletop_calc._games.custom.spelling import spelt
from tabletop_calc._inputs.errors import CalcError
from tabletop_calc._results.values import Amount, ApproximateAmount, Row
from tabletop_calc.custom.odds import exact

About = TypeVar("About")

_TRUTHS = {"yes": "1", "true": "1", "no": "0", "false": "0"}


class Heading(NamedTuple):
    """Which choice a table is about: in its rows, and in words. Calls share their `source`."""

    keys: Row
    title: str
    source: Hashable

    @classmethod
    def for_each(
        cls, choices: Mapping[tuple[Block, int], About], program: Program, lets: Values
    ) -> Iterator[tuple["Heading", About]]:
        """By block and player. A function's choice is a new one at each call."""
        times, where = Counter[object](), "".join(f", {n}={value}" for n, value in lets.items())
        for block, player in sorted(choices, key=lambda key: (key[1], key[0].number)):
            assert block.choice
            times[block.place, player] += 1
            time, line = times[block.place, player], block.place.line
            text = block.choice.text + f" ({time})" * (time > 1)
            keys: dict[str, Any] = {**({"let": lets} if lets else {}), "line": line, "choice": text}
            keys |= {"player": player} if program.has_opponent or program.has_secrets else {}
            whose = f", player {player}" * program.has_opponent
            title = f"Line {line}{f' (call {time})' * (time > 1)}{whose}{where}"
            yield cls(keys, title, (block.place, player, where)), choices[block, player]


class Situations:
    """`names` are those of the terms that tell the `decisions` apart."""

    def __init__(self, decisions: Sequence[Decision], program: Program) -> None:
        choice = decisions[0].block.choice
        assert choice
        self.choice, self.program = choice, program
        decisions = _without_offsets(decisions, choice)
        self.decisions = sorted(decisions, key=lambda d: list(map(rank, d.situation.values())))
        self.names = self._names_that_matter()
        self.move = cache(self._move)

    def heading(self, term: Term) -> str:
        """As a number, a hand is its sum."""
        bare = re.sub(r"^sum\((\w+)\)$", r"\1", self.names[term])
        return self.names[term] if bare in self.names.values() else bare

    def row(self, decision: Decision) -> Row:
        return {name: self._value(t, decision.situation[t]) for t, name in self.names.items()}

    def label(self, term: Term, low: Any, high: Any = None) -> str:
        """Of one value, or of a range."""
        if term in self.program.caps and self.program.caps[term] in (low, high):
            return f"{low} or more"
        value = self._value(term, low)
        text = ("no", "yes")[value] if isinstance(value, bool) else str(value)
        return text if high in (None, low) else f"{text}..{high}"

    def at(self, asked: Mapping[str, str]) -> list[Decision]:
        """No decisions, if this choice has never heard of one of the names."""
        wanted, found = dict[Term, str](), self.decisions
        for name, text in asked.items():
            own = {t: text for t in self.names if name in (self.names[t], self.heading(t))}
            if text.startswith("[") and all(isinstance(term, Quantity) for term in own):
                own = self._read_from(name, text)
            if not own and name not in self.choice.knows:
                return []
            wanted |= own
        for term, text in wanted.items():
            fits = cache(partial(self._fits, term, text))
            found = [each for each in found if fits(each.situation[term])]
        return found if wanted else []

    def _read_from(self, name: str, hand: str) -> dict[Term, str]:
        """For a hand of which only some measures are kept."""
        found = dict[Term, str]()
        for term, measure in self.names.items():
            with suppress(CalcError):
                if isinstance(term, Quantity) and re.search(rf"\b{re.escape(name)}\b", measure):
                    found[term] = str(exact(f"{name} = {hand}; 0 + ({measure})").rows[0]["value"])
        return found

    def _fits(self, term: Term, text: str, value: Any) -> bool:
        if not isinstance(term, Quantity):
            cards = sorted(filter(None, map(str.strip, text.strip("[]").split(","))))
            values = (str(card.value) for card, copies in value for _ in range(copies))
            return cards in (sorted(values), sorted(self._cards(value)))
        text = _TRUTHS.get(text.lower(), text) if term.is_test else text.strip("\"'")
        if value == self.program.caps.get(term, "") and text.isdecimal():
            return bool(float(text) >= value)
        return text == str(self.program.outcomes.get(value) or (value and int(value)) or 0)

    def _names_that_matter(self) -> dict[Term, str]:
        """Of terms that always have the same value, the first stands for all."""
        names, columns = self.choice.names, dict[tuple[object, ...], Term]()
        by_rank = {term: rank for rank, term in enumerate(names)}
        for term in sorted(self.decisions[0].situation, key=lambda t: by_rank.get(t, len(names))):
            values = tuple(each.situation[term] for each in self.decisions)
            columns.setdefault(values if len(set(values)) > 1 else (term,), term)
        found: dict[Term, str] = {}
        for term in columns.values():
            name = spelt(term, names)
            is_replaced = isinstance(term, Leaf) and term not in names
            while name in found.values() or (is_replaced and name in names.values()):
                name = f"earlier {name}"
            found[term] = name
        return found

    def _value(self, term: Term, value: Any) -> object:
        if not isinstance(term, Quantity):
            return self.move(value)
        if value is None or value in self.program.outcomes:
            return self.program.outcomes.get(value)
        return bool(value) if term.is_test else int(value)

    def _move(self, move: Any) -> str:
        if isinstance(move, int):
            return self.choice.options[move] if self.choice.options else str(move)
        return self.hand(move)

    def hand(self, hand: Held) -> str:
        cards = []
        for each in hand:
            label, *_ = copies = list(self._cards([each]))
            cards += [f"{len(copies)}×{label}"] if copies[2:] and not label.isdigit() else copies
        return f"[{', '.join(cards)}]"

    def _cards(self, hand: Held) -> Iterable[str]:
        for card, copies in hand:
            label = self.program.labels.get(card) or " ".join([str(card.value), *card.tags])
            yield from [label] * copies


def _without_offsets(decisions: Sequence[Decision], choice: Choice) -> Sequence[Decision]:
    """For `range(1, most + 1)`, people think of `most`."""
    offsets = dict[Term, tuple[Term, int]]()
    for term in (decisions[0].situation.keys() & choice.span) - choice.names.keys():
        match term:
            case Operation("+", (named, Constant(more))) if named in choice.names:
                offsets[term] = named, more

    def entry(term: Term, value: Any) -> tuple[Term, object]:
        return (offsets[term][0], value - offsets[term][1]) if term in offsets else (term, value)

    if not offsets:
        return decisions
    return [d._replace(situation=dict(starmap(entry, d.situation.items()))) for d in decisions]


def amount(worth: Worth) -> Amount:
    return ApproximateAmount(worth) if isinstance(worth, float) else Amount(worth)


def rank(value: Any) -> tuple[Any, ...]:
    if isinstance(value, tuple):
        return sum(copies for _, copies in value), [card for card, n in value for _ in range(n)]
    return (value or 0,)
