"""Magic's basic lands, which are known without card data."""

from tabletop_calc._games.deck.cards.facts import CardData, CardFacts, Face
from tabletop_calc._inputs.names import fold

BASIC_TYPES = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
BASIC_LANDS = {
    fold(face.name): CardFacts(face.name, face.types, [face], makes)
    for name, makes in {**BASIC_TYPES, "Wastes": "C"}.items()
    for prefix, snow in {"": "", "Snow-Covered ": "Snow "}.items()
    for face in [Face(prefix + name, "", f"Basic {snow}Land — {name}", f"{{T}}: Add {{{makes}}}.")]
}


def known_facts(name: str, data: CardData | None) -> CardFacts | None:
    """The data comes first, since other games have a Forest too."""
    return (data.find(name) if data else None) or BASIC_LANDS.get(fold(name))
