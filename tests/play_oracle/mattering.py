"""Which words of a game matter: without one of them, its turns can end in other ways."""

from contextlib import suppress

from tests.play_oracle.game import Entry, words_in
from tests.play_oracle.search import Oracle, TooLargeError

AMOUNTS = ("x", "turn", "so far", "$", "count", "times", "greatest", "total")
AMOUNTS += ("+", "-", "*", "/", "min", "max")


def without(word, part):
    """The entries and steps that have the word are left out, and such an amount is 0."""
    if not (isinstance(part, tuple) and part):
        return part
    if part[0] in AMOUNTS and word in part[:2] and not isinstance(part, Entry):
        return 0
    is_block = all(isinstance(each, tuple) for each in part)
    kept = (without(word, each) for each in part if not (is_block and _has(each, word)))
    return Entry(*kept) if isinstance(part, Entry) else tuple(kept)


def _has(part, word):
    return part.way.removesuffix(" s") == word if isinstance(part, Entry) else word in part


def outcomes(oracle):
    return {(at.turn, at.hand, at.fielded, at.discard, at.damage) for at, _ in oracle.turn_ends}


def words_that_matter(oracle, words):
    """The oracle has answered. Without a cost, its game may be endless."""
    game = oracle.game
    dealt = tuple(e for e in game.effects if set(e.cards) & set(f"{game.deck}{game.outside}t"))
    for word in sorted(words & {each.removesuffix(" s") for each in words_in(dealt)}):
        other = Oracle(game._replace(effects=without(word, dealt)), len(oracle.known) * 2)
        with suppress(TooLargeError, RecursionError):
            other.answer()
            if outcomes(other) != outcomes(oracle):
                yield word
