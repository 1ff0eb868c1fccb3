"""Blackjack21 one position at a time: the opponent's move, and advice on yours."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, TypedDict, Unpack

from games.blackjack.game import HIGHEST, TARGET, Position, Rules, read_rules
from games.blackjack.policies import BEST_RESPONSE, OPTIMAL, Policy, draws, read_policy
from games.blackjack.positions import read_position
from inputs.errors import InputError, Note
from inputs.numbers import Number, Whole, Wholes, decimal
from results.layout import Column, Layout
from results.table import Table
from results.values import percent
from runtime.progress import Progress, silent

if TYPE_CHECKING:
    from exact.blackjack.advice import Advice
    from exact.blackjack.equilibrium import Solution

GAME = "blackjack"
_LEAST_TOLERANCE = Fraction(1, 10**8)


class Settings(TypedDict, total=False):
    highest: Whole
    target: Whole
    tolerance: Number


def read_settings(
    highest: Whole = HIGHEST, target: Whole = TARGET, tolerance: Number = 1e-4
) -> tuple[Rules, float]:
    gap = decimal(tolerance, "tolerance", 2)
    if gap < _LEAST_TOLERANCE:
        raise InputError(f"{tolerance} is too small; the least is 1e-8", "tolerance")
    return read_rules(highest, target), float(gap)


def title(rules: Rules, subject: str) -> str:
    changed = f" ({rules.highest} cards, to {rules.target})" if rules != (HIGHEST, TARGET) else ""
    return f"Blackjack21{changed}: {subject}"


class Opponent:
    """A policy to play against. For `optimal`, only the deal at hand is solved."""

    def __init__(self, name: str, progress: Progress, **settings: Unpack[Settings]) -> None:
        self.policy: Policy = read_policy(name, "opponent")
        self.rules, self.tolerance = read_settings(**settings)
        self._progress = progress
        self._solution: Solution | None = None
        if self.policy == BEST_RESPONSE:
            problem = "best-response needs a policy to answer, and you have none; try optimal"
            raise InputError(problem, "opponent")

    def check_size(self, with_advice: bool) -> None:
        if self.policy == OPTIMAL:
            from exact.blackjack.equilibrium import prepare

            prepare(self.rules, self._progress)
        elif with_advice:
            from exact.blackjack.response import check_size

            check_size(self.rules)

    def chance_of_drawing(self, position: Position) -> float:
        if self.policy != OPTIMAL:
            return float(draws(self.policy, position.view(self.rules), self.rules))
        solution = self._solved(position)
        return float(solution.draws[solution.tree.node_after(position.moves), position.hidden])

    def advice(self, position: Position) -> "Advice":
        """For the player who faces this opponent."""
        from exact.blackjack.advice import against_optimal, against_simple

        if self.policy == OPTIMAL:
            return against_optimal(self.rules, position, self._solved(position))
        return against_simple(self.rules, self.policy, position)

    def _solved(self, position: Position) -> "Solution":
        from exact.blackjack.equilibrium import solve_deal

        ups = (
            (position.other_up, position.up) if position.seat else (position.up, position.other_up)
        )
        if self._solution is None or self._solution.ups != ups:
            self._solution = solve_deal(self.rules, ups, self.tolerance)
        return self._solution


def advise(
    hand: Wholes,
    shown: Wholes,
    moves: str | Iterable[str] | None = None,
    opponent: str = "optimal",
    *,
    progress: Progress = silent,
    **settings: Unpack[Settings],
) -> Table:
    """Draw or hold: each `move` with its `worth` in wins minus losses; `summary["advice"]`.

    `hand` is your hidden card and then your face-up cards, and `shown` the opponent's face-up
    cards, each in the order dealt. `moves` are both players', from the first: "draw,hold".
    """
    against, notes = Opponent(opponent, progress, **settings), list[Note]()
    position = read_position(hand, shown, moves, against.rules, notes)
    against.check_size(with_advice=True)
    found = against.advice(position)
    rows = tuple(
        {
            "move": move,
            "worth": float(worth),
            "worth_exact": worth if isinstance(worth, Fraction) else None,
            "best": move == found.move,
        }
        for move, worth in (("draw", found.draw), ("hold", found.hold))
        if worth is not None
    )
    if found.surprised:
        notes.append(
            Note("optimal never plays so; such moves are taken to tell nothing", "warning")
        )
    beliefs = ", ".join(f"{card} ({percent(chance, 0)})" for card, chance in found.beliefs.items())
    remarks = (
        f"Advice: {found.move}{'' if found.draw is not None else ', since the deck is empty'}.",
        f"The hidden card may be: {beliefs}.",
        "Worth is wins minus losses, with best play afterwards"
        + ("; a float, for the equilibrium that was found." if against.policy == OPTIMAL else "."),
    )
    own, other = sum(position.own_cards), sum(position.other_cards)
    heading = title(against.rules, f"you have {own}, and {against.policy} shows {other}")
    layout = Layout(
        heading, (Column("move", "Move"),), columns=(Column("worth", "Worth", "number"),)
    )
    described = {
        **against.rules._asdict(),
        "opponent": str(against.policy),
        "hand": list(map(str, position.own_cards)),
        "shown": list(map(str, position.other_cards)),
        "moves": ["draw" if move else "hold" for move in position.moves],
    }
    summary = {"advice": found.move}
    return Table(GAME, "advise", described, rows, layout, summary, remarks, tuple(notes))
