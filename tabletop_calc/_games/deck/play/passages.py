"""The steps of one written action that takes cards from place to place."""

from dataclasses import dataclass, replace
from functools import cached_property

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import Action, Number, Way
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Count,
    Zone,
    bounds_of,
    greatest,
    least,
    less,
    unless,
)
from tabletop_calc._games.deck.play.bags import ANY_KIND, MAX_CARDS, NO_KINDS
from tabletop_calc._games.deck.play.creatures import Creatures
from tabletop_calc._games.deck.play.events import Events
from tabletop_calc._games.deck.play.meaning import ZONES, About
from tabletop_calc._games.deck.play.registers import Register
from tabletop_calc._games.deck.play.steps import (
    Op,
    Option,
    Step,
    any_number,
    doing,
    drawing,
    every_card,
    looping,
    putting_below,
    repeated,
    shuffling_in,
)

ROOM = MAX_CARDS // 4
"""A number that is worked out makes no more cards or mana than fill the zone so far."""

_ARRIVES = {
    Zone.HAND: "take",
    Zone.FIELD: "put on the field",
    Zone.DISCARD: "discard",
    Zone.OUTSIDE: "put outside",
    Zone.TOP: "put on top",
    Zone.NOWHERE: "exile",
    Zone.STACK: "find to cast",
}
_FROM = {
    Zone.DECK: " from the deck",
    Zone.DISCARD: " from the discard pile",
    Zone.FIELD: " from the field",
}
_FIXED_ENDS = {
    "put back": (Zone.HAND, Zone.TOP),
    "discard": (Zone.HAND, Zone.DISCARD),
    "sacrifice": (Zone.FIELD, Zone.DISCARD),
    "tap": (Zone.UNTAPPED, Zone.NOWHERE),
    "untap": (Zone.NOWHERE, Zone.UNTAPPED),
}
_TRIED = Register("tried")


@dataclass(frozen=True)
class Passage:
    """An action in its place in a script, inside so many `loops`. Each method takes the step that
    follows, and returns the first. A step that moves cards gets its options in `linking.py`."""

    creatures: Creatures
    events: Events
    action: Action[Condition]
    about: About
    is_cost: bool
    loops: int

    @cached_property
    def number(self) -> Amount:
        return self._worked_out(self.action.number)

    @property
    def countdown(self) -> Register:
        return Register("left", self.loops)

    def most(self, amount: Amount) -> int:
        return min(MAX_CARDS, bounds_of(amount, self.creatures.cards.most_of)[1])

    def within_room(self, zone: Zone) -> Amount:
        room = less(ROOM, Count(zone, ANY_KIND))
        return self.number if isinstance(self.number, int) else least(self.number, room)

    def so_often(self, number: Amount, step: Step) -> Step:
        """Where the number is worked out, the step repeats itself, and a register counts down."""
        if isinstance(number, int):
            return repeated(number, step)
        registers, then = self.creatures.registers, step.next
        left, down = registers.count(self.countdown), registers.add(self.countdown, -1)
        step = looping(replace(step, cards=self.most(number), each=Option((left,), (down,))))
        if self.is_cost:
            step.last = (Option((unless(left),), then=then),)
        else:
            step.stop = doing([registers.set(self.countdown, 0)], then)
        start = doing([registers.set(self.countdown, number)], step)
        return replace(start, op=Op.CHOOSE) if self.is_cost else start

    def drawing(self, then: Step) -> Step:
        return self.events.hearing_draws(drawing(self.number, then))

    def burning(self, then: Step) -> Step:
        return drawing(self.number, then, Zone.NOWHERE)

    def scrying(self, then: Step) -> Step:
        stacking = any_number(_stacking(then), putting_below(then), self.most(self.number))
        return drawing(self.number, stacking, Zone.SEEN)

    def searching(self, then: Step, learns: bool) -> Step:
        taking = self._taking(Zone.DECK, ZONES[self.action.to], self.number, then)
        kinds = self.creatures.kinds(self.action.which, self.about)
        looking = Step(Op.LOOK, taking, Zone.DECK, kinds=kinds)
        return looking if learns else shuffling_in(Zone.NOWHERE, taking)

    def digging(self, then: Step) -> Step:
        action, target = self.action, ZONES[self.action.to]
        is_stacked = action.rest == "shuffle" and target is Zone.TOP
        most = self.most(self.number) if action.word == "dig" else MAX_CARDS
        rest = {
            "bottom": putting_below(then),
            "shuffle": shuffling_in(Zone.SEEN, then),
            "discard": every_card(Step(Op.DO, then, Zone.SEEN, Zone.DISCARD, says="discard"), most),
            "top": every_card(_stacking(then), most, is_ordered=True),
        }[action.rest]
        rest = replace(rest, target=Zone.MIDDLE) if is_stacked else rest
        taking = self._taking(Zone.SEEN, target, self._worked_out(action.take), rest)
        taking = shuffling_in(Zone.NOWHERE, taking) if is_stacked else taking
        if action.word == "dig until":
            return self._until(taking)
        return drawing(self.number, taking, Zone.SEEN)

    def discarding_hand(self, then: Step) -> Step:
        return every_card(Step(Op.DO, then, Zone.HAND, Zone.DISCARD, says="discard"))

    def shuffling_hand(self, then: Step) -> Step:
        return shuffling_in(Zone.HAND, then)

    def staying(self, then: Step) -> Step:
        return replace(self._pick(Zone.STACK, Zone.FIELD, then), op=Op.DO, says="")

    def creating(self, then: Step) -> Step:
        step = replace(self._pick(Zone.NOWHERE, Zone.FIELD, then), op=Op.DO, says="create")
        step.attacking = self.action.attacking
        return self.so_often(self.within_room(Zone.FIELD), step)

    def moving(self, then: Step) -> Step:
        """A token vanishes on its way into the deck, so cards of the field go by way of SEEN."""
        action = self.action
        origin = Zone.DISCARD if action.word == "return" else ZONES[action.origin]
        source, target = _FIXED_ENDS.get(action.word, (origin, ZONES[action.to]))
        if action.which.scope == "self" and self.about.own.zone is Zone.STACK:
            source = Zone.STACK if action.word in ("move", "discard") else source
        if target in (Zone.BOTTOM, Zone.DECK):
            then = putting_below(then) if target is Zone.BOTTOM else shuffling_in(Zone.SEEN, then)
            target = Zone.SEEN
        elif (source, target) == (Zone.FIELD, Zone.TOP):
            then, target = every_card(_stacking(then), is_ordered=True), Zone.SEEN
        return self._taking(source, target, self.number, then)

    def _worked_out(self, number: Number[Condition]) -> Amount:
        return greatest(0, self.creatures.amount(number, self.about))

    def _until(self, taking: Step) -> Step:
        """One card after another, until it is a wanted one, or there was none."""
        registers, draw = self.creatures.registers, drawing(1, taking, Zone.SEEN)
        again = doing([registers.add(_TRIED, 1)], draw)
        is_found = Count(Zone.SEEN, self.creatures.kinds(self.action.which, self.about))
        ran_out = less(registers.count(_TRIED), Count(Zone.SEEN, ANY_KIND))
        ends = tuple(Option((end,), (registers.set(_TRIED, 0),)) for end in (is_found, ran_out))
        draw.next, draw.times = Step(Op.DO, taking, options=ends, stop=again), MAX_CARDS
        return again

    def _taking(self, source: Zone, target: Zone, number: Amount, then: Step) -> Step:
        step, scope = self._pick(source, target, then), self.action.which.scope
        if scope == "all":
            most = self.creatures.cards.most_of(step.kinds)
            return every_card(step, most, self._order_matters(step))
        if scope == "up to":
            step.stop, step.may_stop = then, True
        return self.so_often(number, step)

    def _order_matters(self, step: Step) -> bool:
        """Whether one of the cards may hear the others come or go."""
        is_heard = Zone.FIELD in (step.source, step.target) and self.events.listening & step.kinds
        return step.target is Zone.TOP or bool(is_heard)

    def _pick(self, source: Zone, target: Zone, then: Step) -> Step:
        creatures, action, own = self.creatures, self.action, self.about.own
        kinds, word = creatures.kinds(action.which, self.about), action.word
        says = _ARRIVES[target] + _FROM.get(source, "") if target in _ARRIVES else ""
        step = Step(Op.CHOOSE, then, source, target, kinds, tapped=action.tapped, says=says)
        if word in ("tap", "untap", "sacrifice"):
            step.says, step.event = word, Way.ON_SACRIFICE if word == "sacrifice" else None
        zone = Zone.FIELD if word in ("tap", "untap") else source
        if not {"tap": own.is_tapped, "untap": own.is_new}.get(word):
            step.spared = creatures.spared(action.which, self.about, zone)
        step.wearing = own.kind if action.which.scope == "attached" else None
        one = self.about.named(action.which)
        if one and source is not Zone.STACK and not creatures.is_single(one.kind):
            is_there = (one.zone is Zone.FIELD) == (zone is Zone.FIELD)
            step.one, step.kinds = one, kinds if is_there else NO_KINDS
        return step


def _stacking(then: Step) -> Step:
    return Step(Op.CHOOSE, then, Zone.SEEN, Zone.TOP, says="put on top")
