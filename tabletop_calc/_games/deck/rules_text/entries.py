"""The entries of a whole deck, as text. One that nothing in a goldfish could notice is left out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tabletop_calc._games.deck.rules_text.card_sets import CardSets
from tabletop_calc._games.deck.rules_text.cards import Card
from tabletop_calc._games.deck.rules_text.deck_wide import entries_in
from tabletop_calc._games.deck.rules_text.descriptions import CHOSEN, Kinds, mana_value
from tabletop_calc._games.deck.rules_text.settling import BLOCK_WORDS, Expression, Settler
from tabletop_calc._games.deck.rules_text.terms import (
    FROM_FIELD,
    FROM_HAND,
    FROM_OUTSIDE,
    LINE,
    MORE_MANA,
    ON_ENTER,
    SELF,
    TAPPED,
    TAPPING,
    TARGETS,
    Ability,
    Steps,
    Term,
    Token,
    steps,
    swapped,
    term,
    terms_in,
    walk,
    ways,
)

_NEVER_WORSE = ("damage", "poison", "win", "pump", "counters", "signal", "raise")
_HELPS = (
    *_NEVER_WORSE,
    "draw",
    "dig until",
    "search",
    "scry",
    "add",
    "put",
    "return",
    "create",
    "attach",
    "untap",
    "stay",
    "set",
)
_NOTHING_ALONE = ("needs", "once", "pay", "lower", "tapping")
_HEARS_A_DEATH = re.compile(r"on (?:die|leave|sacrifice)")
_SEVERAL = re.compile(r"([2-9]|\d\d)(.*)")
_NO_GAIN = re.compile(
    r"pump .* (?:-|\+\(+0 -|\+0 vigilance;)|raise \$(?:life_paid|.* (?:uses|tapped|exerted)\])"
)
_NUMBER = re.compile(r"\$(?:\[[^\]]*\]|\w+)")


class Settled(NamedTuple):
    """An entry of the `card`, for the card or group that is its `target`."""

    card: str
    target: str
    way: str
    steps: Steps
    has_target: bool = False
    """It needs one of the opponent's cards."""
    is_given: bool = False
    """Its target is other cards."""


class Entries:
    """`heard` holds the signals that some card listens for."""

    def __init__(self, cards: Sequence[Card], sets: CardSets, tokens: Mapping[Token, str]) -> None:
        self._sets, self._tokens = sets, tokens
        self.heard, self._live = set[str](), set[str]()
        self._hears = dict.fromkeys(("deaths", "graveyard"), False)
        every = [
            each
            for card in cards
            for entry in entries_in(card, sets)
            for each in self._settled(card, *entry)
        ]
        kept, known = list[Settled](), None
        while known != (
            known := (len(kept), len(self.heard), len(self._live), *self._hears.values())
        ):
            kept = [each for each in map(self._stripped, every) if self._matters(each)]
            self._listen(kept)
        self._snow = {f"[{p.name}]" for c in cards for p in c.permanents if "snow" in p.traits.tags}
        if not any("{S}" in str(pay.parts) for each in kept for pay in terms_in(each.steps, "pay")):
            self._snow = set()
        lines = [line for each in kept for line in self._as_lines(each)]
        self.of_card = defaultdict[str, list[Settled]](list)
        for each in dict.fromkeys([*lines, *self._more_mana(cards, lines)]):
            self.of_card[each.card].append(each)

    def text_of(self, card: str) -> list[str]:
        """What a permanent is stands in the entry that plays it, or else in one of its own."""
        lines, seen, texts = defaultdict[str, list[str]](list), set[tuple[str, str]](), []
        for each in (each for each in self.of_card[card] if each.way == LINE):
            lines[each.target].append(_line(each.steps))
        for _, target, way, block, _, is_given in (
            each for each in self.of_card[card] if each.way != LINE
        ):
            is_arrival = way in (FROM_HAND, FROM_OUTSIDE) and Term("stay") in block
            body = [
                *map(_text, _framed(way, block)),
                *(lines.pop(target, []) if is_arrival else []),
            ]
            occasion = target, way.partition(" of ")[0]
            is_extra = is_given or occasion in seen
            seen.add(occasion)
            texts.append(
                " ".join(filter(None, ["also" * is_extra, target, way, "=", _braced(body)]))
            )
        return texts + [f"{target} = {_braced(body)}" for target, body in lines.items()]

    def restricted(self, card: Card) -> Iterator[tuple[Kinds, str]]:
        """Each entry whose mana is only for some spells, which an effects file cannot say."""
        for name, ability in card.entries:
            for limit in (each for each in ability.steps if each.word == "only for"):
                kinds = tuple(tuple(w for w in k if CHOSEN not in w) for k in limit.parts[0].kinds)
                free = replace(ability, steps=tuple(s for s in ability.steps if s != limit))
                for _, target, way, block, *_ in self._settled(card, name, free):
                    yield kinds, f"{target} {way} = {_braced([*map(_text, _framed(way, block))])}"

    def _settled(self, card: Card, name: str, ability: Ability) -> Iterator[Settled]:
        settler, way = Settler(self._sets, name, self._tokens, ability.way), ability.way
        target = self._sets.written(ability.holder, name, 1) if ability.holder else f"[{name}]"
        block = settler.steps(ability.steps)
        if way == TAPPED:
            yield from _entering(Settled(card.name, target, LINE, ()), block)
            return
        if way.startswith("on signal "):
            way = f"on signal {settler.signal(way.split()[-1])}"
        elif way.startswith("on ") and ability.of != SELF:
            of = settler.whom(ability.of, way)
            way, block = f"{way} of {of}", block if of else None
        if way.startswith("on ") and ability.zone != "field":
            way += f" while in {ability.zone}"
        if target and block is not None and way != MORE_MANA:
            block = _unwrapped(block) if way.startswith("on ") else block
            yield Settled(
                card.name, target, way, block, TARGETS in walk(ability.steps), bool(ability.holder)
            )

    def _stripped(self, entry: Settled) -> Settled:
        return entry._replace(steps=self._without_the_unnoticed(entry.steps))

    def _without_the_unnoticed(self, block: Steps) -> Steps:
        kept = []
        for step in block:
            if step.word in BLOCK_WORDS:
                parts = [
                    self._without_the_unnoticed(p) if type(p) is tuple else p for p in step.parts
                ]
                if step.word == "choose":
                    parts = [p for p in parts if _does_something(p) or not terms_in(p, "needs")]
                step = Term(step.form, tuple(parts))
                is_noticed = any(_does_something(each) for each in parts if type(each) is tuple)
            elif step.word in ("set", "raise"):
                is_noticed = _NUMBER.findall(step.parts[0])[0] in self._live
            else:
                is_noticed = step.word != "signal" or step.parts[0] in self.heard
            kept += [step] * is_noticed
        return tuple(kept)

    def _matters(self, entry: Settled) -> bool:
        words = [step.word for step in entry.steps]
        if entry.way == LINE:
            return any(word != "needs" for word in words)
        if "cast" in words:
            only_harms = _does_something(entry.steps[1:]) and any(
                map(_sweeps, terms_in(entry.steps, "move", "sacrifice", "pump"))
            )
            return not only_harms or self._helps(entry)
        if entry.way.startswith("on ") and not _is_optional(entry.steps):
            return _does_something(entry.steps)
        return self._helps(entry)

    def _helps(self, entry: Settled) -> bool:
        for step in (each for each in walk(entry.steps) if isinstance(each, Term)):
            word, text = step.word, _text(step)
            if word == "dig":
                helps = " take 0 " not in text or text.endswith("top") or self._hears["graveyard"]
            elif word == "sacrifice" or text.endswith("from field to discard;"):
                helps = self._hears["deaths"] and step in entry.steps
            elif word == "move":
                helps = not text.endswith("to exile;") and (
                    step.parts[1] != "field" or "outside" in text or step.parts[0] == "self"
                )
            else:
                helps = word in _HELPS and not _NO_GAIN.match(text)
            if helps:
                return True
        return False

    def _listen(self, kept: Sequence[Settled]) -> None:
        for entry in kept:
            self.heard.update(re.findall(r"on signal (\w+)", entry.way))
            for step in (each for each in walk(entry.steps) if isinstance(each, Term)):
                read = step.parts[step.word in ("set", "raise") :]
                self._live.update(n for p in read if isinstance(p, str) for n in _NUMBER.findall(p))
            text = " ".join([entry.way, *map(_text, entry.steps)])
            self._hears["deaths"] |= bool(_HEARS_A_DEATH.match(entry.way)) or "times die" in text
            self._hears["graveyard"] |= bool(re.search("(?i)(?:from|in) discard|return ", text))

    def _as_lines(self, entry: Settled) -> Iterator[Settled]:
        """An ability that only taps for mana is said by `makes`, which the engines pay with."""
        is_tapped = (
            entry.way == FROM_FIELD and TAPPING in entry.steps and not terms_in(entry.steps, "if")
        )
        options = ways(tuple(step for step in entry.steps if step != TAPPING)) if is_tapped else []
        if not options or not all(map(_is_plain_mana, options)):
            yield entry
            return
        for *tests, add in options:
            mana = add.parts[1] * add.parts[0]
            if entry.target in self._snow:
                mana = mana.replace("{any}", "{W/U/B/R/G}").replace("}", "/S}")
            yield entry._replace(way=LINE, steps=(*tests, term("makes #", mana)), has_target=False)

    def _more_mana(self, cards: Sequence[Card], lines: Sequence[Settled]) -> Iterator[Settled]:
        for card, (name, ability) in ((c, each) for c in cards for each in c.entries):
            block = ability.way == MORE_MANA and Settler(
                self._sets, name, self._tokens, LINE
            ).steps(ability.steps)
            if not (block and ability.holder and _is_plain_mana(block)):
                continue
            targets = {f"[{each}]" for each in self._sets.members(ability.holder, name)}
            for each in lines:
                if each.target in targets and each.way == LINE and each.steps[-1].word == "makes":
                    for mana in _increased(each.steps[-1].parts[0], block[-1].parts[1]):
                        more = (*block[:-1], *each.steps[:-1], term("makes #", mana))
                        yield Settled(card.name, each.target, LINE, more)


def _unwrapped(block: Steps) -> Steps:
    """A trigger that is all one block is that block."""
    limits = tuple(step for step in block if step.word in ("needs", "once"))
    match block[len(limits) :]:
        case (Term("repeat # #", (1, inner)),):
            return _unwrapped(limits + inner)
        case (Term("if # # #", (test, inner, ())),):
            return _unwrapped((*limits, term("needs #", test), *inner))
    return block


def _entering(line: Settled, untapped_if: Steps | None) -> Iterator[Settled]:
    """None is a test that never holds. One that only amounts can say is judged just afterwards."""
    if untapped_if == ():
        return
    tests = [step.parts[0] for step in untapped_if or ()]
    is_plain = bool(tests) and all(isinstance(each, Expression) for each in tests)
    yield line._replace(steps=steps("enters tapped #0", f"unless {_all_of(tests)}" * is_plain))
    if untapped_if and not is_plain:
        yield line._replace(way=ON_ENTER, steps=(*untapped_if, term("untap #", "self")))


def _increased(mana: str, more: str) -> list[str]:
    colours = list(dict.fromkeys(re.findall("[WUBRGC]", mana.replace("any", "WUBRG"))))
    if more or mana.count("{") > 1:
        return [mana + (more or f"{{{'/'.join(colours)}}}")]
    return [f"{{{colour}}}" * 2 for colour in colours]


def _is_plain_mana(block: Steps) -> bool:
    *tests, add = block or [Term("")]
    is_fixed = add.word == "add" and isinstance(add.parts[0], int) and add.parts[0] <= 20
    return is_fixed and all(s.word == "needs" and isinstance(s.parts[0], Expression) for s in tests)


def _does_something(block: Steps) -> bool:
    return any(step.word not in _NOTHING_ALONE for step in block)


def _sweeps(step: Term) -> bool:
    return str(step.parts[0]).startswith("all ")


def _is_optional(block: Steps) -> bool:
    rest = [step for step in block if step.word not in ("needs", "once")]
    return [step.word for step in rest] == ["may"] and not rest[0].parts[1]


def _framed(way: str, block: Steps) -> Steps:
    """With the words that are about the whole entry."""
    limits = tuple(dict.fromkeys(terms_in(block, "once")))
    is_tapped = way == FROM_FIELD and TAPPING in block
    block = _without(tuple(s for s in block if s != TAPPING or not is_tapped), limits)
    block = swapped(block, TAPPING, term("tap #", "self"))
    if way == FROM_FIELD:
        return steps("no tap") * (not is_tapped) + limits + block
    if way.startswith("on "):
        is_forced = not _is_optional(block)
        if not is_forced:
            block = tuple(s for s in block if s.word != "may") + terms_in(block, "may")[0].parts[0]
            is_forced = all(
                step.word in (*_NEVER_WORSE, "needs") and not _NO_GAIN.match(_text(step))
                for step in block
            )
        return (
            steps("must") * is_forced + limits + (_as_far_as_it_goes(block) if is_forced else block)
        )
    if block and block[0].word == "cast":
        paid = sum(mana_value(step.parts[0]) for step in block if step.word == "pay")
        block = (Term("cast"), *block[1:]) if paid == block[0].parts[0] else block
    return limits + tuple(
        step for step in block if step != term("pay #", "{0}") or way == FROM_OUTSIDE
    )


def _as_far_as_it_goes(block: Steps) -> Steps:
    """Giving up several cards would be a cost, which those who have too few are spared."""
    at = sum(step.word == "needs" for step in block)
    if block[at].word not in ("sacrifice", "discard") or not (
        found := _SEVERAL.match(block[at].parts[0])
    ):
        return block
    one = Term(block[at].form, (f"1{found[2]}",))
    return (*block[:at], term("repeat # #", found[1], (one,)), *block[at + 1 :])


def _without(block: Steps, unwanted: Steps) -> Steps:
    def lean(step: Term) -> Term:
        return Term(
            step.form, tuple(_without(p, unwanted) if type(p) is tuple else p for p in step.parts)
        )

    return tuple(lean(step) for step in block if step not in unwanted)


def _line(block: Steps) -> str:
    tests = [step.parts[0] for step in block if step.word == "needs"]
    text = _text(block[-1]).removesuffix(";")
    return (
        f"{text} if {_all_of(tests)};"
        if tests
        else re.sub("^gives self (?=[a-z][^,]*$)", "", text) + ";"
    )


def _all_of(tests: Sequence[str]) -> str:
    return " ALSO ".join(f"({each})" if tests[1:] and ") OR (" in each else each for each in tests)


def _braced(body: Sequence[str]) -> str:
    return " ".join(["{", *body, "}"])


def _text(step: Term) -> str:
    word, parts = step.word, step.parts
    blocks = [_braced([*map(_text, each)]) for each in parts if type(each) is tuple]
    if word == "choose":
        return "choose " + " or ".join(blocks)
    if word in BLOCK_WORDS:
        head = word if word == "may" else f"{word} {parts[0]}"
        return f"{head} {blocks[0]}" + (f" else {blocks[1]}" if blocks[1:] and parts[-1] else "")
    if word in ("set", "raise", "lower"):
        parts = (parts[0], *(f"({p})" if str(p)[0] == "$" else p for p in parts[1:]))
    elif word == "add" and parts[0] == 1:
        parts = ("", parts[1])
    elif word == "pump":
        parts = (parts[0], _signed(parts[1]), parts[2])
    elif word == "gives":
        whom, power, toughness, keywords = parts
        sizes = f"{_signed(power)}/{_signed(toughness)}" if power or toughness else ""
        parts = (whom, sizes, "", keywords)
    pieces = step.form.split("#")
    text = "".join(f"{piece}{part}" for piece, part in zip(pieces, (*parts, ""), strict=True))
    return re.sub(r" +(?= |$)", "", text) + ";"


def _signed(number: int | str) -> str:
    return f"{number:+}" if isinstance(number, int) else f"+{number}"
