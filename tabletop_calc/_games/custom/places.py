"""Where something stands in a program's text, and the errors that both engines may meet there."""

from typing import NamedTuple

from tabletop_calc._games.custom import MAX_CARDS, MAX_DEPTH, MAX_NUMBER, MAX_PASSES
from tabletop_calc._inputs.errors import CalcError, InputError, LimitError, Note, located

DIVIDES_BY_ZERO = "this can divide by zero"
NEGATIVE_SIZE = "this can ask for fewer than 0 cards"
NEVER_ENDS = "this loop may never end"
STILL_GOING = f"{NEVER_ENDS}: a game was still in it after {MAX_PASSES:,} passes"
TOO_LARGE = f"this can pass the limit of {MAX_NUMBER:,}"
TOO_MANY_CARDS = f"this is past the limit of {MAX_CARDS:,} cards or dice in a hand"
TOO_MANY_FACES = f"this is past the limit of {MAX_CARDS:,} faces"
TOO_DEEP = f"this is past the limit of {MAX_DEPTH} steps, each built on the last"


class Place(NamedTuple):
    source: str
    line: int
    text: str
    column: int

    def says(self, problem: str) -> str:
        return located(problem, self.source, self.line, self.text, self.column)

    def error(self, problem: str) -> CalcError:
        return InputError(self.says(problem))

    def limit(self, problem: str) -> CalcError:
        return LimitError(self.says(problem))

    def note(self, remark: str) -> Note:
        return Note(self.says(remark).split("\n")[0])
