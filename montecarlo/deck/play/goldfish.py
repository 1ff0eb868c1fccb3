"""A Magic deck's games alone: the scoring that the kernel needs, and the totals."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import or_

import numpy as np

from tabletop_calc._games.deck.goldfish import (
    Goldfish,
    is_land_drop,
    is_mana_ability,
    mana_added,
    only_makes_mana,
)
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import count, has
from tabletop_calc._games.deck.play.dealing import MULLIGAN
from tabletop_calc._games.deck.play.mana import OTHER, POOL
from tabletop_calc._games.deck.play.turns import FOUGHT
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play import Dealer, Player
from tabletop_calc._montecarlo.deck.play import scoresheet as sheet
from tabletop_calc._montecarlo.deck.play.layouts import FAILED, TURN, UNIT
from tabletop_calc._montecarlo.deck.play.practice import LearnedPlayer, cost_of_work
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.progress import Progress
from tabletop_calc._runtime.records import Record

_USUAL_SCORE = 3.5
"""Of a game that spends one more mana on each turn. The network learns best at about this size."""
_COST_OF_RATING = 7 * 10**9


def dealer_of(game: Goldfish, order: Sequence[int] | None = None) -> Dealer:
    if len(game.commanders) > sheet.MOST_COMMANDERS:
        problem = f"{len(game.commanders)} commanders are past the limit of {sheet.MOST_COMMANDERS}"
        raise LimitError(problem)
    turns = game.playout.goal.last_turn
    scale = _USUAL_SCORE / (turns * (turns + 1) * (turns + 2) / 6)
    worths = None if game.is_race else {n: scale * s.worth for n, s in game.spells.items()}
    dealer = Dealer(game.playout, order, worths)
    scoring, is_fought = (
        dealer.rulebook.memory.fields["scoring"],
        FOUGHT in game.playout.registers.numbers,
    )
    scoring["fought"] = dealer.rulebook.cell_of(FOUGHT) if is_fought else UNIT
    _write_scoring(scoring, game)
    return dealer


def usual_games(dealer: Dealer, player: LearnedPlayer) -> int:
    """As many as take some seconds, in whole thousands."""
    cost = cost_of_work(dealer.rulebook) * player.work // (player.games + 1)
    return 1_000 * max(2, min(_COST_OF_RATING // (1_000 * cost + 1), 20))


def columns_for(game: Goldfish) -> int:
    return sheet.KINDS_AT + sheet.OF_A_KIND * game.playout.cards.kinds


class Totals:
    """Sums in whole numbers. `scores` has each game's own kill turn, or its development.

    `turns` and their `squares` go by turn and by the figures of a scoresheet, where VALUE_CAST is
    the development so far and LAND_DROPS says whether there was none. They are over the games that
    are still `going` after that turn. `hands` counts by mulligans taken, lands, ramp and whether
    the hand was kept. `held` are the copies of each kind that came to the hand.
    """

    def __init__(
        self, game: Goldfish, dealer: Dealer, player: Player, sampling: Sampling, progress: Progress
    ) -> None:
        playout = game.playout
        self.games, self._is_race = sampling.trials, game.is_race
        self.going = np.zeros(playout.goal.last_turn, np.int64)
        self.held = np.zeros(playout.cards.kinds, np.int64)
        self.turns, self.squares = np.zeros((2, playout.goal.last_turn, sheet.OF_A_TURN), np.int64)
        self.kinds = np.zeros((playout.cards.kinds, sheet.OF_A_KIND), np.int64)
        self.mulligans = np.zeros(len(playout.deals), np.int64)
        self.commanders = np.zeros((len(game.commanders), playout.goal.last_turn + 1), np.int64)
        self.hands = Counter[tuple[int, int, int, bool]]()
        batches = dealer.endings(player, sampling, progress, columns=columns_for(game))
        self.scores = np.concatenate([self._add(rows.astype(np.int64)) for rows in batches])

    def _add(self, rows: Array) -> Array:
        turns = rows[:, sheet.TURNS_AT : sheet.TURNS_AT + self.turns.size]
        turns = turns.reshape(len(rows), *self.turns.shape)
        turns[..., sheet.VALUE_CAST] = turns[..., sheet.VALUE_CAST].cumsum(1).cumsum(1)
        turns[..., sheet.LAND_DROPS] = turns[..., sheet.LAND_DROPS] == 0
        is_won = self._is_race & (rows[:, FAILED] == 0)
        kill_turns = np.where(is_won, rows[:, TURN], len(self.going) + 1)
        is_going = kill_turns[:, None] > np.arange(1, len(self.going) + 1)
        turns *= is_going[..., None]
        self.going += is_going.sum(0)
        self.turns += turns.sum(0)
        self.squares += (turns * turns).sum(0)
        kinds = rows[:, sheet.KINDS_AT :].reshape(len(rows), *self.kinds.shape)
        self.kinds += kinds.sum(0)
        # A card that was stuck may since have been discarded.
        stuck = kinds[..., sheet.FOR_MANA :].sum(2)
        self.held += np.maximum(kinds[..., sheet.USED] + kinds[..., sheet.LEFT], stuck).sum(0)
        taken = rows[:, sheet.MULLIGANS_AT]
        self.mulligans += np.bincount(taken.tolist(), minlength=len(self.mulligans))
        for number, by_turn in enumerate(self.commanders):
            cast = rows[:, sheet.COMMANDERS_AT + number]
            by_turn += np.bincount(cast.tolist(), minlength=len(by_turn))
        for hand in range(len(self.mulligans) - 1):
            seen, at = rows[taken >= hand], sheet.HANDS_AT + 2 * hand
            lands, ramp, kept = seen[:, at], seen[:, at + 1], seen[:, sheet.MULLIGANS_AT] == hand
            each = zip(lands.tolist(), ramp.tolist(), kept.tolist(), strict=True)
            self.hands.update((hand, *traits) for traits in each)
        return (kill_turns if self._is_race else turns[:, -1, sheet.VALUE_CAST]).astype(np.int32)


def _write_scoring(scoring: Record, game: Goldfish) -> None:
    playout = game.playout
    prices = {
        number: next((step.price for step in playout.script(use.start) if step.price), ((),))
        for number, use in enumerate(playout.uses)
    }
    sets = _colour_sets([way for number in game.spells for way in prices[number]])
    scoring["sets_used"], scoring["plays_lands"] = len(sets), True
    scoring["mulligans"][: len(playout.steps)] = [step.says == MULLIGAN for step in playout.steps]

    def write(mana: Record, amount: int, of_colours: list[int]) -> None:
        mana["amount"], mana["of_colours"][: len(sets)] = amount, of_colours

    def meeting(units: Sequence[int]) -> list[int]:
        return [sum(bool(unit & colours) for unit in units) for colours in sets]

    for kind in range(playout.cards.kinds):
        spells, is_land = game.spells_of(kind), kind in game.land_cards
        due = min((max(1, min(s.value, playout.goal.last_turn)) for s in spells), default=0)
        is_ramp = any(spell.is_ramp for spell in spells) and not is_land
        scoring["kinds"][kind] = due, kind in game.lands, is_land, is_ramp
        scoring["tappable"][kind] = has(playout.tappable, kind)
    for mana, source in zip(scoring["sources"], playout.mana.sources, strict=False):
        rest = [1 << colour for colour in range(POOL) for _ in range(count(source.rest, colour))]
        write(mana, 1 + len(rest), meeting([source.colours, *rest]))
    for number, use in enumerate(playout.uses):
        role, ways = scoring["uses"][number], prices[number]
        paid, costs = min(map(len, ways)), use.effect.costs if use.effect else ()
        role["is_land_drop"], role["is_free_land"] = is_land_drop(use), game.is_free_land(use)
        role["is_from_hand"], role["is_prelude"] = use.zone is Zone.HAND, only_makes_mana(use)
        role["is_fleeting"] = game.is_race and game.only_pumps(use)
        role["has_other_costs"] = any(
            not (cost.word == "pay" or cost.which.scope == "self") for cost in costs
        )
        if spell := game.spells.get(number):
            role["is_spell"], role["value"] = True, spell.development
            role["is_due"] = game.is_race and game.is_harmless(use)
            role["commander"] = [None, *game.commanders].index(spell.commander)
            within = [min(sum(not p & ~each for p in way) for way in ways) for each in sets]
            write(role["mana"], paid, within)
        elif is_mana_ability(use):
            added = [playout.mana.palette.unit(unit) for unit in mana_added(use)]
            role["is_mana_ability"] = True
            write(role["mana"], max(0, len(added) - paid), meeting(added))


def _colour_sets(prices: Sequence[Sequence[int]]) -> list[int]:
    """Every union of the coloured symbols of one price."""
    sets = set[int]()
    for price in prices:
        pips = list({pip for pip in price if not pip >> OTHER})
        for chosen in range(1, 1 << len(pips)):
            sets.add(reduce(or_, (pip for n, pip in enumerate(pips) if chosen >> n & 1)))
    return sorted(sets)
