"""What one deck's games came to, as the values of a result."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from tabletop_calc._games.deck.goldfish import Goldfish
from tabletop_calc._games.deck.play.bags import count
from tabletop_calc._montecarlo.deck.play import scoresheet as sheet
from tabletop_calc._montecarlo.deck.play.goldfish import Totals
from tabletop_calc._montecarlo.deck.play.practice import LearnedPlayer
from tabletop_calc._results.drift import drifts_between, drifts_of
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Estimate, Mean, Record, Row, Share, plain_fields
from tabletop_calc._runtime.arrays import Array

MOST_LANDS, MOST_RAMP = 6, 2
"""Hands with more are counted with these."""

_MEANS = {
    "lands": sheet.LANDS,
    "mana_at_hand": sheet.MANA_AT_HAND,
    "mana_spent": sheet.MANA_SPENT,
    "cards_in_hand": sheet.CARDS_IN_HAND,
    "development": sheet.VALUE_CAST,
}
_LACKS = {
    "for_mana": sheet.FOR_MANA,
    "for_colours": sheet.FOR_COLOURS,
    "for_a_condition": sheet.FOR_A_CONDITION,
}

_Hand = tuple[int, int, int]


class Figures:
    """The deck is set against the `first`, if it is not that one itself. Its `score` is the mean
    kill turn of a race, and else the development. `stages` are the first games, at each stage of
    the player's practice."""

    def __init__(
        self,
        name: str,
        game: Goldfish,
        totals: Totals,
        stages: Sequence[Totals],
        player: LearnedPlayer,
        first: "Figures | None",
    ) -> None:
        self.name, self.game, self.practice, self._totals = name, game, player.games, totals
        self.won_seldom = game.is_race and player.met_it_seldom()
        self._stages, self._root = stages, player.root
        self._drifts = drifts_of([(int(each.scores.sum()), each.games) for each in stages])
        self.score = _mean_of(totals.scores).with_learning(self._drifts)
        self.difference = None
        if first:
            drifts = drifts_between(first._drifts, self._drifts, first._root is self._root)
            self.difference = _mean_of(totals.scores - first._totals.scores).with_learning(drifts)
        self.won = self._shares(lambda each: each.games - each.going)
        (self.mulligan,) = self._shares(lambda each: each.games - each.mulligans[:1])
        self.mulligans_taken = self._shares(lambda each: each.mulligans)

    @cached_property
    def turns(self) -> list[Record]:
        return list(map(self._turn, range(len(self.won))))

    @cached_property
    def spells_read(self) -> tuple[int, int]:
        """The copies of spells that are whole, and all of them."""
        cards, whole, every = self.game.derived.cards, 0, 0
        for name, copies in (Counter(list(self.commanders)) | self.game.study.deck).items():
            if not ((card := cards.get(name)) and card.is_land):
                every += copies
                whole += copies if card and card.status == "whole" else 0
        return whole, every

    @cached_property
    def commanders(self) -> dict[str, list[Share]]:
        """How often each has been cast by each turn."""
        return {
            name: self._shares(partial(_cast_by_turn, number))
            for number, name in enumerate(self.game.commanders)
        }

    @cached_property
    def hands(self) -> list[Record]:
        """Those that could be given up, by the mulligans `taken` before."""
        counts = [_hands_of(each) for each in (self._totals, *self._stages)]
        return [
            {
                **dict(zip(("taken", "lands", "ramp"), key, strict=True)),
                "hands": hands,
                "kept": _share_of([(kept[key], seen[key]) for kept, seen in counts]),
            }
            for key, hands in sorted(counts[0][1].items())
        ]

    @cached_property
    def stuck(self) -> list[Record]:
        """Every spell that was drawn, the most often stuck first."""
        return sorted(self._spells(), key=lambda each: (-each["stuck"].number, each["card"]))

    def summary(self) -> Row:
        cards, is_race = self.game.derived.cards.values(), self.game.is_race
        commanders = [
            {
                "card": name,
                "median_turn": median_turn(shares),
                "cast_by_turn": [float(share.number) for share in shares],
            }
            for name, shares in self.commanders.items()
        ]
        return plain_fields(
            {
                "deck": self.name,
                "deck_size": self.game.study.size,
                **self.headline(),
                **self.gap(),
                "won_by_turn": [float(share.number) for share in self.won] if is_race else None,
                "mulligan": self.mulligan,
                "mulligans_taken": [float(share.number) for share in self.mulligans_taken],
                "commanders": commanders,
                "hands": list(map(plain_fields, self.hands)),
                "stuck": list(map(plain_fields, self.stuck)),
                "different_cards": len(cards),
                "not_whole": [card.name for card in cards if card.status != "whole"],
                "spells": self.spells_read[1],
                "spells_whole": self.spells_read[0],
                "not_played": [card.name for card in cards if card.drawbacks and not card.is_land],
                "no_mana": [card.name for card in cards if card.drawbacks and card.is_land],
                "assumes": {card.name: list(card.assumes) for card in cards if card.assumes},
                "practice": self.practice,
                "won_seldom": self.won_seldom if is_race else None,
            }
        )

    def headline(self) -> Record:
        is_race = self.game.is_race
        return {
            "median_turn": median_turn(self.won),
            **_or_none("kill_turn", self.score if is_race else None),
            **_or_none("development", None if is_race else self.score),
        }

    def gap(self) -> Record:
        return _or_none("difference", self.difference)

    def _turn(self, at: int) -> Record:
        """Its figures are of the games that it does not end."""
        totals, commander = self._totals, next(iter(self.commanders.values()), None)
        games, sums, squares = (
            each[at].tolist() for each in (totals.going, totals.turns, totals.squares)
        )
        figures: dict[str, Mean | Share | None] = dict.fromkeys([*_MEANS, "missed_land_drop"])
        by_stage = {
            figure: [(int(each.turns[at, figure]), int(each.going[at])) for each in self._stages]
            for figure in (*_MEANS.values(), sheet.LAND_DROPS)
        }
        if games:
            for name, n in _MEANS.items():
                mean = Mean.of(sums[n], squares[n], games)
                figures[name] = mean.with_learning(drifts_of(by_stage[n]))
            missed = [(sums[sheet.LAND_DROPS], games), *by_stage[sheet.LAND_DROPS]]
            figures["missed_land_drop"] = _share_of(missed)
        figures["commander_cast"] = commander[at] if commander else None
        figures["won"] = self.won[at]
        figures["development" if self.game.is_race else "won"] = None
        fields = (each for figure in figures.items() for each in _or_none(*figure).items())
        return {"deck": self.name, "turn": at + 1, **dict(fields), "games": games}

    def _spells(self) -> Iterator[Record]:
        """Cards that play alike share their figures. Copies in one game count as a single trial."""
        playout, study, every = self.game.playout, self.game.study, (self._totals, *self._stages)
        causes = {"stuck": list(_LACKS.values())} | {field: [at] for field, at in _LACKS.items()}
        for kind, held in enumerate(self._totals.held.tolist()):
            if not (held and (spells := self.game.spells_of(kind))):
                continue
            trials = max(1, held / max(1, count(playout.cards.deck, kind)))
            shares = {
                field: _share_of(
                    [(int(each.kinds[kind, at].sum()), int(each.held[kind])) for each in every],
                    trials,
                )
                for field, at in causes.items()
            }
            value = min(spell.value for spell in spells)
            for name in filter(study.deck.get, playout.cards.names[kind]):
                yield {"card": name, "mana_value": value, **shares}

    def _shares(self, games: Callable[[Totals], Array]) -> list[Share]:
        """Of all games."""
        every = (self._totals, *self._stages)
        counts = ([(n, each.games) for n in games(each).tolist()] for each in every)
        return list(map(_share_of, zip(*counts, strict=True)))


def median_turn(shares: Sequence[Share]) -> int | None:
    """By which it has happened in half of the games."""
    return next((turn for turn, share in enumerate(shares, 1) if 2 * share.number >= 1), None)


def _or_none(name: str, figure: Mean | Share | None) -> Record:
    return {name: figure} if figure else {name: None, f"{name}_error": None}


def _cast_by_turn(commander: int, totals: Totals) -> Array:
    return totals.commanders[commander, 1:].cumsum()


def _hands_of(totals: Totals) -> tuple[Counter[_Hand], Counter[_Hand]]:
    """Those that were kept, and all that were seen."""
    kept, seen = Counter[_Hand](), Counter[_Hand]()
    for (taken, lands, ramp, is_kept), hands in totals.hands.items():
        key = taken, min(lands, MOST_LANDS), min(ramp, MOST_RAMP)
        seen[key] += hands
        kept[key] += hands * is_kept
    return kept, seen


def _share_of(counts: Sequence[tuple[int, int]], independent: float | None = None) -> Share:
    """From the hits and the trials of all games, and then of each stage."""
    (hits, trials), *stages = counts
    tally = replace(Tally.of(hits, trials), independent=independent or trials)
    return Share(Estimate(replace(tally, drifts=drifts_of(stages))))


def _mean_of(numbers: Array) -> Mean:
    wide = numbers.astype(np.int64)
    return Mean.of(int(wide.sum()), int(wide @ wide), len(wide))
