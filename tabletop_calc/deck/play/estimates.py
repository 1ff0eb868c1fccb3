"""The figures that dealt games give. Their margins cover a player's learning too."""

from collections import Counter
from dataclasses import replace

from tabletop_calc._frame.counting import Counted, Subject
from tabletop_calc._games.deck.play.goal import Goal
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._montecarlo.deck.play import Results
from tabletop_calc._results.drift import drifts_of
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import NoEstimate


def tally_of(results: Results, by_turn: int | None = None) -> Tally:
    def hits(each: Results) -> int:
        return sum(n for turn, n in each.hits_by_turn.items() if by_turn is None or turn <= by_turn)

    drifts = drifts_of([(hits(stage), stage.games) for stage in results.stages])
    return replace(Tally.of(hits(results), results.games), drifts=drifts, root=results.root)


def soonest_turn_of(results: Results, last_turn: int) -> Counted:
    def turns(each: Results) -> Counter[int]:
        return +Counter({**each.hits_by_turn, last_turn + 1: each.games - each.hits})

    sums = [(sum(t * n for t, n in turns(each).items()), each.games) for each in results.stages]
    return Counted(Subject({}), None, turns(results), drifts=drifts_of(sums))


def no_way_for(goal: Goal) -> NoEstimate:
    aim = "avoided the event" if goal.avoid else "met the scenario"
    given = " with what is GIVEN" * (goal.last_given_turn >= 0)
    easier = "a rarer event" if goal.avoid else "an earlier step of the plan, or a later turn"
    return NoEstimate(
        "no way found" + " to avoid it" * goal.avoid,
        f"practice seldom or never {aim}{given}, so a figure could be far from best play's. Try "
        f"more {mention('practice')}, or ask about {easier}; {mention('deck.replay')} shows "
        "whether the effects work as you mean",
    )
