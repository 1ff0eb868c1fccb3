"""A card's effects as chains of steps. Those that move cards are in `passages.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tabletop_calc._games.deck.costs import MAX_VALUE, Mana
from tabletop_calc._games.deck.language.conditions import Condition, members
from tabletop_calc._games.deck.language.effects import Action, Effect, Way, Word, speaks_of_x
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Zone,
    count_of,
    greatest,
    least,
    less,
    times,
    total,
)
from tabletop_calc._games.deck.play.bags import MAX_CARDS, has, mask_of
from tabletop_calc._games.deck.play.creatures import Creatures, X, named
from tabletop_calc._games.deck.play.events import Events
from tabletop_calc._games.deck.play.mana import Palette, symbol_of
from tabletop_calc._games.deck.play.meaning import ZONES, About, One, of_kind
from tabletop_calc._games.deck.play.opponent import Opponent
from tabletop_calc._games.deck.play.passages import ROOM, Passage
from tabletop_calc._games.deck.play.registers import Register
from tabletop_calc._games.deck.play.steps import Op, Option, Step, doing, reachable


@dataclass(frozen=True)
class Scripts:
    """Each script ends at `resume`. Where no card is ever lost unseen, a search learns nothing."""

    resume: Step
    creatures: Creatures
    events: Events
    palette: Palette
    loses_cards_unseen: bool
    opponent: Opponent

    def of_effect(
        self, effect: Effect[Condition], about: About, once_paid: Sequence[Change], has_x: bool
    ) -> Step:
        registers, writer = self.creatures.registers, _Writer(self, effect)
        end = doing([registers.set(X, 0)], self.resume) if has_x else self.resume
        paid = _after(effect.costs, about)
        step = _spending(effect, _after(effect.actions, paid).own, end)
        step = writer.chain(effect.actions, paid, False, step)
        if effect.stopped_by and effect.actions:
            step = self.opponent.choosing(effect, self._stopping(effect, paid.own, end), step)
        step = writer.chain(
            effect.costs, about, True, doing(once_paid, step) if once_paid else step
        )
        if not has_x:
            return step
        needs = [self.creatures.amount(test, about) for test in effect.needs if speaks_of_x(test)]
        step = (
            Step(Op.CHOOSE, step, options=(Option(tuple(needs)),), is_cost=True) if needs else step
        )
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

    def _stopping(self, effect: Effect[Condition], card: One, then: Step) -> Step:
        """A commander that is kept from the field goes back outside."""
        is_commander = has(self.creatures.having("commander"), card.kind) and effect.stays
        if is_commander and effect.way is Way.FROM_OUTSIDE and card.zone is Zone.STACK:
            return Step(Op.DO, then, Zone.STACK, Zone.OUTSIDE, mask_of([card.kind]))
        return _spending(effect, card, then)


def _spending(effect: Effect[Condition], card: One, then: Step) -> Step:
    """A card of the hand that has gone nowhere else is discarded."""
    is_spent = effect.way is Way.FROM_HAND and card.zone is Zone.STACK
    return Step(Op.DO, then, Zone.STACK, Zone.DISCARD, mask_of([card.kind])) if is_spent else then


def casts_from_outside(kind: int) -> Register:
    return Register("casts", kind, lasts=True)


class _Writer:
    """Of one effect's script, from its end to its start."""

    def __init__(self, scripts: Scripts, effect: Effect[Condition]) -> None:
        self._scripts, self._creatures, self._events = scripts, scripts.creatures, scripts.events
        self._registers, self._effect, self._loops = scripts.creatures.registers, effect, 0
        self._writers: dict[Word, Callable[[Passage, Step], Step]] = {
            "add": self._adding,
            "attach": self._attaching,
            "burn": Passage.burning,
            "choose": self._branching,
            "counters": self._boosting,
            "create": Passage.creating,
            "damage": self._counting,
            "dig": Passage.digging,
            "dig until": Passage.digging,
            "discard": Passage.moving,
            "discard hand": Passage.discarding_hand,
            "draw": Passage.drawing,
            "if": self._branching,
            "lower": self._lowering,
            "may": self._branching,
            "move": Passage.moving,
            "pay": self._paying,
            "poison": self._counting,
            "pump": self._boosting,
            "put": Passage.moving,
            "put back": Passage.moving,
            "raise": self._counting,
            "remove counters": self._removing_counters,
            "repeat": self._repeating,
            "return": Passage.moving,
            "sacrifice": Passage.moving,
            "scry": Passage.scrying,
            "search": lambda each, then: each.searching(then, scripts.loses_cards_unseen),
            "set": self._counting,
            "shuffle hand": Passage.shuffling_hand,
            "signal": self._counting,
            "stay": Passage.staying,
            "tap": Passage.moving,
            "untap": Passage.moving,
            "win": self._counting,
        }

    def _block(self, block: Effect[Condition], about: About, then: Step) -> Step:
        then = self.chain(block.actions, _after(block.costs, about), False, then)
        return self.chain(block.costs, about, True, then)

    def chain(
        self, actions: Sequence[Action[Condition]], about: About, is_cost: bool, then: Step
    ) -> Step:
        for place, action in reversed(list(enumerate(actions))):
            here = _after(actions[:place], about)
            passage = Passage(self._creatures, self._events, action, here, is_cost, self._loops)
            first = self._writers[action.word](passage, then)
            for step in () if action.blocks else reachable([first], but=[then]):
                step.action, step.after_action, step.is_cost = action, then, is_cost
            first.action = action if action.blocks else first.action
            then = first
        return then

    def _paying(self, passage: Passage, then: Step) -> Step:
        action, about, effect = passage.action, passage.about, self._effect
        more = [self._creatures.amount(action.number, about)]
        if speaks_of_x(effect):
            more.append(
                times(1, self._creatures.amount(action.take, about), self._registers.count(X))
            )
        if action is next((cost for cost in effect.costs if cost.word == "pay"), None):
            more += self._discounts(about.own.kind) if effect.cast else []
            if effect.way is Way.FROM_OUTSIDE and has(self._creatures.taxed, about.own.kind):
                casts = self._registers.count(casts_from_outside(about.own.kind))
                more.append(times(2, greatest(0, less(casts, 1))))
        return Step(
            Op.PAY, then, price=self._scripts.palette.price(action.cost), amount=total(*more)
        )

    def _discounts(self, kind: int) -> list[Amount]:
        creatures, discounts = self._creatures, []
        for giver, line in creatures.traits("discount"):
            about = of_kind(giver)
            if has(creatures.kinds(line.which, about), kind):
                copies = 1 if line.which.scope == "self" else count_of(Zone.FIELD, giver)
                less_each = creatures.amount(line.power or 0, about)
                discounts.append(times(-1, copies, creatures.holds(line.needs, about), less_each))
        return discounts

    def _adding(self, passage: Passage, then: Step) -> Step:
        if passage.number == 1:
            return self._scripts.adding(passage.action.mana, then)
        for unit in passage.action.mana:
            adding = self._scripts.adding((unit,), then)
            then = passage.so_often(passage.within_room(Zone.MANA), adding)
        return then

    def _counting(self, passage: Passage, then: Step) -> Step:
        changes = self._events.adding(passage.action, passage.about)
        return doing(changes, then) if changes else then

    def _lowering(self, passage: Passage, then: Step) -> Step:
        if not passage.is_cost:
            return self._counting(passage, then)
        held = self._registers.count(named(passage.action.name))
        changes = tuple(self._events.adding(passage.action, passage.about))
        return Step(Op.CHOOSE, then, options=(Option((_covers(held, passage.number),), changes),))

    def _removing_counters(self, passage: Passage, then: Step) -> Step:
        """As a cost, from a copy of either pool. One of them has the odd counters."""
        if not passage.is_cost:
            return self._counting(passage, then)
        creatures, kind, options = self._creatures, passage.about.own.kind, []
        for is_new, copies in creatures.pools(kind).items():
            held = times(-1, creatures.state("counters", kind, is_new))
            most = times(-1, creatures.share(held, kind, is_new))
            changes = creatures.adding("counters", kind, times(-1, passage.number), is_new)
            options.append(Option((copies, _covers(most, passage.number)), tuple(changes)))
        return Step(Op.CHOOSE, then, options=tuple(options))

    def _boosting(self, passage: Passage, then: Step) -> Step:
        creatures, action, about = self._creatures, passage.action, passage.about
        amount, scope = creatures.amount(action.number, about), action.which.scope
        words = ", ".join([*["{:+}"] * (amount != 0), *action.keywords])
        if scope in ("self", "it", "all"):
            words += {"it": " to it", "all": " to each"}.get(scope, "")
            option = Option(
                (), tuple(self._events.adding(action, about)), words=words, amount=amount
            )
            return Step(Op.DO, then, options=(option,), says=action.word)
        options, spared = [], creatures.spared(action.which, about)
        for kind in creatures.each(creatures.kinds(action.which, about)):
            others = less(count_of(Zone.FIELD, kind), int(has(spared, kind)))
            others = creatures.attached(about.own.kind, kind) if scope == "attached" else others
            copies = {kind: creatures.pool_of(One(kind, is_new="haste" in action.keywords))}
            changes, says = self._events.boosting(action, about, copies), f"{action.word} {words}"
            options.append(Option((others,), tuple(changes), kind, says=(says,), amount=amount))
        return Step(Op.CHOOSE, then, options=tuple(options), may_stop=scope == "up to")

    def _attaching(self, passage: Passage, then: Step) -> Step:
        creatures, card = self._creatures, passage.about.own.kind
        hosts = creatures.kinds(passage.action.which, passage.about) & creatures.hosts[card]
        options = tuple(
            Option(
                (count_of(Zone.FIELD, host), count_of(Zone.FIELD, card)),
                tuple(creatures.attaching(card, host)),
                host,
                says=("attach to",),
            )
            for host in creatures.each(hosts)
        )
        return Step(Op.CHOOSE, then, options=options)

    def _branching(self, passage: Passage, then: Step) -> Step:
        """The last block of `if` and `may` is the one for all other cases."""
        word, blocks, otherwise = passage.action.word, passage.action.blocks, then
        if word != "choose" and blocks[1:]:
            blocks, otherwise = blocks[:1], self._if_it_can(blocks[1], passage.about, then)
        options = tuple(self._entering(block, passage.about, then) for block in blocks)
        op = Op.DO if word == "if" and not blocks[0].costs else Op.CHOOSE
        return Step(op, then, options=options, stop=otherwise, may_stop=word == "may")

    def _if_it_can(self, block: Effect[Condition], about: About, then: Step) -> Step:
        if block.costs or block.needs:
            return Step(Op.CHOOSE, then, options=(self._entering(block, about, then),))
        return self._block(block, about, then)

    def _entering(self, block: Effect[Condition], about: About, then: Step) -> Option:
        needs = tuple(self._creatures.amount(test, about) for test in block.needs)
        return Option(needs, then=self._block(block, about, then))

    def _repeating(self, passage: Passage, then: Step) -> Step:
        left, registers, again = passage.countdown, self._registers, Step(Op.DO, then)
        self._loops += 1
        body = self._if_it_can(passage.action.blocks[0], passage.about, again)
        self._loops -= 1
        for step in reachable([body], but=[again]):
            step.times = min(MAX_CARDS, step.times * passage.most(passage.number))
        again.options = (Option((registers.count(left),), (registers.add(left, -1),), then=body),)
        return doing([registers.set(left, least(passage.number, ROOM))], again)


def _covers(held: Amount, wanted: Amount) -> Amount:
    return less(total(held, 1), wanted)


def _after(actions: Sequence[Action[Condition]], about: About) -> About:
    """Where `self` and `it` are by then. A block is followed only where it brings one to the field,
    or takes one from the stack."""
    for action in actions:
        for block in action.blocks:
            inner = _after((*block.costs, *block.actions), about)
            has_come = inner.own.zone is Zone.FIELD or about.own.zone is Zone.STACK
            about = inner if has_come else about
        one = about.named(action.which)
        if one and action.word in ("stay", "move", "sacrifice", "discard"):
            zone = ZONES[action.to] if action.word in ("stay", "move") else Zone.DISCARD
            moved = One(one.kind, Zone.NOWHERE if zone is Zone.STACK else zone, zone is Zone.FIELD)
            about = about._replace(own=moved) if one is about.own else about._replace(it=moved)
    return about
