"""The table of listeners, and the steps that only change numbers.

A trigger is a kind of DUE, whose count its event raises. A forced one that only adds fixed numbers
needs no choice and no order, so the event makes its changes at once.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import (
    Action,
    Effect,
    Measure,
    Way,
    Which,
    parts_in,
)
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Zone,
    count_of,
    greatest,
    least,
    less,
    one_if,
    times,
    total,
)
from tabletop_calc._games.deck.play.bags import MAX_CARDS, MAX_COUNTS, Kinds, has, mask_of
from tabletop_calc._games.deck.play.creatures import Creatures
from tabletop_calc._games.deck.play.meaning import ZONES, About, named
from tabletop_calc._games.deck.play.registers import DAMAGE, Register
from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._inputs.errors import LimitError

LETHAL_POISON, LETHAL_FROM_A_COMMANDER = 10, 21
_POISON = Register("poison", lasts=True)
_ONLY_ADDS = "damage", "poison", "raise", "pump", "counters"


class Listener(NamedTuple):
    """It hears its effect's event of the `cards`. With no `token`, it is done at once."""

    effect: Effect[Condition]
    about: About
    cards: Kinds
    token: int | None


class Events:
    """Damage stops at `enough`. Where that is the opponent's `life`, other ways to win reach it."""

    def __init__(self, creatures: Creatures, enough: int, situation: Situation) -> None:
        self._creatures, self._registers = creatures, creatures.registers
        self._enough, self._life, self.tokens = enough, situation.life, 0
        self._counts_commanders = situation.rules.name == "commander"
        self.listeners = defaultdict[Way, list[Listener]](list)
        self._tallies = defaultdict[str, dict[Register, Kinds]](dict)
        for kind, text in creatures.cards.texts.items():
            for effect in (effect for effect in text.effects if effect.way.is_trigger):
                self.listeners[effect.way] += self._listeners_of(kind, effect)
            for each in (each for each in parts_in(text, Measure) if each.word == "times"):
                kinds = creatures.kinds(each.which, About(kind))
                self._tallies[each.name][creatures.tally(each)] = kinds

    def new_token(self) -> int:
        if self.tokens == MAX_COUNTS:
            raise LimitError(f"triggers are past the limit of {MAX_COUNTS:,}")
        self.tokens += 1
        return self.tokens - 1

    def makes_due(self, *ways: Way) -> bool:
        return any(each.token is not None for way in ways for each in self.listeners[way])

    def heard(
        self, way: Way, kind: int | None = None, often: Amount = 1, signal: str = ""
    ) -> list[Change]:
        """What the event changes, just before it befalls a card of that kind."""
        changes = self._tallied(way.removeprefix("on "), kind, often)
        for effect, about, cards, token in self.listeners[way]:
            if effect.signal != signal or (kind is not None and not has(cards, kind)):
                continue
            copies = self._copies(effect, about.kind, kind)
            if token is not None:
                changes.append(Change(Zone.DUE, token, times(1, copies, often)))
            for action in effect.actions if token is None else ():
                if action.which.scope == "self" and not _is_its_own(effect):
                    changes += self.boosting(action, about.kind, "all", times(1, often))
                else:
                    changes += self.adding(action, about._replace(it=kind), times(1, copies, often))
        return changes

    def adding(self, action: Action[Condition], about: About, often: Amount = 1) -> list[Change]:
        """For a step that takes no choice and moves no card."""
        creatures, registers = self._creatures, self._registers
        amount = times(1, often, greatest(0, creatures.amount(action.number, about)))
        match action.word:
            case "damage":
                return self.dealing(amount)
            case "poison":
                return self.poisoning(amount)
            case "win":
                return self._winning(1)
            case "set":
                return [registers.set(named(action.name), amount)]
            case "raise" | "lower":
                sign = 1 if action.word == "raise" else -1
                return [registers.add(named(action.name), times(sign, amount))]
            case "remove counters":
                return creatures.adding("counters", about.kind, times(-1, amount))
            case "signal":
                return self.heard(Way.ON_SIGNAL, signal=action.name)
        changes = []
        for kind in creatures.each(creatures.kinds(action.which, about)):
            scope = (
                "all" if action.which.scope == "all" else "new" if kind == about.newcomer else "one"
            )
            changes += self.boosting(action, kind, scope, often, about)
        return changes

    def boosting(
        self,
        action: Action[Condition],
        kind: int,
        scope: str,
        often: Amount = 1,
        about: About | None = None,
    ) -> list[Change]:
        """A `pump` or `counters`, for all copies of the kind, for a new one, or for any one."""
        creatures, about = self._creatures, about or About(kind)
        there, sick = count_of(Zone.FIELD, kind), creatures.state("sick", kind)
        is_apart = sick != 0 and not creatures.is_single(kind)
        changes, rested = list[Change](), creatures.state("rested", kind)
        if "haste" in action.keywords and rested:
            changes += creatures.hastening(kind, rested if scope == "all" else one_if(rested))
        settled: Amount = there if creatures.is_single(kind) else one_if(there)
        young: Amount = 0
        if scope == "all":
            spared = int(has(creatures.spared(action.which, about), kind))
            settled = (
                greatest(0, less(creatures.settled(kind), spared))
                if spared
                else creatures.settled(kind)
            )
            young = sick if is_apart else 0
        elif scope == "new" and is_apart and "haste" not in action.keywords:
            settled, young = less(settled, one_if(sick)), one_if(sick)
        amount = times(1, often, creatures.amount(action.number, about))
        gained, lost = greatest(0, amount), greatest(0, times(-1, amount))
        if action.word == "counters":
            changes += creatures.adding("young", kind, times(1, young, gained))
            return changes + creatures.adding("counters", kind, times(1, settled, gained))
        for keyword in action.keywords:
            changes += creatures.adding(keyword, kind, settled)
        changes += creatures.adding("weaken", kind, times(1, settled, lost))
        return changes + creatures.adding("pump", kind, times(1, settled, gained))

    def dealing(self, amount: Amount, commander: int | None = None) -> list[Change]:
        registers = self._registers
        dealt = least(self._enough, total(registers.count(DAMAGE), amount))
        changes = [registers.set(DAMAGE, dealt), *self._tallied("damage", None, amount)]
        if commander is not None and self._counts_commanders:
            own = Register("commander damage", commander, lasts=True)
            changes += self._counting_to(LETHAL_FROM_A_COMMANDER, own, amount)
        return changes if amount != 0 and self._enough else []

    def poisoning(self, amount: Amount) -> list[Change]:
        return self._counting_to(LETHAL_POISON, _POISON, amount)

    def _counting_to(self, lethal: int, register: Register, amount: Amount) -> list[Change]:
        if self._life is None or amount == 0:
            return []
        is_lethal = one_if(less(self._registers.count(register), lethal - 1))
        return [self._registers.add(register, amount), *self._winning(is_lethal)]

    def _winning(self, is_won: Amount) -> list[Change]:
        dealt = greatest(self._registers.count(DAMAGE), times(self._life or 0, is_won))
        return [self._registers.set(DAMAGE, least(dealt, MAX_CARDS))]

    def _tallied(self, event: str, kind: int | None, often: Amount) -> list[Change]:
        tallies = self._tallies[event].items()
        counted = (each for each, kinds in tallies if kind is None or has(kinds, kind))
        return [self._registers.add(register, often) for register in counted]

    def _copies(self, effect: Effect[Condition], listener: int, kind: int | None) -> Amount:
        """That hear one event."""
        if kind is not None and effect.of.scope == "attached":
            return self._creatures.attached(listener, kind)
        if _is_its_own(effect):
            return 1
        copies = count_of(ZONES[effect.listens_in], listener)
        if kind != listener or effect.way is Way.ON_CAST or effect.listens_in != "field":
            return copies
        if effect.way is Way.ON_ENTER:
            return total(copies, int(not effect.of.other))
        return greatest(0, less(copies, int(effect.of.other)))

    def _listeners_of(self, kind: int, effect: Effect[Condition]) -> Iterator[Listener]:
        """One that speaks of `it` is a trigger of its own for each kind that it may be."""
        cards, is_arrival = (
            self._creatures.kinds(effect.of, About(kind)),
            effect.way is Way.ON_ENTER,
        )
        about = About(kind, newcomer=kind if is_arrival and _is_its_own(effect) else None)
        if _is_immediate(effect, has(cards, kind)):
            yield Listener(effect, about, cards, None)
        elif any(which.scope == "it" for which in parts_in(effect, Which)):
            for it in self._creatures.each(cards):
                of_it = About(kind, it, it if is_arrival else None)
                yield Listener(effect, of_it, mask_of([it]), self.new_token())
        else:
            yield Listener(effect, about, cards, self.new_token())


def _is_its_own(effect: Effect[Condition]) -> bool:
    return effect.way.befalls_a_card and effect.of.scope == "self"


def _is_immediate(effect: Effect[Condition], hears_its_kind: bool) -> bool:
    """A card that enters is not there yet when that is heard, and so cannot be boosted then."""

    def is_fixed(action: Action[Condition]) -> bool:
        is_boost = action.word in ("pump", "counters")
        is_of_all = action.which.scope == "self" and not _is_its_own(effect)
        if is_of_all and (
            (hears_its_kind and effect.way.befalls_a_card)
            or effect.listens_in != "field"
            or effect.of.scope == "attached"
        ):
            return False
        if (
            is_boost
            and not is_of_all
            and (effect.way is Way.ON_ENTER or action.which.scope == "exactly")
        ):
            return False
        return action.word in _ONLY_ADDS and isinstance(action.number, int) and not action.keywords

    is_plain = effect.must and not (effect.costs or effect.needs or effect.labels)
    return is_plain and all(map(is_fixed, effect.actions))
