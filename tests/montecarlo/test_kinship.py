"""What one game's network knows of a like game."""

import pytest

from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play import Dealer
from tabletop_calc._montecarlo.deck.play.fitting import Network
from tabletop_calc._montecarlo.deck.play.kinship import are_akin, shared_rows
from tabletop_calc._montecarlo.deck.play.practice import practise
from tabletop_calc._runtime.progress import silent
from tabletop_calc.deck import keywords
from tabletop_calc.deck.play.players import order_like, playout_of
from tabletop_calc.deck.settings import DeckSettings

CARDS = {"Land": 9, "Dig": 4, "Map": 2, "Gem": 2}
EFFECTS = [
    "[Land] = once; stay; makes {U}",
    "[Dig] = once; pay {U}; scry 1; draw 1",
    "[Map] on enter = search 1 [Land]",
    "[Map] = pay {1}; stay",
    "[Gem] = pay {2}; stay",
]
GAME = {"deck_size": 24, "rules": "magic", "turn": 3, "hand_size": 4, "scenario": "[Gem] IN FIELD"}


def dealer_of(cards, effects, **more):
    given = with_defaults(keywords.Compare, GAME | {"card": cards, "effect": effects} | more)
    settings = DeckSettings.read(None, given)
    study = settings.study(None, None)
    playout = playout_of(study, study.shown[0], {}, settings.situations[0], settings.play)
    return Dealer(playout, order_like(playout, [n for n, k in CARDS.items() for _ in range(k)]))


def test_a_network_plays_alike_where_the_cards_are_numbered_otherwise():
    old = dealer_of(CARDS, EFFECTS)
    idle = "[Idle] = once; pay {U}{U}{U}{U}{U}{U}; scry 1; draw 1"
    new = dealer_of({"Idle": 1, **dict(reversed(CARDS.items()))}, [idle, *EFFECTS])
    sampling = Sampling(4_000, 1, 1)
    player, network = practise([old], sampling, 8_000, silent), Network(new.rulebook)
    before, after = shared_rows(old.rulebook, new.rulebook)

    def chance_with(rows):
        network.take_over(player.network.weights, before, rows)
        return new.results(player.with_network(network), sampling, silent).hits / sampling.trials

    known = old.results(player, sampling, silent).hits / sampling.trials
    assert are_akin(old.rulebook, new.rulebook)
    assert chance_with(after) == pytest.approx(known, abs=0.015)
    assert chance_with(before) < known - 0.1


@pytest.mark.parametrize(
    ("more", "is_akin"),
    [({"turn": 5, "going": "second"}, True), ({"turn": 6}, False), ({"rules": "lorcana"}, False)],
)
def test_only_like_games_are_akin(more, is_akin):
    old, new = dealer_of(CARDS, EFFECTS), dealer_of(CARDS, EFFECTS, **more)
    assert are_akin(old.rulebook, new.rulebook) == is_akin
    assert not are_akin(old.rulebook, dealer_of(CARDS | {"Gem": 3}, EFFECTS, **more).rulebook)
