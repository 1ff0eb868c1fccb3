"""The abilities of one face of a card, paragraph by paragraph, and the text that is not read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from typing import cast

from tabletop_calc._games.deck.cards.facts import Face
from tabletop_calc._games.deck.rules_text import harm
from tabletop_calc._games.deck.rules_text.descriptions import SPELLS, types_of
from tabletop_calc._games.deck.rules_text.grammar.boosts import BOOSTS
from tabletop_calc._games.deck.rules_text.grammar.costs import COSTS
from tabletop_calc._games.deck.rules_text.grammar.effects import EFFECTS
from tabletop_calc._games.deck.rules_text.grammar.keywords import KEYWORDS
from tabletop_calc._games.deck.rules_text.grammar.library import LIBRARY
from tabletop_calc._games.deck.rules_text.grammar.nouns import NOUNS
from tabletop_calc._games.deck.rules_text.grammar.numbers import NUMBERS
from tabletop_calc._games.deck.rules_text.grammar.statics import STATICS, Abilities, conditioned
from tabletop_calc._games.deck.rules_text.grammar.triggers import NEVER, TRIGGERS
from tabletop_calc._games.deck.rules_text.parsing import Chart, Grammar, NotUnderstoodError
from tabletop_calc._games.deck.rules_text.sentences import (
    activated,
    binds_x,
    checked,
    followed_by,
    triggered,
)
from tabletop_calc._games.deck.rules_text.terms import (
    ITSELF,
    LINE,
    PLAY_COST,
    SELF,
    SPELL,
    TAPPED,
    UNKNOWN,
    WAITS,
    Ability,
    Context,
    Scene,
    Steps,
    Term,
    X,
    at_least,
    at_most,
    demand,
    either,
    is_idle,
    needs,
    own,
    remarks,
    steps,
    term,
    terms_in,
    walk,
)
from tabletop_calc._games.deck.rules_text.wording import Paragraph, paragraphs_of

Span = tuple[int, int]

_CHAPTERS = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6}
_LEVEL = re.compile(r"LEVEL \d|STATION \d|\d+\+ \||.*: Level \d|Max speed|Solved|Visit")
_LONGEST = 250


@dataclass
class Reading:
    """`unread` gives a remark, which may be empty, for each span of the text that is not all read.
    With `drawbacks` among them, a spell cannot be played, and a land does nothing."""

    face: Face
    abilities: dict[Span, Abilities] = field(default_factory=dict)
    unread: dict[Span, str] = field(default_factory=dict)
    drawbacks: list[Span] = field(default_factory=list)

    @property
    def is_land(self) -> bool:
        return "land" in types_of(self.face)

    @property
    def is_permanent(self) -> bool:
        return self.is_land or not types_of(self.face) & SPELLS

    @property
    def is_for_the_opponent(self) -> bool:
        """Whether there is nothing to cast it at, as it only works on the opponent's cards."""
        every = tuple(step for each in self.of(SPELL, LINE) for step in each.steps)
        if self.is_permanent:
            return "aura" in types_of(self.face) and all(a.way == LINE for a in self.of())
        spell = tuple(step for each in self.of(SPELL) for step in each.steps)
        return bool(
            {WAITS, Term("unplayed")} & {*every} or (terms_in(spell, "targets") and is_idle(spell))
        )

    def of(self, *ways: str) -> list[Ability]:
        every = (each for abilities in self.abilities.values() for each in abilities)
        return [each for each in every if not ways or each.way in ways]


@cache
def _grammar() -> Grammar:
    parts = NOUNS, NUMBERS, COSTS, LIBRARY, BOOSTS, EFFECTS, TRIGGERS, STATICS, KEYWORDS
    return Grammar({name: symbol for part in parts for name, symbol in part.items()})


def read_face(face: Face, context: Context) -> Reading:
    return _FaceReader(face, context).read()


class _FaceReader:
    def __init__(self, face: Face, context: Context) -> None:
        self._reading, self._context = Reading(face), context
        self._paragraphs = list(paragraphs_of(face, _grammar().vocabulary))
        self._spell = self._new_scene(zone="stack")
        self._so_far: Steps = ()
        self._latest = 0

    def read(self) -> Reading:
        reading, is_locked = self._reading, False
        for paragraph in self._paragraphs:
            span = paragraph.spans[0][0], paragraph.spans[-1][1]
            is_locked = (
                bool(_LEVEL.match(" ".join(paragraph.words).replace(" :", ":"))) or is_locked
            )
            try:
                demand(not is_locked and len(paragraph.words) < _LONGEST)
                reading.abilities[span] = self._abilities(paragraph)
            except NotUnderstoodError:
                self._leave_out(paragraph.words, span, is_locked)
        for span, abilities in reading.abilities.items():
            for note in terms_in(tuple(a.steps for a in abilities), "partly", "unread"):
                reading.unread |= (
                    {span: note.parts[0]} if note.word == "partly" else {note.parts: ""}
                )
        if self._so_far:
            reading.abilities[0, 0] = (Ability(SPELL, self._so_far),)
        return reading

    def _new_scene(self, zone: str = "field") -> Scene:
        return Scene(self._reading.face, self._context, self._quoted, zone=zone)

    def _quoted(self, text: str) -> Abilities:
        face = self._reading.face._replace(text=text, type_line="Creature")
        demand(text != self._reading.face.text or "Token" not in self._reading.face.types)
        reading = read_face(face, self._context)
        demand(not reading.drawbacks)
        found = tuple(
            replace(a, steps=tuple(s for s in a.steps if s.word != "unread")) for a in reading.of()
        )
        lack = Ability(LINE, steps("partly #0", "an ability that it gives is not read"))
        return (*found, *[lack] * bool(reading.unread))

    def _leave_out(self, words: list[str], span: Span, is_locked: bool) -> None:
        reading, text = self._reading, " ".join(words)
        reading.unread[span] = ""
        is_optional = is_locked or ":" in words or re.match(r"[\w -]* — |.*turned face up ,", text)
        if re.search(r"(?:^|[,.] )(?:~|it) enters tapped", text):
            reading.abilities[span] = (Ability(TAPPED, (needs(False),)),)
            reading.unread[span] = "it always enters tapped"
        elif re.match(r"~ can't attack", text):
            reading.abilities[span] = (Ability(LINE, steps("keyword #0", "defender")),)
            reading.unread[span] = "it never attacks"
        elif words[0] in _CHAPTERS:
            reading.abilities[span] = self._chapters(words, ())
            reading.drawbacks += [span] * harm.hurts(words)
        elif not is_optional or words[0] in ("cumulative", "echo", "choose"):
            effect = (
                words[words.index(",") :]
                if words[0] in ("when", "whenever") and "," in words
                else words
            )
            reading.drawbacks += [span] * harm.hurts(effect)
        is_instruction = (
            words[-1] == "." and not is_optional and words[0] not in ("when", "whenever")
        )
        if not reading.is_permanent and is_instruction and not harm.can_be_skipped(words):
            self._so_far += (Term("unplayed"),)

    def _abilities(self, paragraph: Paragraph) -> Abilities:
        words, scene = paragraph.words, self._new_scene()
        reader = _ParagraphReader(paragraph, scene)
        if words[0] in _CHAPTERS and "—" in words:
            return self._chapter(reader, words)
        is_spell = not self._reading.is_permanent
        symbols = ["keywords", *["statics"] * (not is_spell or _is_about_casting(words))]
        for symbol in symbols:
            if (found := reader.whole(symbol, 0)) is not None:
                return found
        if words[0] in ("when", "whenever", "at") and not (is_spell and not _names_itself(words)):
            return reader.trigger()
        if ":" in words:
            return reader.activation()
        demand(is_spell)
        reader = _ParagraphReader(paragraph, self._spell)
        before = len(self._so_far)
        block = reader.body(0, self._so_far, self._latest)
        costs = tuple(step for each in self._reading.of(PLAY_COST) for step in each.steps)
        demand(X not in walk(block) or "X" in self._reading.face.cost.upper() or binds_x(costs))
        self._so_far, self._latest = block, max(0, min(before, len(block) - 1))
        return (
            Ability(LINE, tuple(terms_in(block[self._latest :], "partly", "unread", "misses"))),
        )

    def _chapter(self, reader: "_ParagraphReader", words: list[str]) -> Abilities:
        start = words.index("—") + 1
        if words[start : start + 2] == ["~", "gains"] and "until" not in words:
            gained, first = reader.whole("statics", start), _CHAPTERS[words[0]]
            demand(gained)
            lasting = (
                conditioned(gained or (), at_least(own("lore"), first)) if first > 1 else gained
            )
            return (*(lasting or ()), *self._chapters(words, ()))
        return self._chapters(words, checked(reader.body(start)))

    def _chapters(self, words: list[str], block: Steps) -> Abilities:
        numbers = [
            _CHAPTERS[word]
            for word in words[: words.index("—") if "—" in words else 1]
            if word in _CHAPTERS
        ]
        return tuple(Ability("chapter", (term("chapter #", n), *block)) for n in numbers)


def _is_about_casting(words: list[str]) -> bool:
    return bool({"cast", "cost", "countered", "deck"} & {*words}) and "target" not in words


def _names_itself(words: list[str]) -> bool:
    return bool(re.search("(?:cast|cycle|discard) ~|~ from your graveyard", " ".join(words)))


class _ParagraphReader:
    def __init__(self, paragraph: Paragraph, scene: Scene) -> None:
        self._words, self._spans, self._scene = *paragraph, scene
        self._chart = Chart(_grammar(), self._words, scene)

    def whole(self, symbol: str, start: int) -> Abilities | None:
        for abilities, end in self._chart.readings(symbol, start):
            try:
                demand(end == len(self._words))
                return tuple(checked(each) for each in abilities)
            except NotUnderstoodError:
                continue
        return None

    def trigger(self) -> Abilities:
        for events, end in self._chart.readings("trigger", 0):
            try:
                if all(each == NEVER for each in events):
                    return (NEVER,)
                return triggered(events, self.body(end), self._scene)
            except NotUnderstoodError:
                continue
        return self._idle_after(",")

    def activation(self) -> Abilities:
        words = self._words
        start, limits = 0, cast(Steps | None, ())
        if words[1] == "—":
            attacked = at_least(term("times attack #", ITSELF))
            once = needs(at_most(own("uses"), 0)), term("raise # 1", own("uses"))
            start, limits = (
                2,
                {"Boast": (needs(attacked), Term("once")), "Exhaust": once}.get(words[0]),
            )
        for symbol in ("loyalty", "costs") if limits is not None else ():
            for costs, end in self._chart.readings(symbol, start):
                if words[end : end + 1] == [":"]:
                    if any(step.word == "sacrifice" and step.parts[0] == SELF for step in costs):
                        self._scene.zone = "discard"
                    try:
                        return activated((*(limits or ()), *costs), self.body(end + 1))
                    except NotUnderstoodError:
                        continue
        return self._idle_after(":")

    def _idle_after(self, mark: str) -> Abilities:
        """What an ability waits for or costs does not matter, if it does nothing."""
        for at in (at for at, word in enumerate(self._words) if word == mark):
            self._scene.recall(UNKNOWN)
            self._scene.player = "each"
            try:
                block = self.body(at + 1)
                demand(not terms_in(block, "unread"))
                return (Ability(LINE, remarks(block)),)
            except NotUnderstoodError:
                continue
        raise NotUnderstoodError

    def body(self, at: int, block: Steps = (), latest: int = 0, end: int | None = None) -> Steps:
        """Sentences, after those of `block`, whose last one starts at its step `latest`."""
        words, end, start = self._words, len(self._words) if end is None else end, at
        has_read = False
        while at < end and WAITS not in block:
            before = len(block)
            if "•" in words[at:end] and (modal := self._modal(at, end)) is not None:
                return block + modal
            if found := next(self._sentences(at, block, latest), None):
                (block, at), has_read = found, True
                latest = before if len(block) > before else latest
                continue
            stop = words.index(".", at) if "." in words[at:end] else end - 1
            demand(harm.can_be_skipped(words[at:stop]) and "•" not in words[at:stop])
            block += (term("unread # #", self._spans[at][0], self._spans[stop][1]),)
            self._scene.recall(UNKNOWN)
            self._scene.much, latest, at = None, before, stop + 1
        demand(has_read or at == start)
        return block

    def _sentences(self, at: int, block: Steps, latest: int) -> Iterator[tuple[Steps, int]]:
        for sentence, end in self._chart.readings("effect", at):
            try:
                demand(self._words[end : end + 1] in (["."], []))
                yield followed_by(block, latest, checked(sentence)), end + 1
            except NotUnderstoodError:
                continue

    def _modal(self, at: int, end: int) -> Steps | None:
        words = self._words
        starts = [n for n in range(at, end) if words[n] == "•"]
        head = " ".join(words[at : starts[0]])
        if not (
            found := re.fullmatch(
                r"choose (one|two|three|up to one|one or more)(?: —| \. .*| that hasn't been "
                r"chosen.*)",
                head,
            )
        ):
            return None
        modes, before = list[Steps](), dict(vars(self._scene))
        notes: Steps = steps("partly #0", "only the plainest choice of modes is made") * (
            head[-1] != "—"
        )
        for start, stop in zip(starts, [*starts[1:], end], strict=True):
            vars(self._scene).update(before)
            try:
                modes.append(self.body(start + 1, end=stop))
            except NotUnderstoodError:
                notes += (term("unread # #", self._spans[start + 1][0], self._spans[stop - 1][1]),)
        demand(modes and "hasn't" not in head)
        useful = [mode for mode in modes if not is_idle(mode) and WAITS not in mode]
        notes += tuple(
            s
            for mode in modes
            if mode not in useful
            for s in remarks(
                mode[:1] if WAITS in mode and is_idle(mode[:1]) else () if WAITS in mode else mode
            )
        )
        notes = tuple(
            Term("idle") if s.word in ("targets", "waits") and useful else s for s in notes
        )
        most = {"two": 2, "three": 3, "one or more": len(useful)}.get(found[1], 1)
        sizes = range(1, most + 1) if found[1] == "one or more" else [min(most, len(useful))]
        picks = [sum(each, ()) for size in sizes for each in combinations(useful, size)]
        return (either(*picks) if useful else ()) + notes
