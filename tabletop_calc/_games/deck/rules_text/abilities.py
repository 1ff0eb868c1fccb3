"""What one face of a card does, gathered from its abilities. Each is read whole, or left out."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, assert_never

from tabletop_calc._games.deck.cards.facts import Face
from tabletop_calc._games.deck.rules_text import bearing
from tabletop_calc._games.deck.rules_text.descriptions import (
    BASIC_TYPES,
    SPELLS,
    NotUnderstoodError,
    types_of,
)
from tabletop_calc._games.deck.rules_text.slots import Steps, Ways, chained, fit, read_effects
from tabletop_calc._games.deck.rules_text.templates import ABILITIES, Kind
from tabletop_calc._games.deck.rules_text.wording import Ability, abilities_of

COUNTER, EXERTED = "[~ counter]", "[~ exerted]"

_ACTS = (Kind.ACTIVATED, Kind.ON_ENTER, Kind.ON_DEATH, Kind.ON_CYCLING)
_BEFORE_PLAY = (Kind.FROM_HAND, Kind.ON_CYCLING, Kind.PLAY_COST)
_USEFUL = ("draw ", "dig ", "search ", "scry ", "add ", "put ", "return ", "create ")
_COSTS = ("pay ", "sacrifice", "tap ")
_NO_MOVES = (*_COSTS, "discard ", "needs ", "once", "never", "{", "<", "assumes ", "partly ")
_MODES = re.compile(r"Choose one( or both| or more)? —\n• (.*)", re.DOTALL)
_NO_INSTRUCTION = re.compile(r'When|[^."]*:|.*[^."]$|[\w -]*\w—|~ costs|You may .* rather than')


class Context(NamedTuple):
    """`identity` holds the colours of the commander, if there is one."""

    identity: str = ""
    is_multiplayer: bool = False


@dataclass
class Reading:
    """`plays` are the ways to play the face, without its mana cost. `tapped` holds, for each reason
    to enter tapped, the ways around it. `drawbacks` are among what is `left_out`. With one, a spell
    cannot be played, and a land does nothing on the field."""

    face: Face
    plays: Ways = field(default_factory=lambda: [[]])
    uses: dict[Kind, Ways] = field(default_factory=lambda: {kind: [] for kind in Kind})
    tapped: list[Ways] = field(default_factory=list)
    restricted: Ways = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    drawbacks: list[str] = field(default_factory=list)
    assumes: list[str] = field(default_factory=list)
    sweeps: dict[str, str] = field(default_factory=dict)

    @property
    def is_land(self) -> bool:
        return "Land" in types_of(self.face)

    @property
    def is_permanent(self) -> bool:
        return self.is_land or not types_of(self.face) & SPELLS

    @property
    def colours(self) -> list[str]:
        """Those to choose from as it enters, where its mana hangs on that."""
        is_asked = any("{chosen}" in step for step in self.steps())
        return self.uses[Kind.CHOICE][0] if is_asked else []

    def steps(self) -> list[str]:
        return [step for ways in (self.plays, *self.uses.values()) for way in ways for step in way]


def read_face(face: Face, context: Context) -> Reading:
    return _Reader(face, context).read()


def is_useful(steps: Steps) -> bool:
    return any(step.startswith(_USEFUL) for step in steps)


class _Reader:
    def __init__(self, face: Face, context: Context) -> None:
        self._reading, self._context = Reading(face), context
        self._abilities = abilities_of(face)
        self._read: list[tuple[Ability, Kind, Ways]] = []

    def read(self) -> Reading:
        reading, instructions, unread = self._reading, list[Ability](), list[Ability]()
        for ability in self._abilities:
            if parts := [] if ability.locked else self._parts(ability.text):
                self._read += [(ability, kind, ways) for kind, ways in parts]
            elif not reading.is_permanent and not _NO_INSTRUCTION.match(ability.text):
                instructions.append(ability)
            else:
                unread.append(ability)
        if basic := [c for word, c in BASIC_TYPES.items() if word in types_of(reading.face)]:
            reading.uses[Kind.ACTIVATED] += [["{T}", f"add {{{'/'.join(basic)}}}"]]
        for ability, kind, ways in self._read:
            if self._is_supported(kind, ways):
                self._take(ability, kind, ways)
            else:
                unread.append(ability)
        unread += self._follow(instructions)
        for ability in (each for each in self._abilities if each in unread):
            self._leave_out(ability)
        if reading.drawbacks:
            reading.uses |= {kind: [] for kind in Kind if kind not in _BEFORE_PLAY}
            reading.plays = reading.plays if reading.is_land else []
            reading.restricted, reading.assumes = [], []
        self._tie_together()
        return reading

    def _parts(self, text: str) -> list[tuple[Kind, Ways]]:
        """A paragraph may also be several sentences about entering, or several keywords."""
        if whole := self._fitted(text):
            return whole
        is_keywords = not text.endswith((".", '"'))
        pieces = re.split(", " if is_keywords else r"(?<=\.) (?=As |Then |~ is )", text)
        parts = [self._fitted(piece[0].upper() + piece[1:]) for piece in pieces if piece]
        return [part for each in parts for part in each] if pieces[1:] and all(parts) else []

    def _fitted(self, text: str) -> list[tuple[Kind, Ways]]:
        for pattern, rows in groupby(ABILITIES, lambda row: row[0]):
            try:
                parts = [
                    (kind, [self._settled(way, kind) for way in fit(pattern, meaning, text) or []])
                    for _, kind, meaning in rows
                ]
            except NotUnderstoodError:
                continue
            if all(any(map(is_useful, ways)) if kind in _ACTS else ways for kind, ways in parts):
                return parts
        return []

    def _settled(self, steps: Steps, kind: Kind | None) -> Steps:
        """With the marks that the card's text alone cannot settle taken out."""
        identity, is_multiplayer = self._context
        if "{entering}" in steps and kind is not Kind.TAPPED:
            raise NotUnderstoodError
        if "{shuffle}" in steps and not any(step.startswith("search ") for step in steps):
            raise NotUnderstoodError
        if not identity and any("{identity}" in step for step in steps):
            raise NotUnderstoodError
        if "{multiplayer}" in steps:
            table = "several opponents, as in Commander" if is_multiplayer else "one opponent"
            steps = [*steps, f"assumes you have {table}", *["never"] * (not is_multiplayer)]
        if "{last}" in steps:
            at = steps.index("{last}")
            steps = [*steps[:at], *steps[at + 2 :], steps[at + 1]]
        moves = [at for at, step in enumerate(steps) if not step.startswith(_NO_MOVES)]
        moves += [at for at, step in enumerate(steps) if step == "discard hand"]
        if any(step.startswith(_COSTS) for step in steps[min(moves, default=len(steps)) :]):
            raise NotUnderstoodError
        colours = "{any}" if len(identity) == 5 else f"{{{'/'.join(identity)}}}"
        marks = ("{entering}", "{shuffle}", "{multiplayer}")
        return [step.replace("{identity}", colours) for step in steps if step not in marks]

    def _is_supported(self, kind: Kind, ways: Ways) -> bool:
        """Whether the rest of the card gives what this ability counts on."""
        kinds = {each for _, each, _ in self._read}
        text = " ".join(step for way in ways for step in way)
        every = [step for _, _, of in self._read for way in of for step in way]
        lacks_counters = COUNTER in text and not any(map(_puts_counters, [*every, *ways[0]]))
        if lacks_counters or ("{chosen}" in text and Kind.CHOICE not in kinds):
            return False
        is_free = len(ways) == 1 and not any(s.startswith((*_COSTS, "needs")) for s in ways[0])
        if kind is Kind.ON_CYCLING:
            return is_free and Kind.FROM_HAND in kinds
        if kind is Kind.ON_DEATH:
            given_up = (way for _, each, of in self._read for way in of if each is Kind.ACTIVATED)
            return is_free and any("sacrifice" in way for way in given_up)
        if kind in (Kind.ACTIVATED, Kind.RESTRICTED):
            in_hand = "{from hand}" in ways[0]
            on_field = "{T}" in ways[0] or any("sacrifice" in way for way in ways)
            return not on_field if in_hand else self._reading.is_permanent
        is_of_itself = any(step in ("{T}", "sacrifice", "{from hand}") for w in ways for step in w)
        return not is_of_itself and (kind is not Kind.ON_ENTER or len(ways) == 1)

    def _take(self, ability: Ability, kind: Kind, ways: Ways) -> None:
        reading = self._reading
        if kind is Kind.ACTIVATED and _without_counters(ways):
            ways = [_limited(way) for way in ways]
        gives_up = any(step.startswith(("discard", "sacrifice")) for step in ways[0])
        if kind is Kind.ON_ENTER and gives_up and " may " not in ability.text:
            reading.assumes.append("its trigger may be declined")
        ways = self._noted(ability.printed, ways)
        match kind:
            case Kind.TAPPED:
                reading.tapped.append(ways)
            case Kind.PLAY_COST:
                reading.plays = chained([ways, reading.plays])
                reading.uses[kind] += ways
            case Kind.ACTIVATED if "{from hand}" in ways[0]:
                reading.uses[Kind.FROM_HAND] += [_without("{from hand}", way) for way in ways]
            case Kind.RESTRICTED:
                reading.restricted += ways
                reading.left_out.append(ability.printed)
            case Kind.STAYS_TAPPED:
                reading.uses[kind] += ways
                reading.left_out.append(f"{ability.printed} (It is used once.)")
            case (
                Kind.ACTIVATED
                | Kind.ON_ENTER
                | Kind.ON_DEATH
                | Kind.FROM_HAND
                | Kind.FLASHBACK
                | Kind.CHOICE
                | Kind.GRANT
                | Kind.ON_CYCLING
            ):
                reading.uses[kind] += ways
            case _:
                assert_never(kind)

    def _noted(self, printed: str, ways: Ways) -> Ways:
        for word, _, remark in (step.partition(" ") for way in ways for step in way):
            if word == "assumes":
                self._reading.assumes.append(remark)
            if word == "partly":
                self._reading.left_out.append(f"{printed} ({remark[0].upper()}{remark[1:]}.)")
        return [[s for s in way if not s.startswith(("assumes ", "partly "))] for way in ways]

    def _follow(self, instructions: list[Ability]) -> list[Ability]:
        """The text of an instant or a sorcery. Returns what is not read."""
        ways, unread = self._effects(" ".join(each.text for each in instructions)), list[Ability]()
        if ways is None:
            each_way = {each: self._instruction(each, unread) for each in instructions}
            if any(bearing.is_in_the_way(each.text) for each in unread):
                return instructions
            try:
                chain = chained([each for each in each_way.values() if each])
                ways = [self._settled(way, None) for way in chain]
            except NotUnderstoodError:
                return instructions
        if not any(map(is_useful, ways)):
            return instructions
        if all(any(step.startswith(("needs", "never")) for step in way) for way in ways):
            ways.append([])
        ways = self._noted(" ".join(each.printed for each in instructions), ways)
        self._reading.plays = chained([self._reading.plays, ways])
        return unread

    def _instruction(self, ability: Ability, unread: list[Ability]) -> Ways | None:
        modal = _MODES.fullmatch(ability.text)
        if not modal:
            ways = self._effects(ability.text)
            unread += [ability] if ways is None else []
            return ways
        ways = []
        for mode, printed in zip(
            modal[2].split("\n• "), ability.printed.split("\n")[1:], strict=False
        ):
            read = self._effects(mode)
            ways += read if read and any(map(is_useful, read)) else [[]]
            if not read and bearing.bears(Ability(printed, mode)):
                self._reading.left_out.append(printed)
        if modal[1] and sum(map(is_useful, ways)) > 1:
            ways[0] = [*ways[0], "partly only one mode is chosen"]
        return ways

    def _effects(self, text: str) -> Ways | None:
        try:
            ways = [self._settled(way, None) for way in read_effects(text)]
        except NotUnderstoodError:
            return None
        return ways if self._is_supported(Kind.FROM_HAND, ways) else None

    def _leave_out(self, ability: Ability) -> None:
        reading, printed = self._reading, " ".join(ability.printed.split())
        has_taps = any("{T}" in way for way in reading.uses[Kind.ACTIVATED])
        if re.search(r"(?:^|, |\. )(?:~|it) enters tapped", ability.text):
            reading.tapped.append([["never"]])
            reading.left_out.append(f"{printed} (It always enters tapped.)")
        elif bearing.bears(ability) or (has_taps and re.search("[Uu]ntap (?:~|it)", ability.text)):
            reading.left_out.append(printed)
            reading.drawbacks += [printed] if bearing.is_drawback(ability.text) else []
        elif swept := bearing.swept_type(ability.text):
            reading.sweeps[swept] = printed

    def _tie_together(self) -> None:
        """What one ability means for the others."""
        reading, uses = self._reading, self._reading.uses
        activated, entering = uses[Kind.ACTIVATED], uses[Kind.ON_ENTER]
        if all(_puts_counters(step) for step in reading.steps() if COUNTER in step):
            activated, entering = _without_counters(activated), _without_counters(entering)
        if (
            "Aura" in types_of(reading.face)
            and not uses[Kind.PLAY_COST]
            and (activated or entering)
        ):
            reading.assumes.append("it has a target")
        on_cycling = [step for way in uses[Kind.ON_CYCLING] for step in way]
        uses[Kind.FROM_HAND] = [[*way[:-1], *on_cycling, way[-1]] for way in uses[Kind.FROM_HAND]]
        if len(entering) > 1 and not any(
            s.startswith((*_COSTS, "needs")) for w in entering for s in w
        ):
            entering = [[step for way in entering for step in way]]
        if len(entering) > 1:
            reading.left_out.append("All but the first of its triggers on entering.")
        uses[Kind.ON_ENTER] = entering[:1]
        if any("{exert}" in way for way in activated):
            activated = [_exerting(way) for way in activated]
        if uses[Kind.STAYS_TAPPED]:
            activated = [["sacrifice", *way] if "{T}" in way else way for way in activated]
        on_death = [step for way in uses[Kind.ON_DEATH] for step in way]
        activated = [[*way, *on_death] if "sacrifice" in way else way for way in activated]
        has_haste = any(re.fullmatch(r"(?i)(.*, )?haste(, .*)?", a.text) for a in self._abilities)
        is_sick = "Creature" in types_of(reading.face) and not has_haste
        if any("{next turn}" in way or (is_sick and "{T}" in way) for way in activated):
            reading.tapped.append([["never"]])
        uses[Kind.ACTIVATED] = [_without("{next turn}", way) for way in activated]


def _limited(steps: Steps) -> Steps:
    """An ability that uses nothing up could go on without end."""
    uses_up = any(
        s in ("{T}", "once", "sacrifice", "{from hand}") or s[:4] == "tap " for s in steps
    )
    renews = any(step.startswith(("return ", "create ")) for step in steps)
    spends_cards = any(step.startswith(("sacrifice ", "discard ")) for step in steps) and not renews
    only_pays = any(step.startswith("pay ") and step != "pay {0}" for step in steps) and not any(
        step.startswith(("add ", "create ")) for step in steps
    )
    if uses_up or spends_cards or only_pays:
        return steps
    return ["once", *steps, "partly it is used once a turn"]


def _puts_counters(step: str) -> bool:
    return step.startswith("create ") and COUNTER in step


def _without_counters(ways: Ways) -> Ways:
    """For a card that has no use for them."""
    return list(filter(is_useful, ([s for s in way if not _puts_counters(s)] for way in ways)))


def _exerting(steps: Steps) -> Steps:
    """A marker stands for "doesn't untap". It goes once the card is tapped for nothing."""
    if "{T}" not in steps:
        return steps
    marked = [f"create 1 {EXERTED} tapped"] if "{exert}" in steps else []
    return [f"needs NOT {EXERTED} IN FIELD", *_without("{exert}", steps), *marked]


def _without(mark: str, steps: Steps) -> Steps:
    return [step for step in steps if step != mark]
