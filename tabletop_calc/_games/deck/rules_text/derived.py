"""The effects file of a whole deck, with how much of each card it holds."""

import re
import textwrap
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal, Self

from tabletop_calc._games.deck.cards.facts import CardData
from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.rules_text.card_sets import CardSets
from tabletop_calc._games.deck.rules_text.cards import (
    Card,
    context_of,
    facts_of,
    read_card,
    read_token,
)
from tabletop_calc._games.deck.rules_text.deck_wide import copied, originals_of
from tabletop_calc._games.deck.rules_text.descriptions import Kinds, types_of
from tabletop_calc._games.deck.rules_text.entries import Entries
from tabletop_calc._games.deck.rules_text.faces import Reading, Span
from tabletop_calc._games.deck.rules_text.terms import (
    CHOICE,
    LAND,
    SPELL,
    Context,
    Token,
    is_idle,
    own,
    terms_in,
    walk,
)
from tabletop_calc._games.deck.rules_text.wording import printed

Status = Literal["whole", "part", "none"]

_HEADER = (
    "// What these cards do, as calc reads their rules text. The groups hold the\n"
    "// cards of this one deck, so derive the file again when the deck changes.\n"
)
_MISSED = {
    "life": "the life that it gains triggers nothing",
    "deaths": "it is not cast to destroy your own cards",
    "poison": "it adds no poison",
}
_RULES = ["hand limit 7;", "loop limit 100;"]


@dataclass(frozen=True)
class DerivedCard:
    """It `is_ramp` if it is a spell whose entries make mana or put lands onto the field.

    `unread` gives the place of what is `left_out` in its `texts`: a face, a start and an end.
    `drawbacks` are those of the texts that could make the deck worse. With one, a spell is not
    played, and a land makes no mana. A card that `needs_opponent` has text that is idle here.
    `restricted` has each entry whose mana is only for some kinds of spells.
    """

    name: str
    status: Status
    left_out: Sequence[str]
    unread: Sequence[tuple[int, ...]] = ()
    drawbacks: Sequence[str] = ()
    assumes: Sequence[str] = ()
    entries: Sequence[str] = ()
    mana_value: int = 0
    is_land: bool = False
    is_ramp: bool = False
    needs_opponent: bool = False
    lacks_power: bool = False
    restricted: Sequence[tuple[Kinds, str]] = ()
    texts: Sequence[str] = ()
    is_corrected: bool = False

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

    def corrected(self, names: Container[str]) -> Self:
        """Those cards are played by the user's own entries, and so count as whole."""
        own = {
            name: replace(card, status="whole", drawbacks=(), assumes=(), is_corrected=True)
            for name, card in self.cards.items()
            if name in names
        }
        return replace(self, cards={**self.cards, **own})

    @property
    def coverage(self) -> str:
        """What stands under every result."""
        cards = self.cards.values()
        counts = {
            "read in part": sum(card.status == "part" for card in cards),
            "not read at all": sum(card.status == "none" for card in cards),
            "resting on an assumption": sum(bool(card.assumes) for card in cards),
            "corrected by you": sum(card.is_corrected for card in cards),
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
        sections = {"groups": groups, "effects": [*_RULES, *lines]}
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
    context, names = (
        context_of(commanders, data, is_multiplayer, deck),
        dict.fromkeys([*commanders, *deck]),
    )
    copies = {name: max(deck.get(name, 0), name in deck) + (name in commanders) for name in names}
    cards = {
        name: read_card(name, facts, context, copies[name], name in commanders)
        for name in names
        if (facts := facts_of(name, data)) and not re.search(r"[\[\]]", name)
    }
    every_token = _tokens_of(list(cards.values()), context, {}, {})
    originals = originals_of(cards.values(), every_token)
    _tokens_of([*cards.values(), *every_token.values()], context, originals, every_token)
    token_names, tokens = {t: card.name for t, card in every_token.items()}, [*every_token.values()]
    while True:  # A group must not name a token that nothing creates.
        sets = CardSets(list(cards.values()), tokens, deck, originals)
        entries = Entries([*cards.values(), *tokens], sets, token_names)
        every = (each.steps for of_card in entries.of_card.values() for each in of_card)
        made = {step.parts[1] for step in terms_in(tuple(every), "create")}
        if tokens == (tokens := [token for token in tokens if f"[{token.name}]" in made]):
            break
    teller = _Teller(entries, sets, tokens)
    unknown = ["It is not in the card data."]
    derived = {
        name: teller.told(cards[name]) if name in cards else DerivedCard(name, "none", unknown)
        for name in names
    }
    of_tokens = list(map(teller.told, tokens))
    texts = [entry for card in (*derived.values(), *of_tokens) for entry in card.entries]
    text = " ".join([*texts, *(entry for card in derived.values() for _, entry in card.restricted)])
    groups = {name: members for name, members in sets.groups.items() if f"<{name}>" in text}
    return Derived(derived, of_tokens, groups, sets.members(LAND, ""))


def _tokens_of(
    cards: list[Card], context: Context, originals: Mapping[str, Token], tokens: dict[Token, Card]
) -> dict[Token, Card]:
    """`tokens` gains those that the cards create, and those that these do in turn."""
    taken = {card.name for card in cards}
    for card in cards:
        parts = walk(tuple(entry.ability.steps for entry in card.entries))
        made = [each for each in parts if isinstance(each, Token)]
        made += [copied(o, each) for each in made if each.original for o in originals.values()]
        for token in made:
            if not token.original and token not in tokens:
                names = (token.face.name + f" {n}" * (n > 1) for n in count(1))
                taken.add(name := next(each for each in names if each not in taken))
                tokens[token] = read_token(name, token, context)
                cards.append(tokens[token])
    return tokens


class _Teller:
    def __init__(self, entries: Entries, sets: CardSets, tokens: Sequence[Card]) -> None:
        self._entries, self._sets, self._tokens = entries, sets, tokens

    def told(self, card: Card) -> DerivedCard:
        unread = {
            (n, *span): why for n, r in enumerate(card.readings) for span, why in self._unread(r)
        }
        left_out = [
            _quoted(card.readings[n], span, why) for (n, *span), why in sorted(unread.items())
        ]
        left_out = list(dict.fromkeys([*left_out, *card.problems]))
        every = tuple(ability.steps for reading in card.readings for ability in reading.of())
        is_played = any(r.is_land or not r.drawbacks for r in card.readings)
        plays = tuple(each.ability.steps for each in card.entries)
        assumes = [note.parts[0] for note in terms_in((every, plays), "assumes")]
        if (
            any(each.has_target for each in self._entries.of_card[card.name])
            and "unheard" not in card.traits.tags
        ):
            assumes.append("it has a target")
        faces = [face.name for face in card.facts.faces]
        return DerivedCard(
            card.name,
            ("part" if left_out else "whole") if is_played else "none",
            left_out,
            [(faces.index(card.readings[n].face.name), *span) for n, *span in sorted(unread)]
            if faces
            else [],
            [printed(r.face, *span) for r in card.readings for span in r.drawbacks],
            list(dict.fromkeys(assumes)) if is_played else [],
            self._entries.text_of(card.name),
            card.traits.mana_value,
            card.is_land,
            not card.is_land and self._makes_mana(card.name),
            bool(terms_in(every, "idle", "targets", "waits", "theirs")),
            any("creature" in types_of(r.face) and not r.face.power for r in card.readings),
            list(self._entries.restricted(card)),
            [face.text for face in card.facts.faces],
        )

    def _unread(self, reading: Reading) -> Iterator[tuple[Span, str]]:
        """Some text is only missed in a deck that has a use for it."""
        is_active = reading.is_permanent or not all(is_idle(a.steps) for a in reading.of(SPELL))
        for span, abilities in reading.abilities.items():
            block = tuple(each.steps for each in abilities) * (span != (0, 0))
            missed = {each.parts[0] for each in terms_in(block, "misses")} & self._entries.heard
            yield from ((span, _MISSED[each]) for each in sorted(missed))
            if any(not self._sets.fit_all_spells(*s.parts) for s in terms_in(block, "only for")):
                yield span, ""
            if terms_in(block, "impulse") and not self._sets.plays_from_exile:
                yield span, "the exiled cards are not played"
            if (
                terms_in(block, "tap", "move")
                and terms_in(block, "less")
                and "X" in reading.face.cost
            ):
                yield span, ""
            if "{chosen}" in walk(block) and not reading.of(CHOICE):
                yield span, ""
            if own("loyalty") in walk(tuple(terms_in(block, "lower"))) and not reading.face.loyalty:
                yield span, "the card data gives no loyalty"
            yield from ((span, each.parts[0]) for each in terms_in(block, "beyond") if is_active)
        yield from reading.unread.items()

    def _makes_mana(self, name: str) -> bool:
        block = tuple(each.steps for each in self._entries.of_card[name])
        made = {step.parts[-2] for step in terms_in(block, "create") if step.parts[1:]}
        of_tokens = tuple(
            e.steps
            for t in self._tokens
            if f"[{t.name}]" in made
            for e in self._entries.of_card[t.name]
        )
        lands = {f"[{land}]" for land in self._sets.members(LAND.at("deck"), "")}
        moving = (
            s
            for s in terms_in(block, "search", "dig", "dig until", "put", "return", "move")
            if s.word == "put" or "to field" in str(s)
        )
        named = (re.findall(r"\[[^\]]*\]", self._spelt_out(str(step.parts))) for step in moving)
        return bool(terms_in((block, of_tokens), "add", "makes")) or any(
            n and {*n} <= lands for n in named
        )

    def _spelt_out(self, text: str) -> str:
        groups = self._sets.groups
        return re.sub(
            r"<([^>]*)>",
            lambda name: "".join(f"[{each}]" for each in groups.get(name[1], ())),
            text,
        )


def _quoted(reading: Reading, span: Sequence[int], remark: str) -> str:
    text = printed(reading.face, *span)
    return f"{text} ({remark[0].upper()}{remark[1:]}.)" if remark else text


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
