"""The search for the best mixes."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import comb

import numpy as np

from tabletop_calc._exact import deck as counting
from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.mixes.climb import RANKS, climb
from tabletop_calc._exact.deck.mixes.pool import Choice, Pool
from tabletop_calc._exact.deck.mixes.scores import DeckRater, Term
from tabletop_calc._games.deck.play.rules import Mulligan
from tabletop_calc._games.deck.study import Study, cards_of
from tabletop_calc._games.deck.study.deck_builder import BLANK
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.deck.play import PlayedPart
from tabletop_calc.deck.settings import DeckSettings

MOST_WEIGHED = 5_000_000
MOST_PLAYED = 400
_MOST_COUNTS = 120_000_000  # In all the mixes that are weighed.
_MOST_WORK = 6_000_000_000
_CLIMBING_WORK = 1_200_000_000
_CLIMBING_STEPS = 2_400_000
_STEPS_TO_SET_UP = 300
_MOST_TIES = 300
_ROUNDING = 1e-11
_LARGEST_FLOAT = 10**300


class MixSearch:
    """`weights` are those of the shown scenarios, and add up to 1."""

    def __init__(
        self,
        study: Study,
        settings: DeckSettings,
        sizes: Sequence[int],
        weights: Sequence[Fraction],
    ) -> None:
        self._study, self._settings, self._weights = study, settings, weights
        self._others = [study.stand_ins.get(name, (name, 0))[1] for name in study.varied]
        self._cards = list(cards_of(dict.fromkeys(study.varied, 0), study.stand_ins))
        self._staying = Counter(
            {c: n for c, n in study.deck.items() if c not in {BLANK, *self._cards}}
        )
        self._pool = Pool(
            list(study.varied.values()), sizes, self._staying.total() - sum(self._others)
        )
        counts = (study.deck[card] + n for card, n in zip(self._cards, self._others, strict=True))
        self._present = (*counts, study.size)
        self._is_listed = settings.options.deck_list is not None
        self._hands = self._plain_hands()
        self._budget = Budget(
            "vary less, or ask for smaller hands"
            if self._hands
            else "vary less, or ask for fewer turns or mulligans"
        )
        self._known: dict[Choice, list[Fraction]] = {}
        self._solutions: dict[tuple[int, ...], list[Fraction]] = {}
        self.fitting = self._pool.number_that_fit(self._budget)
        if not self.fitting:
            raise InputError(f"no mix fits: the smallest has {self._pool.least} cards", "deck_size")

    def best(self, progress: Progress) -> tuple[list[Choice], bool]:
        """The best choices, and whether they are proved to be."""
        found, proved = self._weighed(progress) if self._hands else self._played(progress)
        if self._is_listed and self._present not in found and self._pool.allows(self._present):
            with suppress(LimitError):
                self.score(self._present)
                found.append(self._present)
        found.sort(key=lambda c: (-self.score(c), self._changes(c), sum(c[:-1]), c[::-1]))
        return found[:RANKS], proved or self.score(found[0]) == 1

    def _changes(self, choice: Choice) -> int:
        """Of equal mixes, the nearest to the user's list is the best."""
        pairs = zip(choice, self._present, strict=True)
        return sum(abs(new - old) for new, old in pairs) if self._is_listed else 0

    def deck_of(self, choice: Choice) -> Counter[str]:
        copies = (count - others for count, others in zip(choice, self._others, strict=False))
        deck = Counter({**self._staying, **dict(zip(self._cards, copies, strict=True))})
        deck[BLANK] = choice[-1] - deck.total()
        return deck

    def chances(self, choice: Choice) -> list[Fraction]:
        """Of each scenario, as the mean over the hand sizes and turns that were asked for."""
        if choice not in self._known:
            self._budget.spend(_STEPS_TO_SET_UP)
            self._keep([choice], self._solved(self._study_of(choice)))
        return self._known[choice]

    def _solved(self, study: Study) -> list[Fraction]:
        """Decks that differ only in cards that nothing mentions are solved once."""
        deck = (study.size, *study.copies({}))
        if deck not in self._solutions:
            played = PlayedPart(study, self._settings.play, self._settings.situations, {})
            self._solutions[deck] = played.exact(silent, self._budget)
        return self._solutions[deck]

    def score(self, choice: Choice) -> Fraction:
        terms = zip(self._study.shown, self._weights, self.chances(choice), strict=True)
        return sum((w * (1 - p if each.avoid else p) for each, w, p in terms), Fraction())

    def _study_of(self, choice: Choice) -> Study:
        return replace(self._study, deck=self.deck_of(choice), varied={})

    def _keep(self, choices: Sequence[Choice], chances: Sequence[Fraction]) -> None:
        """The chances go by choice, then scenario, then situation."""
        each, shown = len(self._settings.situations), len(self._study.shown)
        means = [
            sum(chances[at : at + each], Fraction()) / each for at in range(0, len(chances), each)
        ]
        self._known |= {c: means[n * shown : (n + 1) * shown] for n, c in enumerate(choices)}

    def _count(self, choices: Sequence[Choice]) -> None:
        """Decks of one size share their diagrams."""
        for size in {choice[-1] for choice in choices}:
            alike = [choice for choice in choices if choice[-1] == size]
            decks = [self._study_of(choice).copies({}) for choice in alike]
            asked = self._study.hand_conditions
            self._keep(alike, counting.chances_in(decks, size, asked, self._hands, self._budget))

    def _plain_hands(self) -> list[int]:
        """Where nothing is chosen or played, the turns just add cards to one hand."""
        play, smallest = self._settings.play, self._pool.sizes[0]
        hands = [situation.cards + situation.draws for situation in self._settings.situations]
        if max(situation.cards for situation in self._settings.situations) > smallest:
            raise InputError(f"the hand is larger than a deck of {smallest} cards", "hand_size")
        has_mulligans = any(play.mulligans) or play.rules.mulligan is Mulligan.UNTIL_KEPT
        fits = (
            max(hands) + play.set_aside <= smallest
            and comb(self._pool.sizes[-1], min(max(hands), self._pool.sizes[-1] // 2))
            < _LARGEST_FLOAT
        )
        return hands if fits and not (has_mulligans or self._study.needs_play) else []

    def _played(self, progress: Progress) -> tuple[list[Choice], bool]:
        """Each deck is solved on its own, for as long as the budget lasts."""

        def rate(choices: list[Choice]) -> list[float]:
            return [float(self.score(choice)) for choice in choices]

        def effort() -> float:
            return self._budget.spent / _CLIMBING_STEPS

        try:
            if self.fitting <= MOST_PLAYED:
                for done, choice in enumerate(_tuples(self._pool.every_choice()[:, ::-1])):
                    progress("Playing", done, self.fitting)
                    self.score(choice)
            else:
                climb(self._pool, rate, effort, self._present, progress)
        except LimitError:
            if not self._known:
                raise
        return list(self._known), len(self._known) == self.fitting

    def _weighed(self, progress: Progress) -> tuple[list[Choice], bool]:
        """Floats rank the decks. All that they cannot tell from the best are scored exactly."""
        study = self._study
        terms = [
            Term(condition, float(-weight if each.avoid else weight))
            for each, condition, weight in zip(
                study.shown, study.hand_conditions, self._weights, strict=True
            )
        ]
        most = study.copies({name: counts[-1] for name, counts in study.varied.items()})
        rater = DeckRater(terms, self._hands, most, self._budget)
        choices, scores = self._all_scores(rater, progress) or self._some_scores(rater, progress)
        top = np.sort(scores)[-RANKS:]
        near = np.flatnonzero(scores >= top[0] - _ROUNDING)
        near = near[
            np.lexsort((*choices[:, near], choices[:-1, near].sum(axis=0), -scores[near].round(10)))
        ]
        tied = near[scores[near] >= top[-1] - _ROUNDING]
        _, unlike = np.unique(
            rater.likeness(self._decks(choices[:, tied])), axis=1, return_index=True
        )
        chosen = np.unique([*near[: 3 * RANKS], *tied[np.sort(unlike)[:_MOST_TIES]]])
        proved = len(scores) == self.fitting and (len(unlike) <= _MOST_TIES or not scores.any())
        found = _tuples(choices[:, chosen])
        self._count(found)
        return found, proved

    def _all_scores(self, rater: DeckRater, progress: Progress) -> tuple[Array, Array] | None:
        if self.fitting > min(MOST_WEIGHED, _MOST_COUNTS // len(self._present)):
            return None
        choices, scores = self._pool.every_choice(), []
        for at in range(0, self.fitting, rater.at_once):
            progress("Weighing", at, self.fitting)
            if at and rater.work * self.fitting / at > _MOST_WORK:
                return None
            scores.append(rater.scores(self._decks(choices[:, at : at + rater.at_once])))
        return choices, np.concatenate(scores)

    def _some_scores(self, rater: DeckRater, progress: Progress) -> tuple[Array, Array]:
        def rate(choices: list[Choice]) -> list[float]:
            return list(rater.scores(self._decks(np.array(choices).T)).tolist())

        def effort() -> float:
            return (rater.work - before) / _CLIMBING_WORK

        before = rater.work
        scores = climb(self._pool, rate, effort, self._present, progress, rater.at_once)
        return np.array(list(scores)).T, np.array(list(scores.values()))

    def _decks(self, choices: Array) -> Array:
        """As the rater takes them."""
        varied = dict(
            zip(self._cards, choices[:-1] - np.array(self._others)[:, np.newaxis], strict=True)
        )
        study, size = self._study, choices[-1].astype(np.int64)
        return np.array(
            [*(varied.get(c, np.full_like(size, study.deck[c])) for c in study.mentioned), size],
            np.int64,
        )


def _tuples(choices: Array) -> list[Choice]:
    return list(map(tuple, choices.T.tolist()))
