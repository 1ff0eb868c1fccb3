"""What was read from the rules text of a deck's cards."""

from tabletop_calc._games.deck.language.scenario_file import read_scenario_file
from tabletop_calc._games.deck.study.auto import (
    built_with_data,
    derived_for,
    lack_of_colours,
)
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.errors import FaultsError, InputError, Note, has_faults
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.table import Table
from tabletop_calc.deck.columns import GAME
from tabletop_calc.deck.keywords import Effects
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.inputs import read_file

_COLUMNS = (Column("copies", "Copies"), Column("status", "Read"), Column("left_out", "Left out"))


def derived_effects(file: File | None, given: Effects) -> Table:
    document = read_file(file)
    settings = DeckSettings.read(document, given)
    settings.check_one_deck()
    options = settings.options
    with settings.explaining():
        text = document and document.text(encoding=settings.encoding)
        parsed = read_scenario_file(text or "", document.name) if document else None
        if parsed and has_faults(parsed.source.notes()):
            raise FaultsError(parsed.source.notes())
        built = built_with_data(parsed, options, [])
        derived = derived_for(built, options)
        if not derived.cards:
            raise InputError(f"there is no deck; give {mention('deck')} or {mention('card')}")
    rows = tuple(
        {
            "card": card.name,
            "copies": built.deck[card.name] + (card.name in options.commanders),
            "status": card.status,
            "texts": list(card.texts),
            "left_out": list(card.left_out),
            "unread": [list(span) for span in card.unread],
            "needs_opponent": card.needs_opponent,
            "drawbacks": list(card.drawbacks),
            "assumes": list(card.assumes),
            "entries": list(card.entries),
            "mana_value": card.mana_value,
            "is_land": card.is_land,
            "is_ramp": card.is_ramp,
        }
        for card in derived.cards.values()
    )
    notes = [*settings.list_notes(), *built.notes]
    notes += [Note(problem, "warning")] if (problem := lack_of_colours(derived)) else []
    layout = Layout("Deck: effects from rules text", (Column("card", "Card"),), columns=_COLUMNS)
    reported = {"file": document.name if document else None, **settings.reported()}
    totals = {"effects": derived.text}
    return Table(
        GAME, "effects", reported, rows, layout, totals, notes=(*notes, Note(derived.coverage))
    )
