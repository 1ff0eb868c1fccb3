"""All the words of the language, in one table. The site's editor and the manual follow it."""

import ast
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from tabletop_calc._games.custom import choices, decks, dice, hands, secrets
from tabletop_calc._games.custom.expressions import Reader
from tabletop_calc._games.custom.names import Thing

Read = Callable[[Reader, ast.Call], Thing | None]


class Word(NamedTuple):
    """`usage` is an example, and `meaning` a few words on it.

    A "call" gives a thing, and a "statement" stands on a line of its own. Both `read` their own
    arguments. An "output" and a "keyword" are read with the statements, and a "name" stands alone.
    """

    kind: Literal["call", "statement", "output", "keyword", "name"]
    usage: str
    meaning: str
    read: Read | None = None


def _call(usage: str, meaning: str, read: Read) -> Word:
    return Word("call", usage, meaning, read)


WORDS: dict[str, Word] = {
    "roll": _call("roll(n, d6)", "n rolls of any die, deck or expression", dice.roll),
    "die": _call("die(n)", "one die with n faces", dice.die),
    "explode": _call("explode(d6)", "a die that rolls on, and adds up", dice.explode),
    "reroll": _call("reroll(d6, value == 1)", "a die that is rolled once more", dice.reroll),
    "roll_until": _call("roll_until(d6, last == 6)", "rolls until the test holds", dice.roll_until),
    "deck": _call("deck(0, 1, 1, 2)", "a deck of those values", decks.deck),
    "card": _call('card(1, "tag")', "a card with a tag", decks.card),
    "standard": _call("standard(jokers=0)", "52 cards, from 2 to A", decks.standard),
    "draw": _call("draw(deck, n)", "a hand; later draws come from the rest", decks.draw),
    "draw_until": _call("draw_until(deck, last == A)", "until the test holds", decks.draw_until),
    "shuffle": Word("statement", "shuffle(deck)", "all its cards return", decks.shuffle),
    "put_back": Word("statement", "put_back(deck, hand)", "these cards return", decks.put_back),
    "only": _call('only(hand, "clubs")', "the cards that pass", hands.only),
    "join": _call("join(a, b)", "two hands as one", hands.join),
    "without": _call("without(a, b)", "a, less the cards of b", hands.without),
    "highest": _call("highest(hand, k)", "the k best values", partial(hands.keep, highest=True)),
    "lowest": _call("lowest(hand, k)", "the k worst values", partial(hands.keep, highest=False)),
    "nth": _call("nth(hand, k)", "the kth highest value, or 0", hands.nth),
    "sum": _call("sum(hand)", "the values added up", hands.total),
    "count": _call("count(hand, value > 9)", "how many pass", hands.count),
    "distinct": _call(
        "distinct(hand)", "how many different values", partial(hands.measure, name="distinct")
    ),
    "group": _call(
        'group(hand, wild="joker")',
        "the most cards of one value",
        partial(hands.measure, name="group"),
    ),
    "group_value": _call(
        "group_value(hand)", "the value of that group", partial(hands.measure, name="group_value")
    ),
    "run": _call(
        "run(hand, ace_low=True)", "the longest straight", partial(hands.measure, name="run")
    ),
    "subsets": _call("subsets(hand, sum(part) == 15)", "how many parts pass", hands.subsets),
    "min": _call("min(a, b)", "the lower", partial(hands.extreme, name="min", of_a_hand="lowest")),
    "max": _call(
        "max(a, b)", "the higher", partial(hands.extreme, name="max", of_a_hand="highest")
    ),
    "abs": _call("abs(x)", "x without its sign", hands.absolute),
    "choose": _call(
        'choose("stay", "hit")', "the option that is best; player=2 is the opponent", choices.choose
    ),
    "pick": _call(
        "pick(hand, n, where=test)", "the best part; n and where are optional", choices.pick
    ),
    "secret": _call("secret(d6, to=1)", "seen by nobody, or by that player alone", secrets.secret),
    "show": Word("statement", "show(x, to=2)", "both players learn it, or that one", secrets.show),
    "maximize": Word("output", "maximize(x)", "choices make the mean of x high"),
    "minimize": Word("output", "minimize(x)", "choices make the mean of x low"),
    "if": Word("keyword", "if x > 3:", "a block that runs where the test holds"),
    "elif": Word("keyword", "elif x > 1:", "a further test"),
    "else": Word("keyword", "else:", "where no test held"),
    "while": Word("keyword", "while hp > 0:", "a block that runs again and again"),
    "for": Word(
        "keyword", "for i in range(3):", "a block that runs for each number, or each card of a hand"
    ),
    "range": Word("keyword", "range(1, 7)", "the numbers from 1 to 6, in a for or a choose"),
    "break": Word("keyword", "break", "leaves the loop"),
    "continue": Word("keyword", "continue", "starts the loop's next pass"),
    "def": Word("keyword", "def name(a, b):", "a function, whose dice are fresh at each call"),
    "return": Word("keyword", "return x", "what the function gives"),
    "value": Word("name", "value", "in the test of a card, its value"),
    "copies": Word("name", "copies", "in the test of a card, how many have its value"),
    "last": Word("name", "last", "in the test of roll_until or draw_until, the last value"),
    "drawn": Word("name", "drawn", "in that test, the hand so far"),
    "part": Word("name", "part", "in the test of subsets or pick, some of the cards"),
    "True": Word("name", "True", "a test that holds"),
    "False": Word("name", "False", "a test that does not"),
}

WITH_BRACKETS = [name for name, word in WORDS.items() if word.usage.startswith(f"{name}(")]
