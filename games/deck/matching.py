"""Matching one hand, plainly: the rule that both engines must agree with."""

from games.deck.conditions import Condition, Kind
from inputs.errors import LimitError
from runtime.recursion import deep_recursion

Hand = tuple[int, ...]
"""Card numbers, ascending."""

_MAX_STEPS = 1_000_000


def leftover(condition: Condition, hand: Hand) -> Hand | None:
    """What one way of matching leaves of the hand; None where there is no way."""
    known: dict[tuple[Condition, Hand, bool], list[Hand]] = {}

    def ways(condition: Condition, hand: Hand, every: bool) -> list[Hand]:
        """What each way leaves. Unless `every` way is wanted, the search stops at the first."""
        if condition.least > len([card for card in hand if condition.uses >> card & 1]):
            return []
        if (condition, hand, every) not in known:
            if len(known) > _MAX_STEPS:
                raise LimitError(f"matching this hand takes over {_MAX_STEPS:,} steps, the limit")
            known[condition, hand, every] = list(dict.fromkeys(search(condition, hand, every)))
        return known[condition, hand, every]

    def search(condition: Condition, hand: Hand, every: bool) -> list[Hand]:
        if condition.kind is Kind.TAKE:
            return [hand[:i] + hand[i + 1 :] for i, c in enumerate(hand) if condition.uses >> c & 1]
        if condition.kind is Kind.LACKING:
            return [] if ways(condition.parts[0], hand, False) else [hand]
        if condition.kind is Kind.THEN:
            first, second = condition.parts
            attempts = [(second, rest) for rest in ways(first, hand, True)]
        else:
            attempts = [(part, hand) for part in condition.parts]
        found: list[Hand] = []
        for part, rest in attempts:
            found += ways(part, rest, every)
            if found and not every:
                break
        return found

    with deep_recursion():
        return next(iter(ways(condition, hand, False)), None)
