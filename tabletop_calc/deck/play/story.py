"""One dealt game in the user's card names, told in the words that its steps carry.

Play knows only kinds of card. So each card that is drawn gets one of its kind's names that are
still in the deck, and keeps it from zone to zone.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import Trait
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import BLANKS, contains, count, has, listed
from tabletop_calc._games.deck.play.dealing import MULLIGAN
from tabletop_calc._games.deck.play.events import FROM_A_COMMANDER, LETHAL_FROM_A_COMMANDER, POISON
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.position import Position
from tabletop_calc._games.deck.play.referee import STOP, Referee
from tabletop_calc._games.deck.play.registers import DAMAGE, Register
from tabletop_calc._games.deck.play.steps import Op, Option
from tabletop_calc._montecarlo.deck.play.journal import Event

Told = Iterator[tuple[str, list[str]]]


class Line(NamedTuple):
    """One that `is_detail` belongs to the use before it."""

    turn: int
    action: str
    cards: list[str]
    is_detail: bool = False


class Story:
    """`cards` gives the copies of each name in the deck, in the hand at the start, and outside."""

    def __init__(self, referee: Referee, cards: Mapping[Zone, Counter[str]], seed: int) -> None:
        self._referee, self._random, self._names = (
            referee,
            Random(seed),
            referee.playout.cards.names,
        )
        self._playout: Playout = referee.playout
        self._kind_of = {name: kind for kind, names in enumerate(self._names) for name in names}
        self._zones = defaultdict[Zone, list[str]](list)
        self._zones |= {zone: list(names.elements()) for zone, names in cards.items()}

    def lines(self, events: Iterable[Event]) -> list[Line]:
        """Like steps in a row make one line."""
        lines: list[Line] = []
        dealt = 0
        for event in events:
            step, turn = event.before.step, event.before.turn
            if self._is_won(event.before):
                break
            is_use = any(
                option.says and (option.then or option.copies != 1) for option in step.options
            )
            is_of_a_use = step.action is not None or step.is_cost or step.is_opponents
            is_detail = turn > 0 and not is_use and is_of_a_use
            for action, cards in self._told(event):
                goes_on = (is_detail or step.cards > 1) and cards
                if goes_on and lines and lines[-1][:2] == (turn, action):
                    lines[-1].cards.extend(cards)
                else:
                    lines.append(Line(turn, action, list(cards), is_detail))
            if lines and self._playout.cards.enough_damage:
                earlier = dealt if "damage, " in lines[-1].action else 0
                dealt = earlier + self._gain(event, DAMAGE)
                if words := self._harm(event, dealt):
                    del lines[len(lines) - bool(earlier and "damage, " in words) :]
                    lines.append(Line(turn, words, [], is_detail or is_use))
        return lines

    def _is_won(self, position: Position) -> bool:
        life = self._playout.situation.life
        return life is not None and self._value(DAMAGE, position) >= life

    def _told(self, event: Event) -> Told:
        step = event.before.step
        if step.op is Op.DRAW:
            yield from self._drawn(event)
        elif step.op in (Op.PUT, Op.LOOK):
            yield from self._put(event)
        elif step.op is Op.PAY:
            names = self._follow_tapping(event)
            if (is_pooled := not contains(event.after.mana, event.before.mana)) or names:
                yield "pay with", [*["unspent mana"] * is_pooled, *names]
        elif step.says == MULLIGAN:
            yield "keep" if event.move == STOP else MULLIGAN, []
        elif step is self._playout.turn.judge:
            yield "hand", sorted(self._zones[Zone.HAND])
            yield "field", sorted(self._zones[Zone.FIELD])
            yield from self._counters(event.before)
        elif event.move != STOP:
            yield from self._taken(event, step.options[event.move])
        self._follow_tapping(event)

    def _counters(self, position: Position) -> Told:
        """A trigger that only adds counters is done at once, and has no line of its own."""
        for kind in range(len(self._names)):
            pools = (Register(what, kind, lasts=True) for what in ("counters", "new counters"))
            if counters := sum(self._value(each, position) for each in pools):
                words = "a +1/+1 counter" if counters == 1 else f"{counters} +1/+1 counters"
                yield f"{words} on", self._of_kind(self._zones[Zone.FIELD], kind)

    def _taken(self, event: Event, option: Option) -> Told:
        step, kind, value = event.before.step, option.kind, self._referee.value
        amount = None if option.amount is None else value(option.amount, event.before)
        if option.words and step.says == "add":
            yield step.says, [option.words]
        elif option.words:
            yield f"{step.says} {option.words.format(amount)}", []
        elif option.says:
            names = [self._moved(event, option)]
            if option.copies != 1:
                names = self._of_kind(self._zones[Zone.UNTAPPED], kind)
                names = names[: value(option.copies, event.before)]
            yield from ((words.format(amount), names) for words in option.says if words)
            is_tappable = step.target is Zone.FIELD and has(self._playout.tappable, kind)
            is_creature = any(each.word == "creature" for each in self._traits(kind))
            if is_tappable and event.after.untapped == event.before.untapped and not is_creature:
                yield "enters tapped", names

    def _traits(self, kind: int) -> list[Trait[Condition]]:
        text = self._playout.cards.texts.get(kind)
        return text.traits if text else []

    def _value(self, register: Register, position: Position) -> int:
        registers = self._playout.registers
        is_kept = register in registers.numbers
        return self._referee.value(registers.count(register), position) if is_kept else 0

    def _gain(self, event: Event, register: Register) -> int:
        return self._value(register, event.after) - self._value(register, event.before)

    def _harm(self, event: Event, dealt: int) -> str:
        """`dealt` is with the damage just before. None is counted past what is asked for."""
        playout, total = self._playout, self._value(DAMAGE, event.after)
        if self._gain(event, POISON):
            return f"{self._gain(event, POISON)} poison, {self._value(POISON, event.after)} in all"
        if self._gain(event, DAMAGE) <= 0:
            return ""
        if event.before.step.action and event.before.step.action.word == "win":
            return "you win the game"
        if (life := playout.situation.life) is None:
            at_least = " or more" * (total == playout.cards.enough_damage)
            return f"{dealt}{at_least} damage, {total}{at_least} in all"
        if total < life:
            return f"{dealt} damage, {life - total} life left"
        own = [each for each in playout.registers.numbers if each.what == FROM_A_COMMANDER]
        if any(self._value(each, event.after) >= LETHAL_FROM_A_COMMANDER for each in own):
            return f"lethal damage, {LETHAL_FROM_A_COMMANDER} or more from the commander"
        return "lethal damage, no life left"

    def _moved(self, event: Event, option: Option) -> str:
        """The name of the option's card."""
        zones, kind, source = self._zones, option.kind, option.source
        untapped, target = zones[Zone.UNTAPPED], event.before.step.target
        if source is Zone.FIELD:
            was_untapped = not contains(event.after.untapped, event.before.untapped)
            tapped = (Counter(zones[Zone.FIELD]) - Counter(untapped)).elements()
            name = self._of_kind(untapped if was_untapped else tapped, kind)[0]
            for cards in (zones[source], untapped)[: 1 + was_untapped]:
                cards.remove(name)
        elif source is Zone.NOWHERE:
            in_view = self._of_kind([*zones[Zone.DISCARD], *zones[Zone.FIELD]], kind)
            name = (in_view or self._names[kind])[-1]
        else:
            name = self._take(source, kind)
        target = Zone.NOWHERE if target is Zone.UNTAPPED else target
        zones[Zone.STACK if option.then and option.says else target].append(name)
        return name

    def _follow_tapping(self, event: Event) -> list[str]:
        """Bring the names of the untapped cards in line with their counts. Returns those tapped."""
        untapped, tapped = self._zones[Zone.UNTAPPED], []
        for kind in range(len(self._names)):
            wanted = count(event.after.untapped, kind)
            while len(names := self._of_kind(untapped, kind)) > wanted:
                untapped.remove(names[0])
                tapped.append(names[0])
            others = (Counter(self._zones[Zone.FIELD]) - Counter(untapped)).elements()
            untapped += self._of_kind(others, kind)[: wanted - len(names)]
        return tapped

    def _drawn(self, event: Event) -> Told:
        step, zones = event.before.step, self._zones
        if step.target > Zone.DECK:
            cards = self._referee.value(step.amount, event.before)
            del zones[Zone.TOP][max(0, len(zones[Zone.TOP]) - cards) :]
            yield step.says.format(cards), []
        names = []
        for kind in listed(event.seen):
            if not self._of_kind([*zones[Zone.TOP], *zones[Zone.DECK]], kind):
                zones[Zone.DECK] += zones.pop(Zone.BOTTOM, [])
            names.append(
                self._take(Zone.TOP if self._of_kind(zones[Zone.TOP], kind) else Zone.DECK, kind)
            )
        zones[step.target] += names
        if names:
            yield step.says, sorted(names)

    def _put(self, event: Event) -> Told:
        step, zones = event.before.step, self._zones
        names = sorted(zones.pop(step.source, [])) if step.source < Zone.DECK else []
        zones[Zone.BOTTOM] += names
        if step.shuffles:
            top = [] if step.target is Zone.MIDDLE else zones.pop(Zone.TOP, [])
            zones[Zone.DECK] += [*top, *zones.pop(Zone.BOTTOM)]
        if names and step.says:
            yield step.says, names

    def _take(self, zone: Zone, kind: int) -> str:
        if not (names := self._of_kind(self._zones[zone], kind)):
            return self._names[kind][0]  # A commander that has gone outside again.
        name = names[-1] if zone in (Zone.TOP, Zone.STACK) else self._random.choice(names)
        self._zones[zone].remove(name)
        return name

    def _of_kind(self, names: Iterable[str], kind: int) -> list[str]:
        return [name for name in names if self._kind_of.get(name, BLANKS) == kind]
