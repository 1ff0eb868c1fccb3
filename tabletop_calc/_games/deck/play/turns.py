"""A game's opening and its turn, as scripts."""

from typing import NamedTuple, cast

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import Way
from tabletop_calc._games.deck.play.amounts import Change, Copy, Count, Zone, unless
from tabletop_calc._games.deck.play.bags import ANY_KIND, Kinds
from tabletop_calc._games.deck.play.cards import Cards
from tabletop_calc._games.deck.play.registers import Registers
from tabletop_calc._games.deck.play.rules import Mulligan, Situation
from tabletop_calc._games.deck.play.scripts import (
    any_number,
    drawing,
    putting_below,
    repeated,
    shuffling_in,
)
from tabletop_calc._games.deck.play.steps import Op, Option, Step, doing, looping
from tabletop_calc._games.deck.play.uses import Uses

MULLIGAN = "mulligan"
"""What the choice of taking one says."""

_NEXT_TURN = Change(Zone.TURN, 0, 1)
_NO_MANA, _NOTHING_DUE = Copy(Zone.MANA, ANY_KIND), Copy(Zone.DUE, ANY_KIND)


class Turn(NamedTuple):
    """The steps that every game has. At `play` you use a card, and after each use play will
    `resume`: with what is forced, and then where it was."""

    play: Step
    resume: Step
    draw: Step
    judge: Step
    end: Step


class TurnScript:
    """Effects need a step to end at, and the turn needs the effects. So it is made in two parts."""

    def __init__(self, cards: Cards) -> None:
        end = looping(Step(Op.END, cast(Step, None)))
        judge = Step(Op.JUDGE, end)
        play = looping(Step(Op.CHOOSE, end, stop=judge, may_stop=True))
        effects = [effect for text in cards.texts.values() for effect in text.effects]
        is_plain = not any(effect.must or effect.way is Way.ON_UPKEEP for effect in effects)
        self.turn = Turn(
            play, play if is_plain else Step(Op.DO, play), drawing(1, play), judge, end
        )

    def first_turn(self, situation: Situation, registers: Registers) -> Step:
        """Nothing is on the field yet, so it starts at its draw."""
        rules, is_first = situation.rules, situation.going == "first"
        is_barred = is_first and rules.barred in registers.numbers
        changes = _NEXT_TURN, *([registers.set(rules.barred, 1)] if is_barred else [])
        start = self.turn.draw if rules.first_player_draws or not is_first else self.turn.play
        return Step(Op.JUDGE, start, options=(Option(changes=changes),))

    def finish(self, uses: Uses, registers: Registers, tappable: Kinds) -> None:
        play, resume, draw, judge, _ = self.turn
        play.options = tuple(use.option for use in uses.listed() if not use.is_forced)
        if uses.forced:
            forced = tuple(use.option for use in uses.listed() if use.is_forced)
            unpaid = doing((Copy(Zone.DUE, uses.forced),), resume)
            choice = Step(Op.CHOOSE, resume, options=forced, stop=unpaid)
            resume.options = (Option((Count(Zone.DUE, uses.forced),), then=choice),)
        judge.next = self._phase(Way.ON_UPKEEP, uses, registers, draw)
        untap = Copy(Zone.UNTAPPED, tappable, Zone.FIELD)
        changes = _NEXT_TURN, untap, _NO_MANA, _NOTHING_DUE, registers.clearing()
        judge.options = (Option(changes=changes),)

    def _phase(self, event: Way, uses: Uses, registers: Registers, then: Step) -> Step:
        """A part of the turn in which only triggers are used. A register says that it is on."""
        heard = tuple(each.change for each in uses.listeners if each.event is event)
        if not heard:
            return then
        resume, is_on = self.turn.resume, registers.count([event])
        optional = (use for use in uses.listed() if use.zone is Zone.DUE and not use.is_forced)
        choice = Step(Op.CHOOSE, resume, options=tuple(use.option for use in optional))
        choice.may_stop, choice.stop = True, doing((_NOTHING_DUE,), resume)
        resume.options += (
            Option((is_on, Count(Zone.DUE, ANY_KIND)), then=choice),
            Option((is_on,), (registers.set(event, 0), _NO_MANA), then=then),
        )
        return doing((*heard, registers.set(event, 1)), resume)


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
