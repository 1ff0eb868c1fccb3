"""Simple policies over whole arrays of positions. A set of cards is a mask: bit c is card c."""

import numpy as np

from tabletop_calc._games.blackjack.game import Rules, View
from tabletop_calc._games.blackjack.policies import Policy, draws
from tabletop_calc._runtime.arrays import Array


class Masks:
    def __init__(self, rules: Rules) -> None:
        self.full = (2 << rules.highest) - 2
        self.total = sum(rules.cards)
        self.cards: list[tuple[int, ...]] = [(), ()]
        for card in rules.cards:
            self.cards += [(*lower, card) for lower in self.cards]
        self.sums = np.array([sum(cards) for cards in self.cards])


def payoffs(own: Array, other: Array, rules: Rules) -> Array:
    signs: Array = np.sign(own * (own <= rules.target) - other * (other <= rules.target))
    return signs


class Moves:
    """Asks the plain policy once for each view that comes up."""

    def __init__(self, policy: Policy, rules: Rules, masks: Masks) -> None:
        self._policy, self._rules, self._masks = policy, rules, masks
        self._known = np.full((masks.total + 1) * len(masks.cards), -1, np.int8)

    def draws(self, unseen: Array, shown: Array) -> Array:
        """The player's own sum follows, since every card is somewhere."""
        masks = self._masks
        keys = shown * len(masks.cards) + unseen
        new = np.unique(keys[self._known[keys] < 0])
        shown, unseen = np.divmod(new, len(masks.cards))
        own = masks.total - shown - masks.sums[unseen]
        views = map(
            View, own.tolist(), shown.tolist(), map(masks.cards.__getitem__, unseen.tolist())
        )
        self._known[new] = [draws(self._policy, view, self._rules) for view in views]
        found: Array = self._known[keys]
        return found
