"""The table of draws: a row for each strategy, hand size and difficulty."""

from dataclasses import dataclass
from fractions import Fraction

from tabletop_calc._exact import soleil_noir as counting
from tabletop_calc._frame.question import Question, Verb
from tabletop_calc._games.soleil_noir.cards import read_combination
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.layout import Chart, Column, Layout
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.soleil_noir.settings import DrawSettings


def _difficulty(given: object) -> str:
    return str(read_combination(str(given)))


GAME = "soleil-noir"
STRATEGY = Column("strategy", "Strategy")
CARDS = Column("cards", "Cards")
DIFFICULTY = Column("difficulty", "Difficulty", read=_difficulty, ranked=True)


@dataclass(frozen=True)
class DrawQuestion(Question):
    settings: DrawSettings
    game = GAME
    trial = "draw"

    def keys(self) -> list[Row]:
        return [
            {"strategy": strategy.value, "cards": size, "difficulty": str(difficulty)}
            for strategy, size, difficulty in self.settings.draws.cells()
        ]

    def exact(self, progress: Progress) -> list[Fraction]:
        return counting.chances(self.settings.draws, progress)

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally]:
        from tabletop_calc._montecarlo.soleil_noir import hits

        found = hits(self.settings.draws, self.settings.independent, sampling, progress)
        return [Tally.of(count, sampling.trials) for count in found]

    def reported(self, verb: Verb) -> Row:
        dealing = {} if verb is Verb.EXACT else {"independent": self.settings.independent}
        return {**self.settings.reported(), **dealing}

    def layout(self, verb: Verb) -> Layout:
        title = "Soleil Noir: the chance to reach each difficulty"
        curves = Chart("curves", CARDS, DIFFICULTY, (STRATEGY,))
        return Layout(title, (CARDS,), DIFFICULTY, (STRATEGY,), charts=(curves,))

    def footnotes(self, verb: Verb) -> list[str]:
        of_deck = self.settings.pack.footnotes()
        if verb is Verb.EXACT:
            return of_deck
        if self.settings.independent:
            return [*of_deck, "Independent draws: every cell has fresh ones."]
        return [*of_deck, "Shared shuffles: each hand size is a prefix of the same shuffle."]
