"""Opposed draws: the better combination wins."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Self, Unpack

from tabletop_calc._frame import verbs
from tabletop_calc._frame.keywords import public
from tabletop_calc._frame.question import Question, Verb
from tabletop_calc._games.soleil_noir.cards import read_suit
from tabletop_calc._games.soleil_noir.draw import Contest, Deck, Side, read_size_list
from tabletop_calc._games.soleil_noir.scoring import STRATEGY_LINES, Strategy, read_strategy
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.names import switch
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.conditions import Condition, conditions_among
from tabletop_calc._results.layout import Column, Layout, by_outcome, varying
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.soleil_noir import keywords as takes
from tabletop_calc.soleil_noir.keywords import OwnStrategy
from tabletop_calc.soleil_noir.question import CARDS, GAME
from tabletop_calc.soleil_noir.settings import PackSettings

OUTCOMES = ("win", "tie", "loss")
MAX_PAIRS = 10_000
_CONDITIONS = {
    "strategy": "Strategy",
    "versus_strategy": "Opponent's strategy",
    "versus_suit": "Opponent's special suit",
    "shared_deck": "One deck for both",
}
_VERSUS, _OUTCOME = Column("versus", "Versus"), Column("outcome", "Outcome")


@public
def opposed_exact(strategy: OwnStrategy = "default", **given: Unpack[takes.OpposedExact]) -> Table:
    """The chance of a `win`, a `tie` and a `loss`, for so many `cards` against `versus` cards.

    The second player's hand, strategy and suit are the first's unless they are given; that hand
    counts the cards that the first holds. Each has a deck, unless there is a `shared_deck`.

    >>> opposed_exact(hand_size=1, jokers=0).row(outcome="tie")["exact"]
    Fraction(1, 13)
    """
    return verbs.exact(OpposedQuestion.read(strategy, given), given)


@public
def opposed_simulate(
    strategy: OwnStrategy = "default", **given: Unpack[takes.OpposedSimulate]
) -> Table:
    """Estimates of the chances of `opposed_exact`, from `nb_try` pairs of hands.

    >>> table = opposed_simulate(hand_size=3, versus=2, nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(OpposedQuestion.read(strategy, given), given)


@public
def opposed_compare(
    strategy: OwnStrategy = "default", **given: Unpack[takes.OpposedCompare]
) -> Table:
    """Both side by side. The verdict is `summary["agrees"]`.

    >>> table = opposed_compare(hand_size=3, versus=2, nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(OpposedQuestion.read(strategy, given), given)


@dataclass(frozen=True)
class OpposedQuestion(Question):
    pack: PackSettings
    contest: Contest

    game = GAME
    trial = "draw"

    @classmethod
    def read(cls, strategy: str, given: takes.Opponents) -> Self:
        pack = PackSettings.read(given)
        deck, shared = pack.deck, switch(given["shared_deck"], "shared_deck")
        sizes = read_size_list(given["hand_size"], "hand_size", deck)
        first = Side(read_strategy(strategy, "strategy"), deck.suit, sizes, deck.held)
        cards = (*deck.cards, *deck.held)
        second = Side(first.strategy, first.suit, tuple(size + len(deck.held) for size in sizes))
        if (versus := given["versus"]) is not None:
            second = second._replace(sizes=read_size_list(versus, "versus", Deck(cards, deck.suit)))
        if (name := given["versus_strategy"]) is not None:
            second = second._replace(strategy=read_strategy(name, "versus_strategy"))
        if (suit := given["versus_suit"]) is not None:
            second = second._replace(suit=read_suit(suit, "versus_suit"))
        if shared and (dealt := first.sizes[-1] + second.sizes[-1]) > len(deck.cards):
            problem = f"the two hands take {dealt} cards, but the deck has {len(deck.cards)}"
            raise InputError(problem, "shared_deck")
        if len(first.sizes) * len(second.sizes) > MAX_PAIRS:
            raise LimitError(f"this is past the limit of {MAX_PAIRS:,} pairs of hand sizes")
        return cls(pack, Contest(cards, first, second, shared))

    def keys(self) -> list[Row]:
        _, first, second, _ = self.contest
        cells = product(first.sizes, second.sizes, OUTCOMES)
        return [{"cards": own, "versus": other, "outcome": each} for own, other, each in cells]

    def exact(self, progress: Progress) -> list[Fraction]:
        from tabletop_calc._exact.soleil_noir.opposed import chances

        return chances(self.contest, progress)

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally]:
        from tabletop_calc._montecarlo.soleil_noir.opposed import hits

        return [Tally.of(n, sampling.trials) for n in hits(self.contest, sampling, progress)]

    def reported(self, verb: Verb) -> Row:
        _, first, second, shared = self.contest
        return {
            "strategy": first.strategy.value,
            "hand_sizes": list(first.sizes),
            "versus_sizes": list(second.sizes),
            "versus_strategy": second.strategy.value,
            "versus_suit": second.suit,
            "shared_deck": shared,
            **self.pack.reported(),
        }

    def conditions(self) -> tuple[Condition, ...]:
        settings = {**self.reported(Verb.EXACT)}
        settings["versus_suit"] += "s"
        usual = {"versus_suit": f"{self.contest.first.suit}s"}
        if settings["strategy"] == settings["versus_strategy"] == Strategy.DEFAULT:
            usual |= dict.fromkeys(["strategy", "versus_strategy"], Strategy.DEFAULT)
        return (*conditions_among(settings, _CONDITIONS, **usual), *self.pack.conditions())

    def layout(self, verb: Verb) -> Layout:
        _, first, second, _ = self.contest
        title = f"Soleil Noir: {first.strategy} against {second.strategy}"
        return by_outcome(title, _OUTCOME, (CARDS, _VERSUS), varying(self.keys(), CARDS, _VERSUS))

    def footnotes(self, verb: Verb) -> list[str]:
        _, first, second, shared = self.contest
        decks = "Both hands come from one deck." if shared else "Each player has a deck."
        rules = (
            f"{s.strategy}: {STRATEGY_LINES[s.strategy].format(suit=s.suit)}."
            for s in (first, second)
        )
        outcome = f"The outcome is the first player's, who draws so many Cards. {decks}"
        return [outcome, *dict.fromkeys(rules), *self.pack.footnotes()]
