"""The parser of the entries of an `effects:` section."""

import re
from dataclasses import replace
from functools import cache
from typing import TypeVar, assert_never, get_args

from tabletop_calc._games.deck.costs import read_cost, read_mana
from tabletop_calc._games.deck.language.effects import (
    Action,
    CardText,
    Destination,
    Effect,
    Entry,
    Makes,
    Rest,
    Way,
    Word,
)
from tabletop_calc._games.deck.language.expression_parser import (
    SYMBOL,
    read_expression,
    read_number,
    read_operand,
    read_symbols,
)
from tabletop_calc._games.deck.language.expressions import Expression, Name
from tabletop_calc._games.deck.language.source import Source, SyntaxFaultError
from tabletop_calc._inputs.names import hint, keyword
from tabletop_calc._runtime.recursion import unwind

Choice = TypeVar("Choice", bound=str)

MAX_NUMBER = 100
# The longest first, so that `put back` is not taken for `put`.
_WORDS: list[Word] = sorted(get_args(Word), key=len, reverse=True)
_SWITCHES = {"first": "first", "no draws": "no_draws", "no tap": "no_tap", "must": "must"}
_STEPS = sorted([*_WORDS, *_SWITCHES, "once", "needs", "makes", "enters tapped"])
_LABEL = re.compile(r"(?:[^;{}\n/]|/(?![/*]))*")
_REST_OF_STEP = re.compile(rf"(?:\[[^\[\]\n]*\]|{SYMBOL}|[^;}}\n])*+")


def starts_like_entry(source: Source) -> bool:
    return source.skip() in ("[", "<") or bool(_pattern("also").match(source.text, source.at))


def read_entry(source: Source, braced: bool = True) -> Entry:
    """`also [Card] from field = { steps }`. Unless it is `braced`, the steps may end the text."""
    is_extra = _accept(source, "also")
    at = source.at if source.skip() else len(source.text)
    if source.skip() not in ("[", "<"):
        raise source.unexpected("a [card] or a <group>, then '=' and its steps")
    target = unwind(read_operand(source))
    if not isinstance(target, Name):
        raise source.fault("expected a [card] or a <group>", at)
    way = _one_of(source, list(Way))
    if not way and source.skip().isalpha():
        raise source.unexpected("'=' after the name", f"; or first one of: {', '.join(Way)}")
    source.expect("=", "after the name")
    if braced:
        source.expect("{", "before the steps")
    end = "}" if braced or source.accept("{") else ""
    reader, sound, steps = _EntryReader(source, way or Way.FROM_HAND), True, 0
    while (mark := source.skip()) != end:
        if mark in ("", "}"):
            raise source.unexpected("'}' to close the steps" if end else "a step")
        sound &= reader.try_step(end)
        steps += 1
    source.at += len(end)
    source.accept(";")
    if not steps:
        source.report(f"'{target.text}' has no steps; give one such as 'draw 1'", at)
    return Entry(target, source, reader.text if sound and steps else None, is_extra)


class _EntryReader:
    def __init__(self, source: Source, way: Way) -> None:
        self.text = CardText[Expression]()
        self._source = source
        self._effect = Effect[Expression](way)

    def try_step(self, end: str) -> bool:
        source = self._source
        try:
            self._read_line()
            if source.skip() != end:
                source.expect(";", "after the step")
        except SyntaxFaultError:
            source.take(_REST_OF_STEP)
            source.accept(";")
            return False
        return True

    def _read_line(self) -> None:
        source = self._source
        if _accept(source, "makes"):
            mana = read_symbols(source, read_mana)
            self.text.makes.append(Makes(mana, _read_test_after(source, "if")))
        elif _accept(source, "enters tapped"):
            self.text.untapped_if.append(_read_test_after(source, "unless"))
        else:
            self._effect = self._with_next_step(self._effect)
            self.text.effects = [self._effect]

    def _with_next_step(self, effect: Effect[Expression]) -> Effect[Expression]:
        source, at = self._source, self._source.at
        if word := _one_of(source, _WORDS):
            return self._with_action(effect, _read_action(source, word), at)
        if _accept(source, "needs"):
            self._check_early("needs", at)
            return replace(effect, needs=(*effect.needs, unwind(read_expression(source))))
        if _accept(source, "once"):
            label = source.take(_LABEL)
            return replace(effect, labels=(*effect.labels, keyword(label[0]) if label else ""))
        if switch := _one_of(source, list(_SWITCHES)):
            if switch == "no tap" and effect.way is not Way.FROM_FIELD:
                raise source.fault("'no tap' belongs in an entry 'from field'", at)
            if switch == "must" and not effect.way.is_trigger:
                raise source.fault("'must' belongs in a trigger, such as 'on enter'", at)
            return replace(effect, **{_SWITCHES[switch]: True})  # type: ignore[arg-type]
        found = re.match(r"\w*", source.text[at : at + 40])
        guess = hint(found[0] if found else "", _STEPS) or f". The steps are: {', '.join(_STEPS)}"
        raise source.unexpected("a step", guess)

    def _with_action(
        self, effect: Effect[Expression], action: Action[Expression], at: int
    ) -> Effect[Expression]:
        source, word = self._source, action.word
        if word in ("pay", "sacrifice"):
            self._check_early(word, at)
        if action.itself and effect.way not in (Way.FROM_FIELD, Way.ON_UPKEEP):
            problem = "a bare 'sacrifice' is of this card, and so belongs in an entry 'from field'"
            raise source.fault(f"{problem}; for other cards, write sacrifice 1 [Name]", at)
        if word == "stay" and effect.way is Way.ON_DISCARD:
            problem = f"'stay' moves no card in an entry '{effect.way}'"
            raise source.fault(f"{problem}; write return 1 [Name] to field", at)
        is_on_field = effect.way is Way.FROM_FIELD or effect.way.is_trigger
        if word == "stay" and (effect.stays or is_on_field):
            return effect
        has_moved_cards = any(each.word not in ("stay", "add") for each in effect.actions)
        if word in ("pay", "sacrifice", "tap") or (word == "discard" and not has_moved_cards):
            return replace(effect, costs=(*effect.costs, action))
        return replace(effect, actions=(*effect.actions, action))

    def _check_early(self, word: str, at: int) -> None:
        if actions := self._effect.actions:
            problem = f"'{word}' must stand before every step that is no cost"
            raise self._source.fault(f"{problem}; move it before '{actions[0].word}'", at)


def _read_action(source: Source, word: Word) -> Action[Expression]:
    match word:
        case "discard hand" | "shuffle hand":
            return Action(word)
        case "stay":
            return Action(word, to="field", tapped=_accept(source, "tapped"))
        case "pay":
            return Action(word, cost=read_symbols(source, read_cost))
        case "add":
            return Action(word, mana=read_symbols(source, read_mana))
        case "draw" | "burn" | "scry" | "put back":
            return Action(word, _read_small_number(source))
        case "sacrifice" if source.skip() in (";", "}", ""):
            return Action(word, 1, itself=True)
        case "discard" | "tap" | "sacrifice":
            return Action(word, _read_small_number(source), _read_cards(source))
        case "put" | "create":
            number, cards = _read_small_number(source), _read_cards(source)
            if word == "create" and not (isinstance(cards, Name) and cards.kind == "card"):
                raise source.fault("'create' takes one name, as in create 1 [Treasure]", source.at)
            return Action(word, number, cards, to="field", tapped=_accept(source, "tapped"))
        case "search" | "return":
            return _with_destination(
                source, Action(word, _read_small_number(source), _read_cards(source))
            )
        case "dig":
            return _read_dig(source)
        case _:
            assert_never(word)


def _read_dig(source: Source) -> Action[Expression]:
    number = _read_small_number(source)
    if not _accept(source, "take"):
        raise source.unexpected("'take', as in dig 6 take 1")
    take, cards = _read_small_number(source), _read_cards(source)
    action = _with_destination(source, Action("dig", number, cards, take))
    if not _accept(source, "rest"):
        return action
    rest: Rest | None = _one_of(source, list(get_args(Rest)))
    if rest is None:
        raise source.unexpected("bottom, shuffle or discard")
    if _pattern("to").match(source.text, source.at if source.skip() else 0):
        raise source.fault("'to' stands before 'rest'", source.at)
    return replace(action, rest=rest)


def _with_destination(source: Source, action: Action[Expression]) -> Action[Expression]:
    if not _accept(source, "to"):
        return action
    places: list[Destination] = list(get_args(Destination))
    places = ["hand", "field"] if action.word == "return" else places
    to = _one_of(source, places)
    if to is None:
        raise source.unexpected(f"{', '.join(places[:-1])} or {places[-1]}")
    return replace(action, to=to, tapped=to == "field" and _accept(source, "tapped"))


def _read_test_after(source: Source, word: str) -> Expression | None:
    return unwind(read_expression(source)) if _accept(source, word) else None


def _read_small_number(source: Source) -> int:
    number = read_number(source)
    if number > MAX_NUMBER:
        at = source.at - len(str(number))
        raise source.fault(f"this number is past the limit of {MAX_NUMBER} in a step", at)
    return number


def _read_cards(source: Source) -> Expression | None:
    return unwind(read_operand(source)) if source.skip() in ("[", "<", "(") else None


def _one_of(source: Source, choices: list[Choice]) -> Choice | None:
    return next((words for words in choices if _accept(source, words)), None)


def _accept(source: Source, words: str) -> bool:
    return bool(source.skip() and source.take(_pattern(words)))


@cache
def _pattern(words: str) -> re.Pattern[str]:
    return re.compile(words.replace(" ", r"\s+") + r"(?![a-z])", re.IGNORECASE)
