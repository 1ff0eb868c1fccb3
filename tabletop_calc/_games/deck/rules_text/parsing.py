"""Fitting words to a grammar that is written as tables of patterns.

A symbol is a table from patterns to meanings, or else a `Word`, a `Run` or an `Ahead`. A pattern
holds words, `a|an`, `cards?`, `[ optional parts ]`, `( one part | another )`, and a `$symbol`,
or `$symbol2` for a second one. A meaning is a constant, or a function of the values of the slots,
which are None where they are absent. The slot `$scene` takes no word.

Every way to fit the words is found first. Meanings are then worked out from left to right, and one
that raises `NotUnderstoodError` makes way for the next that fits the same words.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

Table = Mapping[str, Any]
Slots = tuple[tuple[int, str, int, int], ...]
"""For each slot that was filled: its place among the values, its symbol, its start and its end."""


class NotUnderstoodError(Exception):
    """Abandons the reading that is being tried."""


class Word(NamedTuple):
    """One word that fits the regular expression."""

    pattern: str
    meaning: Callable[[str], Any] = str


class Run(NamedTuple):
    """One or more words, of which none fits the regular expression."""

    stop: str


class Ahead(NamedTuple):
    """No word, but the next one must fit the regular expression."""

    pattern: str


Symbols = Mapping[str, Table | Word | Run | Ahead]


class _Slot(NamedTuple):
    place: int
    symbol: str


_Item = frozenset[str] | _Slot | list[list["_Item"]]


class _Rule(NamedTuple):
    items: list[_Item]
    slots: int
    meaning: Any


def same(*values: Any) -> Any:
    """The meaning of a pattern that only hands on the value of one slot."""
    return next((value for value in values if value is not None), None)


class Grammar:
    """`checks` may refuse the values of some symbols."""

    def __init__(self, symbols: Symbols, checks: Mapping[str, Callable[[Any], Any]]) -> None:
        self.symbols, self.checks = symbols, checks
        self._rules: dict[tuple[str, str], list[_Rule]] = {}
        tables = (each[:1] if isinstance(each, tuple) else each for each in symbols.values())
        patterns = (pattern for table in tables for pattern in table)
        words = set(re.findall(r"(?<![\w$'-])[a-z][\w'-]*\??", " ".join(patterns)))
        self.vocabulary = {form for word in words for form in _forms(word)}
        self._compiled = cache(self._compile)

    def rules(self, symbol: str, word: str) -> list[_Rule]:
        """Those that may start with the word."""
        if (symbol, word) not in self._rules:
            starts = ((rule, rule.items[0]) for rule in self._compiled(symbol))
            fitting = [r for r, at in starts if not isinstance(at, frozenset) or word in at]
            self._rules[symbol, word] = fitting
        return self._rules[symbol, word]

    def _compile(self, symbol: str) -> list[_Rule]:
        table: Any = self.symbols[symbol]
        rules = []
        for pattern, meaning in table.items():
            slots = list(dict.fromkeys(re.findall(r"\$\w+", pattern)))
            parts = iter(re.findall(r"[\[\]()]|[^\s\[\]()]+", pattern))
            rules.append(_Rule(_choices(parts, slots)[0], len(slots), meaning))
        return rules


def _choices(parts: Iterator[str], slots: list[str]) -> list[list[_Item]]:
    choices: list[list[_Item]] = [[]]
    while (part := next(parts, ")")) not in ")]":
        if part == "|":
            choices.append([])
        elif part in "([":
            choices[-1].append(_choices(parts, slots) + [[]] * (part == "["))
        elif part[0] == "$":
            choices[-1].append(_Slot(slots.index(part), part[1:].rstrip("23")))
        else:
            choices[-1].append(frozenset(form for w in part.split("|") for form in _forms(w)))
    return choices


def _forms(word: str) -> list[str]:
    return [word[:-1], word[:-2]] if word.endswith("?") else [word]


class Chart:
    """All that fits some words. The `scene` is put back as it was when a meaning fails."""

    def __init__(self, grammar: Grammar, words: Sequence[str], scene: object) -> None:
        self._grammar, self._words, self._scene = grammar, [*words, ""], scene
        self._found: dict[tuple[str, int], Mapping[int, list[tuple[_Rule, Slots]]]] = {}

    def readings(self, symbol: str, start: int) -> Iterator[tuple[Any, int]]:
        """Each value with its end, the longest first. Asking for the next one undoes the last."""
        before = dict(vars(self._scene))
        for end in sorted(self._ends(symbol, start), reverse=True):
            with suppress(NotUnderstoodError):
                yield self._value(symbol, start, end), end
            vars(self._scene).update(before)

    def _ends(self, symbol: str, start: int) -> Mapping[int, list[tuple[_Rule, Slots]]]:
        if (found := self._found.get((symbol, start))) is None:
            found = self._found[symbol, start] = self._fitted(symbol, start)
        return found

    def _fitted(self, symbol: str, start: int) -> Mapping[int, list[tuple[_Rule, Slots]]]:
        words, kind = self._words, self._grammar.symbols.get(symbol)
        if isinstance(kind, Word | Ahead):
            fits = _regex(kind.pattern).fullmatch(words[start])
            return {start + isinstance(kind, Word): []} if fits else {}
        if isinstance(kind, Run):
            end = start
            while words[end] and not _regex(kind.stop).fullmatch(words[end]):
                end += 1
            return {each + 1: [] for each in range(start, end)}
        if symbol == "scene":
            return {start: []}
        found = defaultdict(list)
        for rule in self._grammar.rules(symbol, words[start]):
            for end, slots in self._after(rule.items, [(start, ())]):
                found[end].append((rule, slots))
        return found

    def _after(self, items: list[_Item], ways: list[tuple[int, Slots]]) -> list[tuple[int, Slots]]:
        for item in items:
            if isinstance(item, frozenset):
                ways = [(at + 1, slots) for at, slots in ways if self._words[at] in item]
            elif isinstance(item, list):
                ways = [way for choice in item for way in self._after(choice, ways)]
            else:
                ways = [
                    (end, (*slots, (*item, at, end)))
                    for at, slots in ways
                    for end in self._ends(item.symbol, at)
                ]
            if not ways:
                break
        return ways

    def _value(self, symbol: str, start: int, end: int) -> Any:
        kind = self._grammar.symbols.get(symbol)
        if symbol == "scene":
            return self._scene
        if isinstance(kind, Word):
            return kind.meaning(self._words[start])
        if isinstance(kind, Run | Ahead):
            return " ".join(self._words[start:end])
        before = dict(vars(self._scene))
        for rule, slots in self._found[symbol, start][end]:
            try:
                values: list[Any] = [None] * rule.slots
                for place, *part in slots:
                    values[place] = self._value(*part)  # type: ignore[arg-type]
                value = rule.meaning(*values) if callable(rule.meaning) else rule.meaning
                return self._grammar.checks.get(symbol, same)(value)
            except NotUnderstoodError:
                vars(self._scene).update(before)
        raise NotUnderstoodError


_regex = cache(re.compile)
