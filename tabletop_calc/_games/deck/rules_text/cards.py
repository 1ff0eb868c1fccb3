"""One card as entries of an effects file, with its descriptions of other cards still open.

A card that is played as one of several things, such as a land with two faces or with a chosen
colour, creates a token that stands for it on the field: `makes` cannot tell how a card came there.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tabletop_calc._games.deck.cards.basic_lands import BASIC_LANDS
from tabletop_calc._games.deck.cards.facts import CardData, CardFacts, Face
from tabletop_calc._games.deck.costs import read_cost
from tabletop_calc._games.deck.rules_text.casting import plays_of
from tabletop_calc._games.deck.rules_text.descriptions import (
    BASIC_TYPES,
    PERMANENTS,
    SPELLS,
    Traits,
    traits_of,
    types_of,
)
from tabletop_calc._games.deck.rules_text.faces import Reading, read_face
from tabletop_calc._games.deck.rules_text.grammar.boosts import keywords_in
from tabletop_calc._games.deck.rules_text.permanents import on_the_field, without_its_host
from tabletop_calc._games.deck.rules_text.terms import (
    CHOICE,
    FROM_FIELD,
    FROM_HAND,
    FROM_OUTSIDE,
    LINE,
    PLAY_COST,
    SPELL,
    TAPPING,
    Ability,
    Cards,
    Context,
    Steps,
    Term,
    Token,
    is_idle,
    steps,
    swapped,
    terms_in,
    walk,
)
from tabletop_calc._inputs.errors import CalcError
from tabletop_calc._inputs.names import fold

_OF_MANA = re.compile(r"(?i)\b(?:adds?|search|copy|chosen|land types?)\b")


class Entry(NamedTuple):
    """An ability of the card or the permanent with that `name`."""

    name: str
    ability: Ability


class Permanent(NamedTuple):
    """What is on the field under that `name`."""

    name: str
    traits: Traits
    reading: Reading
    abilities: Sequence[Ability]


@dataclass
class Card:
    """`traits` are those that it has off the field. The tag `arriving` says that it can be put
    there. `problems` are why some face cannot be played."""

    name: str
    facts: CardFacts
    traits: Traits
    readings: list[Reading] = field(default_factory=list)
    plays: list[Ability] = field(default_factory=list)
    permanents: list[Permanent] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    @property
    def is_land(self) -> bool:
        return any(reading.is_land for reading in self.readings)

    @property
    def entries(self) -> list[Entry]:
        of_permanents = (Entry(p.name, each) for p in self.permanents for each in p.abilities)
        return [*(Entry(self.name, each) for each in self.plays), *of_permanents]


def facts_of(name: str, data: CardData | None) -> CardFacts | None:
    """The basic lands are known without data."""
    return BASIC_LANDS.get(fold(name)) or (data.find(name) if data else None)


def context_of(
    commanders: Sequence[str], data: CardData | None, is_multiplayer: bool, deck: Mapping[str, int]
) -> Context:
    known = [facts for name in commanders if (facts := facts_of(name, data))]
    identity = "".join(c for c in "WUBRG" if c in "".join(map(_identity, known)))
    cards = [facts for name in Counter(deck).elements() if (facts := facts_of(name, data))]
    faces = [face for facts in (*known, *known, *cards) for face in facts.playable]
    colours = _commonest(c for face in faces for c in face.cost if c in "WUBRG")
    if all("land" in map(str.lower, facts.types) for facts in cards) and not identity:
        colours = _commonest(c for f in cards for c in f.makes if c != "C" and not f.makes[4:])
    creatures = (face for face in faces if "creature" in types_of(face))
    tribes = _commonest(
        w for face in creatures for w in re.split("[—-] ", face.type_line)[-1].split()
    )
    colours = list(dict.fromkeys([*colours, *identity]))
    return Context(
        identity, is_multiplayer or bool(commanders), "".join(colours), "".join(tribes[:1])
    )


def _commonest(words: Iterable[str]) -> list[str]:
    return [word for word, _ in Counter(words).most_common()]


def _identity(card: CardFacts) -> str:
    text = re.sub(r"\([^()]*\)", "", " ".join(face.text for face in card.faces))
    symbols = "".join([*(face.cost for face in card.faces), *re.findall(r"\{[^{}]*\}", text)])
    return symbols if card.identity is None else card.identity


def read_card(
    name: str, facts: CardFacts, context: Context, copies: int = 1, is_commander: bool = False
) -> Card:
    """A commander is among its `copies`."""
    faces = [_completed(face, facts) for face in facts.playable]
    readings, problems = [], []
    for face in faces:
        if problem := _why_not_playable(face):
            problems.append(f"{face.name}: {problem}" if faces[1:] else problem)
        else:
            readings.append(without_its_host(read_face(face, context)))
    keywords = keywords_in(tuple(readings[0].of())) if readings else []
    off_the_field = faces if facts.layout in ("split", "aftermath") else faces[:1]
    traits = traits_of(facts.name, off_the_field, [*keywords, *["commander"] * is_commander])
    card = Card(name, facts, traits, readings, problems=problems)
    zones = [FROM_OUTSIDE] * is_commander + [FROM_HAND] * (copies > is_commander)
    for reading in readings:
        arrivals = list(_arrivals(card, reading, context, copies))
        card.plays += plays_of(reading, zones, arrivals, copies)
    spells = [each.steps for reading in readings for each in reading.of(SPELL)]
    is_blank = all(r.is_for_the_opponent for r in readings if not r.is_land)
    can_arrive = [p.name for p in card.permanents[:1]] == [name] and not any(
        r.drawbacks or terms_in(tuple(a.steps for a in r.of(PLAY_COST)), "to enter")
        for r in readings
    )
    tags = {
        "arriving": can_arrive,
        "unheard": is_blank,
        "vanishing": any(terms_in(r.steps(), "vanishes", "rebound", "turns") for r in readings),
    }
    card.traits = traits.tagged(*filter(tags.get, tags))
    card.permanents = [
        p._replace(traits=p.traits.tagged(*["arriving"] * can_arrive)) for p in card.permanents
    ]
    if facts.layout == "adventure" and not all(map(is_idle, spells)):
        card.problems.append("Playing it after its adventure.")
    return card


def read_token(name: str, token: Token, context: Context) -> Card:
    face = token.face
    if token.abilities is None:
        reading = read_face(face, context)
    else:
        reading = Reading(face, {(0, 0): token.abilities})
    reading.abilities[0, 1] = token.more
    permanent = _permanent(name, reading, "", copies=2, marks=["token"])
    if "Token" not in face.types:  # It stands for a card.
        tags = permanent.traits.tags - {"token"}
        permanent = permanent._replace(traits=permanent.traits._replace(tags=tags))
    facts = CardFacts(name, face.types, [face])
    return Card(name, facts, permanent.traits, [reading], permanents=[permanent])


def _completed(face: Face, facts: CardFacts) -> Face:
    """A table of cards may give types in other columns, and mana apart from the text."""
    face = face._replace(type_line=face.type_line or " ".join(facts.types))
    texts = " ".join(each.text for each in facts.faces)
    types = {word.capitalize() for each in (face, *facts.faces) for word in types_of(each)}
    # Scryfall also counts the mana of a card's tokens.
    is_of_others = facts.layout and ("Land" not in face.types or "create" in texts.lower())
    if _OF_MANA.search(texts) or set(map(BASIC_TYPES.get, types)) >= {*facts.makes} or is_of_others:
        return face
    mana = " or ".join(f"{{{colour}}}" for colour in facts.makes)
    return face._replace(text=f"{face.text}\n{{T}}: Add {mana}.")


def _why_not_playable(face: Face) -> str | None:
    if not types_of(face) & (PERMANENTS | SPELLS):
        return "It has no type of Magic's that can be played."
    if "land" in types_of(face) or (not face.cost and "Suspend" in face.text):
        return None
    try:
        return None if face.cost and read_cost(face.cost) else "It has no mana cost."
    except CalcError:
        return f"Its cost, {face.cost}, is not understood."


def _arrivals(card: Card, reading: Reading, context: Context, copies: int) -> Iterator[Steps]:
    """The steps by which each way to play a face leaves it on the field."""
    permanents = [each for each in card.readings if each.is_permanent]
    if not reading.is_permanent:
        yield ()
    if not reading.is_permanent or (reading.drawbacks and not reading.is_land):
        return
    all_lands = all(each.is_land for each in permanents)
    is_the_card = reading is permanents[0] and not (all_lands and permanents[1:])
    is_asked = "{chosen}" in walk(reading.steps())
    colours = "".join(each.steps[0].parts[0] for each in reading.of(CHOICE)[:1]) * is_asked
    colours = "".join(c for c in colours if c in context.identity) or colours
    if is_the_card and not colours:
        marks = ["commander"] * ("commander" in card.traits.tags)
        card.permanents.append(_permanent(card.name, reading, "", copies, marks))
        yield (Term("stay"),)
        return
    for colour in colours or [""]:
        name = (
            f"{reading.face.name} ({colour or ('front' if reading is permanents[0] else 'back')})"
        )
        card.permanents.append(_permanent(name, reading, colour, copies, []))
        yield steps("stay") * (all_lands or is_the_card) + steps(
            "create #0 #1 #2", 1, f"[{name}]", ""
        )


def _permanent(
    name: str, reading: Reading, colour: str, copies: int, marks: list[str]
) -> Permanent:
    abilities = [Ability(LINE, steps(mark)) for mark in marks] + on_the_field(reading, copies)
    if colour:
        abilities = [
            replace(a, steps=swapped(a.steps, "{chosen}", f"{{{colour}}}")) for a in abilities
        ]
    own = tuple(each.steps for each in abilities if each.way == FROM_FIELD and not each.holder)
    tags = [*marks, *keywords_in(tuple(reading.of())), *_making(own)]
    tags += ["tapping"] * (TAPPING in walk(own) and "planeswalker" not in types_of(reading.face))
    tags += [w for w, c in BASIC_TYPES.items() if c == colour and terms_in(own, "of that type")]
    traits = traits_of(name, [reading.face], map(str.lower, tags)).tagged(
        f"named {reading.face.name}"
    )
    if terms_in(tuple(each.steps for each in abilities), "no creature"):
        traits = traits._replace(tags=traits.tags - {"creature"})
    return Permanent(name, traits, reading, abilities)


def _making(abilities: tuple[Steps, ...]) -> Iterator[str]:
    """Whatever the cost or the condition, but for mana that copies that of other cards."""
    for block in abilities:
        words = (
            w for part in walk(block) if isinstance(part, Cards) for k in part.kinds for w in k
        )
        if not any(word.startswith("making") for word in words):
            mana = "".join(step.parts[1] for step in terms_in(block, "add")).replace("any", "WUBRG")
            yield from (f"making {colour}" for colour in "WUBRGC" if colour in mana)
