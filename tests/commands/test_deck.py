import cProfile
import io
import os
import pstats
import sys
from pathlib import Path

import pytest

from tabletop_calc._inputs import sampling
from tests.support import scenario_text, write

GOOD = scenario_text("aabbcc", **{"A | B": "[a] OR [b]", "A & B": "[a] AND [b]"})
BAD = scenario_text("aabbcc", sound="[a]", broken="[a] AND")


def files_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_one_bad_file_does_not_stop_the_others(calc):
    for name, text in {"a.txt": BAD, "b.txt": GOOD, "c.txt": b"\0\0\0", ".hidden": BAD}.items():
        write(f"in/{name}", text)
    done = calc("deck compare in absent.txt --nb-try 100 --alpha 0.999 --format json")
    assert (done.code, {row["file"] for row in done.json["rows"]}) == (2, {"in/b.txt"})
    assert [name in done.err for name in ("a.txt", "c.txt", "absent", "hidden")] == [True] * 3 + [
        False
    ]


def test_keep_going_computes_the_rest_and_still_exits_2(calc):
    write("a.txt", BAD)
    assert calc("deck exact a.txt").out == ""
    done = calc("deck exact a.txt --keep-going --quiet --format json")
    assert (done.code, [row["scenario"] for row in done.json["rows"]]) == (2, ["sound"])
    assert "dropped for their faults: 'broken'" in done.err


def test_the_originals_flags(calc):
    write("in/a b.txt", GOOD), write("in/a+b.txt", GOOD), write("in/z.txt", BAD)
    line = "deck simulate --input in --hand_size 2 --test_hands 50 --force_sequential"
    done = calc(f"{line} --display_progress_off --error_reporting --format json")
    assert {(row["cards"], row["trials"]) for row in done.json["rows"]} == {(2, 50)}
    calc(f"{line} --output out --simulation_results_console")
    assert files_in(".") == ["in"]

    calc(f"{line} --output out")
    assert files_in("out") == ["a_b-2.results.txt", "a_b.results.txt"]
    assert "a+b.txt" not in Path("out/a_b.results.txt").read_text()

    calc(f"{line} --verbose --scenario_output_flag")
    endings = ["A_B-2.dot", "A_B.dot", "deck.txt", "faults.txt"]
    assert files_in("export") == [f"{s}.{e}" for s in ("a_b-2", "a_b") for e in endings] + [
        "z.faults.txt"
    ]
    assert "line 4" in Path("export/z.faults.txt").read_text()


def test_a_list_from_stdin_is_reported_and_serves_the_whole_run(calc, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"4 Bolt\n16 Rock\n\n2 Wall\n")))
    done = calc("deck simulate --deck - --scenario [Bolt] --nb-try 9 --verbose")
    assert "stdin: plain text, 20 cards; left out: sideboard (2)" in done.err
    assert "Bolt" in Path("export/deck.deck.txt").read_text()


def test_a_link_with_names(calc):
    done = calc(
        "deck check --deck ydke://DAAAAAwAAAA=!!! --format json --names", write("n.csv", "12,Ash\n")
    )
    assert done.json["rows"] == [{"card": "Ash", "copies": 2, "groups": []}]


def test_a_hand_needs_no_file_with_a_scenario(calc):
    done = calc("deck hand a blank --card a=1 --deck-size 3 --scenario [a] --format json")
    assert done.json["rows"] == [{"scenario": "[a]", "holds": True, "uses": ["a"]}]


def test_a_graph_is_dot_or_json(calc):
    write("a.txt", GOOD)
    assert calc("deck graph a.txt").out == calc("deck graph a.txt --format json").json["dot"]
    assert calc("deck graph a.txt").out.startswith("digraph")


def test_a_result_never_replaces_its_own_input(calc):
    done = calc("deck exact a.md --save ./a.md", write("a.md", GOOD))
    assert (done.code, Path("a.md").read_text()) == (2, GOOD)


def test_how_a_list_was_read_comes_with_an_error_too(calc):
    done = calc("deck exact --scenario [A] --deck", write("list.txt", "4 A\n\n9 B\n"))
    assert "taken as the sideboard" in done.err
    assert "larger than the deck of 4" in done.err


@pytest.mark.parametrize("line", ["--deck - --save deck.md", "--deck link.md --save deck.md"])
def test_an_input_is_known_by_identity_and_not_by_name(calc, monkeypatch, line):
    Path("link.md").hardlink_to(write("deck.md", "9 Bolt"))
    with Path("deck.md").open() as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        done = calc(f"deck exact --scenario [Bolt] {line}")
    assert (done.code, "is an input" in done.err) == (2, True)
    assert Path("deck.md").read_text() == "9 Bolt"


def test_the_work_for_a_folder_grows_with_its_files_and_no_faster(calc):
    def calls(count):
        for number in range(count):
            write(f"in{count}/{'+' * number}a.txt", GOOD)
        profile = cProfile.Profile()
        profile.runcall(calc, f"deck simulate in{count} --nb-try 1 --output out{count}")
        assert len(files_in(f"out{count}")) == count
        return pstats.Stats(profile).total_calls

    _, few, many = calls(1), calls(20), calls(200)
    assert many < 10.5 * few


def test_a_scenario_file_may_be_a_pipe(calc):
    reader, writer = os.pipe()
    os.write(writer, GOOD.encode())
    os.close(writer)
    assert calc(f"deck simulate /dev/fd/{reader} --nb-try 1 --verbose").code == 0
    assert "6 cards" in Path(f"export/{reader}.deck.txt").read_text()
    os.close(reader)


def test_a_workbook_that_is_too_wide_is_refused_before_the_work(calc):
    write("a.txt", scenario_text("abbbbb", **{f"s{n}": "[a]" for n in range(16_384)}))
    done = calc("deck simulate a.txt --vary a=1 --nb-try 1e12 --save a.xlsx")
    assert (done.code, "16,384 columns" in done.err) == (2, True)


def test_a_folder_within_a_folder_is_passed_over(calc):
    write("in/a.txt", GOOD), write("in/old/b.txt", BAD)
    assert calc("deck exact in").code == 0


def test_force_sequential_means_one_thread(calc, monkeypatch):
    asked = []
    monkeypatch.setattr(sampling, "read_threads", lambda threads: asked.append(threads) or 1)
    calc("deck simulate --card a=5 --scenario [a] --nb-try 9 --force_sequential --threads 2")
    assert asked == [1]
