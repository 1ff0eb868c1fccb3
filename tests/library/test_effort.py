import pytest

from tabletop_calc import InputError, LimitError, blackjack, custom, deck, llama, soleil_noir
from tabletop_calc._exact import budget
from tabletop_calc._exact.llama import deals

CHOICE = "r = d6; maximize(d6 if choose(0, 1) else r)"
LANDS = {"card": {"Land": 24}, "deck_size": 60, "hand_size": 7}


@pytest.mark.parametrize(
    "ask",
    [
        lambda **more: custom.exact("highest(9d6, 3)", **more),
        lambda **more: custom.simulate(CHOICE, nb_try=9, seed=1, **more),
        lambda **more: custom.policy(CHOICE, **more),
        lambda **more: deck.exact(**LANDS, scenario="AT LEAST 2 [Land]", **more),
        lambda **more: soleil_noir.exact(hand_size=9, **more),
        lambda **more: blackjack.exact("hold", "median", highest=6, target=11, **more),
        lambda **more: llama.exact(players=2, kinds=4, copies=3, hand_size=3, **more),
    ],
)
def test_a_refusal_names_the_effort_that_lifts_it(ask, monkeypatch):
    monkeypatch.setattr(budget, "MAX_STEPS", 5)
    monkeypatch.setattr(deals, "MAX_STEPS", 50)
    with pytest.raises(LimitError, match="`effort` 10 allows more steps"):
        ask()
    monkeypatch.setattr(budget, "MAX_STEPS", 100)
    assert ask(effort=10_000).rows


def test_only_more_effort_shows_its_steps_and_it_ends_with_the_call():
    def tasks(**more):
        seen = set()
        custom.exact("3d6", progress=lambda task, *_: seen.add(task), **more)
        return seen

    assert tasks(effort=2) - tasks() == {"Steps allowed"}
    with pytest.raises(InputError, match="effort"):
        tasks(effort=0)
