"""What one deck's games came to, as the values of a result."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from tabletop_calc._games.deck.play.bags import count
from tabletop_calc._games.deck.play.development import Goldfish
from tabletop_calc._montecarlo.deck.play import scoresheet as sheet
from tabletop_calc._montecarlo.deck.play.goldfish import Totals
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
_NO_COMMANDER = {"commander_cast": None, "commander_cast_error": None}
_LACKS = {
    "for_mana": sheet.FOR_MANA,
    "for_colours": sheet.FOR_COLOURS,
    "for_a_condition": sheet.FOR_A_CONDITION,
}


class Figures:
    """The deck is set against the `first`, if it is not that one itself."""

    def __init__(
        self, name: str, game: Goldfish, totals: Totals, practice: int, first: "Figures | None"
    ) -> None:
        self.name, self.game, self.practice, self._totals = name, game, practice, totals
        self.development = _mean_of(totals.development)
        self.difference = first and _mean_of(totals.development - first._totals.development)
        self.mulligan = self._share(totals.games - totals.mulligans[0])
        self.mulligans_taken = list(map(self._share, totals.mulligans.tolist()))

    @cached_property
    def turns(self) -> list[Record]:
        totals, commander = self._totals, next(iter(self.commanders.values()), None)
        return [
            {
                "deck": self.name,
                "turn": turn + 1,
                **{
                    field: Mean.of(int(sums[at]), int(squares[at]), totals.games)
                    for field, at in _MEANS.items()
                },
                "missed_land_drop": self._share(sums[sheet.LAND_DROPS]),
                **({"commander_cast": commander[turn]} if commander else _NO_COMMANDER),
            }
            for turn, (sums, squares) in enumerate(zip(totals.turns, totals.squares, strict=True))
        ]

    @cached_property
    def commanders(self) -> dict[str, list[Share]]:
        """How often each has been cast by each turn."""
        return {
            name: list(map(self._share, accumulate(by_turn[1:])))
            for name, by_turn in zip(self.game.commanders, self._totals.commanders, strict=True)
        }

    def commander_turn(self, name: str) -> int | None:
        """By which it is cast in half of the games."""
        shares = enumerate(self.commanders[name], 1)
        return next((turn for turn, share in shares if 2 * share.number >= 1), None)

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
        cards = self.game.derived.cards.values()
        commanders = [
            {
                "card": name,
                "median_turn": self.commander_turn(name),
                "cast_by_turn": [float(share.number) for share in shares],
            }
            for name, shares in self.commanders.items()
        ]
        return plain_fields(
            {
                "deck": self.name,
                "deck_size": self.game.study.size,
                **self.headline(),
                "mulligan": self.mulligan,
                "mulligans_taken": [float(share.number) for share in self.mulligans_taken],
                "commanders": commanders,
                "hands": list(map(plain_fields, self.hands)),
                "stuck": list(map(plain_fields, self.stuck)),
                "different_cards": len(cards),
                "not_whole": [card.name for card in cards if card.status != "whole"],
                "practice": self.practice,
            }
        )

    def headline(self) -> Record:
        no_difference = {"difference": None, "difference_error": None}
        gap = {"difference": self.difference} if self.difference else no_difference
        return {"development": self.development, **gap}

    def _spells(self) -> Iterator[Record]:
        """Cards that play alike share their figures. Copies in one game count as a single trial."""
        playout, study = self.game.playout, self.game.study
        for kind, counts in enumerate(self._totals.kinds.tolist()):
            spells, held = self.game.spells_of(kind), counts[sheet.HELD]
            if not (spells and held):
                continue
            lacks = {field: counts[at] for field, at in _LACKS.items()}
            trials = max(1, held / max(1, count(playout.cards.deck, kind)))
            shares = {
                field: Share(Estimate(replace(Tally.of(hits, held), independent=trials)))
                for field, hits in {"stuck": sum(lacks.values()), **lacks}.items()
            }
            value = min(spell.mana_value for spell in spells)
            for name in filter(study.deck.get, playout.cards.names[kind]):
                yield {"card": name, "mana_value": value, **shares}

    def _share(self, games: int) -> Share:
        return Share(Estimate(Tally.of(games, self._totals.games)))


def _mean_of(numbers: Array) -> Mean:
    wide = numbers.astype(np.int64)
    return Mean.of(int(wide.sum()), int(wide @ wide), len(wide))
