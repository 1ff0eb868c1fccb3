"""The Decks page, with a visitor's own lists."""

import gzip
import json
import re
import shutil
from fractions import Fraction
from math import comb
from pathlib import Path

import openpyxl
import pytest
from conftest import in_both_browsers
from playwright.sync_api import expect

EXAMPLES = Path(__file__).parent.parent.parent / "examples"
SCRYFALL = "https://api.scryfall.com/cards/collection"
ARENA = (
    "Deck\n4 Spark Imp (XYZ) 1\n4 Cinder Volley (XYZ) 2\n28 Ash Brute (XYZ) 3\n"
    "4 Smoking Crag (XYZ) 4\n20 Mountain (XYZ) 5"
)
YUGIOH = "Main Deck:\n3 Gate Opener\n2 Small Spell\n35 Other Monster"
CARDS = [
    {"name": "Spark Imp", "type_line": "Creature — Imp", "mana_cost": "{R}"},
    {"name": "Cinder Volley", "type_line": "Sorcery", "mana_cost": "{1}{R}"},
    {"name": "Ash Brute", "type_line": "Creature — Ogre", "mana_cost": "{2}{R}{R}"},
    {"name": "Smoking Crag", "type_line": "Land", "oracle_text": "{T}: Add {R}."},
    {"name": "Mountain", "type_line": "Basic Land — Mountain"},
]
SELECTED_TEXT = """text => {
  const area = document.body.appendChild(document.createElement("textarea"));
  area.value = text;
  area.focus();
  area.select();
}"""


def paste(site, text):
    """Through the clipboard, since a driver's own way to insert text differs between browsers."""
    site.page.evaluate(SELECTED_TEXT, text)
    site.page.keyboard.press("Control+x")
    site.page.evaluate("document.activeElement.remove()")
    for key in ("Control+a", "Control+v"):
        site.field("Deck list").press(key)


def retype(site, label, text):
    site.field(label).press("Control+a")
    site.page.keyboard.type(text)


def tick(site, *cards):
    for card in cards:
        site.page.get_by_role("checkbox", name=card, exact=True).check()


def chance(copies, deck, hand, wanted):
    ways = sum(comb(copies, n) * comb(deck - copies, hand - n) for n in wanted)
    return Fraction(ways, comb(deck, hand))


def shows(site, fraction):
    expect(site.result).to_contain_text(f"{float(fraction):.2%}")
    assert str(fraction) in [row["exact"] for row in site.rows()]


def with_the_arena_list(site):
    site.open("decks")
    paste(site, ARENA)
    expect(site.field("Copies of Spark Imp")).to_have_value("4")
    expect(site.field("Game")).to_have_value("magic")


@in_both_browsers
def test_a_pasted_list_is_a_new_deck_with_its_own_game_and_first_answers(site):
    site.open("decks")
    retype(site, "Copies of Mountain", "24")
    site.field("Cards in the hand").fill("7")
    paste(site, ARENA)
    shows(site, chance(20, 60, 7, [2, 3, 4]))
    expect(site.result).to_contain_text("Only basic lands count")
    tick(site, "Smoking Crag")
    shows(site, chance(24, 60, 7, [2, 3, 4]))
    expect(site.page.locator(".message.error")).to_have_count(0)

    site.field("Cards in the hand").fill("7")
    paste(site, YUGIOH)
    expect(site.page.get_by_text("The cards: 40, as they were read")).to_be_visible()
    site.field("Game").select_option("yugioh")
    shows(site, chance(3, 40, 5, [1, 2, 3]))
    assert not any("/wheels/" in url or "/kernels/" in url for url in site.requests)


def test_questions_are_built_from_menus_typed_and_removed_and_a_fault_hides_no_other(site):
    with_the_arena_list(site)
    site.field("Tick the cards of").select_option(label="a new group")
    tick(site, "Spark Imp", "Cinder Volley")
    site.field("Name of the new group").fill("MV<2")
    expect(site.page.get_by_text("a group's name cannot hold")).to_be_visible()
    expect(site.page.get_by_role("button", name="Make a group")).to_be_disabled()
    site.field("Name of the new group").fill("Cheap")
    site.press("Make a group")
    site.press("Add a question")
    site.field("Amount 1").select_option("BETWEEN")
    site.field("Up to 1").fill("2")
    site.field("Card or group 1").select_option("<Cheap>")
    site.field("Zone 1").select_option("IN HAND")
    site.field("Turn 1").select_option("t3")
    site.press("Ask this")
    shows(site, chance(8, 60, 9, [1, 2]))

    site.press("or type a question")
    site.field("Question 6").click()
    site.page.keyboard.type("[Spark")
    site.page.locator(".cm-tooltip-autocomplete").get_by_text("[Spark Imp]").click()
    site.page.keyboard.insert_text(" AND <Lnd>")
    expect(site.page.locator(".cm-lintRange-error")).to_have_text("<Lnd>")
    expect(site.field("Question 6")).to_have_accessible_description(re.compile("named <Lnd>"))
    assert len(site.rows()) == 5
    site.press("Remove question 1")
    assert len(site.rows()) == 4
    site.press("Undo")
    assert len(site.rows()) == 5


def test_a_question_that_reads_in_two_ways_is_refused_with_both(site):
    asked = "[Spark Imp]\n[Spark Imp] OR [Ash Brute] AND [Mountain]"
    site.open("decks", deck=ARENA, scenario=asked)
    other = re.escape("or [Spark Imp] OR ([Ash Brute] AND [Mountain])")
    expect(site.field("Question 2")).to_have_accessible_description(re.compile(other))
    shows(site, chance(4, 60, 7, [1, 2, 3, 4]))


def test_sixty_cards_with_a_commander_are_played_as_brawl(site):
    site.open("decks")
    paste(site, "Commander\n1 Queen\n\nDeck\n35 Elk\n24 Forest")
    expect(site.field("Game")).to_have_value("brawl")
    shows(site, chance(24, 59, 7, [2, 3, 4]))


def test_every_tab_shares_the_lands_and_the_seat(site):
    with_the_arena_list(site)
    tick(site, "Smoking Crag")
    site.field("Going").select_option("second")
    site.choose("How many?")
    shows(site, chance(24, 60, 8, [3]))
    site.choose("Lands on curve")
    site.field("Costs").fill("{R}{R}")
    colourless = site.rows()
    assert "--going second" in site.page.locator("[data-command]").inner_text()
    site.field("Mana of Smoking Crag").fill("R")
    assert site.rows()[0]["probability"] > colourless[0]["probability"]


def test_the_best_mix_knows_the_limits_and_keeps_the_deck_among_equals(site):
    with_the_arena_list(site)
    site.choose("Best mix")
    tick(site, "Spark Imp", "Cinder Volley")
    expect(site.field("Counts to try")).to_have_value("Spark Imp=0..4\nCinder Volley=0..4")
    tick(site, "Mountain", "Ash Brute")
    assert site.rows()[0]["mix"]["Mountain"] > 20

    site.open("decks", deck=YUGIOH, rules="yugioh", scenario="[Gate Opener]", view="best")
    tick(site, "Small Spell", "Other Monster", "Gate Opener")
    expect(site.field("Counts to try")).to_have_value(re.compile(r"Small Spell=0\.\.3"))
    assert site.rows()[0]["mix"] == {"Small Spell": 2, "Other Monster": 35, "Gate Opener": 3}


@in_both_browsers
def test_decks_are_kept_by_name_and_neither_a_link_nor_the_example_takes_their_place(site):
    with_the_arena_list(site)
    retype(site, "Name", "Burn")
    site.field("Name").press("Enter")
    site.page.get_by_text("What the cards do").click()
    site.field("Effects").fill("[Spark Imp] = { draw 1; }")
    site.field("Well-known effects").select_option("magic")
    site.press("Undo")
    site.open("decks", name="Burn", deck=YUGIOH, scenario="[Gate Opener]")
    expect(site.field("Name")).to_have_value("Burn 2")
    site.press("Back to the example")
    site.page.reload()
    site.field("Your decks").select_option("Burn")
    expect(site.field("Deck list")).to_have_value(ARENA)
    expect(site.field("Effects")).to_have_value("[Spark Imp] = { draw 1; }")


def test_the_deck_that_version_1_stored_opens_whole(site):
    site.open("llama")
    stored = "#v=1&page=decks&view=mana&deck=36+Elk%0A24+Forest&cost=GG&mana_going=second"
    site.page.evaluate("text => localStorage.setItem('calc:decks', text)", stored)
    site.page.get_by_role("link", name="Decks").click()
    assert site.rows()
    assert "--going second" in site.page.locator("[data-command]").inner_text()
    expect(site.field("Your decks")).to_have_value("My deck")


@pytest.mark.parametrize("place", ["link", "calc:decks", "calc:deck:Elks"])
def test_a_stored_deck_with_simple_play_opens_with_learned_play(site, place):
    stored = "#v=2&page=decks&name=Elks&deck=36+Elk%0A24+Forest&rules=magic&play=simple"
    site.open("llama")
    if place == "link":
        site.page.goto(site.address + stored)
    else:
        site.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [place, stored])
        site.page.get_by_role("link", name="Decks").click()
        site.field("Your decks").select_option("Elks")
    expect(site.field("How they are played")).to_have_value("learned")


def test_a_message_names_the_field_and_the_line(site):
    effects = "[Spark Imp] = { draw 1; }\n[Ash Brute] = { drow 1; }"
    site.open("decks", deck=ARENA, rules="magic", scenario="[Spark Imp]", effects=effects)
    expect(site.field("Effects")).to_have_accessible_description(re.compile("Line 2: .*drow"))
    expect(site.page.locator(".message.error").first).not_to_contain_text("--")


def test_dropped_files_and_packed_card_data_which_survive_a_reload(site):
    book = openpyxl.Workbook()
    for row in [("Count", "Name"), (20, "Forest"), (10, "Élan"), (10, "Spark Imp")]:
        book.active.append(row)
    book.save("list.xlsx")
    elk = {"name": "Élan", "type_line": "Creature — Elk", "mana_cost": "{1}{G}{G}"}
    Path("elk.json").write_text(json.dumps([elk]))
    Path("all.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, CARDS)).encode()))
    site.open("decks", view="mana")
    site.field("Open a list or a scenario file").set_input_files("list.xlsx")
    expect(site.field("Deck list")).to_have_value(re.compile("Élan"))
    site.choose("Lands on curve")
    site.field("Cards that the data lacks").select_option("blank")
    for file, cost in (("elk.json", "{1}{G}{G}"), ("all.jsonl.gz", "{R}")):
        site.field("Open card data").set_input_files(file)
        expect(site.result).to_contain_text(cost)
    rows = site.rows()
    assert {row["card"] for row in rows} == {"Élan", "Spark Imp"}
    site.page.reload()
    assert site.rows() == rows

    site.open("decks", view="odds")
    files = site.page.evaluate_handle(
        "text => { const held = new DataTransfer(); "
        "held.items.add(new File([text], 'a.txt')); return held }",
        (EXAMPLES / "lighthouse.txt").read_text(),
    )
    site.field("Deck list").dispatch_event("drop", {"dataTransfer": files})
    assert len(site.rows()) > 1


def test_cards_are_looked_up_only_at_a_press_and_not_again_after_too_many_requests(site):
    asked, statuses = [], [200, 429]

    def mock(route):
        asked.append([each["name"] for each in route.request.post_data_json["identifiers"]])
        route.fulfill(
            status=statuses.pop(0),
            json={"object": "list", "data": CARDS},
            headers={"Access-Control-Allow-Origin": "*"},
        )

    site.mocked.append(SCRYFALL)
    site.page.route(SCRYFALL, mock)
    with_the_arena_list(site)
    site.reaches("done")
    assert asked == []
    site.press("Look the cards up at Scryfall")
    expect(site.result).to_contain_text(f"{float(chance(24, 60, 7, [2, 3, 4])):.2%}")
    assert asked == [[card["name"] for card in CARDS]]

    paste(site, "\n".join(f"1 Card {n}x" for n in range(90)) + "\n9 Mountain")
    expect(site.field("Copies of Card 1x")).to_be_visible()
    for _ in range(2):
        site.press("Look the cards up at Scryfall")
        expect(site.page.get_by_text("too many requests")).to_be_visible()
    assert list(map(len, asked)) == [5, 75]


@in_both_browsers
def test_a_whole_list_is_learnt_and_replayed_as_on_the_command_line(site):
    site.open(
        "decks",
        deck=(EXAMPLES / "lists/twin.txt").read_text(),
        effects=(EXAMPLES / "effects/magic.txt").read_text(),
        scenario="[Deceiver Exarch] AND [Splinter Twin] AND AT LEAST 4 <Land>",
        rules="magic",
        turn=4,
        practice=20_000,
        nb_try=20_000,
    )
    (row,) = site.rows()
    assert (row["play"], row["trials"]) == ("learned", 20_000)
    site.choose("One game")
    site.press("Deal another game")
    site.reaches("done")
    story = site.page.locator(".story").inner_text()
    assert "Turn 1" in story
    assert story.split() == site.command_prints().split()[: len(story.split())]


def test_an_exact_deck_is_checked_by_simulation(site):
    effects = "[Spark Imp] = { scry 1; draw 1; }"
    site.open("decks", deck=ARENA, rules="magic", scenario="[Cinder Volley]", effects=effects)
    site.reaches("done")
    site.press("Check by simulation")
    site.simulation_is_the_commands()


def test_the_goldfish_report_firms_up_and_is_that_of_the_command_line(site):
    shutil.copy(EXAMPLES / "tidewood-cards.csv", ".")
    site.open("decks")
    paste(site, (EXAMPLES / "tidewood-list.txt").read_text())
    site.choose("Goldfish")
    expect(site.result).to_contain_text("Look the cards up")
    site.field("Open card data").set_input_files("tidewood-cards.csv")
    site.reaches("firming")
    expect(site.result).to_contain_text("This estimate is rough")
    expect(site.result.get_by_alt_text("Maren, Voice of the Tide")).to_be_visible()
    site.page.get_by_text("Simulated games").click()
    site.field("Games of practice").fill("5000")
    site.field("Turns to play").fill("5")
    assert [row["turn"] for row in site.rows()] == [1, 2, 3, 4, 5]
    assert site.download("Picture").read_bytes().startswith(b"\x89PNG")
