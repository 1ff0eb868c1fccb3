import pytest

from tabletop_calc import Document, InputError, deck
from tabletop_calc._games.deck.lists import read_deck_lists

UNMARKED = "1 Queen, the First // Queen, Risen\n1 King\n" + "".join(f"1 C{n}\n" for n in range(98))


def test_a_list_with_no_commander_names_the_option_that_marks_one():
    with pytest.raises(InputError, match="name it with `commander`"):
        deck.check(deck=Document(UNMARKED))
    table = deck.check(deck=Document(UNMARKED), commander=["queen, the first", "King"])
    assert table.summary["deck_size"] == 98
    assert table.settings["commander"] == ["Queen, the First // Queen, Risen", "King"]
    assert [line["zone"] for line in table.summary["lines"][:3]] == ["commander"] * 2 + ["main"]
    assert [note for note in table.notes if note.level != "note"] == []


@pytest.mark.parametrize("text", ["99 A\n\nSideboard\n1 King", "CM: 1 King\n99 A", "99 A"])
def test_the_commander_may_be_in_the_sideboard_or_marked_or_not_listed(text):
    table = deck.check(deck=Document(text), commander="King")
    assert "99 cards; left out: commander (1)" in notes(table)


def test_a_commander_that_a_full_list_lacks_is_refused():
    with pytest.raises(InputError, match="'Kong' is not in the text; did you mean 'King'"):
        deck.check(deck=Document(UNMARKED), commander="Kong")
    with pytest.raises(InputError, match="this is for a deck list"):
        deck.check(card={"King": 1}, commander="King")


def test_each_list_takes_the_commander_that_it_holds():
    lists = [Document("1 King\n1 A\n98 B", "one"), Document("1 Queen\n1 A\n98 B", "two")]
    table = deck.exact(deck=lists, commander=["King", "Queen"], scenario="[A]", hand_size=9)
    assert [str(row["exact"]) for row in table] == ["1/11", "1/11"]


def notes(table):
    return "\n".join(note.text for note in table.notes)


def under_rules(text, *commanders):
    return read_deck_lists([Document(text)], None, None, commanders, [100])[0]


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("99 A\nSideboard\n1 King", {"commander": 1}),
        ("98 A\nSB: 1 King\nSB: 1 Queen", {"commander": 2}),
        ("98 A\nSideboard\n2 King", {"sideboard": 2}),
        ("99 A\nSideboard\n1 King\n1 Queen", {"sideboard": 2}),
        ("60 A\nSideboard\n1 King", {"sideboard": 1}),
        ("CM: 1 Queen\n99 A\nSideboard\n1 King", {"commander": 1, "sideboard": 1}),
    ],
)
def test_a_sideboard_that_makes_up_the_hundred_holds_the_commanders(text, left_out):
    assert under_rules(text).left_out == left_out


def test_a_hundred_cards_need_a_commander_where_the_rules_have_one():
    with pytest.raises(InputError, match="marks no commander"):
        under_rules("1 King\n99 A")
    assert under_rules("1 King\n99 A", "None").cards.total() == 100
    assert deck.check(deck=Document("1 King\n99 A")).summary["deck_size"] == 100


@pytest.mark.parametrize("typed", ["Atraxa", "Atraxa, Praetor's Voice"])
def test_a_commander_that_is_nearly_listed_is_not_added(typed):
    with pytest.raises(InputError, match="did you mean 'Atraxa, Praetors' Voice'"):
        under_rules("1 Atraxa, Praetors' Voice\n59 A", typed)
