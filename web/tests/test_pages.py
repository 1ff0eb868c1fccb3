"""The real jobs of the pages for one game each."""

import re
import subprocess

from conftest import CALC, in_both_browsers
from playwright.sync_api import expect


@in_both_browsers
def test_a_game_master_holds_two_kings_opposes_a_draw_and_makes_a_sheet(site):
    site.open("soleil-noir")
    assert len(site.rows()) == 90
    site.press("king of hearts")
    site.press("king of spades")
    site.field("Cards drawn").fill("4")
    site.field("Difficulties").fill("")
    site.press("3 of 2")
    assert [round(row["probability"], 4) for row in site.rows()] == [0.2891]
    site.field("Fractions").check()
    expect(site.result.locator("td.chance")).to_have_text(site.rows()[0]["exact"])
    site.field("Fractions").uncheck()

    site.choose("Opposed draw")
    site.field("Both draw from one deck").check()
    assert [row["outcome"] for row in site.rows()] == ["win", "tie", "loss"]
    for view in ("Scores", "Cards needed"):
        site.choose(view)
        assert site.rows()

    site.press("Back to the example")
    site.press("Make the whole sheet, to print")
    assert len(site.rows()) == 5 * 195
    expect(site.result.locator(".plot svg")).to_have_count(5)


def test_the_pickers_follow_any_spelling_and_held_cards_count_in_an_opposed_draw(site):
    site.open("soleil-noir", holding="kh,rs", without="clubs", difficulties="3[2], 2xD..2xR")
    lit = site.page.get_by_role("button", pressed=True)
    expect(lit).to_have_text(["2×Q", "2×K", "3×2", "K♥", "K♠"])
    expect(site.page.locator(".card.gone")).to_have_count(13)
    site.press("king of spades")
    expect(site.field("Held cards")).to_have_value("Kh")
    site.choose("Opposed draw")
    assert site.rows()[0]["versus"] == 6
    expect(site.result).to_contain_text("Holding: K♥")


@in_both_browsers
def test_a_check_by_simulation_deals_what_the_command_deals(site):
    for fields in (
        {"strategy": "advantage,disadvantage", "hand_size": "1..9", "difficulties": "2xJ,3x2,4x2"},
        {"holding": "Kh,Kc", "decks": 2, "hand_size": "14,20", "difficulties": "4x2,5x2"},
        {"view": "opposed", "first_strategy": "advantage", "holding": "Kc", "shared_deck": "yes"},
    ):
        site.open("soleil-noir", **fields)
        site.reaches("done")
        site.press("Check by simulation")
        site.simulation_is_the_commands()


def test_the_tables_of_ndice_and_llama(site):
    site.open("ndice")
    assert len(site.rows()) == 26
    for view in ("Opposed", "Fight", "Damage"):
        site.choose(view)
        assert site.rows()
    site.open("llama", players="2..9", discard="L")
    assert len(site.rows()) == 24
    site.field("Players").fill("1")
    expect(site.result.locator(".plot [aria-label=bar] rect")).to_have_count(3)
    expect(site.result.locator(".plot")).not_to_contain_text("⚠")


def test_blackjack_deals_what_the_command_deals(site):
    site.open("blackjack", seed=3, opponent="median")
    for move in ("Draw", "Hold"):
        site.reaches("done")
        box = site.page.get_by_role("button", name=move).bounding_box()
        at_hold = box["x"] + 9, box["y"] + 9
        site.press(move)
    expect(site.result).to_contain_text("You win!")
    played = subprocess.run(
        [CALC, "blackjack", "play", "--seed", "3"], input=b"d h", capture_output=True
    )
    own = site.field("You").locator("li").all_text_contents()
    assert f"[{own[0]}] {' '.join(own[1:])} =" in played.stdout.decode()
    site.page.mouse.click(*at_hold)
    site.page.wait_for_url("**moves=dh")
    expect(site.result).to_contain_text("You win!")
    site.press("Next round")
    expect(site.result.get_by_role("button", name="Draw")).to_be_focused()
    expect(site.page.locator("[data-tally]")).to_have_text("1 won, 0 tied, 0 lost")
    site.field("Opponent").select_option("improved")
    expect(site.page.locator("[data-command]")).not_to_contain_text(re.compile("--seed 3$"))
    site.press("Undo")
    expect(site.page.locator("[data-tally]")).to_have_text("1 won, 0 tied, 0 lost")
    site.open("blackjack", seed=3, moves="dd")
    expect(site.field("You")).to_contain_text("bust")
