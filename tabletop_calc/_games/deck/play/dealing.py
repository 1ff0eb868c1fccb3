"""A game's opening as a script: the hand, the mulligans, and the cards that are set aside."""

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.play.amounts import Count, Zone, unless
from tabletop_calc._games.deck.play.bags import ANY_KIND
from tabletop_calc._games.deck.play.rules import Mulligan, Situation
from tabletop_calc._games.deck.play.steps import (
    Op,
    Option,
    Step,
    any_number,
    drawing,
    putting_below,
    repeated,
    shuffling_in,
)

MULLIGAN = "mulligan"
"""What the choice of taking one says."""


def opening(situation: Situation, keep: Condition | None, then: Step) -> list[Step]:
    """The step that draws the hand, after 0, 1, 2 and so on mulligans."""
    rules, cards = situation.rules, situation.cards
    kept = drawing(situation.set_aside, then, Zone.PRIZES) if situation.set_aside else then

    def asking(again: Step, keeping: Step) -> Step:
        options = (Option((unless(keep),) if keep else ()),)
        step = Step(Op.CHOOSE, again, options=options, stop=keeping, says=MULLIGAN)
        step.may_stop = keep is None
        return step

    if rules.mulligan is Mulligan.UNTIL_KEPT:
        deal = drawing(cards, kept)
        deal.until = keep
        return [deal]
    if rules.mulligan is Mulligan.SWAP and situation.mulligans:
        replaced = drawing(Count(Zone.SEEN, ANY_KIND), shuffling_in(Zone.SEEN, kept))
        swap = any_number(Step(Op.CHOOSE, kept, Zone.HAND, Zone.SEEN, says="swap"), replaced, cards)
        return [drawing(cards, asking(swap, kept) if keep else swap)]
    deals: list[Step] = []
    for taken in range(situation.mulligans or 0, -1, -1):
        paid = max(0, taken - rules.free) if rules.mulligan is Mulligan.LONDON else 0
        bottom = Step(Op.CHOOSE, putting_below(kept), Zone.HAND, Zone.SEEN)
        step = repeated(paid, bottom) if paid else kept
        step = asking(shuffling_in(Zone.HAND, deals[0], ""), step) if deals else step
        deals.insert(0, drawing(cards, step))
    return deals
