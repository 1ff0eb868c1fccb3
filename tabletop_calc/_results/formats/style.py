"""The reader's choices, which change how a table looks and never what it says."""

from dataclasses import dataclass

from tabletop_calc._inputs.names import switch
from tabletop_calc._inputs.numbers import Whole, digit_count
from tabletop_calc._results.report import Report


@dataclass(frozen=True)
class Style:
    """`digits` are those of a percentage. Where the reader chose them, all numbers follow."""

    digits: int
    digits_chosen: bool = False
    fractions: bool = False
    width: int | None = None
    colour: bool = False
    command: str | None = None
    details: bool = True

    @classmethod
    def of(cls, report: Report, digits: Whole | None = None, fractions: bool = False) -> "Style":
        fractions = switch(fractions, "fractions")
        if digits is None:
            return cls(report.layout.digits, fractions=fractions)
        return cls(digit_count(digits), digits_chosen=True, fractions=fractions)


def shade(chance: float) -> str:
    """The paper under black ink. One hue needs no colour vision, and a pale one prints well."""
    light, dark = (247, 251, 255), (84, 160, 212)
    paper = (round(a + (b - a) * chance) for a, b in zip(light, dark, strict=True))
    return "#{:02x}{:02x}{:02x}".format(*paper)
