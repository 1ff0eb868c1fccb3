"""The effects file of a whole deck, with how much of each card it holds."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from tabletop_calc._games.deck.cards.facts import CardData
from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.rules_text.abilities import COUNTER, EXERTED, is_useful
from tabletop_calc._games.deck.rules_text.card_sets import CardSets
from tabletop_calc._games.deck.rules_text.cards import (
    FROM_HAND,
    FROM_OUTSIDE,
    Card,
    CardEntry,
    Permanent,
    context_of,
    facts_of,
    read_card,
    read_token,
)
from tabletop_calc._games.deck.rules_text.slots import Steps, Ways
from tabletop_calc._games.deck.rules_text.templates import TOKENS, Kind, token_name

Status = Literal["whole", "part", "none"]

_MAKES_MANA = re.compile(
    r"\b[Aa]dds? (?:\{|\w+ mana|an additional|an amount)|Treasure|additional land"
    r"|(?:land|Plains|Island|Swamp|Mountain|Forest) cards?\b.*(?:onto|to) the battlefield"
)
_OF_OTHERS = re.compile(r"(?:controller|player|opponent) (?:may search|searches|creates)[^.]*")
_HEADER = (
    "// What these cards do, as calc reads their rules text. The groups hold the\n"
    "// cards of this one deck, so derive the file again when the deck changes.\n"
)


@dataclass(frozen=True)
class DerivedCard:
    """`uses` are its entries, and its tokens', in the order of the file. It `is_ramp` if it is a
    spell that makes mana or puts lands onto the field, whether or not that was read.

    `drawbacks` are those of the texts in `left_out` that would make the deck worse. With one, a
    spell is not played, and a land makes no mana.

    Effects cannot say the last two. `restricted` holds descriptions of spells, each with an entry
    whose mana is only for those. Up to turn `untapped_until`, a tapped land enters untapped.
    """

    name: str
    status: Status
    left_out: Sequence[str]
    drawbacks: Sequence[str] = ()
    assumes: Sequence[str] = ()
    entries: Sequence[str] = ()
    uses: Sequence[CardEntry] = ()
    mana_value: int = 0
    is_land: bool = False
    is_ramp: bool = False
    restricted: Sequence[tuple[str, str]] = ()
    untapped_until: int = 0

    @property
    def needs_commander(self) -> bool:
        return any(text.endswith("in your commander's color identity.") for text in self.left_out)


@dataclass(frozen=True)
class Derived:
    """`lands` are the names that stand for one land each on the field. Some are tokens."""

    cards: Mapping[str, DerivedCard]
    tokens: Sequence[DerivedCard]
    groups: Mapping[str, Sequence[str]]
    lands: Sequence[str]

    @property
    def coverage(self) -> str:
        """What stands under every result."""
        cards = self.cards.values()
        counts = {
            "read in part": sum(card.status == "part" for card in cards),
            "not read at all": sum(card.status == "none" for card in cards),
            "resting on an assumption": sum(bool(card.assumes) for card in cards),
        }
        lacking = sum(card.status != "whole" for card in cards)
        details = ", ".join(f"{number} {words}" for words, number in counts.items() if number)
        whole = f"Effects from rules text: {lacking} of {len(cards)} different cards not whole"
        sentences = [f"{whole} ({details})." if details else f"{whole}."]
        for is_land, fate in {False: "Never cast", True: "Making no mana"}.items():
            if names := [c.name for c in cards if c.drawbacks and c.is_land == is_land]:
                sentences.append(f"{fate}, for a drawback that is not read: {quoted(names, ', ')}.")
        return " ".join(sentences)

    @property
    def text(self) -> str:
        groups = [_group(name, members) for name, members in self.groups.items()]
        lines = [line for card in (*self.cards.values(), *self.tokens) for line in _lines(card)]
        sections = {"groups": groups, "effects": lines}
        return _HEADER + "".join(
            f"{name}: {{\n" + "".join(f"  {line}\n" for line in body) + "}\n"
            for name, body in sections.items()
            if body
        )


def derive(
    deck: Mapping[str, int],
    commanders: Sequence[str],
    data: CardData | None,
    is_multiplayer: bool = False,
) -> Derived:
    """`deck` holds the most copies that each card may have."""
    context = context_of(commanders, data, is_multiplayer)
    names = list(dict.fromkeys([*commanders, *deck]))
    cards = {
        name: read_card(name, facts, context, name in commanders and name not in deck)
        for name in names
        if (facts := facts_of(name, data)) and not re.search(r"[\[\]]", name)
    }
    for name in (name for name in commanders if name in cards and name in deck):
        outside = read_card(name, cards[name].facts, context, True).uses
        cards[name].uses += [use for use in outside if use.way == FROM_OUTSIDE]
    steps = " ".join(step for card in cards.values() for use in card.uses for step in use.steps)
    tokens = [read_token(word) for word in TOKENS if f"[{token_name(word)}]" in steps]
    copies = {name: deck.get(name, 0) + (name in commanders) for name in cards}
    writer = _Writer(CardSets(list(cards.values()), tokens, copies, deck.keys()), copies)
    unknown = ["It is not in the card data."]
    derived = {
        name: writer.written(cards[name]) if name in cards else DerivedCard(name, "none", unknown)
        for name in names
    }
    made = " ".join(entry for card in derived.values() for entry in card.entries)
    of_tokens = [writer.written(token) for token in tokens if f"[{token.name}]" in made]
    lands = [p.name for card in cards.values() for p in card.permanents if "Land" in p.traits.types]
    text = made + " ".join(entry for token in of_tokens for entry in token.entries)
    groups = {name: of for name, of in writer.sets.groups.items() if f"<{name}>" in text}
    return Derived(derived, of_tokens, groups, lands)


class _Writer:
    def __init__(self, sets: CardSets, copies: Mapping[str, int]) -> None:
        self.sets, self._copies = sets, copies

    def written(self, card: Card) -> DerivedCard:
        swept = [
            text
            for reading in card.readings
            for kind, text in reading.sweeps.items()
            if self.sets.has_mana_from(kind)
        ]
        drawbacks = [*(text for reading in card.readings for text in reading.drawbacks), *swept]
        card = _without_its_spells(card) if swept else card
        uses = [
            use._replace(steps=steps)
            for use in card.uses
            if (steps := self.sets.resolved(self._limited(use, card), card)) is not None
            and (
                use.cast is not None or is_useful(steps) or "stay" in steps or "sacrifice" in steps
            )
        ]
        uses.sort(
            key=lambda use: (use.target != card.name, use.way not in (FROM_HAND, FROM_OUTSIDE))
        )
        uses = list({(use.target, use.way, *use.steps): use for use in uses}.values())
        played = (each for each in card.permanents if each.reading.plays)
        lines = {each.name: self._lines_of(each, card) for each in played}
        entries = [*_entries(uses, lines), *self._grants(card)]
        left_out = list(dict.fromkeys([*card.left_out, *swept, *self._shared(card)]))
        if card.readings and not entries and not drawbacks:
            left_out.append("No card of this deck can pay for it.")
        texts = " ".join(_OF_OTHERS.sub("", reading.face.text) for reading in card.readings)
        return DerivedCard(
            card.name,
            ("part" if left_out else "whole") if entries else "none",
            left_out,
            drawbacks,
            list(dict.fromkeys(text for reading in card.readings for text in reading.assumes)),
            entries,
            uses,
            card.traits.mana_value,
            card.is_land,
            not card.is_land and bool(_MAKES_MANA.search(texts)),
            list(self._restricted(card)),
            max(
                map(int, re.findall(r"by turn (\d+)", str([r.tapped for r in card.readings]))),
                default=0,
            ),
        )

    def _restricted(self, card: Card) -> Iterator[tuple[str, str]]:
        for each in card.permanents:
            for spells, *way in each.reading.restricted:
                steps = self.sets.resolved([step for step in way if step != "{T}"], card)
                if steps and "{T}" in way and not re.search(r"~|\{(?:chosen|exert)", str(steps)):
                    entry = f"[{each.name}] from field = {{ {'; '.join(steps)}; }}"
                    yield spells.strip("<>").removeprefix("deck:"), entry

    def _limited(self, use: CardEntry, card: Card) -> Steps:
        """By the legend rule, and so that cards cannot return each other without end."""
        returns = any(step.startswith("return ") for step in use.steps)
        once = ["once"] * (returns and not any(step.startswith("once") for step in use.steps))
        is_legend = "Legendary" in card.traits.types and self._copies.get(card.name, 0) > 1
        is_played = use.target == card.name and "stay" in use.steps
        return [
            *once,
            *[f"needs NOT [{card.name}] IN FIELD"] * (is_legend and is_played),
            *use.steps,
        ]

    def _shared(self, card: Card) -> Iterator[str]:
        steps = " ".join(
            step for r in card.readings for way in r.uses[Kind.ACTIVATED] for step in way
        )
        if self._copies.get(card.name, 0) > 1:
            yield from ["Its copies share their counters."] * (COUNTER in steps)
            yield from ["Its copies stay tapped together."] * (EXERTED in steps)

    def _lines_of(self, permanent: Permanent, card: Card) -> Steps:
        tapped = [self._tapped(ways, card) for ways in permanent.reading.tapped]
        lines = ["enters tapped"] if "enters tapped" in tapped else list(filter(None, tapped))
        return lines + self._makes(permanent.makes, card, "Snow" in permanent.traits.types)

    def _tapped(self, ways: Ways, card: Card) -> str:
        around = [steps for way in ways if (steps := self.sets.resolved(way, card)) is not None]
        tests = list(map(_test, around))
        if "" in tests:
            return ""
        either = " OR ".join(f"({test})" for test in tests) if tests[1:] else "".join(tests)
        return f"enters tapped unless {either}" if tests else "enters tapped"

    def _makes(self, ways: Ways, card: Card, is_snow: bool = False) -> Steps:
        lines = []
        for steps in filter(None, (self.sets.resolved(way, card) for way in ways)):
            mana, test = steps[-1].removeprefix("add "), _test(steps)
            if is_snow and self.sets.wants_snow:
                mana = mana.replace("{any}", "{W/U/B/R/G}").replace("}", "/S}")
            lines.append(f"makes {mana} if {test}" if test else f"makes {mana}")
        return list(dict.fromkeys(lines))

    def _grants(self, card: Card) -> Iterator[str]:
        for others, *steps in (way for each in card.readings for way in each.uses[Kind.GRANT]):
            target = self.sets.resolved([f"tap 1 {others}"], card)
            makes = self._makes([[f"needs [{card.name}] IN FIELD", *steps]], card)
            if target and makes:
                # Creatures wait a turn before they can tap.
                lines = [*["enters tapped"] * self.sets.has_creatures(others, card), *makes]
                yield f"{self.sets.as_one_name(others, card)} = {{ {'; '.join(lines)}; }}"


def _without_its_spells(card: Card) -> Card:
    lands = [each for each in card.permanents if each.reading.is_land]
    names = {each.name for each in lands}
    uses = [u for u in card.uses if u.cast is None and (u.way == FROM_HAND or u.target in names)]
    return replace(card, uses=uses, permanents=lands)


def _test(steps: Steps) -> str:
    needs = [step.removeprefix("needs ") for step in steps if step.startswith("needs ")]
    return " ALSO ".join(needs)


def _entries(uses: Sequence[CardEntry], lines: Mapping[str, Steps]) -> Iterator[str]:
    """What a permanent is stands in the entry that plays it, or else in one of its own."""
    seen, pending = set[tuple[str, str]](), defaultdict(list, lines)
    for target, way, steps, _ in uses:
        is_arrival = way in (FROM_HAND, FROM_OUTSIDE) and "stay" in steps
        body = [*steps, *(pending.pop(target, []) if is_arrival else [])] or ["pay {0}"]
        head = " ".join(filter(None, ["also" * ((target, way) in seen), f"[{target}]", way]))
        seen.add((target, way))
        yield f"{head} = {{ {'; '.join(body)}; }}"
    for target, body in pending.items():
        if body:
            yield f"[{target}] = {{ {'; '.join(body)}; }}"


def _lines(card: DerivedCard) -> Iterator[str]:
    remarks = [
        *(f"{'drawback ' * (text in card.drawbacks)}left out: {text}" for text in card.left_out),
        *(f"assumes {text}" for text in card.assumes),
    ]
    for remark in remarks:
        text = " ".join(f"{card.name}, {remark}".split())
        yield from textwrap.wrap(text, 78, initial_indent="// ", subsequent_indent="//   ")
    yield from card.entries


def _group(name: str, members: Sequence[str]) -> str:
    lines = [f"{name} = {{"]
    for member in (f" [{member}];" for member in members):
        if len(lines[-1]) + len(member) > 76:
            lines.append("   ")
        lines[-1] += member
    return "\n".join(lines) + " }"
