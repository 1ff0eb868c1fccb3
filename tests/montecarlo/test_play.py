"""The kernel that plays real decks, against the state machine."""

import pytest

from tabletop_calc import InputError, deck
from tests.play_games import keywords_of, random_game


def check_kernel(seed, play):
    keywords = keywords_of(random_game(seed, 7 + seed % 5)) | {"play": play}
    try:
        table = deck.compare(**keywords, nb_try=20_000, seed=seed, alpha=1e-6)
    except InputError as error:
        assert "GIVEN" in error.problem  # noqa: PT017
    else:
        assert table.summary["agrees"], keywords


@pytest.mark.parametrize("play", ["best", "simple", "none"])
def test_played_games_agree_with_the_exact_chance(play):
    for seed in range(40):
        check_kernel(seed, play)


@pytest.mark.parametrize("play", ["best", "simple"])
def test_a_seed_repeats_the_games_on_any_number_of_threads(play):
    keywords = keywords_of(random_game(3, 12)) | {"play": play, "nb_try": 150_000}
    one, two, other = (
        deck.simulate(**keywords, seed=seed, threads=threads).rows
        for seed, threads in [(1, 1), (1, 2), (2, 2)]
    )
    assert one == two != other
