"""The Decks page with card data: from a pasted list to its win."""

import gzip
import json
import re
from pathlib import Path

import openpyxl
from conftest import in_both_browsers
from decks_support import (
    ARENA,
    EXAMPLES,
    chance,
    edit_list,
    open_deck,
    paste,
    says,
    tick,
)
from playwright.sync_api import expect

SCRYFALL = "https://api.scryfall.com/cards/collection"
KEEPABLE = "BETWEEN 2 AND 4 <Land> BY TURN 0"


def card(name, type_line, cost="", text="", power=None):
    size = {"power": power, "toughness": power} if power else {}
    return {"name": name, "type_line": type_line, "mana_cost": cost, "oracle_text": text, **size}


CARDS = [
    card("Spark Imp", "Creature — Imp", "{R}", "Haste", "2"),
    card("Cinder Volley", "Sorcery", "{1}{R}", "Cinder Volley deals 3 damage to any target."),
    card("Ash Brute", "Creature — Ogre", "{2}{R}{R}", "Haste\nWhen Ash Brute enters, juggle.", "4"),
    card("Smoking Crag", "Land", text="{T}: Add {R}."),
    card("Lava Pool", "Land", text="{T}: Add {R}."),
    card("Sun Stone", "Artifact", "{1}", "{T}: Add {C}{C}."),
    card("Dead Weight", "Creature — Wall", "{9}", "Defender", "1"),
    card("Zed, the Queen", "Legendary Creature — Imp", "{R}", "When Zed enters, draw a card.", "3"),
]
COMMANDER = (
    "Commander\n1 Zed, the Queen\n\nDeck\n"
    "1 Sun Stone\n61 Ash Brute\n26 Mountain\n1 Smoking Crag\n10 Lava Pool"
)
QUICK = {"practice": 600, "nb_try": 400}


def open_data(site, name="cards.json", cards=CARDS):
    Path(name).write_text(json.dumps(cards))
    site.field("Open card data").set_input_files(name)
    expect(site.page.get_by_text(f"Kept in this browser: {name}")).to_be_visible()


def test_ticks_add_to_card_data_or_correct_it_in_every_tab(site):
    open_deck(site, deck=COMMANDER, rules="commander", mulligans=0, scenario=KEEPABLE, cost="R")
    tick(site, "Smoking Crag")
    says(site, chance(27, 99, 7, [2, 3, 4]))
    open_data(site)
    says(site, chance(37, 99, 7, [2, 3, 4]))
    site.page.get_by_role("checkbox", name="Lava Pool").uncheck()
    says(site, chance(27, 99, 7, [2, 3, 4]))
    site.choose("Lands on curve")
    expect(site.page.locator("[data-command]")).to_contain_text("--land 'Lava Pool=none'")
    fewer = site.rows()[0]["probability"]
    site.press("Count them")
    expect(site.page.locator("[data-command]")).not_to_contain_text("--land")
    assert json.loads(site.download("JSON").read_bytes())["rows"][0]["probability"] > fewer


def test_card_data_means_that_cards_are_played_and_the_menus_offer_what_play_brings(site):
    asked = f"{KEEPABLE}\n[Sun Stone] IN FIELD BY TURN 3"
    open_deck(
        site,
        2,
        deck=COMMANDER,
        rules="commander",
        mulligans=0,
        scenario=asked,
        practice=3000,
        nb_try=4000,
    )
    open_data(site)
    for subject, number in (("the commander, Zed, the Queen", "1"), ("damage", "5")):
        site.press("Add a question")
        site.field("Card or group 1").select_option(label=subject)
        site.field("Number 1").fill(number)
        site.press("Ask this")
    expect(site.result.get_by_role("row", name="AT LEAST 5 DAMAGE BY TURN 4")).to_be_visible()
    expect(site.field("Opening hand")).to_contain_text("74.84%")
    site.reaches("done")
    shown = site.result.locator(".answer tbody tr").all_inner_texts()
    stone, queen, damage = (float(re.search(r"([\d.]+)%", row)[1]) for row in shown)
    assert (8 < stone < 13, queen > 95, damage > 50) == (True, True, True)


@in_both_browsers
def test_a_pasted_list_opens_on_its_report_which_sharpens_and_has_a_game_to_watch(site):
    site.open("decks")
    paste(site, ARENA)
    open_data(site)
    site.reaches("firming")
    expect(site.result).to_contain_text("This estimate is rough")
    expect(site.result).to_contain_text("1 of 5 different cards not whole")
    site.page.get_by_text("Simulated games").click()
    site.field("Games to rate").fill("400")
    site.field("Games of practice").fill("600")
    assert [row["turn"] for row in site.rows()] == list(range(1, 11))
    assert site.download("Picture").read_bytes().startswith(b"\x89PNG")
    site.press("Watch a game")
    site.press("Deal another game")
    story = site.page.locator(".story")
    expect(story).to_contain_text(re.compile("game 2 of seed 1.*Won on turn", re.DOTALL))
    assert story.inner_text().split() == site.command_prints().split()


def test_every_card_shows_what_was_read_and_the_count_follows_a_correction(site):
    open_deck(site, deck=COMMANDER, rules="commander", view="texts", **QUICK)
    open_data(site)
    cards = site.result.get_by_role("listitem")
    expect(cards.locator("h3")).to_contain_text(["Zed, the Queen", "61 Ash Brute"])
    expect(cards.locator("mark")).to_have_text(["When Ash Brute enters, juggle."])
    expect(site.result).to_contain_text("1 of 6 different cards not whole")
    brute = cards.nth(1)
    site.field("Entry of Ash Brute").fill("[Ash Brute] = { cast; drow 1; }")
    site.field("Entry of Ash Brute").blur()
    expect(brute).to_contain_text("did you mean 'draw'")
    site.field("Entry of Ash Brute").fill("[Ash Brute] = { cast; pay {R}; damage 20; }")
    site.press("Use this entry")
    expect(site.result).to_contain_text("0 of 6 different cards not whole")
    expect(brute).to_contain_text("Your own entry")

    queen = site.field("Entry of Zed, the Queen")
    queen.fill(queen.input_value().splitlines()[0].replace("{R}", "{0}"))
    site.choose("One game")
    story = site.page.locator(".story")
    expect(story).to_contain_text("20 damage")
    expect(story).to_contain_text("Play from outside: Zed")
    assert "    draw:" not in story.inner_text()


def test_a_swap_that_tune_advises_is_applied_and_undone(site):
    deck = "20 Mountain\n2 Spark Imp\n2 Cinder Volley\n16 Dead Weight"
    open_deck(
        site,
        deck=deck,
        rules="magic",
        view="tune",
        life=6,
        goldfish_turns=5,
        cut="Dead Weight",
        **QUICK,
    )
    open_data(site)
    advice = site.field("Advice").get_by_role("listitem").first
    expect(advice).to_contain_text("→")
    out, new = re.search(r"1\. (.*) → (.*)", advice.inner_text()).groups()
    copies = {name: int(site.field(f"Copies of {name}").input_value()) for name in (out, new)}
    site.press("Apply swap 1")
    expect(site.field(f"Copies of {out}")).to_have_value(str(copies[out] - 1))
    expect(site.field(f"Copies of {new}")).to_have_value(str(copies[new] + 1))
    site.press("Undo")
    expect(site.field(f"Copies of {new}")).to_have_value(str(copies[new]))
    expect(advice).to_contain_text(f"{out} → {new}")


def test_opened_data_serves_new_cards_and_new_decks_also_after_a_reload_and_a_rename(site):
    open_deck(site, deck=ARENA, rules="magic", mulligans=0, scenario=KEEPABLE)
    open_data(site)
    says(site, chance(24, 60, 7, [2, 3, 4]))
    site.page.reload()
    site.field("Name").fill("Burn")
    site.field("Name").press("Enter")
    edit_list(site, "28 Ash", "3 Lava Pool\n25 Ash")
    says(site, chance(27, 60, 7, [2, 3, 4]))
    paste(site, COMMANDER.replace("Sun Stone", "Mystery"))
    expect(site.page.get_by_role("radio", name="Goldfish")).to_be_checked()
    expect(site.result).to_contain_text("The card data lacks 1 of the cards")
    site.choose("How many?")
    site.press("Take them as blanks")
    says(site, chance(37, 99, 8, [3]))
    site.press("Remove cards.json")
    edit_list(site, "61 Ash Brute", "61 Spark Imp")
    expect(site.page.get_by_text("lacks 'Mystery', 'Spark Imp'").first).to_be_visible()
    open_data(site, "other.json", [card("Kuriboh", "Monster")])
    expect(site.page.get_by_text("other.json has none of this deck's cards")).to_be_visible()


def test_dropped_files_and_packed_card_data(site):
    book = openpyxl.Workbook()
    for row in [("Count", "Name"), (20, "Forest"), (10, "Élan"), (10, "Spark Imp")]:
        book.active.append(row)
    book.save("list.xlsx")
    Path("all.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, CARDS)).encode()))
    site.open("decks", view="mana")
    site.field("Open a list or a scenario file").set_input_files("list.xlsx")
    expect(site.field("Deck list")).to_have_value(re.compile("Élan"))
    site.choose("Lands on curve")
    open_data(site, "elk.json", [card("Élan", "Creature — Elk", "{1}{G}{G}")])
    site.press("Take them as blanks")
    expect(site.result).to_contain_text("{1}{G}{G}")
    site.field("Open card data").set_input_files("all.jsonl.gz")
    expect(site.result).to_contain_text("Spark Imp{R}")
    assert {row["card"] for row in site.rows()} == {"Élan", "Spark Imp"}

    site.open("decks", view="odds")
    files = site.page.evaluate_handle(
        "text => { const held = new DataTransfer(); "
        "held.items.add(new File([text], 'a.txt')); return held }",
        (EXAMPLES / "lighthouse.txt").read_text(),
    )
    site.field("Deck list").dispatch_event("drop", {"dataTransfer": files})
    assert len(site.rows()) > 1


def test_cards_are_looked_up_only_at_a_press_and_not_again_after_too_many_requests(site):
    asked, statuses = [], [500, 200, 200, 200, 429]

    def mock(route):
        asked.append([each["name"] for each in route.request.post_data_json["identifiers"]])
        found = [each for each in CARDS if each["name"] in asked[-1]]
        route.fulfill(
            status=statuses.pop(0),
            json={"object": "list", "data": found},
            headers={"Access-Control-Allow-Origin": "*"},
        )

    site.mocked.append(SCRYFALL)
    site.page.route(SCRYFALL, mock)
    open_deck(site, deck=ARENA, rules="magic", mulligans=0, scenario=KEEPABLE)
    says(site, chance(20, 60, 7, [2, 3, 4]))
    assert asked == []
    site.press("Look the cards up at Scryfall")
    expect(site.page.get_by_text("Scryfall answered 500")).to_be_visible()
    site.press("Look the cards up at Scryfall")
    says(site, chance(24, 60, 7, [2, 3, 4]))
    assert asked[1] == [each["name"] for each in CARDS[:4]]

    edit_list(site, "28 Ash", "".join(f"0 Card {n}x\n" for n in range(80)) + "3 Lava Pool\n25 Ash")
    expect(site.result).to_contain_text("lacks")
    site.press("Look the cards up at Scryfall")
    says(site, chance(27, 60, 7, [2, 3, 4]))
    edit_list(site, "25 Ash", "1 Sun Stone\n24 Ash")
    expect(site.field("Copies of Sun Stone")).to_be_visible()
    for _ in range(2):
        site.press("Look the cards up at Scryfall")
        expect(site.page.get_by_text("too many requests")).to_be_visible()
    assert list(map(len, asked)) == [4, 4, 75, 6, 1]
