"""The tables of the report. Several decks go by letters, so that they fit side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_uppercase

from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.report import Section
from tabletop_calc._results.values import Record, Share
from tabletop_calc.deck.columns import DECK, TURN
from tabletop_calc.deck.goldfishing.figures import MOST_LANDS, MOST_RAMP, Figures, median_turn

MOST_IN_DETAIL = 2
"""Of more decks, only the main figures are shown."""
FEWEST_HANDS = 20
"""Of one sort, for a figure on how often it is kept."""

_MOST_STUCK, _MOST_FOR_COLOURS = 8, 3
_LETTER = Column("letter", "")
_WON, _DEVELOPMENT = Column("won", "Won"), Column("development", "Development", digits=2)
_COMMANDER = Column("commander_cast", "Commander")
_OF_A_TURN = (
    Column("lands", "Lands", digits=2),
    Column("mana_at_hand", "Mana at hand", digits=2),
    Column("mana_spent", "Spent", digits=2),
    Column("cards_in_hand", "In hand", digits=2),
    Column("missed_land_drop", "No land drop"),
)
LACKS = (
    Column("for_mana", "For mana"),
    Column("for_colours", "For colours"),
    Column("for_a_condition", "For another cost"),
)


def columns_by_turn(decks: Sequence[Figures]) -> tuple[Column, ...]:
    commander = (_COMMANDER,) * any(deck.commanders for deck in decks)
    if decks[0].game.is_race:
        return _WON, *_OF_A_TURN, *commander
    return *_OF_A_TURN, *commander, _DEVELOPMENT


def sections_of(decks: Sequence[Figures], names: Sequence[str], by_rule: bool) -> Iterator[Section]:
    """Hands that are kept `by_rule` hold no news."""
    letter, is_race = (_LETTER,) if decks[1:] else (), decks[0].game.is_race
    yield _headline(decks, names, letter)
    turns = [
        {**deck.turns[number], "letter": at}
        for number in range(_turns_shown(decks))
        for at, deck in lettered(decks)
    ]
    if decks[MOST_IN_DETAIL:] or (is_race and letter):
        title = "Won by each turn" if is_race else "Development by each turn"
        figure = _WON if is_race else replace(_DEVELOPMENT, digits=1)
        yield Section(turns, Layout(title, (TURN,), _LETTER, columns=(figure,)))
    if decks[MOST_IN_DETAIL:]:
        return
    columns = tuple(each for each in columns_by_turn(decks) if not (each is _WON and letter))
    shown = [_as_shown(turn) for turn in turns if not (letter and is_mostly_won(turn))]
    yield Section(shown, Layout("At the end of each turn", (TURN, *letter), columns=columns))
    yield from _details(decks, letter, by_rule)


def _details(
    decks: Sequence[Figures], letter: tuple[Column, ...], by_rule: bool
) -> Iterator[Section]:
    partners = [
        {"card": name, "turn": turn, "commander_cast": share, "letter": at}
        for at, deck in lettered(decks)
        for name in list(deck.commanders)[1:]
        for turn, share in enumerate(deck.commanders[name], 1)
    ]
    down = (*letter, Column("card", "Card"))
    yield Section(partners, Layout("Further commanders cast", down, TURN, columns=(_COMMANDER,)))
    hands = [{**hand, "letter": at} for at, deck in lettered(decks) for hand in first_hands(deck)]
    down = (Column("ramp", "Ramp", show=ramp_label), *letter)
    across = Column("lands", "Lands", show=lands_label)
    layout = Layout("First hands that are kept", down, across, columns=(Column("kept", "Kept"),))
    yield Section([] if by_rule else sorted(hands, key=lambda hand: hand["ramp"]), layout)
    stuck = [{**each, "letter": at} for at, deck in lettered(decks) for each in most_stuck(deck)]
    lacks = (lack for lack in LACKS if any(lack.number(each) for each in stuck))
    columns = (Column("mana_value", "Mana value"), Column("stuck", "Stuck"), *lacks)
    title = "Spells most often stuck in the hand, of the times that they are drawn"
    yield Section(stuck, Layout(title, (*letter, Column("card", "Spell")), columns=columns))


def _turns_shown(decks: Sequence[Figures]) -> int:
    """Up to the one by which every game is won."""
    return min(len(decks[0].won), 1 + max(sum(won.number < 1 for won in d.won) for d in decks))


def is_mostly_won(turn: Record) -> bool:
    """Once most games are won, the others are the bad ones, and their means would mislead."""
    return bool(turn["won"] and 2 * turn["won"].number > 1)


def _as_shown(turn: Record) -> Record:
    return {**turn, **{column.field: None for column in _OF_A_TURN if is_mostly_won(turn)}}


def first_hands(deck: Figures) -> list[Record]:
    return [hand for hand in deck.hands if not hand["taken"] and hand["hands"] >= FEWEST_HANDS]


def most_stuck(deck: Figures, most: int = _MOST_STUCK) -> list[Record]:
    """The dearest spells would fill the list, so some places go to those that lack colours."""
    stuck = [each for each in deck.stuck if each["stuck"].number]
    by_colours = sorted(stuck, key=lambda each: -each["for_colours"].number)[:_MOST_FOR_COLOURS]
    first = [each["card"] for each in by_colours if 100 * each["for_colours"].number >= 1]
    chosen = list(dict.fromkeys([*first, *(each["card"] for each in stuck)]))[:most]
    return [each for each in stuck if each["card"] in chosen]


def lands_label(hand: Record) -> str:
    return f"{hand['lands']}{'+' * (hand['lands'] == MOST_LANDS)}"


def ramp_label(hand: Record) -> str:
    return f"{hand['ramp']}{'+' * (hand['ramp'] == MOST_RAMP)}"


def lettered(decks: Sequence[Figures]) -> Iterator[tuple[str, Figures]]:
    return zip(ascii_uppercase, decks, strict=False)


def _headline(
    decks: Sequence[Figures], names: Sequence[str], letter: tuple[Column, ...]
) -> Section:
    first = decks[0]
    records: list[Record] = [
        {
            "letter": at,
            "deck": name,
            "median": median_in_words(deck.won),
            "score": deck.score,
            "margin": deck.score.margin,
            "read": "{} of {}".format(*deck.spells_read),
            "mulligan": deck.mulligan,
            "commander": ", ".join(map(median_in_words, deck.commanders.values())),
        }
        for (at, deck), name in zip(lettered(decks), names, strict=True)
    ]
    records += (
        {"deck": f"{at} minus A", "score": gap, "margin": gap.margin}
        for at, deck in lettered(decks)
        if (gap := deck.difference)
    )
    margin, read = Column("margin", "±", digits=2), Column("read", "Spells read")
    if first.game.is_race:
        columns = [Column("median", "Median turn"), Column("score", "Mean turn", digits=2), margin]
    else:
        columns = [replace(_DEVELOPMENT, field="score"), margin]
        columns += [Column("commander", "Commander's turn")] * any(d.commanders for d in decks)
    columns += read, Column("mulligan", "Mulligan")
    return Section(records, Layout("", (*letter, DECK), columns=tuple(columns)))


def median_in_words(by_turn: Sequence[Share]) -> str:
    return str(median_turn(by_turn) or f"after {len(by_turn)}")
