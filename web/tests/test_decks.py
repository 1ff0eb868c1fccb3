"""The Decks page, with a visitor's own lists."""

import re

import pytest
from conftest import first_visit, in_both_browsers
from decks_support import (
    ARENA,
    EXAMPLES,
    YUGIOH,
    chance,
    edit_list,
    open_deck,
    paste,
    retype,
    says,
    shows,
    tick,
    ticked,
    with_the_arena_list,
)
from playwright.sync_api import expect

KEEPABLE = "BETWEEN 2 AND 4 <Land> BY TURN 0"


@first_visit
def test_a_pasted_list_is_a_new_deck_with_its_own_game_and_first_answers(site):
    site.open("decks")
    retype(site, "Copies of Mountain", "24")
    site.field("Cards in the hand").fill("7")
    paste(site, ARENA)
    shows(site, chance(20, 60, 7, [2, 3, 4]))
    expect(site.result).to_contain_text("count as lands: 20 so far")
    expect(site.page.locator(".replaced")).to_contain_text("This is a new deck")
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
    expect(site.result).to_contain_text("which colours these lands make")
    expect(site.result).not_to_contain_text("%")
    site.field("Mana of Smoking Crag").fill("R")
    assert site.rows()[1]["probability"] == 1
    assert "--going second" in site.page.locator("[data-command]").inner_text()


def test_the_best_mix_serves_one_question_and_finds_cards_that_give_way(site):
    asked = f"Keep = {KEEPABLE}\nMany = AT LEAST 4 <Land> BY TURN 4\n[Spark Imp]"
    open_deck(site, deck=ARENA, rules="magic", mulligans=0, scenario=asked, view="best")
    tick(site, "Mountain")
    expect(site.result).to_contain_text("Best for: Many")
    site.field("Best for").select_option("0")
    expect(site.result).to_contain_text("Best for: Keep")
    expect(site.result).to_contain_text("gives way, in this order: 4 Smoking Crag; 2 Ash")
    best = max(range(14, 27), key=lambda lands: chance(lands, 60, 7, [2, 3, 4]))
    assert site.rows()[0]["changes"] == {"Mountain": best - 20}
    site.field("What gives way").select_option("ticked")
    says(site, chance(20, 60, 7, [2, 3, 4]))
    expect(site.result).not_to_contain_text("+1 Mountain")


def test_the_best_mix_knows_the_limits_and_keeps_the_deck_among_equals(site):
    site.open("decks", deck=YUGIOH, rules="yugioh", scenario="[Gate Opener]", view="best")
    site.field("What gives way").select_option("ticked")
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


def test_a_deck_of_version_2_keeps_its_groups_its_mix_and_its_game(site):
    stored = {
        "deck": "Lands\n20 Mountain\n4 Smoking Crag\n\nSpells\n36 Ash Brute",
        "group": "Lands=Mountain",
        "rules": "magic",
        "mulligans": 0,
        "scenario": f"Keep = {KEEPABLE}\nLate = [Ash Brute] BY TURN 3",
        "pool": "Mountain=18..22",
    }
    open_deck(site, 2, **stored)
    says(site, chance(20, 60, 7, [2, 3, 4]))
    expect(site.field("Unticked")).to_have_value("Lands=Smoking Crag")
    site.choose("Best mix")
    expect(site.field("Best for")).to_have_value("all")
    expect(site.field("What gives way")).to_have_value("ticked")
    old = "  [Ponder]            = { pay {U}; dig 3 take 1 rest shuffle; }\n"
    open_deck(site, 2, **stored, view="replay", effects=old)
    expect(site.field("Play for")).to_have_value("0")
    assert site.field("Effects").input_value() in (EXAMPLES / "effects/magic.txt").read_text()


def test_an_edit_in_one_tab_keeps_what_another_tab_has_stored(site):
    open_deck(site, name="Burn", deck=ARENA, rules="magic", scenario="[Spark Imp]")
    site.field("Going").select_option("second")
    other = site.page.context.new_page()
    other.route("**/assets/worker*", lambda route: route.abort())
    other.goto(site.page.url)
    other.get_by_label("By turn", exact=True).fill("3")
    expect(site.field("By turn")).to_have_value("3")
    other.close()
    # A tab that sleeps hears nothing, just as this one does not hear of its own storing.
    site.page.evaluate("localStorage['calc:deck:Burn'] += '&avoid=%5BAsh+Brute%5D'")
    site.choose("How many?")
    stored = site.page.evaluate("localStorage['calc:deck:Burn']")
    assert [part for part in ("turn=3", "avoid=", "going=second") if part not in stored] == []


def test_counts_and_ticks_follow_the_list(site):
    open_deck(site, deck=ARENA, rules="magic", mulligans=0, scenario=f"[Spark Imp]\n{KEEPABLE}")
    for copies in (3, 4):
        retype(site, "Copies of Spark Imp", str(copies))
        says(site, chance(copies, 56 + copies, 7, [1, 2, 3, 4]))
    expect(site.field("Changed counts")).to_have_value("")
    retype(site, "Copies of Spark Imp", "3")
    says(site, chance(3, 59, 7, [1, 2, 3]))
    edit_list(site, "4 Spark", "2 Spark")
    says(site, chance(2, 58, 7, [1, 2]))

    tick(site, "Smoking Crag")
    edit_list(site, "4 Smoking Crag", "3 Island")
    says(site, chance(23, 57, 7, [2, 3, 4]))
    ticked(site, "Smoking Crag").to_be_checked()
    site.page.get_by_role("checkbox", name="Smoking Crag").click()
    ticked(site, "Smoking Crag").to_have_count(0)


@pytest.mark.parametrize("nonsense", ["asdf qwer", "4 Bolt\n{{{\n-3 x"])
def test_nonsense_is_not_kept_as_a_deck(site, nonsense):
    open_deck(site, name="Burn", deck=ARENA, scenario="[Spark Imp]")
    paste(site, nonsense)
    site.reaches("failed")
    site.press("Undo")
    expect(site.field("Your decks").locator("option")).to_have_text(["Burn"])


def test_the_menus_ask_about_the_opening_hand_and_a_heading_says_what_is_drawn(site):
    site.open("decks")
    paste(site, "1 Queen\n" + "".join(f"1 Elk {n}x\n" for n in range(62)) + "37 Forest")
    site.field("The commander").select_option("Queen")
    expect(site.field("Game")).to_have_value("commander")
    site.press("Add a question")
    site.field("Card or group 1").select_option("<Land>")
    site.field("Number 1").fill("2")
    site.field("Name of the question").fill("lands >= 2")
    site.press("Ask this")
    row = site.result.get_by_role("row", name="lands >= 2")
    expect(row).to_contain_text(f"{float(chance(37, 99, 7, range(2, 8))):.2%}")
    site.choose("How many?")
    says(site, chance(37, 99, 8, [3]))
    expect(site.result).to_contain_text("Opening hand: 7, Turn: 1 (8 cards drawn)")


def test_an_interruption_from_the_menu_stops_a_search(site):
    effects = "[Small Spell] = { search 1 [Gate Opener]; }"
    open_deck(site, deck=YUGIOH, rules="yugioh", scenario="[Gate Opener]", effects=effects)
    says(site, chance(5, 40, 5, range(1, 6)))
    site.page.get_by_text("Interruptions", exact=True).click()
    site.field("Add an interruption").select_option(label="a search or a draw")
    both_spells = chance(3, 40, 5, [0]) * chance(2, 37, 5, [2])
    shows(site, chance(3, 40, 5, [1, 2, 3]) + both_spells)


def test_one_game_plays_whole_turns_and_ponder_draws(site):
    asked = f"{KEEPABLE}\n[Key] BY TURN 2"
    effects = (EXAMPLES / "effects/magic.txt").read_text()
    deck = "9 Ponder\n1 Key\n10 Island"
    open_deck(
        site,
        deck=deck,
        rules="magic",
        mulligans=0,
        hand_size=3,
        scenario=asked,
        effects=effects,
        view="replay",
        game=2,
    )
    story = site.page.locator(".story")
    expect(story).to_contain_text("Turn 2")
    uses = re.findall(r"Play: Ponder\n((?:    .*\n)+)", story.inner_text())
    assert uses
    assert [use for use in uses if "draw: " not in use] == []


def test_a_whole_list_is_learnt_and_replayed_as_on_the_command_line(site):
    site.open(
        "decks",
        deck=(EXAMPLES / "lists/twin.txt").read_text(),
        effects=(EXAMPLES / "effects/magic.txt").read_text(),
        scenario="[Deceiver Exarch] AND [Splinter Twin] AND AT LEAST 4 <Land>",
        rules="magic",
        turn=4,
        practice=5_000,
        nb_try=2_000,
    )
    (row,) = site.rows()
    assert (row["play"], row["trials"]) == ("learned", 2_000)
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
