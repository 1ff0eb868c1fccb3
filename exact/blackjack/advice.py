"""What holding and drawing are worth in one position, with best play afterwards."""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from tabletop_calc._exact.blackjack import response
from tabletop_calc._exact.blackjack.equilibrium import Solution, worth_of_moves
from tabletop_calc._games.blackjack.game import HOLD, Position, Rules
from tabletop_calc._games.blackjack.policies import Policy, draws
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention

_SAME_WORTH = 1e-12  # Far below any difference between fractions here, and above a float's noise.


class Advice(NamedTuple):
    """Wins minus losses. `draw` is None on an empty deck."""

    hold: Fraction | float
    draw: Fraction | float | None
    beliefs: dict[int, float]
    surprised: bool = False

    @property
    def move(self) -> str:
        return "draw" if self.draw is not None and self.draw - self.hold > _SAME_WORTH else "hold"


def against_simple(rules: Rules, policy: Policy, position: Position) -> Advice:
    response.check_size(rules)
    suspects = set(position.view(rules).unseen)
    for turn in range(1 - position.seat, len(position.moves), 2):
        drew = position.moves[turn] != HOLD
        for card in list(suspects):
            theirs = Position(card, position.other_up, position.up, position.moves[:turn])
            if draws(policy, theirs.view(rules), rules) != drew:
                suspects.discard(card)
        if not suspects:
            raise InputError(
                f"{policy} would not have {'drawn' if drew else 'held'} at move {turn + 1}, with "
                f"any hidden card that fits the rest; check the moves and {mention('opponent')}"
            )
    deal = position.hidden, position.up, position.other_up
    found = response.respond(rules, policy, position.seat, [deal])
    node = found.plan.node_at(position)
    hold, draw = (Fraction(int(v[node]), int(found.cases[node])) for v in (found.hold, found.draw))
    beliefs = dict.fromkeys(sorted(suspects), 1 / len(suspects))
    return Advice(hold, draw if _can_draw(rules, position) else None, beliefs)


def against_optimal(rules: Rules, position: Position, solution: Solution) -> Advice:
    """A move that the equilibrium never makes is taken for a slip, as likely with any card."""
    own, shown, unseen = position.view(rules)
    reach = np.zeros(rules.highest + 1)
    reach[list(unseen)] = 1
    surprised = False
    for turn, move in enumerate(position.moves):
        if turn % 2 != position.seat:
            drawing = solution.draws[solution.tree.node_after(position.moves[:turn])]
            after = reach * (1 - drawing if move == HOLD else drawing)
            if after.any():
                reach = after
            else:
                surprised = True
    reach /= reach.sum()
    beliefs = {card: float(reach[card]) for card in unseen if reach[card]}
    if node := solution.tree.node_after(position.moves):
        return Advice(*worth_of_moves(solution, node, reach, position.hidden), beliefs, surprised)

    # Past the tree the opponent holds for good, and a second draw never helps.
    def worth(drawn: int, hidden: int) -> float:
        return beliefs[hidden] * rules.payoff(own + drawn, shown + hidden)

    hold = sum(worth(0, hidden) for hidden in beliefs)
    draw = sum(worth(card, hidden) for hidden in beliefs for card in unseen if card != hidden)
    can_draw = _can_draw(rules, position)
    return Advice(hold, draw / (len(unseen) - 1) if can_draw else None, beliefs, surprised)


def _can_draw(rules: Rules, position: Position) -> bool:
    return len(position.view(rules).unseen) > 1
