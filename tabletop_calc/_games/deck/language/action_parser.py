"""The parser of what follows the word of one step."""

import re
from dataclasses import replace
from typing import get_args

from tabletop_calc._games.deck.costs import read_cost, read_mana
from tabletop_calc._games.deck.language.effects import (
    Action,
    Destination,
    Formula,
    Keyword,
    Number,
    Origin,
    Rest,
    Scope,
    Which,
    Word,
)
from tabletop_calc._games.deck.language.expression_parser import read_symbols
from tabletop_calc._games.deck.language.expressions import Expression, Name
from tabletop_calc._games.deck.language.number_parser import (
    accept,
    comes_next,
    expect_one_of,
    one_of,
    read_cards,
    read_count,
    read_name,
    read_signed,
    read_some,
    read_whom,
)
from tabletop_calc._games.deck.language.source import Source

Read = Action[Expression]

_FOUND: list[Destination] = ["hand", "field", "discard", "top", "outside", "exile", "free"]
_TIMES_OF_MANA = re.compile(r"\(|(?:x|[0-9]+)\s+\{", re.IGNORECASE)
_IDLE_KEYWORDS = ["flying", "trample", "first strike", "menace", "reach", "deathtouch", "hexproof"]
_SIGNAL = re.compile(r"\w+")


def read_action(source: Source, word: Word) -> Read:
    """But for the words that hold blocks of steps."""
    match word:
        case "stay":
            return Action(word, 1, Which("self"), to="field", tapped=accept(source, "tapped"))
        case "pay":
            return _read_pay(source)
        case "add":
            is_counted = source.skip() and _TIMES_OF_MANA.match(source.text, source.at)
            times = read_count(source) if is_counted else 1
            return Action(word, times, mana=read_symbols(source, read_mana))
        case "draw" | "burn" | "scry" | "put back" | "damage" | "poison":
            return Action(word, read_count(source))
        case "remove counters":
            return Action(word, read_count(source), Which("self"))
        case "set" | "raise" | "lower":
            name = read_name(source)
            return Action(word, read_count(source), name=name)
        case "signal":
            return Action(word, name=read_signal(source))
        case "sacrifice" if source.skip() in (";", "}", ""):
            return Action(word, 1, Which("self"))
        case "discard" | "tap" | "untap" | "sacrifice":
            return _with_its_cards(source, word)
        case "move":
            return _read_move(source)
        case "pump" | "counters":
            return _read_boost(source, word)
        case "attach":
            which = read_whom(source, "it")
            return Action(word, 1, replace(which, scope="it" if which.scope == "it" else "exactly"))
        case "put" | "create":
            return _read_arrival(source, word)
        case "search" | "return":
            action = Action(word, read_count(source), Which("up to", read_cards(source)))
            return _with_destination(source, action, _FOUND[:2] if word == "return" else _FOUND)
        case "dig" | "dig until":
            return _read_dig(source, word)
    return Action(word)


def read_keywords(source: Source) -> tuple[Keyword, ...]:
    found: list[Keyword] = []
    while keyword := one_of(source, list(get_args(Keyword))):
        found.append(keyword)
        source.accept(",")
    refuse_idle_keywords(source)
    return tuple(found)


def refuse_idle_keywords(source: Source) -> None:
    at = source.at if source.skip() else 0
    if word := one_of(source, _IDLE_KEYWORDS):
        raise source.fault(f"'{word}' does nothing without an opponent; leave it out", at)


def read_signal(source: Source) -> str:
    if not (found := source.skip() and source.take(_SIGNAL)):
        raise source.unexpected("the signal's name, in one word")
    return found[0].lower()


def _read_pay(source: Source) -> Read:
    cost, xs = read_symbols(source, lambda text: (read_cost(text), text.upper().count("X")))
    more: Number[Expression] = 0
    while word := one_of(source, ["less", "more"]):
        more = Formula("-" if word == "less" else "+", more, read_count(source))
    return Action("pay", more, take=xs, cost=cost)


def _with_its_cards(source: Source, word: Word) -> Read:
    scopes: list[Scope] = ["self", "it", "attached", "all", "up to"]
    scope = one_of(source, scopes) or "exactly"
    if scope in ("self", "it", "attached"):
        return Action(word, 1, Which(scope))
    if scope == "exactly" and source.skip() in ("[", "<", "+", "-"):
        raise source.unexpected(f"which cards, as in {word} 1 [Name] or {word} self")
    number = 1 if scope == "all" else read_count(source)
    return Action(word, number, read_some(source, scope))


def _read_move(source: Source) -> Read:
    action = _with_its_cards(source, "move")
    if not accept(source, "from"):
        raise source.unexpected("'from', as in move 1 [Name] from field to hand")
    action = replace(action, origin=expect_one_of(source, list(get_args(Origin))))
    if not comes_next(source, "to"):
        raise source.unexpected("'to' and a zone")
    return _with_destination(source, action, list(get_args(Destination)))


def _read_boost(source: Source, word: Word) -> Read:
    at, action = source.at, _with_its_cards(source, word)
    if action.number != 1:
        raise source.fault(f"'{word}' is for 1 card or for all, as in {word} self 2", at)
    if word == "counters":
        source.accept("+")
    number = read_signed(source) if word == "pump" else read_count(source)
    if source.skip() == "/":
        what = "only power, as in pump self +2" if word == "pump" else "a number of +1/+1 counters"
        raise source.fault(f"'{word}' takes {what}", source.at)
    at, keywords = source.at, read_keywords(source) if word == "pump" else ()
    if "untapped" in keywords:
        raise source.fault("'untapped' belongs after 'gives'; the step is 'untap'", at)
    return replace(action, number=number, keywords=keywords)


def _read_arrival(source: Source, word: Word) -> Read:
    number, cards = read_count(source), read_cards(source)
    if word == "create" and not (isinstance(cards, Name) and cards.kind == "card"):
        raise source.fault("'create' takes one name, as in create 1 [Treasure]", source.at)
    which = Which("up to" if word == "put" else "exactly", cards)
    action = Action(word, number, which, to="field", tapped=accept(source, "tapped"))
    return replace(action, attacking=word == "create" and accept(source, "attacking"))


def _read_dig(source: Source, word: Word) -> Read:
    number = read_count(source) if word == "dig" else 1
    if word == "dig" and not accept(source, "take"):
        raise source.unexpected("'take', as in dig 6 take 1")
    take = read_count(source) if word == "dig" else 1
    action = Action(word, number, Which("up to", read_cards(source)), take)
    action = _with_destination(source, action, _FOUND)
    if not accept(source, "rest"):
        return action
    rest: Rest = expect_one_of(source, list(get_args(Rest)))
    if comes_next(source, "to"):
        raise source.fault("'to' stands before 'rest'", source.at)
    return replace(action, rest=rest)


def _with_destination(source: Source, action: Read, places: list[Destination]) -> Read:
    if not accept(source, "to"):
        return action
    to = expect_one_of(source, places)
    return replace(action, to=to, tapped=to == "field" and accept(source, "tapped"))
