"""What the site downloads and when, and what it says where that fails."""

import re

import pytest
from conftest import first_visit
from playwright.sync_api import expect

KINGS = {"strategy": "default", "hand_size": 4, "difficulties": "3x2", "holding": "Kh,Ks"}
SECRET = "hidden = secret(choose(range(4), player=2)); maximize(choose(range(4)) == hidden)"
LACKING = "A part of this site could not be downloaded"
FAULTS = {
    "cut off": lambda route: route.abort(),
    "missing": lambda route: route.fulfill(status=404),
    "a page in its place": lambda route: route.fulfill(body="<p>Sign in", content_type="text/html"),
}


def fails_in_each_way(site, files, words):
    """After a first failure, which the caller has begun."""
    for fault in FAULTS.values():
        site.page.context.route(files, fault)
        site.press("Try again")
        expect(site.result).to_contain_text(words)
        site.page.context.unroute(files)


@first_visit
def test_parts_load_only_when_needed_hold_up_no_download_and_can_be_tried_again(site):
    context = site.page.context
    context.route("**/library.zip*", FAULTS["missing"])
    site.open("soleil-noir", **KINGS)
    expect(site.result).to_contain_text("Python could not be loaded")
    context.unroute("**/library.zip*")
    fails_in_each_way(site, "**/*.wasm", "Python could not be loaded")
    site.press("Try again")
    expect(site.result).to_contain_text("28.91%")

    for page in ("custom", "ndice", "soleil-noir"):
        site.open(page)
        site.reaches("done")
    assert [url for url in site.requests if re.search("numpy|sympy|/kernels/|highs", url)] == []

    context.route("**/highs-*.wasm", FAULTS["cut off"])
    site.open("custom", program=SECRET)
    expect(site.result).to_contain_text(LACKING)
    context.unroute("**/highs-*.wasm")
    site.press("Try again")
    expect(site.result).to_contain_text("25.00%")

    held = []
    context.route("**/kernels/*", lambda route: held.append(route))
    site.open("custom", program="d2001")  # Its files are too long to come with the answer.
    expect(site.page.locator("[data-command]")).to_contain_text("d2001")
    site.press("Check by simulation")
    expect(site.field("Simulation")).to_contain_text("Loading numpy")
    assert len(site.download("CSV").read_text().splitlines()) == 2002
    held.pop().abort()
    expect(site.result).to_contain_text(LACKING)
    context.unroute("**/kernels/*")

    site.open("custom", program="d6")
    expect(site.page.locator("[data-command]")).to_contain_text("d6")
    context.route("**/wheels/*", FAULTS["missing"])
    site.press("Check by simulation")
    expect(site.result).to_contain_text(LACKING)
    for files in ("**/wheels/*", "**/kernels/*"):
        fails_in_each_way(site, files, LACKING)
    site.press("Try again")
    expect(site.result).to_contain_text("AGREE")


@first_visit
@pytest.mark.parametrize("part", ["plots", "code-editor", "picture"])
def test_a_script_that_cannot_be_downloaded_is_told(site, part):
    site.page.context.route("**/pyodide/**", lambda route: None)
    site.page.context.route(f"**/assets/{part}-*", FAULTS["cut off"])
    site.open("custom" if part == "code-editor" else "soleil-noir")
    if part == "picture":
        site.press("Picture")
    expect(site.page.get_by_role("alert")).to_contain_text("could not be downloaded")
    site.page.context.unroute(f"**/assets/{part}-*")
    site.press("Reload")
    expect(site.page.locator(".plot svg, .cm-editor")).to_be_visible()
    expect(site.page.get_by_role("alert")).to_have_count(0)
    assert all(part in str(error) for error in site.errors)
    site.errors.clear()


@first_visit
def test_a_site_without_its_main_script_is_not_blank(site):
    site.page.context.route("**/assets/index-*.js", FAULTS["missing"])
    site.page.goto(site.address)
    expect(site.page.get_by_text("could not be downloaded")).to_be_visible()
