"""A card's effects as chains of steps. A step that moves cards gets its options in `linking.py`."""

from dataclasses import replace
from typing import NamedTuple, assert_never

from tabletop_calc._games.deck.costs import Mana
from tabletop_calc._games.deck.language.conditions import Condition, members
from tabletop_calc._games.deck.language.effects import Action, Destination, Effect, Rest, Way
from tabletop_calc._games.deck.play.amounts import Amount, Change, Zone
from tabletop_calc._games.deck.play.bags import ANY_KIND, MAX_CARDS, mask_of
from tabletop_calc._games.deck.play.mana import Palette, symbol_of
from tabletop_calc._games.deck.play.slots import Slots
from tabletop_calc._games.deck.play.steps import Op, Option, Step, looping, reachable

_TARGETS: dict[Destination, tuple[Zone, str]] = {
    "hand": (Zone.HAND, "take"),
    "field": (Zone.FIELD, "put on the field"),
    "discard": (Zone.DISCARD, "discard"),
    "top": (Zone.TOP, "put on top"),
}
_FROM = {Zone.DECK: " from the deck", Zone.DISCARD: " from the discard pile"}


class Scripts(NamedTuple):
    """Each script ends at `resume`. Where no card is ever lost unseen, a search learns nothing."""

    resume: Step
    slots: Slots
    palette: Palette
    loses_cards_unseen: bool

    def of_effect(self, effect: Effect[Condition], kind: int) -> Step:
        step = self.resume
        if effect.way is Way.FROM_HAND and not effect.stays:
            step = Step(Op.DO, step, Zone.STACK, Zone.DISCARD, mask_of([kind]))
        for action in reversed(effect.actions):
            step = self._labelled(action, kind, step, False)
        for action in reversed(effect.costs):
            step = self._labelled(action, kind, step, True)
        return step

    def adding(self, mana: Mana, then: Step) -> Step:
        for unit in mana:
            options = tuple(
                Option(changes=(Change(Zone.MANA, colour, 1),), says=(symbol_of(colour),))
                for colour in members(self.palette.unit(unit))
            )
            op = Op.CHOOSE if options[1:] else Op.DO
            then = Step(op, then, target=Zone.MANA, options=options, says="add")
        return then

    def _labelled(self, action: Action[Condition], kind: int, then: Step, is_cost: bool) -> Step:
        first = self._of_action(action, kind, then)
        for step in reachable([first], but=[then]):
            step.action, step.after_action, step.is_cost = action, then, is_cost
        return first

    def _of_action(self, action: Action[Condition], kind: int, then: Step) -> Step:
        number, (target, arrives) = action.number, _TARGETS[action.to]
        kinds = self.slots.kinds_of([action.cards]) if action.cards else ANY_KIND
        kinds = mask_of([kind]) if action.itself or action.word == "stay" else kinds

        def up_to(cards: int, source: Zone, rest: Step) -> Step:
            says = arrives + _FROM.get(source, "")
            step = Step(Op.CHOOSE, rest, source, target, kinds, stop=rest, may_stop=True, says=says)
            return repeated(cards, replace(step, tapped=action.tapped))

        def exactly(source: Zone, target: Zone, says: str, op: Op = Op.CHOOSE) -> Step:
            step = Step(op, then, source, target, kinds, tapped=action.tapped, says=says)
            return repeated(number, step)

        match action.word:
            case "draw":
                return drawing(number, then)
            case "dig" if action.rest == "shuffle" and target is Zone.TOP:
                rest = Step(Op.PUT, then, Zone.SEEN, Zone.MIDDLE, says="shuffle in")
                taking = shuffling_in(Zone.NOWHERE, up_to(action.take, Zone.SEEN, rest))
                return drawing(number, taking, Zone.SEEN)
            case "dig":
                rest = _rest(action.rest, number, then)
                return drawing(number, up_to(action.take, Zone.SEEN, rest), Zone.SEEN)
            case "search" if self.loses_cards_unseen:
                return Step(Op.LOOK, up_to(number, Zone.DECK, then), Zone.DECK, kinds=kinds)
            case "search":
                return shuffling_in(Zone.NOWHERE, up_to(number, Zone.DECK, then))
            case "scry":
                stack = Step(Op.CHOOSE, then, Zone.SEEN, Zone.TOP, says="put on top")
                return drawing(number, any_number(stack, putting_below(then), number), Zone.SEEN)
            case "burn":
                return drawing(number, then, Zone.NOWHERE)
            case "put back":
                return exactly(Zone.HAND, Zone.TOP, "put on top")
            case "discard":
                return exactly(Zone.HAND, Zone.DISCARD, "discard")
            case "discard hand":
                return _discarding_all(Zone.HAND, MAX_CARDS, then)
            case "shuffle hand":
                return shuffling_in(Zone.HAND, then)
            case "put":
                return up_to(number, Zone.HAND, then)
            case "return":
                return up_to(number, Zone.DISCARD, then)
            case "tap":
                return exactly(Zone.UNTAPPED, Zone.NOWHERE, "tap")
            case "sacrifice":
                return exactly(Zone.FIELD, Zone.DISCARD, "sacrifice")
            case "pay":
                return Step(Op.PAY, then, price=self.palette.price(action.cost))
            case "add":
                return self.adding(action.mana, then)
            case "stay":
                return Step(Op.DO, then, Zone.STACK, target, kinds, tapped=action.tapped)
            case "create":
                return exactly(Zone.NOWHERE, target, "create", Op.DO)
            case _:
                assert_never(action.word)


def drawing(amount: Amount, then: Step, target: Zone = Zone.HAND) -> Step:
    says = {Zone.HAND: "draw", Zone.SEEN: "see"}.get(target, "lose {} unseen from the deck")
    cards = amount if isinstance(amount, int) else MAX_CARDS
    return Step(Op.DRAW, then, Zone.TOP, target, amount=amount, cards=cards, says=says)


def shuffling_in(source: Zone, then: Step, says: str = "shuffle in") -> Step:
    return Step(Op.PUT, then, source, Zone.DECK, cards=MAX_CARDS, says=says)


def putting_below(then: Step) -> Step:
    return Step(Op.PUT, then, Zone.SEEN, Zone.BOTTOM, says="put on the bottom")


def repeated(cards: int, step: Step) -> Step:
    """Each card has its own step, so that no count of them is needed."""
    then = step.next
    for left in range(1, cards + 1):
        then = replace(step, next=then, cards=left)
    return then


def any_number(choice: Step, then: Step, most: int) -> Step:
    return looping(replace(choice, stop=then, may_stop=True, cards=most))


def _discarding_all(source: Zone, most: int, then: Step) -> Step:
    return looping(Step(Op.DO, then, source, Zone.DISCARD, stop=then, cards=most, says="discard"))


def _rest(rest: Rest, most: int, then: Step) -> Step:
    match rest:
        case "bottom":
            return putting_below(then)
        case "shuffle":
            return shuffling_in(Zone.SEEN, then)
        case "discard":
            return _discarding_all(Zone.SEEN, most, then)
        case _:
            assert_never(rest)
