"""A game's turn as a script: untap, upkeep, draw, main, combat, second main and end."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from tabletop_calc._games.deck.language.effects import Way
from tabletop_calc._games.deck.play.amounts import (
    Change,
    Copy,
    Count,
    Zone,
    less,
    unless,
)
from tabletop_calc._games.deck.play.bags import ANY_KIND, MAX_CARDS, NO_KINDS, Kinds
from tabletop_calc._games.deck.play.combat import Combat, state_checks
from tabletop_calc._games.deck.play.creatures import Creatures
from tabletop_calc._games.deck.play.events import Events
from tabletop_calc._games.deck.play.goal import Verdicts
from tabletop_calc._games.deck.play.registers import Register
from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._games.deck.play.steps import Op, Option, Step, doing, drawing, looping
from tabletop_calc._games.deck.play.uses import Use, label

FOUGHT = Register("fought")
"""The turn's combat is over, so this is its second main phase."""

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


class Ending(NamedTuple):
    """Where damage is judged, the end step comes before the check."""

    hand_limit: int | None
    counts_damage: bool
    verdicts: Verdicts


class TurnScript:
    """Effects need a step to end at, and the turn needs the effects. So it is made in parts."""

    def __init__(self, creatures: Creatures, events: Events, combat: Combat) -> None:
        self._creatures, self._events, self._combat = creatures, events, combat
        self._registers, self._optional = creatures.registers, tuple[Option, ...]()
        end = looping(Step(Op.END, cast(Step, None)))
        judge = Step(Op.JUDGE, end)
        play = looping(Step(Op.CHOOSE, end, stop=judge, may_stop=True))
        resume = Step(Op.DO, play)
        self.checks = list(state_checks(creatures, resume))
        due = [e for way in Way for e in events.listeners[way] if e.token is not None]
        is_plain = not (self.checks or creatures.reach["free"]) and not any(
            each.effect.must or each.effect.way not in _IN_A_MAIN_PHASE for each in due
        )
        is_plain &= not (due and (combat.is_fought or creatures.cards.hand_limit is not None))
        resume, heard = play if is_plain else resume, events.heard(Way.ON_MAIN)
        is_eventful = events.makes_due(Way.ON_DRAW) or creatures.frail
        self._main = doing(heard, resume) if heard else resume if is_eventful else play
        self.turn = Turn(play, resume, drawing(1, self._main), judge, end)
        self._draw, self._untap = events.hearing_draws(self.turn.draw), doing([], end)
        if skippers := creatures.having("no draw step"):
            skip = Option((Count(Zone.FIELD, skippers),))
            self._draw = Step(Op.DO, self._main, options=(skip,), stop=self._draw)

    def first_turn(self, situation: Situation) -> Step:
        """After `finish`. Nothing is on the field yet, so only other cards listen."""
        rules, is_first = situation.rules, situation.going == "first"
        is_barred = is_first and label(rules.barred) in self._registers.numbers
        changes = _NEXT_TURN, *([self._registers.set(label(rules.barred), 1)] if is_barred else [])
        start = self._draw if rules.first_player_draws or not is_first else self._main
        if any(each.effect.listens_in != "field" for each in self._events.listeners[Way.ON_UPKEEP]):
            start = self._phase(Way.ON_UPKEEP, start)
        return Step(Op.JUDGE, start, options=(Option(changes=changes),))

    def finish(self, uses: Sequence[Use], useful: Kinds, ending: Ending) -> None:
        play, resume, _, judge, _ = self.turn
        play.options = tuple(use.option for use in uses if not use.is_forced)
        self._optional = tuple(use.option for use in uses if use.token and not use.is_forced)
        if resume is not play:
            resume.options = (*self._forced(uses), *self.checks)
        self._untap.next = self._phase(Way.ON_UPKEEP, self._draw)
        cleanup = self._discarding_down(ending.hand_limit, self._untap)
        if ending.counts_damage:
            early, late = ending.verdicts
            last = self._phase(Way.ON_END, doing(late, judge) if late else judge)
            play.stop, judge.next = doing(early, last) if early else last, cleanup
        else:
            judge.next = self._phase(Way.ON_END, cleanup)
        if self._combat.is_fought:
            play.stop = self._fighting(useful, play.stop or judge)

    def close(self, tappable: Kinds) -> None:
        """The untap step clears the registers, and so it comes last, when all are known."""
        untap, judge = self._untap, self.turn.judge
        changes = _NEXT_TURN, Copy(Zone.UNTAPPED, tappable, Zone.FIELD), _NO_MANA, _NOTHING_DUE
        settling = tuple(self._creatures.settling())
        untap.options = (Option(changes=(*changes, *settling, self._registers.clearing())),)
        if judge.next is untap:
            judge.options, judge.next = untap.options, untap.next

    def _forced(self, uses: Sequence[Use]) -> list[Option]:
        forced, tokens = [use for use in uses if use.is_forced], NO_KINDS
        for use in forced:
            tokens |= use.token
        unpaid = doing([Copy(Zone.DUE, tokens)], self.turn.resume)
        choice = Step(Op.CHOOSE, unpaid, options=tuple(use.option for use in forced))
        return [Option((Count(Zone.DUE, tokens),), then=choice)] * bool(forced)

    def _fighting(self, useful: Kinds, otherwise: Step) -> Step:
        combat, registers = self._combat, self._registers
        strike = combat.striking(False, self._window(Way.ON_HIT, self.turn.play))
        if combat.double_strikers:
            strike = combat.striking(True, self._window(Way.ON_HIT, strike))
        attack = combat.declaring(useful, self._window(Way.ON_ATTACK, strike))
        changes = registers.set(FOUGHT, 1), _NO_MANA, _NOTHING_DUE
        option = Option((unless(registers.count(FOUGHT)),), changes)
        return Step(Op.DO, self._phase(Way.ON_COMBAT, attack), options=(option,), stop=otherwise)

    def _discarding_down(self, limit: int | None, then: Step) -> Step:
        if limit is None:
            return then
        is_limited = unless(Count(Zone.FIELD, self._creatures.having("no hand limit")))
        too_many = less(Count(Zone.HAND, ANY_KIND), limit), is_limited
        after = self._window(Way.ON_DISCARD, then)
        discard = looping(
            Step(Op.CHOOSE, then, Zone.HAND, Zone.DISCARD, stop=after, says="discard")
        )
        discard.cards, discard.each = MAX_CARDS, Option(too_many[:1])
        return Step(
            Op.DO, discard, options=(Option(too_many, (_NO_MANA, _NOTHING_DUE)),), stop=then
        )

    def _phase(self, way: Way, then: Step) -> Step:
        heard = self._events.heard(way)
        return doing([_NO_MANA, _NOTHING_DUE, *heard], self._window(way, then)) if heard else then

    def _window(self, way: Way, then: Step) -> Step:
        """A time at which only triggers are used. A register says that it has come."""
        if not self._events.makes_due(way):
            return then
        registers, resume, window = self._registers, self.turn.resume, Register("window", then)
        choice = Step(Op.CHOOSE, resume, options=self._optional, may_stop=True)
        choice.stop, is_open = doing([_NOTHING_DUE], resume), registers.count(window)
        resume.options += (
            *[Option((is_open, Count(Zone.DUE, ANY_KIND)), then=choice)] * bool(self._optional),
            Option((is_open,), (registers.set(window, 0), _NO_MANA), then=then),
        )
        return doing([registers.set(window, 1)], resume)


_IN_A_MAIN_PHASE = {way for way in Way if way.befalls_a_card} | {Way.ON_SIGNAL}
