"""The advice as a poster: the curve of land counts, the swaps, and each card's worth."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from tabletop_calc._results.poster import CARD, FAINT, INK, LINE, WIDTH, Box, Shape, Text, Tile
from tabletop_calc._results.values import Mean
from tabletop_calc.deck.tuning.advice import Advice, is_clear
from tabletop_calc.deck.tuning.pool import Pool
from tabletop_calc.deck.tuning.subject import Measure

_GOLD, _TEAL, _GREY = "#f4b942", "#45c8c0", "#66758f"
_MARGIN, _HEAD, _HEIGHT, _ROW, _TOP = 24, 130, 270, 21, 76
_ROOM = WIDTH - 2 * _MARGIN
_DOTS_BETWEEN = 9


def tiles_of(
    name: str, about: str, measure: Measure, pool: Pool, advice: Advice
) -> tuple[Tile, ...]:
    lines = textwrap.wrap(about, 76, max_lines=3, placeholder="…")
    stated = (Text(_MARGIN, 74 + 16 * at, line, 11.5, FAINT) for at, line in enumerate(lines))
    title = Text(_MARGIN, 48, _short(name, 42), min(27, 720 / min(len(name), 42)), is_bold=True)
    tiles = [
        _tile(name, _HEAD, [title, *stated]),
        _tile("In short", _HEAD, _facts(measure, advice)),
    ]
    if advice.lands:
        text = f"{measure.heading}. Gold: the best. Teal: cannot be told from it."
        tiles.append(_titled("The land count", text, _HEIGHT, _curve(measure, pool, advice)))
    text = f"In {measure.unit}, each on top of those before it."
    swaps = _titled("Swaps that gain", text, _HEIGHT, _swaps(measure, advice))
    cards, text = list(advice.worths), f"One copy against a blank, in {measure.unit}."
    half = -(-len(cards) // 2) if advice.lands or len(cards) > 12 else len(cards)
    parts = {"The weaker cards": cards[:half], "The stronger cards": cards[half:]}
    height = max(0 if cards[half:] else _HEIGHT, _TOP + _ROW * half + 14)
    worths = [
        _titled(title if cards[half:] else "The cards", text, height, bars)
        for title, part in parts.items()
        if part and (bars := list(_worths(part, measure, advice)))
    ]
    return (*tiles, swaps, *worths) if advice.lands else (*tiles, *worths, swaps)


def _tile(title: str, height: float, shapes: Iterable[Shape]) -> Tile:
    return Tile(title, WIDTH, height, (Box(0, 0, WIDTH, height, CARD, 12), *shapes))


def _titled(title: str, text: str, height: float, shapes: Iterable[Shape]) -> Tile:
    heading = Text(_MARGIN, 36, title, 17, is_bold=True), Text(_MARGIN, 57, text, 12, FAINT)
    return _tile(title, height, (*heading, *shapes))


def _short(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[: letters - 1] + "…"


def _facts(measure: Measure, advice: Advice) -> Iterator[Shape]:
    facts = [(measure.heading, *measure.in_words(advice.score).partition(" ")[::2])]
    if near := [count.lands for count in advice.lands if count.is_near_best]:
        best = next(count.lands for count in advice.lands if count.is_best)
        facts.append(("Lands", str(best), f"{near[0]} to {near[-1]} are near" * (len(near) > 1)))
    gain = f"gain {measure.in_words(advice.gain)}" * bool(advice.swaps)
    facts.append(("Swaps", str(len(advice.swaps)), gain))
    for column, (name, figure, remark) in enumerate(facts):
        x = WIDTH * (column + 0.5) / len(facts)
        yield Text(x, 34, name, 13, FAINT, "middle")
        yield Text(x, 80, figure, 34, _GOLD, "middle", True)
        yield Text(x, 108, remark, 11.5, FAINT, "middle")


def _curve(measure: Measure, pool: Pool, advice: Advice) -> Iterator[Shape]:
    """Each whisker is the margin of the gap to the best, which shares its shuffles."""
    counts, slot = advice.lands, _ROOM / len(advice.lands)
    spans = [(count.score.number, count.behind.margin or 0) for count in counts]
    low, high = min(n - margin for n, margin in spans), max(n + margin for n, margin in spans)
    scale = 120 / (high - low or 1)
    points = [
        (_MARGIN + slot * (at + 0.5), 214 - scale * (n - low)) for at, (n, _) in enumerate(spans)
    ]
    for (x, y), (_, next_y) in pairwise(points):
        for part in (n / _DOTS_BETWEEN for n in range(_DOTS_BETWEEN)):
            yield Box(x + slot * part - 1, y + (next_y - y) * part - 1, 2, 2, _GREY, 1)
    yield Box(_MARGIN, 226, _ROOM, 1, LINE, 0)
    for count, (x, y), (number, margin) in zip(counts, points, spans, strict=True):
        colour = _GOLD if count.is_best else _TEAL if count.is_near_best else _GREY
        yield Box(x - 1, y - scale * margin, 2, 2 * scale * margin, colour, 0)
        yield Box(x - 5, y - 5, 10, 10, colour, 5)
        figure = measure.in_words(Mean(number, None))
        yield Text(x, y - max(5, scale * margin) - 7, figure, 11, INK, "middle")
        yield Text(x, 244, str(count.lands), 12, INK, "middle", count.is_best)
        yield Text(x, 259, "now" * (count.cards == pool.cards), 10.5, FAINT, "middle")


def _swaps(measure: Measure, advice: Advice) -> Iterator[Shape]:
    if not advice.swaps:
        yield Text(WIDTH / 2, 160, "No swap gains beyond its margin.", 13, FAINT, "middle")
    for place, ((out, new), gain) in enumerate(advice.swaps):
        y = 96 + 35 * place
        yield Text(_MARGIN, y, f"− {_short(out, 24)}", 13, FAINT)
        yield Text(_MARGIN + 196, y, f"+ {_short(new, 24)}", 13)
        yield Text(WIDTH - _MARGIN, y, measure.in_words(gain), 13, _GOLD, "end")
        yield Box(_MARGIN, y + 12, _ROOM, 1, LINE, 0)


def _worths(cards: Sequence[str], measure: Measure, advice: Advice) -> Iterator[Shape]:
    """A bar is grey where it cannot be told from a blank."""
    every = advice.worths.values()
    low = min(0, *(each.number - (each.margin or 0) for each in every))
    high = max(0, *(each.number + (each.margin or 0) for each in every))
    scale = 215 / (high - low or 1)
    zero = _MARGIN + 180 - scale * low
    yield Box(zero, _TOP - 3, 1, _ROW * len(cards), LINE, 0)
    for place, card in enumerate(cards):
        worth, y = advice.worths[card], _TOP + _ROW * place
        end, reach = zero + scale * worth.number, scale * (worth.margin or 0)
        yield Text(_MARGIN, y + 11, _short(card, 26))
        yield Box(min(zero, end), y, abs(end - zero), 14, _TEAL if is_clear(worth) else _GREY, 2)
        yield Box(end - reach, y + 6.25, 2 * reach, 1.5, INK, 0)
        yield Text(WIDTH - _MARGIN, y + 11, measure.in_words(worth), 11, FAINT, "end")
