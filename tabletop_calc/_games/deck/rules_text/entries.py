"""The entries of a whole deck. One that nothing in a goldfish could notice is left out."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tabletop_calc._games.deck.rules_text.card_sets import CardSets
from tabletop_calc._games.deck.rules_text.cards import Card
from tabletop_calc._games.deck.rules_text.deck_wide import entries_in
from tabletop_calc._games.deck.rules_text.descriptions import CHOSEN, Kinds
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
    term,
    terms_in,
    walk,
    ways,
)
from tabletop_calc._games.deck.rules_text.writing import (
    NEVER_WORSE,
    NO_GAIN,
    all_of,
    braced,
    framed,
    is_optional,
    line_text,
    step_text,
)

_HELPS = {*NEVER_WORSE, "draw", "dig", "dig until", "search", "scry", "add", "put"}
_HELPS |= {"return", "create", "untap", "stay", "set"}
_NOTHING_ALONE = ("needs", "once", "pay", "lower", "tapping")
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
    """`heard` holds the signals that some card listens for, and `deaths` and `poison`."""

    def __init__(self, cards: Sequence[Card], sets: CardSets, tokens: Mapping[Token, str]) -> None:
        self._sets, self._tokens = sets, tokens
        self.heard, self._live = set[str](), set[str]()
        self._noticed = set[str]()
        """The graveyard, all that is attached, and what befalls each card by its name."""
        every = [
            each
            for card in cards
            for entry in entries_in(card, sets)
            for each in self._settled(card, *entry)
        ]
        kept, known = list[Settled](), None
        while known != (known := (len(self.heard), len(self._live), len(self._noticed))):
            kept = [each for each in map(self._stripped, every) if self._matters(each)]
            self._listen(kept)
        self._snow = {f"[{p.name}]" for c in cards for p in c.permanents if "snow" in p.traits.tags}
        if not any("{S}" in str(pay.parts) for each in kept for pay in terms_in(each.steps, "pay")):
            self._snow = set()
        lines = [line for each in kept for line in self._as_lines(each)]
        self.of_card = defaultdict[str, list[Settled]](list)
        for each in [*lines, *self._more_mana(cards, lines)]:
            adds_up = each.way.startswith("on ") or terms_in(each.steps, "gives", "discount")
            if adds_up or each not in self.of_card[each.card]:
                self.of_card[each.card].append(each)

    def text_of(self, card: str) -> list[str]:
        """What a permanent is stands in the entry that plays it, or else in one of its own."""
        lines, seen, texts = defaultdict[str, list[str]](list), set[tuple[str, str]](), []
        for each in (each for each in self.of_card[card] if each.way == LINE):
            lines[each.target].append(line_text(each.steps))
        for _, target, way, block, _, is_given in (
            each for each in self.of_card[card] if each.way != LINE
        ):
            is_arrival = way in (FROM_HAND, FROM_OUTSIDE) and Term("stay") in block
            body = [
                *map(step_text, framed(way, block)),
                *(lines.pop(target, []) if is_arrival else []),
            ]
            occasion = target, way.partition(" of ")[0]
            is_extra = is_given or occasion in seen
            seen.add(occasion)
            texts.append(
                " ".join(filter(None, ["also" * is_extra, target, way, "=", braced(body)]))
            )
        return texts + [f"{target} = {braced(body)}" for target, body in lines.items()]

    def restricted(self, card: Card) -> Iterator[tuple[Kinds, str]]:
        """Each entry whose mana is only for some spells, which an effects file cannot say."""
        for name, ability in card.entries:
            for limit in (each for each in ability.steps if each.word == "only for"):
                kinds = tuple(tuple(w for w in k if CHOSEN not in w) for k in limit.parts[0].kinds)
                free = replace(ability, steps=tuple(s for s in ability.steps if s != limit))
                for _, target, way, block, *_ in self._settled(card, name, free):
                    yield kinds, f"{target} {way} = {braced([*map(step_text, framed(way, block))])}"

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
        if entry.way.startswith("on ") and not is_optional(entry.steps):
            wearing = (s for s in entry.steps if s.word == "lower" and "counters]" in s.parts[0])
            return _does_something(entry.steps) or any(wearing)
        return self._helps(entry)

    def _helps(self, entry: Settled) -> bool:
        every = (each for each in walk(entry.steps) if isinstance(each, Term))
        return any(self._is_a_help(step, entry) for step in every)

    def _is_a_help(self, step: Term, entry: Settled) -> bool:
        noticed = self._noticed
        match step.word, step.parts:
            case "dig", _ if re.search(r" take 0 .*(?<!top);", step_text(step)):
                return "graveyard" in noticed
            case ("sacrifice", _) | ("move", (_, "field", "to discard")):
                return "deaths" in self.heard and (step in entry.steps or _sweeps(step))
            case "move", ("self", "field", "to hand"):
                return f"{entry.target} enters" in noticed
            case "move", (_, origin, to):
                return to != "to exile" and (origin != "field" or to in ("to outside", "to top"))
            case "attach", _:
                return bool({"attachments", f"{entry.target} is attached"} & noticed)
        return step.word in _HELPS and not NO_GAIN.match(step_text(step))

    def _listen(self, kept: Sequence[Settled]) -> None:
        for entry in kept:
            self.heard.update(re.findall(r"on signal (\w+)", entry.way))
            for step in (each for each in walk(entry.steps) if isinstance(each, Term)):
                read = (n for p in step.parts if isinstance(p, str) for n in _NUMBER.findall(p))
                self._live |= {*read} - {*step.parts[: step.word in ("set", "raise")]}
            text = " ".join([entry.way, *map(step_text, entry.steps)])
            heard = {"deaths": "^on (?:die|leave|sacrifice)|times die", "poison": "poison |infect"}
            self.heard.update(what for what, sign in heard.items() if re.search(sign, text))
            signs = {
                "graveyard": "(?:from|in) discard|IN DISCARD|return ",
                "attachments": r"[]>)] attached",
                f"{entry.target} is attached": "attached",
                f"{entry.target} enters": "^on enter (?!of)",
            }
            self._noticed.update(what for what, sign in signs.items() if re.search(sign, text))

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
    yield line._replace(steps=steps("enters tapped #0", f"unless {all_of(tests)}" * is_plain))
    if untapped_if and not is_plain:
        yield line._replace(way=ON_ENTER, steps=(*untapped_if, term("untap #", "self")))


def _increased(mana: str, more: str) -> list[str]:
    colours = list(dict.fromkeys(re.findall("[WUBRGC]", mana.replace("any", "WUBRG"))))
    if "{" in more:
        return [mana + more]
    colours = [colour for colour in colours if more in colour]
    if mana.count("{") > 1:
        return [f"{mana}{{{'/'.join(colours)}}}"] * bool(colours)
    return [f"{{{colour}}}" * 2 for colour in colours]


def _is_plain_mana(block: Steps) -> bool:
    *tests, add = block or [Term("")]
    is_fixed = add.word == "add" and isinstance(add.parts[0], int) and add.parts[0] <= 20
    return is_fixed and all(s.word == "needs" and isinstance(s.parts[0], Expression) for s in tests)


def _does_something(block: Steps) -> bool:
    return any(step.word not in _NOTHING_ALONE for step in block)


def _sweeps(step: Term) -> bool:
    return str(step.parts[0]).startswith("all ")
