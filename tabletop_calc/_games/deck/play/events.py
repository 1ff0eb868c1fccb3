"""The table of listeners, and the steps that only change numbers.

A trigger is a kind of DUE, whose count its event raises. A forced one that only adds fixed numbers
needs no choice and no order, so the event makes its changes at once.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import Action, Effect, Measure, Way, Which, parts_in
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Count,
    Zone,
    count_of,
    greatest,
    least,
    less,
    one_if,
    times,
    total,
)
from tabletop_calc._games.deck.play.bags import (
    ANY_KIND,
    MAX_CARDS,
    MAX_COUNTS,
    Kinds,
    has,
    mask_of,
)
from tabletop_calc._games.deck.play.copies import Boost
from tabletop_calc._games.deck.play.creatures import Creatures, named
from tabletop_calc._games.deck.play.meaning import ZONES, About, One, of_kind
from tabletop_calc._games.deck.play.registers import DAMAGE, Register
from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._games.deck.play.steps import Step, doing
from tabletop_calc._inputs.errors import LimitError

LETHAL_POISON, LETHAL_FROM_A_COMMANDER = 10, 21
FROM_A_COMMANDER = "commander damage"
POISON, _HELD = Register("poison", lasts=True), Register("held before")
_GAINED, _LOST = Register("gained"), Register("lost")
_OF_COMBAT = Way.ON_ATTACK, Way.ON_HIT

Who = Literal["itself", "pool", "others"]
"""The copies that listen: the event's own card, the others of one pool, or all the others."""


class Listener(NamedTuple):
    """It hears its effect's event of the `cards`. With no `token`, it is done at once."""

    effect: Effect[Condition]
    about: About
    cards: Kinds
    who: Who
    token: int | None


class Events:
    """Damage stops at what is enough. Where that is the opponent's life, other wins reach it."""

    def __init__(self, creatures: Creatures, situation: Situation) -> None:
        self._creatures, self._registers = creatures, creatures.registers
        self._enough, self._life, self.tokens = creatures.cards.enough_damage, situation.life, 0
        self._counts_commanders = situation.rules.name == "commander"
        self.listeners = defaultdict[Way, list[Listener]](list)
        self._tallies = defaultdict[str, dict[Register, Kinds]](dict)
        for kind, effect in (pair for pair in creatures.effects if pair[1].way.is_trigger):
            self.listeners[effect.way] += self._listeners_of(kind, effect)
        for kind, text in creatures.cards.texts.items():
            for each in (each for each in parts_in(text, Measure) if each.word == "times"):
                kinds = creatures.kinds(each.which, of_kind(kind))
                self._tallies[each.name][creatures.tally(each)] = kinds

    @cached_property
    def listening(self) -> Kinds:
        """The kinds that hear other cards come or go."""
        ways = (way for way in Way if way.befalls_a_card and way not in (Way.ON_CAST, *_OF_COMBAT))
        every = (each for way in ways for each in self.listeners[way])
        return mask_of(each.about.own.kind for each in every if each.who != "itself")

    def new_token(self) -> int:
        if self.tokens == MAX_COUNTS:
            raise LimitError(f"triggers are past the limit of {MAX_COUNTS:,}")
        self.tokens += 1
        return self.tokens - 1

    def makes_due(self, way: Way) -> bool:
        return any(each.token is not None for each in self.listeners[way])

    def heard(self, way: Way, card: One | None = None, often: Amount = 1) -> list[Change]:
        """What the event changes, just before it befalls the card."""
        tallied = self.tallied(way.removeprefix("on "), card, often)
        return [*tallied, *self.triggered(way, card, often)]

    def tallied(self, event: str, card: One | None, often: Amount = 1) -> list[Change]:
        tallies = self._tallies[event].items()
        counted = (each for each, kinds in tallies if card is None or has(kinds, card.kind))
        return [self._registers.add(register, often) for register in counted]

    def triggered(
        self, way: Way, card: One | None, often: Amount = 1, signal: str = ""
    ) -> Iterator[Change]:
        for listener in self.listeners[way]:
            if listener.effect.signal != signal or (card and not has(listener.cards, card.kind)):
                continue
            if (heard := self._times_heard(listener, card, often)) == 0:
                continue
            if listener.token is not None:
                yield Change(Zone.DUE, listener.token, heard)
                continue
            for action in listener.effect.actions:
                yield from self.adding(action, listener.about._replace(it=card), heard)

    def hearing_draws(self, draw: Step) -> Step:
        """Returns the step to start at. The deck may hold fewer cards than are to be drawn."""
        hand, registers = Count(Zone.HAND, ANY_KIND), self._registers
        if not self.heard(Way.ON_DRAW):
            return draw
        drawn = least(less(hand, registers.count(_HELD)), draw.cards)
        heard = self.heard(Way.ON_DRAW, None, greatest(0, drawn))
        draw.next = doing([*heard, registers.set(_HELD, 0)], draw.next)
        return doing([registers.set(_HELD, hand)], draw)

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
            case "raise":
                return [registers.add(named(action.name), amount)]
            case "lower":
                return [registers.add(named(action.name), times(-1, amount))]
            case "signal":
                return [*self.triggered(Way.ON_SIGNAL, None, signal=action.name)]
        copies = {
            kind: {is_new: times(1, often, number) for is_new, number in pools.items()}
            for kind, pools in self._meant(action.which, about)
        }
        return self.boosting(action, about, copies)

    def boosting(
        self, action: Action[Condition], about: About, copies: Mapping[int, Mapping[bool, Amount]]
    ) -> list[Change]:
        """For so many copies of each kind and pool. The amount is worked out just once."""
        registers, amount = self._registers, self._creatures.amount(action.number, about)
        gained, lost = greatest(0, amount), greatest(0, times(-1, amount))
        noting = [] if isinstance(amount, int) else [(_GAINED, gained), (_LOST, lost)]
        if noting:
            gained, lost = registers.count(_GAINED), registers.count(_LOST)
        boosts: dict[Boost, Amount] = dict.fromkeys(action.keywords, 1)
        if action.word == "pump":
            boosts |= {"pump": gained, "weaken": lost}
        else:
            boosts["counters"] = gained if action.word == "counters" else times(-1, gained)
        return [
            *(registers.set(register, number) for register, number in noting),
            *(c for kind in copies for c in self._creatures.boosting(kind, copies[kind], boosts)),
            *(registers.set(register, 0) for register, _ in noting),
        ]

    def dealing(self, amount: Amount, commander: int | None = None) -> list[Change]:
        registers = self._registers
        if amount == 0 or not self._enough:
            return []
        noted = registers.count(_GAINED)
        if self._tallies["damage"] and not isinstance(amount, int) and amount != noted:
            dealing = self.dealing(noted, commander)
            return [registers.set(_GAINED, amount), *dealing, registers.set(_GAINED, 0)]
        dealt = least(self._enough, total(registers.count(DAMAGE), amount))
        changes = [*self.tallied("damage", None, amount), registers.set(DAMAGE, dealt)]
        if commander is not None and self._counts_commanders:
            own = Register(FROM_A_COMMANDER, commander, lasts=True)
            changes += self._counting_to(LETHAL_FROM_A_COMMANDER, own, amount)
        return changes

    def poisoning(self, amount: Amount) -> list[Change]:
        return self._counting_to(LETHAL_POISON, POISON, amount)

    def _counting_to(self, lethal: int, register: Register, amount: Amount) -> list[Change]:
        if self._life is None or amount == 0:
            return []
        is_lethal = one_if(less(self._registers.count(register), lethal - 1))
        return [self._registers.add(register, amount), *self._winning(is_lethal)]

    def _winning(self, is_won: Amount) -> list[Change]:
        dealt = greatest(self._registers.count(DAMAGE), times(self._life or 0, is_won))
        return [self._registers.set(DAMAGE, least(dealt, MAX_CARDS))]

    def _meant(
        self, which: Which[Condition], about: About
    ) -> Iterator[tuple[int, dict[bool, Amount]]]:
        """Each kind, with the copies of its pools."""
        creatures = self._creatures
        if one := about.named(which):
            yield one.kind, creatures.pool_of(one)
        for kind in () if one else creatures.each(creatures.kinds(which, about)):
            own = creatures.pool_of(about.own) if has(creatures.spared(which, about), kind) else {}
            pools = creatures.pools(kind).items()
            yield kind, {is_new: less(copies, own.get(is_new, 0)) for is_new, copies in pools}

    def _times_heard(self, listener: Listener, card: One | None, often: Amount) -> Amount:
        creatures, effect, own = self._creatures, listener.effect, listener.about.own
        if card and effect.of.scope == "attached":
            worn = creatures.attached(own.kind, card.kind) if card.zone is Zone.FIELD else 0
            return times(1, worn, one_if(often))
        zone = ZONES[effect.listens_in]
        is_among_them = card is not None and (card.kind, card.zone) == (own.kind, zone)
        if listener.who == "itself":
            is_there = is_among_them or effect.way is Way.ON_ENTER or effect.of.scope == "self"
            return often if is_there else 0
        if listener.who == "others":
            return times(1, often, greatest(0, less(count_of(zone, own.kind), int(is_among_them))))
        itself = creatures.pool_of(card)[own.is_new] if card and is_among_them else 0
        return times(1, often, greatest(0, less(creatures.pools(own.kind)[own.is_new], itself)))

    def _listeners_of(self, kind: int, effect: Effect[Condition]) -> Iterator[Listener]:
        """There is a trigger for each thing that `self` and `it` may be, if it speaks of them."""
        creatures, tokens = self._creatures, defaultdict[About, int](self.new_token)
        cards = creatures.kinds(effect.of, of_kind(kind))
        is_immediate = _is_immediate(effect, has(cards, kind))
        meant = [each for each in parts_in(effect, Which) if each is not effect.of]
        speaks_of_it = any(which.scope == "it" for which in meant) and not is_immediate
        tells_copies_apart = not creatures.is_single(kind) and any(
            which.scope == "self" or which.other for which in meant
        )
        for who, own, heard in self._hearers(kind, effect, cards, tells_copies_apart):
            for it in creatures.each(heard) if speaks_of_it else [None]:
                about = About(own if tells_copies_apart else One(kind))
                about = about if it is None else about._replace(it=self._after(effect.way, it))
                token = None if is_immediate else tokens[about]
                yield Listener(effect, about, heard if it is None else mask_of([it]), who, token)

    def _hearers(
        self, kind: int, effect: Effect[Condition], cards: Kinds, by_pool: bool
    ) -> Iterator[tuple[Who, One, Kinds]]:
        zone, pools = ZONES[effect.listens_in], self._creatures.pools(kind)
        is_its_own = effect.way.befalls_a_card and effect.of.scope == "self"
        hears_itself = effect.way.befalls_a_card and has(cards, kind) and not effect.of.other
        if is_its_own or (hears_itself and zone is Zone.FIELD):
            yield "itself", self._after(effect.way, kind), mask_of([kind])
        if is_its_own:
            return
        if not effect.way.befalls_a_card:
            cards = ANY_KIND
        elif zone is Zone.FIELD and self._creatures.is_single(kind):
            cards &= ~mask_of([kind])
        if by_pool and zone is Zone.FIELD and True in pools and effect.of.scope != "attached":
            yield from (("pool", One(kind, is_new=is_new), cards) for is_new in pools)
        else:
            yield "others", One(kind, zone), cards

    def _after(self, way: Way, kind: int) -> One:
        """The card of an event, by the time that its triggers are done."""
        if way in _OF_COMBAT:
            return One(kind, is_tapped=True)
        spells = (each for of, each in self._creatures.effects if of == kind and each.cast)
        has_come = way is Way.ON_ENTER or (way is Way.ON_CAST and any(e.stays for e in spells))
        return One(kind, is_new=True) if has_come else One(kind, Zone.DISCARD)


def _is_immediate(effect: Effect[Condition], hears_its_kind: bool) -> bool:
    """A card that comes or goes has not done so when that is heard, so its boost must wait."""

    def is_fixed(action: Action[Condition]) -> bool:
        if action.keywords or not isinstance(action.number, int):
            return False
        if action.word not in ("pump", "counters"):
            return action.word in ("damage", "poison", "raise")
        scope = action.which.scope
        if effect.way in _OF_COMBAT or not effect.way.befalls_a_card:
            return scope in ("self", "it", "all")
        if effect.way is Way.ON_CAST:
            return scope == "all" or (scope == "self" and effect.of.scope != "self")
        return scope == "self" and not hears_its_kind

    is_plain = effect.must and not any(
        (effect.costs, effect.needs, effect.labels, effect.stopped_by)
    )
    return is_plain and all(map(is_fixed, effect.actions))
