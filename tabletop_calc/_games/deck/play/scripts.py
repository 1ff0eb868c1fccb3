"""A card's effects as chains of steps. A step that moves cards gets its options in `linking.py`."""

from dataclasses import dataclass, replace
from typing import assert_never

from tabletop_calc._games.deck.costs import MAX_VALUE, Mana
from tabletop_calc._games.deck.language.conditions import Condition, members
from tabletop_calc._games.deck.language.effects import Action, Effect, Measure, Way, parts_in
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Count,
    Zone,
    bounds_of,
    count_of,
    greatest,
    least,
    less,
    times,
    total,
    unless,
)
from tabletop_calc._games.deck.play.bags import ANY_KIND, MAX_CARDS, has, mask_of
from tabletop_calc._games.deck.play.creatures import Creatures, attachment
from tabletop_calc._games.deck.play.events import Events
from tabletop_calc._games.deck.play.mana import Palette, symbol_of
from tabletop_calc._games.deck.play.meaning import ZONES, About, X, named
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
    reachable,
    repeated,
    shuffling_in,
)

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
_ROOM = MAX_CARDS // 4
"""A number that is worked out makes no more cards or mana than fill the zone so far."""


@dataclass(frozen=True)
class Scripts:
    """Each script ends at `resume`. Where no card is ever lost unseen, a search learns nothing."""

    resume: Step
    creatures: Creatures
    events: Events
    palette: Palette
    loses_cards_unseen: bool

    def of_effect(self, effect: Effect[Condition], about: About) -> Step:
        step, registers = self.resume, self.creatures.registers
        has_x = any(each.word == "x" for each in parts_in(effect, Measure))
        step = doing([registers.set(X, 0)], step) if has_x else step
        if effect.way is Way.FROM_HAND and not effect.stays:
            step = Step(Op.DO, step, Zone.STACK, Zone.DISCARD, mask_of([about.kind]))
        step = _Writer(self, effect, about, has_x).block(effect, step)
        if not has_x:
            return step
        numbers = range(MAX_VALUE + 1)
        options = tuple(Option(changes=(registers.set(X, n),), words=str(n)) for n in numbers)
        return Step(Op.CHOOSE, step, options=options, is_cost=True, says="x is")

    def adding(self, mana: Mana, then: Step) -> Step:
        for unit in mana:
            options = tuple(
                Option(changes=(Change(Zone.MANA, colour, 1),), words=symbol_of(colour))
                for colour in members(self.palette.unit(unit))
            )
            then = Step(Op.CHOOSE if options[1:] else Op.DO, then, options=options, says="add")
        return then


def casts_from_outside(kind: int) -> Register:
    return Register("casts", kind, lasts=True)


class _Writer:
    """Of one effect's script, from its end to its start."""

    def __init__(self, scripts: Scripts, effect: Effect[Condition], about: About, has_x: bool):
        self._scripts, self._effect, self._about, self._has_x = scripts, effect, about, has_x
        self._creatures, self._events = scripts.creatures, scripts.events
        self._registers, self._loops = scripts.creatures.registers, 0

    def block(self, block: Effect[Condition], then: Step) -> Step:
        for action in reversed((*block.costs, *block.actions)):
            is_cost = any(action is cost for cost in block.costs)
            first = self._of_action(action, then, is_cost)
            for step in () if action.blocks else reachable([first], but=[then]):
                step.action, step.after_action, step.is_cost = action, then, is_cost
            then = first
        return then

    def _of_action(self, action: Action[Condition], then: Step, is_cost: bool) -> Step:
        number, target = self._amount(action.number), ZONES[action.to]

        def moving(source: Zone, target: Zone, says: str = "", event: Way | None = None) -> Step:
            step = replace(self._pick(action, source, target, then), event=event)
            return self._for_its_scope(
                action, number, replace(step, says=says or step.says), is_cost
            )

        match action.word:
            case "draw":
                return drawing(
                    number, self._changing(self._events.heard(Way.ON_DRAW, None, number), then)
                )
            case "dig" | "dig until":
                return self._digging(action, number, then)
            case "search" if self._scripts.loses_cards_unseen:
                kinds = self._creatures.kinds(action.which, self._about)
                return Step(Op.LOOK, moving(Zone.DECK, target), Zone.DECK, kinds=kinds)
            case "search":
                return shuffling_in(Zone.NOWHERE, moving(Zone.DECK, target))
            case "scry":
                stack = Step(Op.CHOOSE, then, Zone.SEEN, Zone.TOP, says="put on top")
                return drawing(
                    number, any_number(stack, putting_below(then), self._most(number)), Zone.SEEN
                )
            case "burn":
                return drawing(number, then, Zone.NOWHERE)
            case "put back":
                return moving(Zone.HAND, Zone.TOP)
            case "discard":
                return moving(Zone.HAND, Zone.DISCARD)
            case "discard hand":
                return every_card(Step(Op.DO, then, Zone.HAND, Zone.DISCARD, says="discard"))
            case "shuffle hand":
                return shuffling_in(Zone.HAND, then)
            case "put" | "return":
                return moving(Zone.HAND if action.word == "put" else Zone.DISCARD, target)
            case "move" if target in (Zone.BOTTOM, Zone.DECK):
                then = (
                    putting_below(then) if target is Zone.BOTTOM else shuffling_in(Zone.SEEN, then)
                )
                return moving(ZONES[action.origin], Zone.SEEN)
            case "move":
                return moving(ZONES[action.origin], target)
            case "tap":
                return moving(Zone.UNTAPPED, Zone.NOWHERE, "tap")
            case "untap":
                return moving(Zone.NOWHERE, Zone.UNTAPPED, "untap")
            case "sacrifice":
                return moving(Zone.FIELD, Zone.DISCARD, "sacrifice", Way.ON_SACRIFICE)
            case "stay":
                return replace(self._pick(action, Zone.STACK, target, then), op=Op.DO, says="")
            case "create":
                step = replace(self._pick(action, Zone.NOWHERE, target, then), op=Op.DO)
                step.says, step.attacking = "create", action.attacking
                return self._so_often(self._within_room(number, Zone.FIELD), step, is_cost)
            case "pay":
                price = self._scripts.palette.price(action.cost)
                return Step(Op.PAY, then, price=price, amount=self._more_to_pay(action))
            case "add" if number == 1:
                return self._scripts.adding(action.mana, then)
            case "add":
                number = self._within_room(number, Zone.MANA)
                for unit in action.mana:
                    then = self._so_often(number, self._scripts.adding((unit,), then), is_cost)
                return then
            case "attach":
                return self._attaching(action, then)
            case "pump" | "counters" if action.which.scope in ("exactly", "up to"):
                return self._boosting_one(action, then)
            case "lower" | "remove counters" if is_cost:
                held = self._creatures.state("counters", self._about.kind)
                held = self._registers.count(named(action.name)) if action.name else held
                changes = tuple(self._events.adding(action, self._about))
                return Step(
                    Op.CHOOSE, then, options=(Option((less(total(held, 1), number),), changes),)
                )
            case "pump" | "counters":
                changes = tuple(self._events.adding(action, self._about))
                return Step(
                    Op.DO,
                    then,
                    options=(
                        Option(
                            changes=changes,
                            words=self._boost_in_words(action),
                            amount=self._creatures.amount(action.number, self._about),
                        ),
                    ),
                    says=action.word,
                )
            case (
                "damage"
                | "poison"
                | "win"
                | "set"
                | "raise"
                | "lower"
                | "remove counters"
                | "signal"
            ):
                return self._changing(self._events.adding(action, self._about), then)
            case "if" | "may" | "choose":
                return self._branching(action, then)
            case "repeat":
                return self._repeating(action, number, then)
            case _:
                assert_never(action.word)

    def _amount(self, number: "int | Measure[Condition] | object") -> Amount:
        return greatest(0, self._creatures.amount(number, self._about))  # type: ignore[arg-type]

    def _most(self, amount: Amount) -> int:
        return min(MAX_CARDS, bounds_of(amount, self._creatures.cards.most_of)[1])

    def _within_room(self, amount: Amount, zone: Zone) -> Amount:
        return (
            amount if isinstance(amount, int) else least(amount, less(_ROOM, Count(zone, ANY_KIND)))
        )

    def _changing(self, changes: list[Change], then: Step) -> Step:
        return doing(changes, then) if changes else then

    def _pick(self, action: Action[Condition], source: Zone, target: Zone, then: Step) -> Step:
        kinds = self._creatures.kinds(action.which, self._about)
        if source is Zone.FIELD and target in (Zone.TOP, Zone.SEEN):
            kinds &= ~self._creatures.having("token")
        says = _ARRIVES[target] + _FROM.get(source, "") if target in _ARRIVES else ""
        step = Step(Op.CHOOSE, then, source, target, kinds, tapped=action.tapped, says=says)
        step.spared = self._creatures.spared(action.which, self._about)
        return step

    def _for_its_scope(
        self, action: Action[Condition], number: Amount, step: Step, is_cost: bool
    ) -> Step:
        if action.which.scope == "all":
            return every_card(step, self._creatures.cards.most_of(step.kinds))
        if action.which.scope == "up to":
            step.stop, step.may_stop = step.next, True
        return self._so_often(number, step, is_cost)

    def _so_often(self, number: Amount, step: Step, is_cost: bool) -> Step:
        """Where the number is worked out, the step repeats itself, and a register counts down."""
        if isinstance(number, int):
            return repeated(number, step)
        left, registers, then = Register("left", self._loops), self._registers, step.next
        count, down = registers.count(left), registers.add(left, -1)
        step = looping(replace(step, cards=self._most(number), each=Option((count,), (down,))))
        if is_cost:
            step.last = (Option((unless(count),), then=then),)
        else:
            step.stop = doing([registers.set(left, 0)], then)
        return replace(
            doing([registers.set(left, number)], step), op=Op.CHOOSE if is_cost else Op.DO
        )

    def _digging(self, action: Action[Condition], number: Amount, then: Step) -> Step:
        target = ZONES[action.to]
        is_stacked = action.rest == "shuffle" and target is Zone.TOP
        most = self._most(number) if action.word == "dig" else MAX_CARDS
        rest = {
            "bottom": putting_below(then),
            "shuffle": replace(
                shuffling_in(Zone.SEEN, then), target=Zone.MIDDLE if is_stacked else Zone.DECK
            ),
            "discard": every_card(Step(Op.DO, then, Zone.SEEN, Zone.DISCARD, says="discard"), most),
        }[action.rest]
        pick = self._pick(action, Zone.SEEN, target, rest)
        taking = self._for_its_scope(action, self._amount(action.take), pick, False)
        taking = shuffling_in(Zone.NOWHERE, taking) if is_stacked else taking
        if action.word == "dig":
            return drawing(number, taking, Zone.SEEN)
        tried, registers = Register("tried"), self._registers
        draw = drawing(1, taking, Zone.SEEN)
        again = doing([registers.add(tried, 1)], draw)
        ends = (
            Count(Zone.SEEN, pick.kinds),
            less(registers.count(tried), Count(Zone.SEEN, ANY_KIND)),
        )
        options = tuple(Option((end,), (registers.set(tried, 0),)) for end in ends)
        draw.next, draw.times = Step(Op.DO, taking, options=options, stop=again), MAX_CARDS
        return again

    def _more_to_pay(self, action: Action[Condition]) -> Amount:
        creatures, kind = self._creatures, self._about.kind
        xs = (
            times(self._has_x, self._amount(action.take), self._registers.count(X))
            if self._has_x
            else 0
        )
        more = [creatures.amount(action.number, self._about), xs]
        if self._effect.cast and any(action is cost for cost in self._effect.costs):
            for giver, line in creatures.traits("discount"):
                if has(creatures.kinds(line.which, About(giver)), kind):
                    off = creatures.amount(line.power or 0, About(giver))
                    more.append(
                        times(
                            -1,
                            count_of(Zone.FIELD, giver),
                            creatures.holds(line.needs, About(giver)),
                            off,
                        )
                    )
            if self._effect.way is Way.FROM_OUTSIDE and has(creatures.taxed, kind):
                more.append(times(2, less(self._registers.count(casts_from_outside(kind)), 1)))
        return total(*more)

    def _attaching(self, action: Action[Condition], then: Step) -> Step:
        creatures, card = self._creatures, self._about.kind
        hosts = creatures.each(creatures.kinds(action.which, self._about) & creatures.hosts[card])
        options = tuple(
            Option(
                (count_of(Zone.FIELD, host), count_of(Zone.FIELD, card)),
                (self._registers.add(attachment(card, host), 1),),
                host,
                says=("attach to",),
            )
            for host in hosts
        )
        return doing(list(creatures.detaching(card)), Step(Op.CHOOSE, then, options=options))

    def _boosting_one(self, action: Action[Condition], then: Step) -> Step:
        creatures, about = self._creatures, self._about
        spared = creatures.spared(action.which, about)
        options = tuple(
            Option(
                (less(count_of(Zone.FIELD, kind), int(has(spared, kind))),),
                tuple(self._events.boosting(action, kind, "one", 1, about)),
                kind,
                says=(f"{action.word} {self._boost_in_words(action)}",),
                amount=creatures.amount(action.number, about),
            )
            for kind in creatures.each(creatures.kinds(action.which, about))
        )
        return Step(Op.CHOOSE, then, options=options, may_stop=action.which.scope == "up to")

    def _boost_in_words(self, action: Action[Condition]) -> str:
        whom = {"self": "", "it": " to it", "all": " to each"}.get(action.which.scope, "")
        return ", ".join(["{:+}", *action.keywords]) + whom

    def _branching(self, action: Action[Condition], then: Step) -> Step:
        """The last block of `if` and `may` is the one for all other cases."""
        blocks, otherwise = action.blocks, then
        if action.word != "choose" and blocks[1:]:
            blocks, otherwise = blocks[:1], self._if_it_can(blocks[1], then)
        options = tuple(self._entering(block, then) for block in blocks)
        is_free = action.word == "if" and not blocks[0].costs
        step = Step(Op.DO if is_free else Op.CHOOSE, then, options=options, stop=otherwise)
        step.may_stop = action.word == "may"
        return step

    def _if_it_can(self, block: Effect[Condition], then: Step) -> Step:
        if block.costs or block.needs:
            return Step(Op.CHOOSE, then, options=(self._entering(block, then),))
        return self.block(block, then)

    def _entering(self, block: Effect[Condition], then: Step) -> Option:
        needs = tuple(self._creatures.amount(test, self._about) for test in block.needs)
        return Option(needs, then=self.block(block, then))

    def _repeating(self, action: Action[Condition], number: Amount, then: Step) -> Step:
        left, registers = Register("left", self._loops), self._registers
        again = Step(Op.DO, then)
        self._loops += 1
        body = self._if_it_can(action.blocks[0], again)
        self._loops -= 1
        for step in reachable([body], but=[again]):
            step.times = min(MAX_CARDS, step.times * self._most(number))
        again.options = (Option((registers.count(left),), (registers.add(left, -1),), then=body),)
        return doing([registers.set(left, least(number, _ROOM))], again)
