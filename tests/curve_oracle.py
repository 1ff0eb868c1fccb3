"""Lands on curve by the plain rule: every game, every choice of lands, every order of tapping."""

from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import comb

from tabletop_calc._games.deck.mana.lands import ALWAYS, Asks


def pay(pool, symbols, is_spell):
    """Each pool that can be left. A unit is its colours, and whether it is for spells alone."""
    if not symbols:
        return {pool}
    return {
        left
        for at, (colours, is_restricted) in enumerate(pool)
        if colours & symbols[0] and (is_spell or not is_restricted)
        for left in pay(pool[:at] + pool[at + 1 :], symbols[1:], is_spell)
    }


@cache
def taps_for(cost, untapped, pool=()):
    """`untapped` holds, for each land, the sources that it may use."""
    return any(pay(pool, way, True) for way in cost.payments()) or any(
        taps_for(cost, untapped[:at] + untapped[at + 1 :], tuple(sorted(left + made)))
        for at, sources in enumerate(untapped)
        for source in sources
        for made in [tuple((unit, source.only_for is not None) for unit in source.mana)]
        for left in pay(pool, source.price, False)
    )


def holds(need, others, hand, drops, turn):
    return {
        Asks.IN_PLAY: sum(side.name in need.names for side in others) >= need.number,
        Asks.IN_HAND: any(land.name in need.names for land in hand),
        Asks.FEW_LANDS: drops - 1 <= need.number,
        Asks.BY_TURN: turn <= need.number,
    }[need.asks]


def pays_with(cost, field, has_last, hand, drops, turn):
    """With `has_last`, the last side of the field came on this turn."""
    untapped = []
    for at, side in enumerate(field):
        state = field[:at] + field[at + 1 :], hand, drops, turn
        is_new = has_last and at == len(field) - 1
        if not is_new or any(all(holds(n, *state) for n in needs) for needs in side.untapped):
            untapped.append(
                tuple(
                    s
                    for s in side.sources
                    if is_new >= s.when_new and all(holds(n, *state) for n in s.needs)
                )
            )
    return taps_for(cost, tuple(untapped))


@cache
def can_pay(cost, earlier, newest, turn):
    """`newest` is the land that was drawn on this turn, if one was."""
    lands = [*earlier, *filter(None, [newest])]
    for last in [None, *range(len(lands))]:
        others = [at for at in range(len(earlier)) if at != last]
        for before in (each for n in range(turn) for each in combinations(others, n)):
            played = [*before, *([] if last is None else [last])]
            hand = [land for at, land in enumerate(lands) if at not in played]
            fates = [
                [*lands[at].every_side, *[None] * (at != last and lands[at].can_be_given_up)]
                for at in played
            ]
            for sides in product(*fates):
                field = list(filter(None, sides))
                is_fair = sum(side.gives_up for side in field) == sides.count(None)
                if is_fair and pays_with(cost, field, last is not None, hand, len(played), turn):
                    return True
    return False


def kept_lands(hand, casting, free, taken):
    """The lands of the hand after bottoming, or None for a mulligan, as the study words it."""

    def worth(at):
        land = casting.lands[at]
        colours = -1 if land.is_filter else bin(land.colours & casting.cost.colours).count("1")
        is_sure = any(side.untapped == ALWAYS and side.sources for side in land.sides)
        return colours, 0 if land.tapped else 2 if is_sure or not land.sides else 1, land.name

    lands = sorted(hand, key=worth)
    spells, size = 7 - len(lands), 7 - max(0, taken - free)
    while len(lands) + spells > size:
        if spells > {6: 3, 5: 2, 4: 1}[size]:
            spells -= 1
        else:
            lands.pop(0)
    fewest, most = (3 if taken < free else 2), (5 if size == 7 else 4)
    return lands if fewest <= len(lands) <= most or taken == len(casting.attempts) - 1 else None


def deals(lands, spells, cards):
    """Each set of these lands among so many cards, and its chance."""
    for some in (each for n in range(cards + 1) for each in combinations(lands, n)):
        if ways := comb(spells, cards - len(some)):
            yield some, Fraction(ways, comb(len(lands) + spells, cards))


def every_game(casting, free):
    lands, found, reaching = range(len(casting.lands)), [0, 0, 0], Fraction(1)
    spells, earlier = casting.deck_size - len(lands), max(0, casting.draws - 1)
    for taken in range(len(casting.attempts)):
        share, reaching = reaching, Fraction(0)
        for hand, of_hand in deals(lands, spells, 7):
            kept = kept_lands(hand, casting, free, taken)
            if kept is None:
                reaching += share * of_hand
                continue
            rest, left = [at for at in lands if at not in hand], spells - 7 + len(hand)
            for drawn, of_drawn in deals(rest, left, earlier):
                held = tuple(casting.lands[at] for at in sorted((*kept, *drawn)))
                others = [casting.lands[at] for at in rest if at not in drawn]
                for new, of_new in deals(
                    others, left - earlier + len(drawn), casting.draws - earlier
                ):
                    is_paid = can_pay(casting.cost, held, new[0] if new else None, casting.turn)
                    is_enough = len(held + new) >= casting.cost.fewest_lands
                    chance = share * of_hand * of_drawn * of_new
                    for at, holds_here in enumerate((is_paid, is_enough, is_paid and is_enough)):
                        found[at] += chance if holds_here else 0
    return tuple(found)
