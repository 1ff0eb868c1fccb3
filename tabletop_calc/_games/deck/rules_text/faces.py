"""The abilities of one face of a card, and the text that is not read."""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile

from tabletop_calc._games.deck.cards.facts import Face
from tabletop_calc._games.deck.rules_text import harm
from tabletop_calc._games.deck.rules_text.descriptions import SPELLS, types_of
from tabletop_calc._games.deck.rules_text.grammar.costs import payable
from tabletop_calc._games.deck.rules_text.grammar.statics import Abilities, conditioned
from tabletop_calc._games.deck.rules_text.paragraphs import ParagraphReader, grammar
from tabletop_calc._games.deck.rules_text.parsing import NotUnderstoodError
from tabletop_calc._games.deck.rules_text.sentences import (
    binds_x,
    checked,
)
from tabletop_calc._games.deck.rules_text.terms import (
    FROM_FIELD,
    LINE,
    ON_ENTER,
    PLAY_COST,
    SPELL,
    TAPPED,
    TARGETS,
    THEIRS,
    UNPLAYED,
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
    negated,
    own,
    steps,
    swapped,
    term,
    terms_in,
    walk,
)
from tabletop_calc._games.deck.rules_text.wording import Paragraph, paragraphs_of

Span = tuple[int, int]

_CHAPTERS = {"I": 1, "II": 2, "III": 3, "IV": 4, "V": 5, "VI": 6}
_LEVEL = re.compile(r"LEVEL \d|STATION \d|\d+\+ \||Max speed|Solved|Visit")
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
        if self.is_permanent:
            return all(each.way == LINE for each in self.of()) and TARGETS in self.steps(LINE)
        spell = self.steps(SPELL)
        is_blank = TARGETS in walk(spell) and is_idle(spell) and not self.of("on cast")
        return WAITS in spell or UNPLAYED in spell or is_blank

    def of(self, *ways: str) -> list[Ability]:
        every = (each for abilities in self.abilities.values() for each in abilities)
        return [each for each in every if not ways or each.way in ways]

    def steps(self, *ways: str) -> Steps:
        return tuple(step for each in self.of(*ways) for step in each.steps)


def read_face(face: Face, context: Context) -> Reading:
    return _FaceReader(face, context).read()


class _FaceReader:
    """The instructions of a spell run on from one paragraph to the next."""

    def __init__(self, face: Face, context: Context) -> None:
        self._reading, self._context, self._level = Reading(face), context, 1
        self._spell_scene = Scene(face, context, self._quoted, zone="stack")
        self._spell: Steps = ()
        self._latest = 0

    def read(self) -> Reading:
        reading, is_locked = self._reading, False
        for paragraph in paragraphs_of(reading.face, grammar().vocabulary):
            span = paragraph.spans[0][0], paragraph.spans[-1][1]
            is_locked = is_locked or bool(_LEVEL.match(" ".join(paragraph.words)))
            try:
                demand(not is_locked and len(paragraph.words) < _LONGEST)
                reading.abilities[span] = self._at_its_level(paragraph)
            except NotUnderstoodError:
                self._leave_out(paragraph.words, span, is_locked or self._level > 1)
        for span, abilities in reading.abilities.items():
            block = tuple(each.steps for each in abilities)
            for note in terms_in(block, "partly"):
                reading.unread[span] = note.parts[0]
            reading.unread |= {note.parts: "" for note in terms_in(block, "unread")}
        for span, abilities in reading.abilities.items() if reading.unread else ():
            if terms_in(tuple(each.steps for each in abilities), "no draw step"):
                reading.unread[span] = "what makes up for it is not all read"
                reading.drawbacks.append(span)
        reading.abilities[0, 0] = (Ability(SPELL, self._spell),) * bool(self._spell)
        return reading

    def _quoted(self, text: str) -> Abilities:
        inner = re.sub(r"(?<= )'(.*)'$", r'"\1"', text)
        demand(inner != self._reading.face.text)
        face = self._reading.face._replace(text=inner, type_line="Creature")
        reading = read_face(face, self._context)
        demand(not reading.drawbacks)
        found = reading.of()
        for note in terms_in(reading.steps(), "unread"):  # Its place is not one in this card.
            found = [
                replace(each, steps=swapped(each.steps, note, Term("vanishes"))) for each in found
            ]
        lack = Ability(LINE, steps("partly #0", "an ability that it gives is not read"))
        return (*found, *[lack] * bool(reading.unread))

    def _leave_out(self, words: list[str], span: Span, is_locked: bool) -> None:
        reading, text = self._reading, " ".join(words)
        reading.unread[span] = ""
        is_trigger = words[0] in ("when", "whenever")
        if re.search(r"(?:^|[,.] )(?:~|it) enters tapped", text):
            reading.abilities[span] = (Ability(TAPPED, (needs(False),)),)
            reading.unread[span] = "it always enters tapped"
            reading.drawbacks += [span] * harm.hurts([text.replace("enters tapped", "enters")])
        elif text.startswith("~ can't attack"):
            reading.abilities[span] = (Ability(LINE, steps("keyword #0", "defender")),)
            reading.unread[span] = "it never attacks"
        elif words[0] in _CHAPTERS:
            reading.abilities[span] = _chapters(words, ())
            reading.drawbacks += [span] * harm.hurts(words)
        elif not (is_locked or harm.is_optional(words)):
            effect = words[words.index(",") :] if is_trigger and "," in words else words
            reading.drawbacks += [span] * harm.hurts(effect)
            is_instruction = words[-1] == "." and not (is_trigger or reading.is_permanent)
            self._spell += (UNPLAYED,) * (is_instruction and not harm.can_be_skipped(words))

    def _at_its_level(self, paragraph: Paragraph) -> Abilities:
        """A Class gains its abilities level by level."""
        levels = own("levels")
        if found := re.fullmatch(r"(\{\S+\}) : Level (\d)", " ".join(paragraph.words)):
            self._level = int(found[2])
            tests = at_least(levels, self._level - 2), at_most(levels, self._level - 2)
            rising = steps("pay #0; raise #1 1", payable(found[1]), levels)
            return (Ability(FROM_FIELD, (*map(needs, tests), *rising)),)
        abilities = checked(self._abilities(paragraph))
        demand(X not in walk(tuple(each.steps for each in abilities if each.way == LINE)))
        if THEIRS in walk(tuple(each.steps for each in abilities)) and "hand" in paragraph.words:
            demand(not harm.hurts(paragraph.words))  # Even a goldfish holds some cards.
        return (
            conditioned(abilities, at_least(levels, self._level - 1))
            if self._level > 1
            else abilities
        )

    def _abilities(self, paragraph: Paragraph) -> Abilities:
        words, is_spell = paragraph.words, not self._reading.is_permanent
        reader = ParagraphReader(paragraph, Scene(self._reading.face, self._context, self._quoted))
        if words[0] in _CHAPTERS and "—" in words:
            return _chapter(reader, words)
        if re.match(r"as ~ enters , choose \w+ or \w+ \. •", " ".join(words)):
            return self._either_way(paragraph)
        is_about_casting = {"cast", "cost", "countered", "deck"} & {
            *words
        } and "target" not in words
        for symbol in ("keywords", "statics")[: 2 if is_about_casting or not is_spell else 1]:
            if (found := reader.whole(symbol, 0)) is not None:
                return found
        is_its_own = re.search("(?:cast|cycle|discard) ~|~ from your graveyard", " ".join(words))
        if words[0] in ("when", "whenever", "at") and (is_its_own or not is_spell):
            return reader.trigger()
        if ":" in words:
            return reader.activation()
        demand(is_spell)
        return self._instructions(paragraph)

    def _either_way(self, paragraph: Paragraph) -> Abilities:
        """One of two abilities is chosen for good."""
        (words, spans), mode = paragraph, own("mode")
        starts = [n for n, word in enumerate(words) if word == "•"]
        demand(len(starts) == 2)
        found: Abilities = (
            Ability(ON_ENTER, either(*(steps("set #0 #1", mode, n) for n in (0, 1)))),
        )
        parts = slice(starts[0] + 1, starts[1]), slice(starts[1] + 1, None)
        for part, test in zip(parts, (negated(at_least(mode)), at_least(mode)), strict=True):
            found += conditioned(self._abilities(Paragraph(words[part], spans[part])), test)
        return found

    def _instructions(self, paragraph: Paragraph) -> Abilities:
        """What it returns only holds their notes, so that those have a place in the text."""
        block = ParagraphReader(paragraph, self._spell_scene).body(0, self._spell, self._latest)
        is_paid = "X" in self._reading.face.cost.upper() or binds_x(self._reading.steps(PLAY_COST))
        demand(is_paid or X not in walk(block))
        in_combat = terms_in(tuple(terms_in(block, "add", "pump")), "times attack")
        demand(not in_combat)  # A spell is cast before combat or after it.
        self._spell, self._latest = block, max(0, min(len(self._spell), len(block) - 1))
        notes = terms_in(block[self._latest :], "partly", "unread", "misses", "impulse", "beyond")
        return (Ability(LINE, tuple(notes)),)


def _chapter(reader: ParagraphReader, words: list[str]) -> Abilities:
    start, first = words.index("—") + 1, _CHAPTERS[words[0]]
    if words[start : start + 2] != ["~", "gains"] or "until" in words:
        return _chapters(words, reader.body(start))
    gained = reader.whole("statics", start) or ()
    demand(gained)
    lasting = conditioned(gained, at_least(own("lore"), first)) if first > 1 else gained
    return (*lasting, *_chapters(words, ()))


def _chapters(words: list[str], block: Steps) -> Abilities:
    demand(X not in walk(block))
    numbers = (_CHAPTERS[w] for w in takewhile(lambda word: word != "—", words) if w in _CHAPTERS)
    return tuple(Ability("chapter", (term("chapter #", n), *block)) for n in numbers)
