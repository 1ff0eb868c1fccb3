"""The keywords of a custom game."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from tabletop_calc._frame.keywords import Exerted, Option, Watched, repeatable
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Wholes

Lets = Mapping[str, Wholes | Names] | Iterable[str]
Text = Annotated[str | None, Option(None, "The program's text.")]


class Source(Exerted, Watched, total=False):
    file: Annotated[File | None, Option("FILE", "A program, which comes before any other text.")]
    let: Annotated[Lets, repeatable("NAME=LIST", "Try each, as in n=1..6 or weapon=d12,2d6.")]


class Exact(Source, total=False):
    given: Annotated[Names, repeatable("EXPR", "Keep the outcomes where this holds.")]
