"""One card as entries of an effects file, with its descriptions of other cards still open.

A card that is played as one of several things, such as a land with two faces or with a chosen
colour, creates a token that stands for it on the field: `makes` cannot tell how a card came there.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tabletop_calc._games.deck.cards.facts import CardData, CardFacts, Face
from tabletop_calc._games.deck.costs import read_cost
from tabletop_calc._games.deck.rules_text import bearing
from tabletop_calc._games.deck.rules_text.abilities import (
    EXERTED,
    Context,
    Reading,
    is_useful,
    read_face,
)
from tabletop_calc._games.deck.rules_text.descriptions import (
    BASIC_TYPES,
    PERMANENTS,
    SPELLS,
    Traits,
    mana_value,
    traits_of,
    types_of,
)
from tabletop_calc._games.deck.rules_text.slots import Steps, Ways
from tabletop_calc._games.deck.rules_text.templates import OF_CHOSEN_TYPE, TOKENS, Kind, token_name
from tabletop_calc._games.deck.rules_text.wording import abilities_of
from tabletop_calc._inputs.errors import CalcError
from tabletop_calc._inputs.names import fold

FROM_HAND, FROM_FIELD, FROM_DISCARD = "", "from field", "from discard"
FROM_OUTSIDE, ON_ENTER = "from outside", "on enter"

BASIC_LANDS = {
    fold(face.name): CardFacts(face.name, face.types, [face], makes)
    for name, makes in {**BASIC_TYPES, "Wastes": "C"}.items()
    for prefix, snow in {"": "", "Snow-Covered ": "Snow "}.items()
    for face in [Face(prefix + name, "", f"Basic {snow}Land — {name}", f"{{T}}: Add {{{makes}}}.")]
}
_OF_MANA = re.compile(r"(?i)\b(?:adds?|search|copy|chosen|land types?)\b")
_NO_COST = "It has no mana cost."


class CardEntry(NamedTuple):
    """One entry. Where it casts the card, `cast` is the mana value of what is cast."""

    target: str
    way: str
    steps: Steps
    cast: int | None = None


class Permanent(NamedTuple):
    """What is on the field under that `name`. Each way of `makes` is some needs and one `add`."""

    name: str
    traits: Traits
    makes: Ways
    reading: Reading


@dataclass
class Card:
    """`traits` are those that it has off the field. One that `must_be_played` would get around its
    cost or its choice if it were put onto the field."""

    name: str
    facts: CardFacts
    traits: Traits
    readings: list[Reading] = field(default_factory=list)
    uses: list[CardEntry] = field(default_factory=list)
    permanents: list[Permanent] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    must_be_played: bool = False

    @property
    def is_land(self) -> bool:
        return any(reading.is_land for reading in self.readings)


def facts_of(name: str, data: CardData | None) -> CardFacts | None:
    """The basic lands are known without data."""
    return BASIC_LANDS.get(fold(name)) or (data.find(name) if data else None)


def context_of(
    commanders: Sequence[str], data: CardData | None, is_multiplayer: bool = False
) -> Context:
    known = [facts for name in commanders if (facts := facts_of(name, data))]
    colours = "".join(map(_identity, known))
    return Context("".join(c for c in "WUBRG" if c in colours), is_multiplayer or bool(commanders))


def _identity(card: CardFacts) -> str:
    text = re.sub(r"\([^()]*\)", "", " ".join(face.text for face in card.faces))
    symbols = "".join([*(face.cost for face in card.faces), *re.findall(r"\{[^{}]*\}", text)])
    return symbols if card.identity is None else card.identity


def read_card(name: str, facts: CardFacts, context: Context, is_commander: bool = False) -> Card:
    faces = [_completed(face, facts) for face in facts.playable]
    off_the_field = faces if facts.layout in ("split", "aftermath") else faces[:1]
    card = Card(name, facts, traits_of(facts.name, off_the_field))
    for face in faces:
        if problem := _why_not_playable(face):
            card.left_out.append(f"{face.name}: {problem}" if faces[1:] else problem)
        else:
            card.readings.append(read_face(face, context))
    for reading in card.readings:
        card.left_out += reading.left_out
        card.left_out += ["Its X is taken as 0."] if "X" in reading.face.cost.upper() else []
        _add_face(card, reading, is_commander)
    for face in facts.faces[len(faces) :]:
        if "Land" in types_of(face) or any(map(bearing.bears, abilities_of(face))):
            card.left_out.append(f"Its other face, {face.name}.")
    if facts.layout == "adventure" and any(
        is_useful(w) for r in card.readings[1:] for w in r.plays
    ):
        card.left_out.append("Playing it after its adventure.")
    return card


def read_token(word: str) -> Card:
    kind, text = TOKENS[word]
    face = Face(token_name(word), "", f"Token {kind} — {word}", text)
    card = Card(face.name, CardFacts(face.name, face.types, [face]), traits_of(face.name, [face]))
    _add_permanent(card, read_face(face, Context()), face.name, "")
    return card


def _completed(face: Face, facts: CardFacts) -> Face:
    """A table of cards may give types in other columns, and mana apart from the text."""
    face = face._replace(type_line=face.type_line or " ".join(facts.types))
    texts = " ".join(each.text for each in facts.faces)
    by_type = {BASIC_TYPES.get(word) for each in (face, *facts.faces) for word in types_of(each)}
    # Scryfall also counts the mana of a card's tokens.
    is_of_others = facts.layout and ("Land" not in face.types or "create" in texts.lower())
    if _OF_MANA.search(texts) or by_type >= set(facts.makes) or is_of_others:
        return face
    mana = " or ".join(f"{{{colour}}}" for colour in facts.makes)
    return face._replace(text=f"{face.text}\n{{T}}: Add {mana}.")


def _why_not_playable(face: Face) -> str | None:
    if not types_of(face) & (PERMANENTS | SPELLS):
        return "It has no type of Magic's that can be played."
    if "Land" in types_of(face):
        return None
    try:
        return None if face.cost and read_cost(face.cost) else _NO_COST
    except CalcError:
        return f"Its cost, {face.cost}, is not understood."


def _add_face(card: Card, reading: Reading, is_commander: bool) -> None:
    face, uses = reading.face, reading.uses
    symbols = re.findall(r"\{[^{}]*\}|\d+|\S", face.cost.upper())
    paid = [each.strip("{}") for each in symbols if each.strip("{}") not in ("0", "X", "Y", "Z")]
    pay = ["pay " + "".join(f"{{{each}}}" for each in paid)] if paid else []
    cast = None if reading.is_land else mana_value(face.cost)
    way = FROM_OUTSIDE if is_commander else FROM_HAND
    way = FROM_DISCARD if face.text.startswith("Aftermath") else way
    for arrival in _arrivals(card, reading) if reading.is_permanent else [[]]:
        for steps in reading.plays:
            start = ["once Land"] if reading.is_land else pay
            card.uses.append(
                CardEntry(card.name, way, _named([*start, *steps, *arrival], card.name), cast)
            )
    card.must_be_played |= not reading.plays or (
        reading.is_permanent
        and any(not step.startswith("needs") for way in uses[Kind.PLAY_COST] for step in way)
        and "additional cost" not in face.text
    )
    if not is_commander:
        card.uses += [
            CardEntry(card.name, FROM_HAND, _named(s, card.name)) for s in uses[Kind.FROM_HAND]
        ]
    for cost in uses[Kind.FLASHBACK]:
        again = ([*cost, *steps] for steps in reading.plays if is_useful(steps))
        card.uses += [CardEntry(card.name, FROM_DISCARD, steps, cast) for steps in again]


def _arrivals(card: Card, reading: Reading) -> Iterator[Steps]:
    """The last steps of each way to play a permanent."""
    permanents = [each for each in card.readings if each.is_permanent]
    all_lands = all(each.is_land for each in permanents)
    is_the_card = reading is permanents[0] and not (all_lands and permanents[1:])
    if is_the_card and not reading.colours:
        _add_permanent(card, reading, card.name, "")
        yield ["stay"]
        return
    card.must_be_played |= reading is permanents[0]
    for colour in reading.colours or [""]:
        side = colour or ("front" if reading is permanents[0] else "back")
        name = f"{reading.face.name} ({side})"
        _add_permanent(card, reading, name, colour)
        yield [*["stay"] * (all_lands or is_the_card), f"create 1 [{name}]"]


def _add_permanent(card: Card, reading: Reading, name: str, colour: str) -> None:
    def filled(steps: Steps) -> Steps:
        return _named([step.replace("{chosen}", f"{{{colour}}}") for step in steps], name)

    makes = []
    for steps in map(filled, reading.uses[Kind.ACTIVATED]):
        others = [step for step in steps if step != "{T}" and not step.startswith("needs ")]
        if "{T}" in steps and len(others) == 1 and others[0].startswith("add "):
            makes.append([step for step in steps if step != "{T}"])
        elif "{T}" in steps:
            card.uses.append(CardEntry(name, FROM_FIELD, [step for step in steps if step != "{T}"]))
        else:
            card.uses.append(CardEntry(name, FROM_FIELD, ["no tap", *steps]))
    card.uses += [CardEntry(name, ON_ENTER, filled(steps)) for steps in reading.uses[Kind.ON_ENTER]]
    if any(EXERTED in step for step in reading.steps()):
        marker = _named([EXERTED], name)[0][1:-1]
        card.uses.append(CardEntry(marker, FROM_FIELD, [f"tap 1 [{name}]", "sacrifice"]))
    traits = traits_of(reading.face.name, [reading.face])
    if colour and any(re.search(OF_CHOSEN_TYPE, each.text) for each in abilities_of(reading.face)):
        chosen = {word for word, letter in BASIC_TYPES.items() if letter == colour}
        traits = traits._replace(types=traits.types | chosen, makes=traits.makes | {colour})
    card.permanents.append(Permanent(name, traits, makes, reading))


def _named(steps: Steps, name: str) -> Steps:
    return [
        step.replace("[~", f"[{name.split(' // ')[0] if '[~ ' in step else name}") for step in steps
    ]
