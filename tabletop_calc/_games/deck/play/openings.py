"""All that can be done with one opening hand."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import Bag, listed, parts, size
from tabletop_calc._games.deck.play.dealing import MULLIGAN
from tabletop_calc._games.deck.play.position import Position
from tabletop_calc._games.deck.play.referee import Referee
from tabletop_calc._games.deck.play.steps import Op, Step


class Opening(NamedTuple):
    """A move, the kinds that it puts on the bottom or swaps, and where the game then stands."""

    move: Literal["keep", "mulligan"]
    given_up: tuple[int, ...]
    position: Position
    deck: Bag


def openings_of(referee: Referee, hand: Bag, taken: int) -> Iterator[Opening]:
    """After so many mulligans. Those that give up the fewest and the lowest kinds come first."""
    playout, start = referee.playout, referee.start()
    deal, rest = playout.deals[taken], playout.cards.deck - hand
    drawn = referee.having_seen(start.at(deal), hand)
    if deal.until and not referee.holds(deal.until, drawn):
        yield Opening("mulligan", (), start, playout.cards.deck)
        return
    step = drawn.step
    swap = step.next if step.says == MULLIGAN else step
    if swap.source is Zone.HAND and swap.stop:
        for cards in range(size(hand) + 1):
            for kinds, swapped in _giving_up(drawn, cards, swap.stop):
                yield Opening("mulligan" if cards else "keep", kinds, swapped, rest)
        return
    kept = (step.stop or step) if step.says == MULLIGAN else step
    cards = kept.cards if kept.op is Op.CHOOSE else 0
    for _ in range(cards):
        kept = kept.next
    for kinds, position in _giving_up(drawn, cards, kept):
        yield Opening("keep", kinds, position, rest)
    if step.says == MULLIGAN:
        yield Opening("mulligan", (), start.at(playout.deals[taken + 1]), playout.cards.deck)


def _giving_up(drawn: Position, cards: int, then: Step) -> list[tuple[tuple[int, ...], Position]]:
    found = [
        (
            tuple(listed(part)),
            drawn.plus(Zone.HAND, -part).plus(Zone.SEEN, part).at(then),
        )
        for part, _ in parts(drawn.hand, cards)
    ]
    return sorted(found, key=lambda pair: pair[0])
