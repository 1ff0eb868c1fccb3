import random
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletop_calc._games.deck.language.expressions import written
from tabletop_calc._games.deck.language.scenario_file import read_lone_expression
from tabletop_calc._games.deck.study.graph import dot
from tabletop_calc._inputs.errors import CalcError, FaultsError, LimitError
from tabletop_calc._inputs.text import decode
from tests.support import EXAMPLES, scenario_text, study_of


def faults_of(text):
    with pytest.raises(FaultsError) as caught:
        study_of(text)
    return [note.text for note in caught.value.notes if note.level == "error"]


def notes_of(expression, deck="abc", **extras):
    return "\n".join(map(str, study_of(scenario_text(deck, s=expression), **extras).notes))


def test_names_comments_and_spacing_are_free():
    study = study_of(
        """scenarios:{ /* { */ First AND "Ash" (1) // a comment
        ={display=FALSE;scenario={[1]oR[ 2 of Clubs (old) ]}}
        Last = { scenario = { not(<First AND "Ash" (1)>) // }
        and [a//b] }; };}
        DeckList: { 1; 2 of Clubs (old) /* x */ ; 1 // y
        ; NOT = 3; scenarios; a/b }"""
    )
    assert study.deck == {"1": 2, "2 of Clubs (old)": 1, "NOT": 3, "scenarios": 1, "a/b": 1}
    assert [(s.name, s.display) for s in study.scenarios] == [
        ('First AND "Ash" (1)', False),
        ("Last", True),
    ]
    assert "[a//b] is not in the deck" in study.notes[0].text


FAULTY = """deck list: {
  a; a]b; ;
  lonely
  b; c = many;
}
scenarios: {
  Good = { scenario = { [a] }; }
  Good = { scenario = { [b] }; }
  Half = { scenario = { [a] AND }; display = maybe; }
  Open = { scenario = { ([a] OR [b] }; }
  Unclosed = { scenario = { [a] };
  No<name = { scenario = { [a] }; }
  Early = { scenario = { <Late> OR <Nothing> }; }
  Child = { scenario = { <Half> }; }
  Bare { scenario = { [a] }; }
  Late = { scenario = { [b] }; }
}
"""


def test_every_fault_is_reported_once_with_its_place_and_its_line():
    faults = faults_of(FAULTY)
    places = [tuple(map(int, re.search(r"line (\d+), column (\d+)", f).groups())) for f in faults]
    assert places == [
        *[(2, 7), (2, 11), (3, 9), (4, 10), (8, 3), (9, 33), (9, 46)],
        *[(10, 37), (12, 3), (12, 3), (13, 26), (13, 36), (15, 8)],
    ]
    assert all(
        FAULTY.split("\n")[line - 1] in f for (line, _), f in zip(places, faults, strict=True)
    )


def test_keeping_going_drops_the_faulty_entries_and_names_them():
    study = study_of(FAULTY, keep_going=True)
    assert (study.deck, [s.name for s in study.scenarios]) == ({"a": 1, "b": 1}, ["Good", "Late"])
    assert all(name in study.notes[-1].text for name in ("a]b", "lonely", "'Half'", "'Child'"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no deck"),
        ("deck list: {} scenarios: {}", "empty"),
        ("deck list: { a; } /* scenarios: {", "never closed"),
        ("deck list: { a;\nscenarios: { s = { scenario = { [a] }; } }", "close the section"),
        ("deck list: { Fire // Ice;\n b; }", "starts a comment"),
        ("4 Lightning Bolt\n", "`deck`"),
        (scenario_text("a", s="[a OR [b]"), "not closed"),
        (scenario_text("a", s="[a] [a]"), "expected AND, OR, XOR"),
        (scenario_text("a", s="2 [a]"), "write AT LEAST 2 [a], or EXACTLY 2 [a]"),
        (scenario_text("a", s="[a] >= 2"), "write AT LEAST 2 [a]"),
        (scenario_text("a", s="[a]<2"), "write AT MOST 1 [a]"),
        (scenario_text("a", s="Old Map AND [a]"), "write [Old Map]"),
        (scenario_text("a", s="<a>"), "for the card, write [a]"),
        (scenario_text("a", s="BETWEEN 4 AND 2 [a]"), "backwards"),
        (scenario_text("a", s="(" * 201 + "[a]" + ")" * 201), "200 levels"),
        (scenario_text("a", s="NOT " * 100_000 + "[a]"), "200 levels"),
        (scenario_text("a", s="[a] }; } }\n t = { scenario = { [a]"), "too many"),
        ("deck list: { a = 2; // b = 1;\n Rise // Fall = 4;\n}", "write 'Rise / Fall'"),
        (scenario_text(["Fire/Ice"], s="[Fire]"), "did you mean 'Fire/Ice'"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_names_its_cause(text, cause):
    assert cause in faults_of(text)[0]


def test_the_limits_themselves_are_allowed():
    assert (
        study_of(scenario_text(["a = 10000"], s="NOT (" * 200 + "[a]" + ")" * 200)).size == 10_000
    )
    with pytest.raises(LimitError, match="10,001"):
        study_of(scenario_text(["a = 10000", "b"], s="[a]"))


@pytest.mark.parametrize(
    ("expression", "advice"),
    [
        ("AT LEAST 2 [a] AND [b] AND AT MOST 4 [a]", "BETWEEN"),
        ("AT LEAST 2 [a] AND NOT AT LEAST 5 [a]", "write BETWEEN 2 AND 4 [a]"),
        ("ANY 3 OF ([a], [b])", "never holds"),
    ],
)
def test_a_count_that_cannot_be_meant_is_refused(expression, advice):
    assert advice in faults_of(scenario_text("abc", s=expression))[0]


@pytest.mark.parametrize(
    ("expression", "warning"),
    [
        ("[a] OR [b] AND [c]", "as ([a] OR [b]) AND [c]"),
        ("([a] OR [b]) XOR [b]", "both sides"),
        ("BETWEEN 2 AND 4 ([a] OR [b]) AND [a]", "write BETWEEN 2 AND 4 ([a] OR [b]) ALSO [a]"),
        ("[a] AND NOT EXACTLY 2 [a]", "write [a] ALSO NOT EXACTLY 2 [a]"),
        ("(AT LEAST 2 [a] AND [b]) AND NOT [a]", "ALSO NOT [a]"),
        ("[z]", "never drawn"),
    ],
)
def test_a_file_keeps_the_rules_of_its_format_and_says_so(expression, warning):
    assert warning in notes_of(expression)


@pytest.mark.parametrize(
    "expression",
    [
        "([a] OR [b]) AND [c]",
        "[a] AND [b] OR [c]",
        "[a] XOR [b]",
        "[a] AND NOT [a]",
        "[a] AND [a] AND AT LEAST 2 [b]",
        "AT LEAST 2 [a] OR AT MOST 4 [a]",
        "AT LEAST 2 [a] ALSO AT MOST 4 [a]",
        "AT MOST 4 [a] AND AT LEAST 2 [a]",
    ],
)
def test_sound_expressions_are_not(expression):
    assert notes_of(expression) == ""


@pytest.mark.parametrize("name", ["lands >= 2", "MV<2", "Keep (2 to 4)", "2 <= n <= 4", "n = 2"])
def test_a_lone_scenario_s_name_may_hold_signs(name):
    definition = read_lone_expression(f"{name} = [a] OR <b>", "scenario")
    assert (definition.name, written(definition.expression)) == (name, "([a] OR <b>)")


@pytest.mark.parametrize("text", ["[a] = [b]", "<a> >= 2 AND [b]", "<a> = [b]", "n >= [a]"])
def test_a_comparison_is_not_taken_for_a_name(text):
    assert read_lone_expression(text, "scenario").expression is None


def test_counts_that_add_up_are_seen_through_named_scenarios():
    text = scenario_text("a", low="AT LEAST 2 [a]", many="AT LEAST 5 [a]", s="<low> AND NOT <many>")
    assert "write BETWEEN 2 AND 4 [a]" in faults_of(text)[0]


def test_a_name_is_matched_loosely_unless_that_is_turned_off():
    deck, typed = ["Called by the Café's"], "[called  By the Cafe’s]"
    assert notes_of(typed, deck).startswith("note: test.txt, line 3, column 20:")
    assert "never drawn" in notes_of(typed, deck, exact_names=True)
    assert study_of(scenario_text(["Ash", "ash"], s="[Ash]")).deck == {"Ash": 2}


def test_a_graph_draws_a_scenario_once_and_escapes_names():
    text = scenario_text(['a"\\'], s='[a"\\]', t="<s> AND <s> AND NOT <s>")
    graph = dot(study_of(text).scenarios)
    assert graph.count(r'label="a\"\\"') == 1
    assert graph.count("-> n1;") == 3


@given(st.binary(max_size=200) | st.text("{}[]<>();=/* \naANDscenarios:").map(str.encode))
def test_random_bytes_only_ever_raise_our_errors(data):
    with pytest.raises(CalcError):
        study_of(decode(data, "junk"), keep_going=True)


def test_mangled_files_only_ever_raise_our_errors():
    rng, clean, read = random.Random(1), (EXAMPLES / "lighthouse.txt").read_text(), 0
    for _ in range(1500):
        text = clean
        for _ in range(rng.randint(1, 6)):
            at, patch = (
                rng.randrange(len(text)),
                rng.choice([*"{}[]<>();=,\n", "", "/*", "*/", "//"]),
            )
            text = text[:at] + patch + text[at + rng.choice([0, 1, 1, 30]) :]
        with suppress(CalcError):
            read += bool(study_of(text, keep_going=True).scenarios)
    assert read > 700


def test_one_huge_line_of_faults_gives_short_messages_and_ends():
    faults = faults_of("deck list: { " + "a; " * 200 + "b]; " * 1_000_000)
    assert (len(faults), "stops at 1,000" in faults[-1]) == (1001, True)
    place, excerpt, pointer = faults[0].split("\n")
    assert ("column 615" in place, excerpt[pointer.index("^")], len(excerpt)) == (True, "]", 110)
