"""The report as a poster, to share."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from tabletop_calc._results.numbers import fixed, percent
from tabletop_calc._results.poster import (
    CARD,
    FAINT,
    INK,
    LINE,
    PAPER,
    WIDTH,
    Box,
    Shape,
    Text,
    Tile,
)
from tabletop_calc._results.values import Mean, Share
from tabletop_calc.deck.goldfishing.figures import MOST_LANDS, MOST_RAMP, Figures
from tabletop_calc.deck.goldfishing.sections import (
    LACKS,
    MOST_IN_DETAIL,
    first_hands,
    is_mostly_won,
    lands_label,
    lettered,
    median_in_words,
    most_stuck,
    ramp_label,
)

_OF_DECKS = ("#f4b942", "#45c8c0")
_OF_LACKS = ("#6f8fe8", "#f2708a", "#b79cf0")
_MARGIN, _HEAD, _HEIGHT = 24, 150, 270
_ROOM = WIDTH - 2 * _MARGIN
_FLOOR, _TALLEST = 228, 132
_FEWEST_PIXELS_FOR_A_LABEL = 27
_ROOM_FOR_DECKS = 171
_OF_TURNS = {
    "won": ("Won", "How often the game is won by each turn."),
    "development": ("Development", "The sum so far, at the end of each turn."),
    "commander_cast": ("Commander", "How often it has been cast by each turn."),
    "mana_at_hand": ("Mana", "Pale: at hand. Solid: spent."),
    "lands": ("Lands", "On the field at the end of each turn."),
    "missed_land_drop": ("Missed land drops", "How often a turn goes by with no land."),
    "cards_in_hand": ("Cards in hand", "At the end of each turn."),
}


def tiles_of(
    decks: Sequence[Figures], names: Sequence[str], stated: str, by_rule: bool
) -> tuple[Tile, ...]:
    aim = "won" if decks[0].game.is_race else "development"
    if decks[MOST_IN_DETAIL:]:
        scores = _scores(decks, names)
        return (
            _banner(decks, names, stated),
            _headline(decks[:1], "A: "),
            _tile(_name_of_score(decks[0]), "And how far it is from A's.", scores),
            _tile(*_OF_TURNS[aim], _side_by_side(decks, aim)),
        )
    fields = [aim, *["commander_cast"] * all(deck.commanders for deck in decks), "mana_at_hand"]
    fields += ["missed_land_drop", *["lands", "cards_in_hand"] * (aim == "development")]
    tiles = [_banner(decks, names, stated), _headline(decks)]
    tiles += (_tile(*_OF_TURNS[field], _columns(decks, field)) for field in fields)
    of_decks = []
    for (letter, deck), colour in zip(lettered(decks), _OF_DECKS, strict=False):
        label = f"{letter}: " * (len(decks) > 1)
        if not by_rule:
            text = "How often the first hand is kept, by its lands and its ramp."
            of_decks.append(_tile(f"{label}Hands to keep", text, _hands(deck, colour)))
        of_decks.append(_tile(f"{label}Stuck in the hand", "", _stuck(deck)))
    if len(tiles + of_decks) % 2:
        tiles.append(_tile("Mulligans", "How often so many are taken.", _mulligans(decks)))
    return *tiles, *of_decks


def _tile(title: str, text: str, shapes: Iterable[Shape]) -> Tile:
    heading = Text(_MARGIN, 36, title, 17, is_bold=True), Text(_MARGIN, 57, text, 12, FAINT)
    return Tile(title, WIDTH, _HEIGHT, (Box(0, 0, WIDTH, _HEIGHT, CARD, 12), *heading, *shapes))


def _cut(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def _figure(value: Mean | Share) -> str:
    number = Fraction(value.number)
    return percent(number, 0) if isinstance(value, Share) else fixed(number, int(number < 100))


def _banner(decks: Sequence[Figures], names: Sequence[str], stated: str) -> Tile:
    title = " & ".join(decks[0].commanders) or names[0]
    shapes: list[Shape] = [
        Box(0, 0, WIDTH, _HEAD, CARD, 12),
        Text(_MARGIN, 48, _cut(title, 42), min(27, 720 / min(len(title), 42)), is_bold=True),
    ]
    if decks[MOST_IN_DETAIL:]:
        shapes.append(Text(_MARGIN, 76, f"{len(decks)} lists on the same shuffles", 13))
    else:
        for at, ((letter, _), name) in enumerate(zip(lettered(decks), names, strict=True)):
            left, label = _MARGIN + at * _ROOM / 2, f"{letter}: " * (len(names) > 1) + name
            shapes.append(Box(left, 66, 11, 11, _OF_DECKS[at]))
            shapes.append(Text(left + 18, 76, _cut(label, 60 // len(names)), 13))
    lines = textwrap.wrap(stated, 76, max_lines=3, placeholder="…")
    shapes += (Text(_MARGIN, 102 + 16 * at, line, 11.5, FAINT) for at, line in enumerate(lines))
    return Tile(title, WIDTH, _HEAD, tuple(shapes))


def _name_of_score(deck: Figures) -> str:
    return "Mean turn" if deck.game.is_race else "Development"


def _with_margin(mean: Mean, words: str) -> str:
    return words if mean.margin is None else f"{words} ±{fixed(Fraction(mean.margin), 2)}"


def _gap(deck: Figures) -> str:
    gap = deck.difference
    return _with_margin(gap, fixed(Fraction(gap.number), 2, signed=True)) if gap else ""


def _headline(decks: Sequence[Figures], label: str = "") -> Tile:
    first, half = decks[0], "in half of the games"
    spread = f"B − A: {_gap(decks[1])}" if decks[1:] else _with_margin(first.score, "")
    facts = [(_name_of_score(first), [_figure(deck.score) for deck in decks], spread)]
    if first.game.is_race:
        facts.insert(0, ("Won by turn", [median_in_words(deck.won) for deck in decks], half))
    elif all(deck.commanders for deck in decks):
        turns = [median_in_words(next(iter(deck.commanders.values()))) for deck in decks]
        facts.append(("Commander's turn", turns, half))
    read = [percent(Fraction(*deck.spells_read), 0) for deck in decks]
    facts.append(("Spells read", read, "with their whole text"))
    shapes: list[Shape] = [Box(0, 0, WIDTH, _HEAD, CARD, 12)]
    size, top = (36, 92) if len(decks) == 1 else (27, 73)
    for column, (name, figures, remark) in enumerate(facts):
        x = WIDTH * (column + 0.5) / len(facts)
        shapes.append(Text(x, 38, label + name, 13, FAINT, "middle"))
        for at, figure in enumerate(figures):
            shapes.append(Text(x, top + 32 * at, figure, size, _OF_DECKS[at], "middle", True))
        shapes.append(Text(x, 128, remark.strip(), 11.5, FAINT, "middle"))
    return Tile("In short", WIDTH, _HEAD, tuple(shapes))


def _scores(decks: Sequence[Figures], names: Sequence[str]) -> Iterator[Shape]:
    scores = [deck.score.number for deck in decks]
    best = min(scores) if decks[0].game.is_race else max(scores)
    for place, ((letter, deck), name) in enumerate(zip(lettered(decks), names, strict=True)):
        y = 88 + place * min(28, _ROOM_FOR_DECKS / len(decks))
        is_best = deck.score.number == best
        colour, score = _OF_DECKS[0] if is_best else INK, fixed(Fraction(deck.score.number), 2)
        yield Text(_MARGIN, y, _cut(f"{letter}: {name}", 44), 12, colour)
        yield Text(WIDTH - _MARGIN - 104, y, score, 12, colour, "end", True)
        yield Text(WIDTH - _MARGIN, y, _gap(deck), 12, FAINT, "end")


def _side_by_side(decks: Sequence[Figures], field: str) -> Iterator[Shape]:
    left, most = _MARGIN + 18, max(deck.turns[-1][field].number for deck in decks) or 1
    width = (WIDTH - _MARGIN - left) / len(decks[0].turns)
    size, height = min(12, width / 3.3), min(64, _ROOM_FOR_DECKS / len(decks))
    for place, (letter, deck) in enumerate(lettered(decks)):
        y, colour = 72 + height * place, _OF_DECKS[0 if decks[MOST_IN_DETAIL:] else place]
        yield Text(_MARGIN, y + height / 2 + 3, letter)
        for at, turn in enumerate(deck.turns):
            cell = Box(left + width * at + 1, y, width - 2, height - 2, LINE)
            shade = float(turn[field].number / most)
            yield from _shaded(cell, colour, shade, _figure(turn[field]), size)
    for at in range(len(decks[0].turns)):
        y = 86 + height * len(decks)
        yield Text(left + width * (at + 0.5), y, f"T{at + 1}", size, FAINT, "middle")


def _shaded(cell: Box, colour: str, shade: float, figure: str, size: float) -> Iterator[Shape]:
    yield from (cell, cell._replace(colour=colour, opacity=shade))
    x, y = cell.x + cell.width / 2, cell.y + cell.height / 2 + size / 2.7
    yield Text(x, y, figure, size, PAPER if shade > 0.5 else INK, "middle")


def _columns(decks: Sequence[Figures], field: str) -> Iterator[Shape]:
    if field == "won" and decks[1:]:
        yield from _side_by_side(decks, field)
        return
    is_of_all = field in ("won", "commander_cast")
    shown = min(sum(is_of_all or not is_mostly_won(turn) for turn in deck.turns) for deck in decks)

    def series(name: str) -> list[list[Mean | Share]]:
        return [[turn[name] for turn in deck.turns[:shown]] for deck in decks]

    inner = series("mana_spent") if field == "mana_at_hand" else ()
    if shown:
        yield from _bars([f"T{turn + 1}" for turn in range(shown)], series(field), inner)


def _mulligans(decks: Sequence[Figures]) -> Iterator[Shape]:
    taken = [deck.mulligans_taken for deck in decks]
    return _bars(list(map(str, range(len(taken[0])))), taken)


def _bars(
    labels: Sequence[str],
    series: Sequence[Sequence[Mean | Share]],
    inner: Sequence[Sequence[Mean | Share]] = (),
) -> Iterator[Shape]:
    """One series for each deck. With `inner` ones, the outer bars are pale."""
    scale = _TALLEST / (max(float(value.number) for each in series for value in each) or 1)
    slot = _ROOM / len(labels)
    width = min(slot * 0.86 / len(series), 46)
    size, is_labelled = min(12, width / 2.9), width >= _FEWEST_PIXELS_FOR_A_LABEL
    yield Box(_MARGIN, _FLOOR, _ROOM, 1, LINE, 0)
    for place, label in enumerate(labels):
        centre = _MARGIN + slot * (place + 0.5)
        yield Text(centre, _FLOOR + 20, label, min(12, slot / 2.4), FAINT, "middle")
        for at, values in enumerate(series):
            middle, colour = centre + width * (at + 0.5 - len(series) / 2), _OF_DECKS[at]
            left, height = middle - width / 2 + 1, scale * float(values[place].number)
            yield Box(left, _FLOOR - height, width - 2, height, colour, 3, 0.3 if inner else 1)
            if is_labelled or (at == 0 and (len(labels) - place) % 2):
                yield Text(
                    middle,
                    _FLOOR - height - 6,
                    _figure(values[place]),
                    max(size, 10),
                    INK,
                    "middle",
                )
            if inner:
                height = scale * float(inner[at][place].number)
                yield Box(left, _FLOOR - height, width - 2, height, colour)
                if is_labelled and height > size + 6:
                    figure = _figure(inner[at][place])
                    yield Text(
                        middle, _FLOOR - height + size + 2, figure, size, PAPER, "middle", True
                    )


def _hands(deck: Figures, colour: str) -> Iterator[Shape]:
    hands = {(hand["ramp"], hand["lands"]): hand["kept"] for hand in first_hands(deck)}
    if not hands:
        yield Text(WIDTH / 2, 160, "No hand could be given up.", 13, FAINT, "middle")
        return
    left, top, height = _MARGIN + 62, 78, 48
    width = (WIDTH - _MARGIN - left) / (MOST_LANDS + 1)
    yield Text(_MARGIN, _FLOOR + 16, "lands", 12, FAINT)
    for lands in range(MOST_LANDS + 1):
        x = left + width * (lands + 0.5)
        yield Text(x, _FLOOR + 16, lands_label({"lands": lands}), 12, FAINT, "middle")
    for ramp in range(MOST_RAMP + 1):
        y = top + height * ramp
        yield Text(_MARGIN, y + 27, f"{ramp_label({'ramp': ramp})} ramp", 12, FAINT)
        for lands in range(MOST_LANDS + 1):
            kept, x = hands.get((ramp, lands)), left + width * lands
            cell = Box(x + 2, y, width - 4, height - 4, LINE, 6)
            if kept:
                yield from _shaded(cell, colour, float(kept.number), _figure(kept), 13)
            else:
                yield cell._replace(opacity=0.3)


def _stuck(deck: Figures) -> Iterator[Shape]:
    spells, left = most_stuck(deck), _MARGIN + 196
    yield Text(_MARGIN, 57, "For want of", 12, FAINT)
    for start, word, colour in zip(
        (106, 172, 256), ("mana", "colours", "another cost"), _OF_LACKS, strict=True
    ):
        yield Box(start, 48, 10, 10, colour)
        yield Text(start + 15, 57, word, 12, FAINT)
    scale = (WIDTH - _MARGIN - left - 40) / max((s["stuck"].number for s in spells), default=1)
    for place, spell in enumerate(spells):
        x, y = float(left), 76 + 22.5 * place
        yield Text(_MARGIN, y + 12, _cut(spell["card"], 25))
        yield Text(left - 8, y + 12, str(spell["mana_value"]), 11, FAINT, "end")
        for lack, colour in zip(LACKS, _OF_LACKS, strict=True):
            width = float(scale) * lack.number(spell)
            yield Box(x, y, width, 15, colour, 2)
            x += width
        yield Text(x + 6, y + 12, _figure(spell["stuck"]))
