"""A message names only what its page has."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from bridge import messages
from tabletop_calc._inputs.mentions import mention

PAGES = Path(__file__).parent.parent / "src/pages"
FOLDERS = {"deck": "decks/*", "custom": "custom.tsx", "soleil_noir": "soleil-noir/*"}


@pytest.mark.parametrize("game", messages.CONTROLS)
def test_each_label_in_a_message_is_one_of_its_page(game):
    source = "".join(path.read_text() for path in PAGES.glob(FOLDERS[game]))
    assert [
        each for each in messages.CONTROLS[game].values() if each.lower() not in source.lower()
    ] == []


@pytest.mark.parametrize(
    ("game", "wording", "shown"),
    [
        (
            "custom",
            "too much; ask less, or use <custom.simulate>",
            "too much; ask less, or use “Estimate”",
        ),
        (
            "llama",
            "too much; ask less, or use <llama.simulate>; <effort> 10 allows more",
            "too much; ask less",
        ),
        ("llama", "Read whole; see <llama.simulate>. That is all.", "Read whole. That is all."),
        (
            "llama",
            "impossible, or too rare for this <nb_try>",
            "impossible, or too rare for this number of trials",
        ),
        ("llama", "<shuffles> is odd", "the command line's --shuffles is odd"),
        (
            "deck",
            "no lands; give <card_data> or <deck_format>",
            "no lands; give “Card data” or the command line's --deck-format",
        ),
    ],
)
def test_advice_that_the_page_cannot_follow_is_dropped_and_nothing_else(game, wording, shown):
    marked = re.sub("<(.*?)>", lambda found: mention(found[1]), wording)
    assert messages.in_site_words(marked, {"function": f"{game}.exact"}) == shown


def test_the_librarys_refusals_reach_the_page_in_its_words(site):
    error = site.result.locator(".message.error")
    site.open("custom", program="r = d1000; r", given="r == 7", view="simulate", nb_try=2)
    expect(error).to_contain_text("too rare for this number of trials")
    site.open("llama", players=60, kinds=30, copies=30)
    expect(error).to_contain_text(re.compile("ask for fewer players $"))
