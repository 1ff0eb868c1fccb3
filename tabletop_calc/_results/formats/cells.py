"""One value as people read it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, assert_never

from tabletop_calc._results.formats.style import Style
from tabletop_calc._results.layout import Column
from tabletop_calc._results.numbers import exact_text, fixed, percent, plain
from tabletop_calc._results.values import (
    Amount,
    ApproximateAmount,
    Chance,
    Change,
    Difference,
    Estimate,
    Gain,
    Goal,
    Mean,
    NoEstimate,
    Record,
    Share,
    SideChance,
    Value,
)


@dataclass(frozen=True)
class Cell:
    """`number` is the value behind the text, and `detail` what a reader may ask for."""

    text: str
    kind: Literal["text", "header", "number", "chance", "points"] = "text"
    number: float | None = None
    detail: str = ""
    flagged: bool = False
    digits: int = 0


def visible(text: str) -> str:
    """Text with its control characters spelt out, so that a name cannot steer a terminal."""
    controls = r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
    return re.sub(controls, lambda found: ascii(found[0])[1:-1], text)


def cell_of(record: Record, column: Column, style: Style) -> Cell:
    value = column.value(record)
    if isinstance(value, Value):
        return _figure(value, column, style)
    if value is not None and column.digits is not None:
        return _number(value, column, style)
    is_figure = type(value) in (int, float) and not column.show
    return Cell(visible(column.label(record)), number=value if is_figure else None)


def bound_cells(estimate: Estimate | NoEstimate, style: Style) -> list[Cell]:
    if isinstance(estimate, NoEstimate):
        return [Cell(""), Cell("")]
    return [
        Cell(percent(bound, style.digits), "chance", bound, digits=style.digits)
        for bound in (estimate.low, estimate.high)
    ]


def _figure(value: Value, column: Column, style: Style) -> Cell:
    match value:
        case Chance():
            return _chance(value, style)
        case Share(estimate):
            return _figure(estimate, column, style)
        case SideChance(chance):
            computed = chance if isinstance(chance, Chance) else Chance(float(chance.number))
            return _chance(computed, style)
        case Estimate():
            bounds = [cell.text for cell in bound_cells(value, style)] if style.details else []
            detail = f"estimate; 99% interval {' to '.join(bounds)}" if bounds else ""
            text = percent(value.number, style.digits)
            return Cell(text, "chance", float(value.number), detail, digits=style.digits)
        case Difference():
            return _points(value.number, style, f"p-value {value.p_value:.3g}", not value.agrees)
        case Goal():
            return Cell(f"{plain(100 * value.number)}%", number=float(value.number))
        case Change(margin=margin) if margin:
            cell = _points(value.number, style, "estimate")
            return replace(cell, text=f"{cell.text} ±{fixed(100 * margin, style.digits)}")
        case Gain():
            return _points(value.number, style)
        case ApproximateAmount():
            cell = _number(value.number, column, style)
            return replace(cell, text=f"~{cell.text}")
        case Amount() | Mean():
            return _number(value.number, column, style)
        case _:
            assert_never(value)


def _chance(chance: Chance, style: Style) -> Cell:
    text = percent(chance.value, style.digits)
    if isinstance(chance.value, float):
        return Cell(f"~{text}", "chance", chance.value, digits=style.digits)
    detail = exact_text(chance.value)
    text = detail if style.fractions else text
    return Cell(text, "chance", float(chance.value), detail, digits=style.digits)


def _points(change: Fraction, style: Style, detail: str = "", flagged: bool = False) -> Cell:
    text = ("!" if flagged else "") + fixed(100 * change, style.digits, signed=True)
    return Cell(text, "points", float(change), detail, flagged, style.digits)


def _number(number: Fraction | float, column: Column, style: Style) -> Cell:
    digits = style.digits if style.digits_chosen or column.digits is None else column.digits
    detail = exact_text(number) if isinstance(number, Fraction) else ""
    text = detail if detail and style.fractions else fixed(number, digits)
    return Cell(text, "number", float(number), detail, digits=digits)
