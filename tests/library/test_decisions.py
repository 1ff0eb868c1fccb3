from fractions import Fraction
from itertools import product
from math import comb
from pathlib import Path

import pytest

from tabletop_calc import Document, FaultsError, InputError, deck
from tabletop_calc.deck.mixes import search
from tests.support import EXAMPLES, write

LISTED = {
    "deck": Document("Land\n2 Tarn\n3 Flooded Strand\n\nSpell\n5 Bolt\n", "list"),
    "hand_size": 1,
}
TYPES = Document("Name,Type\nTarn,Land\nFlooded Strand,Creature\nBolt,Creature")
EMBER = {"deck": EXAMPLES / "ember-list.txt", "card_data": EXAMPLES / "ember-cards.csv"}


def chance(*files, **keywords):
    return deck.exact(*files, **LISTED, **keywords).rows[-1]["exact"]


def test_a_name_is_a_scenario_then_a_group_then_the_lists_then_the_datas():
    asked = {"card_data": TYPES, "group": "land=Bolt; Tarn"}
    assert chance(scenario=["Land = [Flooded Strand]", "<Land>"], **asked) == Fraction(3, 10)
    assert chance(scenario="<Land>", **asked) == Fraction(7, 10)
    assert chance(scenario="<Land>", card_data=TYPES) == Fraction(5, 10)
    assert chance(scenario="<Creature>", card_data=TYPES) == Fraction(8, 10)


def test_groups_come_from_patterns_in_options_and_in_files():
    file = Document("groups: { Fetch = { tarn; Flooded*; Misty*; } }")
    table = deck.exact(file, **LISTED, scenario="<Fetch>")
    assert table.rows[0]["exact"] == Fraction(1, 2)
    assert [n.text for n in table.notes if n.level == "warning"] == [
        "the text: <Fetch>: 'Misty*' matches no card"
    ]
    assert chance(file, scenario="<Fetch>", group={"Fetch": ["T*n"]}) == Fraction(1, 5)
    with pytest.raises(FaultsError, match=r"(?s)line 1.*expected '\{'.*line 2.*second group"):
        chance(Document("groups: { A = Tarn;\nB = { Bolt } B = { Tarn } }"), scenario="<B>")


def test_a_group_is_varied_through_its_most_numerous_card():
    table = deck.exact(**LISTED, scenario=["<Land>", "[Tarn]"], vary="<land>=2..7")
    assert [row["exact"] * 10 for row in table] == [n for lands in range(2, 8) for n in (lands, 2)]
    assert "<Land> is varied through its most numerous card, 'Flooded Strand'" in str(table)
    for vary, words in (
        ("<Land>=1..3", "start at 2"),
        (["<Land>=4", "Tarn=1"], "twice"),
        ("<Land>=11", "deck.best"),
    ):
        with pytest.raises(InputError, match=words):
            chance(scenario="<Land>", vary=vary)


@pytest.mark.parametrize(
    ("more", "seen"), [({"hand_size": 7}, 7), ({"rules": "magic", "turn": 3}, 9)]
)
def test_a_count_is_hypergeometric_and_its_samples_add_up(more, seen):
    table = deck.count_compare(**EMBER, of="Land", **more, nb_try=20_000, seed=1)
    expected = [Fraction(comb(22, k) * comb(38, seen - k), comb(60, seen)) for k in range(seen + 1)]
    assert [row["exact"] for row in table] == expected
    assert table.row(count=2)["at_least_exact"] == sum(expected[2:])
    assert (table.summary["mean_exact"], table.summary["agrees"]) == (Fraction(22 * seen, 60), True)
    assert {row["trials"] for row in table} == {20_000}


def test_a_count_takes_cards_alone():
    assert len(deck.count_exact(**EMBER, of="[Pyre Queen] OR [Ember Idol]", hand_size="2,7")) == 7
    with pytest.raises(InputError, match="only cards"):
        deck.count_exact(**EMBER, of="[Pyre Queen] AND [Ember Idol]")


def test_lists_and_swaps_stand_side_by_side():
    other = Document("1 Bolt\n9 Tarn", "other")
    asked = {"deck": [LISTED["deck"], other], "hand_size": 1, "scenario": "[Bolt] OR [New]"}
    table = deck.exact(**asked, versus="Tarn=-2; New=+2")
    found = [(row["deck"], row["exact"] * 10, row["change_exact"]) for row in table]
    assert found == [
        ("list", 5, None),
        ("other", 1, Fraction(-2, 5)),
        ("Tarn=-2; New=+2", 7, Fraction(1, 5)),
    ]
    assert (table.settings["deck"], table.settings["decks"][1]) == ("list", "other")
    assert deck.simulate(**asked, card="New=0", nb_try=500, seed=1).rows[1]["change_error"] > 0.05
    with pytest.raises(InputError, match="Tarn=-3: 'Tarn' has 2"):
        chance(scenario="[Bolt]", versus="Tarn=-3")


def test_the_fewest_copies():
    table = deck.needed(deck_size=40, scenario="[Key]", vary="Key=0..20", chance="90%,100%")
    assert [(row["chance"], row["mix"]) for row in table] == [(0.9, {"Key": 14}), (1, None)]


def test_karstens_published_figures():
    sixty = [14, 13, 12, 10, 9, 9, 21, 18, 16, 15, 13, 12, 23, 21, 19, 17, 16, 24, 22]
    commander = [19, 19, 18, 16, 15, 14, 30, 28, 26, 23, 22, 20, 36, 33, 30, 28, 26, 39, 36]
    assert [row["sources"] for row in deck.sources()] == sixty
    assert [row["sources"] for row in deck.sources(rules="commander")] == commander


def test_mana_takes_described_lands_mixes_and_swaps():
    asked = {"card": {"Plains": 10, "Tundra": 4}, "deck_size": 40, "cost": "1U"}
    table = deck.mana_compare(
        **asked,
        land="tundra=WU",
        vary="Tundra=4,8",
        versus="Plains=-2; Island=+2",
        nb_try=5_000,
        seed=1,
    )
    castable = [row["exact"] for row in table if row["event"] == "castable"]
    assert (table.summary["agrees"], len(set(castable))) == (True, 4)
    assert deck.mana_exact(**asked, unknown="blank").rows[0]["exact"] == 0
    for wrong, words in (({}, "if any: 'Tundra'"), ({"land": "Tundar=WU"}, "mean 'Tundra'")):
        with pytest.raises(InputError, match=words):
            deck.mana_exact(**asked, **wrong)
    with pytest.raises(InputError, match="`land`"):
        deck.mana_exact(card={"Tundra": 24}, cost="W")


POOL = {"scenario": ["Go = [A] AND ([B] OR AT LEAST 2 [C])"], "avoid": "Clump = AT LEAST 3 [A]"}


@pytest.mark.parametrize(
    "more",
    [
        {"hand_size": "4,5"},
        {"rules": "yugioh", "going": "both"},
        {"rules": "one-piece", "set_aside": 0},
    ],
)
def test_the_best_mixes_are_those_of_trying_each_one(more):
    scores = []
    for size, a, b, c in product((11, 12), range(2, 6), range(4), (0, 3)):
        if a + b + c + 2 <= size:
            rows = deck.exact(card={"A": a, "B": b, "C": c, "D": 2}, deck_size=size, **POOL, **more)
            parts = [3 * r["exact"] if r["scenario"] == "Go" else 1 - r["exact"] for r in rows]
            scores.append(sum(parts) / (2 * len(parts)))
    vary = {"A": "2..5", "B": "0..3", "C": "0,3"}
    table = deck.best(
        card={"D": 2, "A": 3}, deck_size="11,12", vary=vary, weight="go=3", **POOL, **more
    )
    assert [row["exact"] for row in table] == sorted(scores, reverse=True)[:10]
    assert (table.summary["proved"], table.summary["mixes"]) == (True, len(scores))
    assert table.rows[0]["changes"].get("A", 0) == table.rows[0]["mix"]["A"] - 3


def test_a_local_search_says_that_it_proves_nothing(monkeypatch):
    asked = {"deck_size": 30, "vary": dict.fromkeys("ABC", "0..15"), **POOL}
    proved = deck.best(**asked)
    monkeypatch.setattr(search, "MOST_WEIGHED", 100)
    found = deck.best(**asked)
    assert (found.summary["proved"], found.rows[0]["exact"]) == (False, proved.rows[0]["exact"])
    assert "Not proved" in found.render()


def test_a_saved_page_leads_with_its_chart_and_holds_no_absolute_path(calc):
    here = Path().resolve()
    files = [here / write(f"{name}/list.txt", "4 Bolt\n9 Tarn") for name in "ab"]
    done = calc(
        "deck exact --scenario [Bolt] --deck",
        files[0],
        f"--deck={files[1]}",
        "--save",
        here / "p.html",
    )
    page = Path("p.html").read_text()
    assert (done.code, here.name in page, "b/list.txt" in page) == (0, False, True)
    assert page.index("<svg") < page.index("<table")


def test_two_varied_cards_make_a_heat_map_that_names_its_deck_and_marks_the_best():
    table = deck.exact(**LISTED, scenario="[Tarn] OR [Bolt]", vary=["Tarn=1,2", "Bolt=3..5"])
    axes = table.plot().axes[0]
    assert "list (10 cards)" in axes.get_title()
    assert (len(axes.texts), [patch.get_xy() for patch in axes.patches]) == (6, [(1, 2)])
