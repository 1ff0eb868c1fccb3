"""What a kind of question tells the three verbs."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum

from tabletop_calc._frame.counting import Counted, Counting
from tabletop_calc._frame.distributions import MEASURE_LABELS, Distribution, Sample
from tabletop_calc._inputs.errors import CalcError, Note
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.conditions import Condition
from tabletop_calc._results.layout import Layout
from tabletop_calc._results.numbers import Probability
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import NoEstimate, Row
from tabletop_calc._runtime.progress import Progress


class Verb(StrEnum):
    EXACT = "exact"
    SIMULATE = "simulate"
    COMPARE = "compare"


class Part(ABC):
    """Rows that the engines answer in one go, in the order of their keys."""

    @abstractmethod
    def keys(self) -> Sequence[Row]: ...

    @abstractmethod
    def exact(self, progress: Progress) -> Sequence[Probability] | Distribution: ...

    @abstractmethod
    def simulated(
        self, sampling: Sampling, progress: Progress
    ) -> Sequence[Tally | NoEstimate] | Sample: ...

    def numbers(self) -> Sequence[Counted]:
        """Once the rows are answered: the whole numbers behind them, whose means are shown."""
        return ()


class MultipartQuestion(ABC):
    """One table, which is answered part by part. `trial` is the word for one try at it."""

    game: str
    trial: str
    measure_labels = MEASURE_LABELS

    @abstractmethod
    def parts(self) -> Sequence[Part | Counting]: ...

    @abstractmethod
    def reported(self, verb: Verb) -> Row:
        """The result's `settings`."""

    @abstractmethod
    def layout(self, verb: Verb) -> Layout: ...

    def footnotes(self, verb: Verb) -> Sequence[str]:
        return ()

    def conditions(self) -> Sequence[Condition]:
        """The options in use that change the figures, and that the rows do not show."""
        return ()

    def in_words(self) -> Mapping[str, str] | None:
        """The settings, where their own names would not do for a page."""
        return None

    def notes(self) -> Sequence[Note]:
        return ()

    def give_up(self, part: Part | Counting, error: CalcError) -> None:
        """A part has failed. Unless this raises, the table goes on without it."""
        raise error

    def finished(self, table: Table, sampling: Sampling | None, progress: Progress) -> Table:
        """The table, with whatever follows from its figures."""
        return table


class Question(MultipartQuestion, Part):
    """The usual question, which is its own only part."""

    def parts(self) -> Sequence[Part]:
        return [self]
