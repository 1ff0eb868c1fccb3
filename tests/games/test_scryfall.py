"""Against a mock of Scryfall on this machine."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tabletop_calc import Document, InputError, LimitError, deck
from tabletop_calc._games.deck.cards import scryfall
from tests.support import write

NAMES = [f"Elf {number}" for number in range(80)]
KNOWN = {name: {"name": name, "type_line": "Creature — Elf"} for name in NAMES}
KNOWN["Wax"] = {
    "name": "Wax // Wick",
    "layout": "split",
    "card_faces": [{"name": name, "type_line": "Instant"} for name in ("Wax", "Wick")],
}
KNOWN["Big Lizard"] = {"name": "Plain Beast", "type_line": "Creature — Beast"}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["identifiers"]
        self.server.requests.append((time.monotonic(), self.path, self.headers, asked))
        reply = {
            "object": "list",
            "not_found": [each for each in asked if each["name"] not in KNOWN],
            "data": [KNOWN[each["name"]] for each in asked if each["name"] in KNOWN],
        }
        status, body = self.server.faults.get(len(self.server.requests), (200, json.dumps(reply)))
        self.send_response(status)
        self.send_header("Retry-After", "90")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def mock(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.faults = [], {}
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("CALC_SCRYFALL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("CALC_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "*")
        yield server
        server.shutdown()


def check(*names, **keywords):
    return deck.check(card=dict.fromkeys(names, 1), **{"card_data": "scryfall"} | keywords)


def asked_of(mock):
    return [[each["name"] for each in request[3]] for request in mock.requests]


def test_the_rules_of_the_api_are_kept_and_a_second_run_asks_nothing(mock, calc):
    text = "".join(f"1 {name}\n" for name in [*NAMES, "Typo"]) + "\nSideboard\n1 Wax\n"
    line = f"deck check --deck {write('list.txt', text)} --cards scryfall --format json"
    first = calc(line)
    assert first.json["rows"][79]["groups"] == ["Creature", "Elf"]
    assert "note: Scryfall lacks 'Typo'" in first.err
    assert asked_of(mock) == [NAMES[:75], [*NAMES[75:], "Typo"]]
    (early, path, headers, _), (late, *_) = mock.requests
    assert (path, late - early >= 0.5) == ("/cards/collection", True)
    assert headers["User-Agent"].startswith("tabletop-calc/")
    assert headers["Accept"] == headers["Content-Type"] == "application/json"
    assert (calc(line), len(mock.requests)) == (first, 2)


def test_nothing_is_fetched_without_the_word(mock, calc):
    write("scryfall", "Name,Type\nElf 1,Land\n")
    assert "Land" in calc("deck check --card Elf1=1 --cards ./scryfall").out
    assert mock.requests == []


def test_faces_other_names_and_the_cards_of_a_scenario_file_are_found(mock):
    file = Document("deck list: { Elf 1 = 2; } scenarios: { s = { scenario = { <Elf> }; } }")
    table = check("Wax // Wick", "Big Lizard", file=file)
    assert [row["groups"][-1] for row in table] == ["Elf", "Instant", "Beast"]
    assert asked_of(mock) == [["Elf 1", "Wax", "Big Lizard"]]


def test_a_slash_without_spaces_is_tried_both_ways(mock):
    assert check("Wax/Wick").rows[0]["groups"] == ["Instant"]
    assert asked_of(mock) == [["Wax/Wick"], ["Wax"]]


@pytest.mark.parametrize(("name", "face"), [("Elf 1", "Elf 1"), ("Wax/Wick", "Wax")])
def test_a_card_is_asked_for_again_after_a_week(mock, monkeypatch, name, face):
    monkeypatch.setattr(scryfall, "_PAUSE", 0)
    before, now = check(name).rows[0]["groups"], time.time()
    monkeypatch.setitem(KNOWN, face, {"name": KNOWN[face]["name"], "type_line": "Land"})
    for days, groups in [(6, before), (8, ["Land"])]:
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 24 * 3600)
        assert check(name).rows[0]["groups"] == groups


def test_a_later_file_wins_over_scryfall(mock):
    table = check("Elf 1", "Elf 2", card_data=["scryfall", b"Name,Type\nElf 1,Land\n"])
    assert [row["groups"][0] for row in table] == ["Land", "Creature"]


def test_after_a_429_no_run_asks_again_and_what_came_is_kept(mock):
    mock.faults[2] = 429, "{}"
    for _ in range(2):
        with pytest.raises(InputError, match=r"try again in [89]\d seconds"):
            check(*NAMES)
    assert check(*NAMES[:75]).rows[0]["groups"]
    assert len(mock.requests) == 2


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ((503, ""), r"answered 503 \(Service Unavailable"),
        ((400, '{"details": "Too many identifiers."}'), r"400 \(Too many identifiers"),
        ((200, "<html>"), "no list of cards"),
    ],
)
def test_a_bad_reply_is_told_and_is_not_kept(mock, fault, words):
    mock.faults[1] = fault
    with pytest.raises(InputError, match=f"{words}.*Oracle Cards"):
        check("Elf 1")
    assert check("Elf 1").rows[0]["groups"]


def test_with_no_network_the_error_says_how_to_use_a_file(mock, monkeypatch):
    check("Elf 1", "Typo")
    mock.shutdown()
    mock.server_close()
    monkeypatch.setattr(scryfall, "_PAUSE", 0)
    monkeypatch.setattr(scryfall, "_LONGEST_PAUSE", 0)
    monkeypatch.setattr(scryfall, "_KEEP_A_MISS", 0)
    monkeypatch.setattr(scryfall, "_KEEP_A_CARD", 0)
    assert check("Elf 1", "Typo").rows[0]["groups"]
    with pytest.raises(InputError, match=r"cannot reach Scryfall.*give that file to `card_data`"):
        check("Elf 2")


def test_too_many_names_are_refused_before_any_request(mock):
    with pytest.raises(LimitError, match="1,001 names"):
        check(*map("Elf {}".format, range(1001)))
    assert mock.requests == []
