"""One paragraph: its trigger or its cost, its sentences, and its modes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import combinations

from tabletop_calc._games.deck.rules_text import harm
from tabletop_calc._games.deck.rules_text.grammar.boosts import BOOSTS
from tabletop_calc._games.deck.rules_text.grammar.costs import COSTS
from tabletop_calc._games.deck.rules_text.grammar.deeds import DEEDS
from tabletop_calc._games.deck.rules_text.grammar.effects import EFFECTS
from tabletop_calc._games.deck.rules_text.grammar.keywords import KEYWORDS
from tabletop_calc._games.deck.rules_text.grammar.library import LIBRARY
from tabletop_calc._games.deck.rules_text.grammar.likenesses import LIKENESSES
from tabletop_calc._games.deck.rules_text.grammar.nouns import NOUNS
from tabletop_calc._games.deck.rules_text.grammar.numbers import KICKED, NUMBERS
from tabletop_calc._games.deck.rules_text.grammar.permits import PERMITS
from tabletop_calc._games.deck.rules_text.grammar.statics import STATICS, Abilities
from tabletop_calc._games.deck.rules_text.grammar.triggers import TRIGGERS
from tabletop_calc._games.deck.rules_text.parsing import Chart, Grammar, NotUnderstoodError
from tabletop_calc._games.deck.rules_text.sentences import (
    activated,
    checked,
    followed_by,
    triggered,
)
from tabletop_calc._games.deck.rules_text.terms import (
    IDLE,
    ITSELF,
    LINE,
    SELF,
    TARGETS,
    UNKNOWN,
    WAITS,
    Ability,
    Scene,
    Steps,
    Term,
    at_least,
    at_most,
    demand,
    either,
    is_idle,
    needs,
    own,
    provided,
    remarks,
    term,
    terms_in,
)
from tabletop_calc._games.deck.rules_text.wording import Paragraph

_CHOOSING = re.compile(r"choose (one|two|three|up to one|one or more)( —| \. .*)")
_LIMITS = {
    "Boast": (needs(at_least(term("times attack #", ITSELF))), Term("once")),
    "Exhaust": (needs(at_most(own("uses"), 0)), term("raise # 1", own("uses"))),
}


@cache
def grammar() -> Grammar:
    parts = NOUNS, NUMBERS, COSTS, LIBRARY, BOOSTS, DEEDS, EFFECTS, TRIGGERS, STATICS, KEYWORDS
    symbols = {
        name: symbol for part in (*parts, PERMITS, LIKENESSES) for name, symbol in part.items()
    }
    return Grammar(
        symbols,
        dict.fromkeys(
            ["tally", "fact", "finding", "clause", "part", "effect", "event", "standing"], checked
        ),
    )


def _all_provided(block: Steps) -> Steps:
    """The "if" that follows a trigger holds for all of its sentences."""
    if is_idle(block[1:]):
        return block
    demand(block[0].word == "if")
    test, then, otherwise = block[0].parts
    return provided(test, then + block[1:], otherwise)


class ParagraphReader:
    """Each method that returns abilities or steps may raise `NotUnderstoodError`."""

    def __init__(self, paragraph: Paragraph, scene: Scene) -> None:
        self._words, self._spans, self._scene = *paragraph, scene
        self._chart = Chart(grammar(), self._words, scene)

    def whole(self, symbol: str, start: int) -> Abilities | None:
        readings = self._chart.readings(symbol, start)
        return next((abilities for abilities, end in readings if end == len(self._words)), None)

    def trigger(self) -> Abilities:
        for events, end in self._chart.readings("trigger", 0):
            if all(each.way == LINE for each in events):
                return (events[0],)
            with suppress(NotUnderstoodError):
                block = self.body(end)
                block = _all_provided(block) if self._words[end : end + 1] == ["if"] else block
                return triggered(events, block, self._scene)
        # Commas in a list of types do not end the event.
        event = re.match(r"[^,]*(?:(?:, \S+ )*, (?:or|and) [^,]*)?,", " ".join(self._words))
        return self._idle_from(len(event[0].split()) if event else 0)

    def activation(self) -> Abilities:
        words, colon = self._words, self._words.index(":")
        start, limits = (2, _LIMITS[words[0]]) if words[0] in _LIMITS else (0, ())
        for symbol in ("loyalty", "costs"):
            for costs, end in self._chart.readings(symbol, start):
                is_given_up = term("sacrifice #", SELF) in costs
                self._scene.zone = "discard" if is_given_up else "field"
                with suppress(NotUnderstoodError):
                    demand(end == colon)
                    return activated(limits + costs, self.body(colon + 1))
        return self._idle_from(colon + 1)

    def _idle_from(self, start: int) -> Abilities:
        """What an ability waits for or costs does not matter, if it does nothing."""
        self._scene.recall(UNKNOWN)
        self._scene.player = "each"
        block = self.body(start)
        demand(start and not terms_in(block, "unread"))
        return (Ability(LINE, (WAITS,) if WAITS in block else remarks(block)),)

    def body(self, at: int, block: Steps = (), latest: int = 0, end: int | None = None) -> Steps:
        """Sentences, after those of `block`, whose last one starts at its step `latest`."""
        words, end = self._words, len(self._words) if end is None else end
        has_read = at == end or WAITS in block
        while at < end and WAITS not in block:
            before = len(block)
            if "•" in words[at:end] and (modes := self._modes(at, end)) is not None:
                return block + modes
            if found := next(self._sentences(at, block, latest), None):
                (block, at), has_read = found, True
                latest = before if len(block) > before else latest
                continue
            stop = words.index(".", at) if "." in words[at:end] else end - 1
            demand(harm.can_be_skipped(words[at:stop]) and "•" not in words[at:stop])
            block += (self._unread(at, stop),)
            self._scene.recall(UNKNOWN)
            self._scene.much, latest, at = None, before, stop + 1
        demand(has_read)
        return block

    def _unread(self, first: int, last: int) -> Term:
        return term("unread # #", self._spans[first][0], self._spans[last][1])

    def _sentences(self, at: int, block: Steps, latest: int) -> Iterator[tuple[Steps, int]]:
        for sentence, end in self._chart.readings("effect", at):
            with suppress(NotUnderstoodError):
                demand(self._words[end : end + 1] in (["."], []))
                yield followed_by(block, latest, sentence), end + 1

    def _modes(self, at: int, end: int) -> Steps | None:
        starts = [n for n in range(at, end) if self._words[n] == "•"]
        if not (head := _CHOOSING.fullmatch(" ".join(self._words[at : starts[0]]))):
            return None
        useful, notes, before = list[Steps](), list[Term](), dict(vars(self._scene))
        for start, stop in zip(starts, [*starts[1:], end], strict=True):
            vars(self._scene).update(before)
            try:
                mode = self.body(start + 1, end=stop)
                if WAITS in mode or (is_idle(mode) and not terms_in(mode, "gain")):
                    notes += (TARGETS,) if WAITS in mode else remarks(mode)
                else:
                    useful.append(mode)
            except NotUnderstoodError:
                notes.append(self._unread(start + 1, stop - 1))
        demand(len(terms_in(tuple(notes), "unread")) < len(starts) or useful)
        may_repeat = "the same mode more than once" in head[2]
        notes += [self._unread(at + 3, starts[0] - 1)] * (head[2] != " —" and not may_repeat)
        if not useful:
            return tuple(notes)
        most = {"two": 2, "three": 3, "one or more": len(useful)}.get(head[1], 1)
        sizes = range(1, most + 1) if head[1] == "one or more" else [min(most, len(useful))]
        picks = either(*(sum(each, ()) for size in sizes for each in combinations(useful, size)))
        if may_repeat:
            picks = (term("repeat # #", most, either(*useful)),)
        if "Entwine" in self._scene.face.text:
            picks = provided(at_least(KICKED), sum(useful, ()), picks)
        return picks + tuple(IDLE if each == TARGETS else each for each in notes)
