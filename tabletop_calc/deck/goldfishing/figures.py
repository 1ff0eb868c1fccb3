"""What one deck's games came to, as the values of a result."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from tabletop_calc._games.deck.goldfish import Goldfish
from tabletop_calc._games.deck.play.bags import count
from tabletop_calc._montecarlo.deck.play import scoresheet as sheet
from tabletop_calc._montecarlo.deck.play.goldfish import Totals
from tabletop_calc._montecarlo.deck.play.practice import LearnedPlayer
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


class Figures:
    """The deck is set against the `first`, if it is not that one itself. Its `score` is the mean
    kill turn of a race, and else the development."""

    def __init__(
        self,
        name: str,
        game: Goldfish,
        totals: Totals,
        player: LearnedPlayer,
        first: "Figures | None",
    ) -> None:
        self.name, self.game, self.practice, self._totals = name, game, player.games, totals
        self.won_seldom = game.is_race and player.met_it_seldom()
        self.score = _mean_of(totals.scores)
        self.difference = _mean_of(totals.scores - first._totals.scores) if first else None
        self.won = [self._share(totals.games - going) for going in totals.going.tolist()]
        self.mulligan = self._share(totals.games - totals.mulligans[0])
        self.mulligans_taken = list(map(self._share, totals.mulligans.tolist()))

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
            name: list(map(self._share, accumulate(by_turn[1:])))
            for name, by_turn in zip(self.game.commanders, self._totals.commanders, strict=True)
        }

    @cached_property
    def hands(self) -> list[Record]:
        """Those that could be given up, by the mulligans `taken` before."""
        seen, kept = Counter[tuple[int, int, int]](), Counter[tuple[int, int, int]]()
        for (taken, lands, ramp, is_kept), hands in self._totals.hands.items():
            key = taken, min(lands, MOST_LANDS), min(ramp, MOST_RAMP)
            seen[key] += hands
            kept[key] += hands * is_kept
        return [
            {
                **dict(zip(("taken", "lands", "ramp"), key, strict=True)),
                "hands": seen[key],
                "kept": Share(Estimate(Tally.of(kept[key], seen[key]))),
            }
            for key in sorted(seen)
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
        if games:
            figures |= {name: Mean.of(sums[n], squares[n], games) for name, n in _MEANS.items()}
            figures["missed_land_drop"] = Share(Estimate(Tally.of(sums[sheet.LAND_DROPS], games)))
        figures["commander_cast"] = commander[at] if commander else None
        figures["won"] = self.won[at]
        figures["development" if self.game.is_race else "won"] = None
        fields = (each for figure in figures.items() for each in _or_none(*figure).items())
        return {"deck": self.name, "turn": at + 1, **dict(fields), "games": games}

    def _spells(self) -> Iterator[Record]:
        """Cards that play alike share their figures. Copies in one game count as a single trial."""
        playout, study = self.game.playout, self.game.study
        for kind, counts in enumerate(self._totals.kinds.tolist()):
            spells, held = self.game.spells_of(kind), int(self._totals.held[kind])
            if not (spells and held):
                continue
            lacks = {field: counts[at] for field, at in _LACKS.items()}
            trials = max(1, held / max(1, count(playout.cards.deck, kind)))
            shares = {
                field: Share(Estimate(replace(Tally.of(hits, held), independent=trials)))
                for field, hits in {"stuck": sum(lacks.values()), **lacks}.items()
            }
            value = min(spell.value for spell in spells)
            for name in filter(study.deck.get, playout.cards.names[kind]):
                yield {"card": name, "mana_value": value, **shares}

    def _share(self, games: int) -> Share:
        return Share(Estimate(Tally.of(games, self._totals.games)))


def median_turn(shares: Sequence[Share]) -> int | None:
    """By which it has happened in half of the games."""
    return next((turn for turn, share in enumerate(shares, 1) if 2 * share.number >= 1), None)


def _or_none(name: str, figure: Mean | Share | None) -> Record:
    return {name: figure} if figure else {name: None, f"{name}_error": None}


def _mean_of(numbers: Array) -> Mean:
    wide = numbers.astype(np.int64)
    return Mean.of(int(wide.sum()), int(wide @ wide), len(wide))
