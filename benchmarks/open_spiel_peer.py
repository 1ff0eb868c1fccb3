"""Solves a game with OpenSpiel, and prints its value and the gap between the best responses."""

import json
import sys

import pyspiel
from open_spiel.python import policy
from open_spiel.python.algorithms import lp_solver, sequence_form_lp


def main(name: str) -> None:
    game = pyspiel.load_game(name)
    # Its usual solver stops far short of our exploitability, so it gets the same one as we use.
    lp_solver.DEFAULT_SOLVER_KWARGS.clear()
    value, _, *policies = sequence_form_lp.solve_zero_sum_game(game, "HIGHS")
    both = policy.python_policy_to_pyspiel_policy(policy.merge_tabular_policies(policies, game))
    print(json.dumps([value, pyspiel.nash_conv(game, both)]))


if __name__ == "__main__":
    main(sys.argv[1])
