import doctest
import inspect
import re
import sys
from pathlib import Path

import pytest

import tabletop_calc
from tests.doc_examples import PAGES, examples_in, furnish, screen_of, shows
from tests.doc_lists import generated, python_keywords
from tests.support import ROOT, public_functions


@pytest.mark.parametrize("page", list(filter(examples_in, PAGES)), ids=lambda page: page.name)
def test_commands_print_what_the_page_shows(page):
    furnish(Path())
    for command, expected in examples_in(page):
        screen = screen_of(command, Path())
        assert shows(screen, expected), f"$ {command}\n{screen}\nTo accept this: make docs"


def test_a_changed_figure_is_noticed():
    assert shows("a\n1%\nb\n", "...\n1%\n...\n")
    assert not shows("a\n11%\nb\n", "...\n1%\n...\n")


def test_python_examples_give_what_the_page_shows():
    furnish(Path())
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, tried > 5) == (0, True)


def test_every_public_function_is_in_the_manual_and_has_a_docstring():
    manual = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in tabletop_calc.__all__ if f"`{name}" not in manual] == []
    assert generated(ROOT / "docs/python.md") == python_keywords(), "To accept this: make docs"
    assert all(function.__doc__ for function in public_functions(tabletop_calc).values())


@pytest.mark.parametrize("name", public_functions(tabletop_calc))
def test_the_examples_in_docstrings_give_what_they_show(name):
    function = public_functions(tabletop_calc)[name]
    names = {**vars(sys.modules[function.__module__])}
    examples = doctest.DocTestParser().get_doctest(function.__doc__, names, name, None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples)
    assert (failed, tried > 0) == (0, True)


def documented_arguments(name):
    text = public_functions(tabletop_calc)[name].__doc__
    others = re.findall(r"(?:besides|among) those of `(\w+)`", text)
    inherited = (documented_arguments(f"{name.split('.')[0]}.{other}") for other in others)
    return set(re.findall(r"(?m)^ +(\w+): ", text)).union(*inherited)


def test_every_argument_is_in_its_docstring():
    for name, function in public_functions(tabletop_calc).items():
        arguments = set(inspect.signature(function).parameters)
        assert arguments <= documented_arguments(name), name


def broken_links(page):
    def leads_somewhere(name, anchor):
        target = page.parent / name if name else page
        if not (anchor and target.is_file()):
            return target.exists()
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
        return anchor in (re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings)

    links = re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8"))
    return [link for link in links if not leads_somewhere(*link)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_a_missing_page_or_heading_is_noticed():
    Path("a.md").write_text("# The `Top`\n[1](#the-top) [2](a.md#gone) [3](b.md) [4](a.md)")
    assert broken_links(Path("a.md")) == [("a.md", "gone"), ("b.md", "")]


def test_an_example_that_fails_in_silence_is_noticed():
    with pytest.raises(AssertionError, match="exited with 2"):
        screen_of("calc exact --suit cups 2> /dev/null | cat", Path())
