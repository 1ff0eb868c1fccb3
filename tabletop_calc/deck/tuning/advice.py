"""The tuning itself, in three stages. Each has fresh shuffles, so that none inherits the luck by
which an earlier one chose its cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random
from typing import NamedTuple

from tabletop_calc._games.deck.lists.games import is_basic_land
from tabletop_calc._games.deck.play.bags import BLANKS
from tabletop_calc._games.deck.study.deck_builder import BLANK
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play.practice import LearnedPlayer, cost_of_work, practise
from tabletop_calc._montecarlo.deck.play.variants import Cards, Rating
from tabletop_calc._results.values import Mean
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.deck.tuning.pool import MOST_SWAPS, Pool, swapped
from tabletop_calc.deck.tuning.subject import Subject

MORE_OR_FEWER_LANDS = 4
_NEIGHBOURS, _CHANGES_A_NEIGHBOUR, _SECOND_EFFORT = 200, 3, 0.6
_EFFORT_FOR_A_SCENARIO = 3
"""Its usual practice is short, and a list that lacks a piece of a combo needs lines of its own."""
_MOST_PROPOSALS, _NEXT_COPY = 7, 0.85
"""A card's next copy is guessed to be worth that share of the one before."""
_COST, _COST_FOR_COMMANDER, _WORK_OF_A_CALL, _FULL_SIZE = 30e9, 110e9, 50, 40
"""In `cost_of_work`. A small deck gets less, since each of its cards makes more of a difference."""
_PILOT, _FEWEST_SHUFFLES, _MOST_SHUFFLES = 200, 500, 100_000


class Stage(NamedTuple):
    name: str
    task: str
    stream: int
    share_of_work: float


_CARDS = Stage("cards", "Rating cards", 1, 0.45)
_LANDS = Stage("lands", "Counting lands", 2, 0.2)
_SWAPS = Stage("swaps", "Confirming swaps", 3, 0.35)


class Swap(NamedTuple):
    out: str
    new: str


class LandCount(NamedTuple):
    """Its `cards` are not `legal` where a copy too many stands in for a like spell."""

    lands: int
    cards: Cards
    is_legal: bool
    is_best: bool
    score: Mean
    behind: Mean
    """The best count."""

    @property
    def is_near_best(self) -> bool:
        return not is_clear(self.behind)


def is_clear(gain: Mean) -> bool:
    return gain.margin is not None and gain.number > gain.margin


class Advice:
    """In `worths` and `swaps`, more is better. If it `is_sized`, the work that a game takes says
    how many `shuffles` each stage gets."""

    def __init__(
        self, subject: Subject, pool: Pool, sampling: Sampling, is_sized: bool, progress: Progress
    ) -> None:
        self._subject, self._pool, self._progress = subject, pool, progress
        self._sampling, self._is_sized = sampling, is_sized
        self.shuffles, self.practice = dict[str, int](), 0
        self.cards, self.swaps, self.gain = pool.cards, list[tuple[Swap, Mean]](), Mean(0.0, 0.0)
        player = self._practised(list(self._neighbours()), 1)
        self._players = [player, *player.earlier[-1:]] if player.games else [player]
        self.met_it_seldom = bool(self.practice) and player.met_it_seldom(None, share=1)
        self.score, self.worths, self._offers = self._rate_cards()
        self.lands = self._count_lands()
        self._confirm(list(self._proposals()))

    def _neighbours(self) -> Iterator[Cards]:
        pool, random = self._pool, Random(self._sampling.seed)
        new = [card for card in pool.coming if card not in pool.deck]
        places = [at for at, card in enumerate(pool.cards) if card not in pool.unrated]
        yield pool.cards
        for _ in range(_NEIGHBOURS):
            cards, changes = list(pool.cards), random.randint(0, _CHANGES_A_NEIGHBOUR)
            for place in random.sample(places, min(changes, len(places))):
                card = random.choice(random.choice([[BLANK], *filter(None, [pool.coming, new])]))
                cards[place] = card if pool.has_room(tuple(cards), card) else BLANK
            yield from filter(pool.can_start, [tuple(cards)])

    def _practised(self, lists: Sequence[Cards], effort: float) -> LearnedPlayer:
        dealer, games = self._pool.game.dealer, self._subject.settings.play.practice
        playout = dealer.rulebook.playout
        games = games if playout.uses or playout.situation.mulligans else 0
        effort *= _EFFORT_FOR_A_SCENARIO if self._subject.has_scenario else 1
        dealers = [dealer.dealing(list(map(self._pool.kind, cards))) for cards in lists]
        # The second player must not share the habits by which the first chose the swaps.
        sampling = replace(self._sampling, seed=self._sampling.seed + self.practice)
        player = practise(dealers, sampling, games, self._progress, effort)
        self.practice += player.games
        return player

    def _rate_cards(self) -> tuple[Mean, dict[str, Mean], dict[str, float]]:
        """A card that may come is set against a blank, in the place of the weakest spell."""
        pool, cards = self._pool, self._pool.cards
        alike = {pool.kind(card): card for card in pool.deck if card not in pool.unrated}
        blanked = {kind: swapped(cards, card, BLANK) for kind, card in alike.items()}
        some = next(filter(pool.may_go, sorted(pool.deck, key=pool.deck.__getitem__)), None)
        pairs = [(cards, each) for each in blanked.values()]
        pairs += [(cards, swapped(cards, some, card)) for card in pool.coming if some]
        rating = self._rating(_CARDS, pairs)
        score = rating.mean(cards)
        self._check_is_met(score)
        of_kinds = {kind: rating.gain(each, cards) for kind, each in blanked.items()}
        worths = {c: of_kinds[pool.kind(c)] for c in pool.deck if c not in pool.unrated}
        worths = dict(sorted(worths.items(), key=lambda each: each[1].number))
        weakest = sorted(filter(pool.may_go, worths), key=pool.lands.__contains__)
        offers = {
            card: rating.gain(swapped(cards, out, BLANK), swapped(cards, out, card)).number
            for out in weakest[:1]
            for card in pool.coming
        }
        return score, worths, offers

    def _check_is_met(self, score: Mean) -> None:
        measure, goal = self._subject.measure, self._pool.game.dealer.rulebook.playout.goal
        never = {"kill_turn": goal.last_turn + 1, "chance": int(goal.avoid)}
        is_lost = self.met_it_seldom and self._subject.has_scenario
        if is_lost or score.number == never.get(measure.field):
            other = "an easier scenario"
            other = other if self._subject.has_scenario else f"{mention('aim')} development"
            raise InputError(
                "no way found: too few games got what they were played for to rate a card; try "
                f"a later {mention('turn')}, more {mention('practice')}, or {other}"
            )

    def _count_lands(self) -> list[LandCount]:
        pool = self._pool
        lists = {pool.cards: True, **dict(self._fewer_lands()), **dict(self._more_lands())}
        if len(lists) == 1:
            return []
        rating = self._rating(_LANDS, [(pool.cards, each) for each in lists][1:], on_all=True)
        scores = {cards: rating.mean(cards) for cards in lists}
        best = max(lists, key=lambda cards: pool.game.sign * scores[cards].number)
        counts = (
            LandCount(
                sum(card in pool.lands for card in cards),
                cards,
                is_legal,
                cards == best,
                scores[cards],
                rating.gain(cards, best),
            )
            for cards, is_legal in lists.items()
        )
        return sorted(counts, key=lambda each: each.lands)

    def _more_lands(self) -> Iterator[tuple[Cards, bool]]:
        """The basic lands keep their proportions."""
        pool, cards = self._pool, self._pool.cards
        basics = [card for card in pool.coming if is_basic_land(card) and card in pool.lands]
        cuts = [card for card in self._weakest_spells() for _ in range(pool.deck[card])]
        for out in cuts[: MORE_OR_FEWER_LANDS * bool(basics)]:
            land = min(basics, key=lambda c: (cards.count(c) + 0.5) / (pool.deck[c] + 0.1))
            yield (cards := swapped(cards, out, land)), True

    def _fewer_lands(self) -> Iterator[tuple[Cards, bool]]:
        pool, cards, is_legal = self._pool, self._pool.cards, True
        best = sorted(self._offers.keys() - pool.lands, key=lambda c: (-self._offers[c], c))
        spells = [c for c in self.worths if c not in pool.lands and pool.kind(c) != BLANKS]
        # The weakest would do next to nothing, and so lose to any land, even in a flooded deck.
        stand_ins = sorted(spells, key=lambda card: abs(spells.index(card) - len(spells) // 2))
        for _ in range(MORE_OR_FEWER_LANDS):
            basics = [c for c in pool.deck if is_basic_land(c) and pool.may_go(c) and c in cards]
            legal = next((card for card in best if pool.has_room(cards, card)), None)
            spell = legal or next((c for c in stand_ins if cards.count(c) <= pool.deck[c]), None)
            if not (spell and pool.lands.intersection(basics)):
                return
            land = max(basics, key=lambda card: (cards.count(card) - 0.5) / pool.deck[card])
            cards, is_legal = swapped(cards, land, spell), is_legal and bool(legal)
            yield cards, is_legal

    def _weakest_spells(self) -> list[str]:
        return [c for c in self.worths if self._pool.may_go(c) and c not in self._pool.lands]

    def _proposals(self) -> Iterator[Swap]:
        """The likeliest gains. None undoes another."""
        pool, cards, offers = self._pool, self._pool.cards, dict(self._offers)
        worths = {card: worth.number for card, worth in self.worths.items() if pool.may_go(card)}
        for _ in range(_MOST_PROPOSALS):
            gains = {
                Swap(out, new): offers[new] - worths[out]
                for out, new in product(worths, offers)
                if out in cards and pool.has_room(cards, new) and pool.kind(out) != pool.kind(new)
                if offers[new] > worths[out] and pool.can_start(swapped(cards, out, new))
            }
            if not gains:
                return
            yield (swap := max(gains, key=gains.__getitem__))
            cards = swapped(cards, *swap)
            offers[swap.new] *= _NEXT_COPY
            worths[swap.out] += abs(worths[swap.out]) * (1 - _NEXT_COPY)
            offers.pop(swap.out, None)
            worths.pop(swap.new, None)

    def _confirm(self, proposals: Sequence[Swap]) -> None:
        """Each is tried on top of those that were taken, by a player that knows all such lists.

        The first player takes half of the games, so a gain that is one player's flaw is not clear.
        """
        if not proposals:
            return
        pool, first = self._pool, self._pool.cards
        random, most = Random(self._sampling.seed), min(len(proposals), MOST_SWAPS)
        subsets = (random.sample(proposals, n % (most + 1)) for n in range(_NEIGHBOURS))
        lists = filter(pool.can_start, (_after(first, swaps) for swaps in subsets))
        self._players = [self._practised(list(lists), _SECOND_EFFORT), self._players[0]]
        pairs = [(first, swapped(first, *swap)) for swap in proposals]
        rating, failed = self._rating(_SWAPS, pairs * 2), set[Swap]()
        for swap in proposals:
            cards = swapped(self.cards, *swap)
            if len(self.swaps) == MOST_SWAPS or swap in failed or not pool.can_start(cards):
                continue
            if is_clear(gain := rating.gain(self.cards, cards)):
                self.cards = cards
                self.swaps.append((swap, gain))
            else:
                failed.add(swap)
        self.gain = rating.gain(first, self.cards)

    def _rating(
        self, stage: Stage, pairs: Sequence[tuple[Cards, Cards]], on_all: bool = False
    ) -> Rating:
        """With as many shuffles as the stage's work pays for, if it compares such `pairs`."""
        pool, player, sampling = self._pool, self._players[0], self._sampling
        of_a_game = player.work / max(1, player.games) + _WORK_OF_A_CALL
        on_all = on_all or of_a_game < 3 * _WORK_OF_A_CALL  # Picking games out would cost more.
        rating = partial(Rating, pool.game, pool.kind, pool.cards, self._players, on_all=on_all)
        if self._is_sized:
            pilot = rating(replace(sampling, trials=_PILOT), 0, silent)
            games = 1 + sum(pilot.share_played(*pair) for pair in pairs)
            cost = _COST_FOR_COMMANDER if len(pool.cards) > 2 * _FULL_SIZE else _COST
            cost *= stage.share_of_work * min(1, len(pool.cards) / _FULL_SIZE) ** 2
            work = cost / cost_of_work(pool.game.dealer.rulebook)
            trials = int(round(work / (games * of_a_game), -2))
            sampling = replace(sampling, trials=max(_FEWEST_SHUFFLES, min(trials, _MOST_SHUFFLES)))
        self.shuffles[stage.name] = sampling.trials

        def report(_: str, done: int, __: int) -> None:
            self._progress(stage.task, min(done, len(pairs)), len(pairs) + 1)

        return rating(sampling, stage.stream, report)


def _after(cards: Cards, swaps: Sequence[Swap]) -> Cards:
    for swap in swaps:
        cards = swapped(cards, *swap)
    return cards
