"""The Custom page: its editor, its charts and its best play."""

import re
from fractions import Fraction
from pathlib import Path

import pytest
from conftest import in_both_browsers
from playwright.sync_api import expect

from bridge import answers
from tabletop_calc._runtime.progress import silent

COOKBOOK = Path(__file__).parent.parent.parent / "examples/custom"
PIG = (COOKBOOK / "pig.calc").read_text().splitlines()[1:]
# It has one equilibrium: a third of the low cards bluff, and two thirds of the raises are seen.
POKER = """shown = secret(1 if d2 == 2 else -1, to=1)
won = -1
if choose("fold", "raise") == "raise":
    won = 1 if choose("quit", "see", player=2) == "quit" else 2 * shown
maximize(won)"""
PIG_FOR_TWO = """mine = 0; yours = 0; total = 0; turn = 1
while mine + total < 30:
    if total > 0 and choose("hold", "roll", player=turn) == "hold":
        face = 1
    else:
        face = d6
        total = 0 if face == 1 else total + face
    if face == 1:
        banked = mine + total; mine = yours; yours = banked
        total = 0; turn = 3 - turn
maximize(turn == 1)"""
BRANCHES = [
    "n = 0",
    "while n < 9:",
    "    if d6 == 1:",
    "        break",
    "    elif n > 4:",
    "        if d6 == 2:",
    "            n += 1",
    "        else:",
    "            n += 2",
    "    else:",
    "        n += 3",
]


def type_in(site, lines):
    site.open("custom", program="d4")
    site.field("Program").press("Control+a")
    site.page.keyboard.type("\n".join(lines))
    return site.field("Program").locator(".cm-line").all_text_contents()


@in_both_browsers
def test_a_program_typed_as_printed_stands_as_printed(site):
    assert type_in(site, PIG) == PIG
    expect(site.result).to_contain_text("8.1418")


def test_a_program_typed_without_indents_gets_them(site):
    assert type_in(site, [line.lstrip() for line in BRANCHES]) == BRANCHES


def test_the_line_that_an_error_names_has_its_number_in_the_editor(site):
    site.open("custom", program="\n".join(PIG).replace("break", "braek"))
    expect(site.field("Program")).to_have_accessible_description(
        re.compile("Line 6: .*did you mean 'break'")
    )
    number = site.page.locator(".cm-lineNumbers").get_by_text("6", exact=True)
    mark = site.page.locator(".cm-lintRange-error")
    expect(mark).to_have_text("braek")
    assert number.bounding_box()["y"] == pytest.approx(mark.bounding_box()["y"], abs=4)


def test_an_estimate_has_each_chart_and_a_picture(site):
    site.open("custom", program="2d6", view="simulate", nb_try=2000)
    assert {row["trials"] for row in site.rows()} == {2000}
    for chart, axis in (("At least", "At least"), ("At most", "At most"), ("Equal", "Estimate")):
        site.choose(chart)
        expect(site.result.locator(".plot svg")).to_contain_text(re.compile(f"0%.*{axis}"))
    assert site.download("Picture").read_bytes().startswith(b"\x89PNG")


def test_best_play_on_two_numbers_is_a_chart_of_the_moves(site):
    program = 'a = d4; b = d6\nmaximize(a if choose("left", "right") == "left" else b)'
    site.open("custom", program=program, view="policy")
    cells = site.result.locator(".plot [aria-label=cell] rect")
    expect(cells).to_have_count(24)
    assert set(cells.all_text_contents()) == {
        f"a {a}, b {b}: {'left' if a >= b else 'right'}" for a in range(1, 5) for b in range(1, 7)
    }
    expect(site.result.locator(".legend li")).to_have_text(["left", "right"])


def test_a_chart_that_leaves_bars_out_says_so(site):
    site.open("custom", program="\n".join(f"d100 > {n}" for n in range(81)))
    expect(site.result.locator("figcaption")).to_have_text("the first 80 of 81 bars")


def test_long_tables_share_the_room():
    request = {"function": "custom.exact", "keywords": {"program": "d2100; d2200; d6"}}
    shown = answers.answer(request, silent)["grids"]
    assert [min(len(grid["rows"]), 900) for grid in shown] == [900, 900, 6, 3]


def test_on_a_phone_each_hand_of_yahtzee_and_its_move_take_one_line(site):
    site.page.set_viewport_size({"width": 360, "height": 700})
    program = (COOKBOOK / "yahtzee.calc").read_text()
    site.open("custom", program=program, view="policy", worths="yes")
    site.reaches("done")
    row = site.result.locator("tbody tr").first
    expect(row).to_contain_text("[1, 1, 1, 1, 1]")
    box = row.bounding_box()
    assert box["height"] < 35
    assert box["x"] + box["width"] <= 360


@in_both_browsers
def test_a_designer_tries_the_cookbook_and_each_chart(site):
    site.open("custom")
    assert len(site.rows()) == 32
    site.choose("At most")
    expect(site.result.locator(".plot svg")).to_contain_text("At most")
    assert site.download("Picture").read_bytes().startswith(b"\x89PNG")
    assert site.download("CSV").read_text().startswith("output,value,exact")
    for recipe in ("Gloomhaven", "Savage Worlds"):
        site.field("Cookbook").select_option(label=recipe)
        assert site.rows()
    assert site.page.locator("[data-check]").inner_text().startswith("calc custom compare ")


@in_both_browsers
def test_a_game_with_a_secret_has_its_value_its_mixed_moves_and_a_check(site):
    site.open("custom", program=POKER)
    assert sum(row["value"] * Fraction(row["exact"]) for row in site.rows()) == Fraction(1, 3)
    site.press("Check by simulation")
    site.simulation_is_the_commands()
    site.choose("Best play")
    reply = site.result.locator("figure", has_text="Line 4, player 2")
    expect(reply.locator("rect")).to_have_text(["quit: 33.33%", "see: 66.67%"])


def test_a_large_game_for_two_is_solved_as_on_the_command_line(site):
    site.open("custom", program=PIG_FOR_TWO)
    (row,) = site.rows()
    assert row["exact"] is None


@in_both_browsers
def test_enter_starts_a_line_and_takes_no_completion(site):
    site.open("custom", program="d4")
    site.field("Program").press("Control+a")
    lines = ["3d6", "# a flat roll", "r = d20", "r"]
    for line in lines:
        site.page.keyboard.type(line)
        site.page.wait_for_timeout(500)  # The completions open meanwhile.
        site.page.keyboard.press("Enter")
    expect(site.field("Program").locator(".cm-line")).to_have_text([*lines, ""])


def test_a_game_with_choices_has_its_best_play_and_a_check_by_simulation(site):
    program = ["total = 0", "while choose(True, False):", "  r = d6", "  if r == 1:"]
    program += ["    total = 0", "    break", "  total += r", "  if total > 40:", "    break"]
    site.open("custom", program="\n".join([*program, "maximize(total)"]))
    assert site.rows()
    expect(site.result).to_contain_text("8.14")
    site.press("Check by simulation")
    site.simulation_is_the_commands()
    site.choose("Best play")
    lead = site.result.locator(".rule, figure, table").first
    expect(lead).to_have_text(re.compile("Line 2: .* while total is at most 20, and otherwise"))
    expect(site.result.locator(".plot [aria-label=cell]")).to_be_visible()


def test_a_simulation_counts_past_32_bits(site):
    big = "n = 20000000 if d2 == 1 else 1\n(n * n + n) % 7"
    site.open("custom", program=f"{big}\nh = roll(3, d4)\nsum(without(h, [2, 3]))")
    site.reaches("done")
    site.press("Check by simulation")
    site.simulation_is_the_commands()


def test_no_line_crosses_values_that_cannot_come_and_a_long_table_keeps_its_chart_and_mean(site):
    for program, values in (("2 * d6", 6), ("d100*d100", 2906)):
        site.open("custom", program=program)
        expect(site.result.locator(".plot [aria-label=rule] line")).to_have_count(values)
        expect(site.result.locator(".plot [aria-label=line] path")).to_have_count(0)
    expect(site.result).to_contain_text("2550.25")
