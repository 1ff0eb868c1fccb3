"""Cards beyond the deck: those that wait outside it, and those that effects create."""

from collections import Counter
from collections.abc import Sequence

from tabletop_calc._games.deck.language.effects import Way
from tabletop_calc._games.deck.language.expressions import Name
from tabletop_calc._games.deck.language.scenario_file import ScenarioFile
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.vocabulary import CAST_FROM_OUTSIDE

_OUTSIDE_ZONES = (*CAST_FROM_OUTSIDE, "extra deck")


def beyond_the_deck(
    files: Sequence[ScenarioFile], listed: DeckList | None
) -> tuple[Counter[str], list[str]]:
    """A list's commander is only among them where some effect uses a card from outside."""
    texts = [entry.text for file in files for entry in file.effects or [] if entry.text]
    outside = Counter[str]()
    if listed and any(each.way is Way.FROM_OUTSIDE for text in texts for each in text.effects):
        for zone in _OUTSIDE_ZONES:
            outside.update(listed.zones.get(zone, {}))
    for file in files:
        stated = Counter[str]()
        for card, copies, _ in file.outside or []:
            stated[card] += copies
        outside = Counter({**outside, **stated})
    made = (
        action.which.cards for text in texts for action in text.actions if action.word == "create"
    )
    return outside, [name.text for name in made if isinstance(name, Name)]
