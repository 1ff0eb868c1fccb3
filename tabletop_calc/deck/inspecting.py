"""A deck and its scenarios as they were read: listed, tried on one hand, and drawn."""

from collections import Counter
from typing import Any

from tabletop_calc._games.deck.card_names import quoted
from tabletop_calc._games.deck.graph import dot, with_its_parts
from tabletop_calc._games.deck.matching import leftover
from tabletop_calc._games.deck.study import BLANK, Study
from tabletop_calc._inputs.documents import File, as_document
from tabletop_calc._inputs.errors import CalcError, FaultsError, InputError, Note
from tabletop_calc._inputs.names import Names, counted, listed, switch
from tabletop_calc._inputs.numbers import Whole
from tabletop_calc._inputs.text import tidy
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Row
from tabletop_calc.deck.columns import GAME, SCENARIO
from tabletop_calc.deck.settings import CardCounts, DeckSettings, Variations


def check(
    file: File | None = None,
    *,
    deck: File | None = None,
    names: File | None = None,
    card: CardCounts = (),
    deck_size: Whole | None = None,
    scenario: Names = (),
    exact_names: bool = False,
    keep_going: bool = False,
    vary: Variations = (),
) -> Table:
    """The deck as it was read: `card`, `copies` and `groups`. Warnings are in the table's notes."""
    study, settings, notes = _one_study(**locals(), needs_scenarios=False)
    groups: dict[str, list[str]] = {}
    for group, cards in study.groups.items():
        for member in dict.fromkeys(cards):
            groups.setdefault(member, []).append(group)
    rows = tuple(
        {"card": name, "copies": copies, "groups": groups.get(name, [])}
        for name, copies in study.deck.items()
    )
    columns = (Column("copies", "Copies"), *([Column("groups", "Groups")] if groups else []))
    layout = Layout("Deck: as it was read", (Column("card", "Card"),), columns=columns)
    totals = {"deck_size": study.size, "scenarios": [s.name for s in study.scenarios]}
    footnote = (
        f"{counted(study.size, 'card')} of {counted(len(+study.deck), 'name')}; "
        f"{counted(len(study.scenarios), 'scenario')}, {len(study.shown)} shown."
    )
    return Table(GAME, "check", settings, rows, layout, totals, (footnote,), notes)


def hand(
    file: File | None,
    cards: Names,
    *,
    deck: File | None = None,
    names: File | None = None,
    card: CardCounts = (),
    deck_size: Whole | None = None,
    scenario: Names = (),
    exact_names: bool = False,
    keep_going: bool = False,
    vary: Variations = (),
) -> Table:
    """Which scenarios those cards meet (`holds`), and with which of them (`uses`)."""
    arguments = dict(locals())
    typed = listed(arguments.pop("cards"))
    study, settings, notes = _one_study(**arguments)
    held = [_card_of(study, tidy(str(name)).strip()) for name in typed]
    for name, copies in Counter(held).items():
        if copies > study.deck[name]:
            raise InputError(f"the hand has {copies} of '{name}', but the deck {study.deck[name]}")
    numbers = Counter(study.mentioned.index(name) for name in held if name in study.mentioned)
    rows = []
    for asked in study.shown:
        left = leftover(asked.condition, tuple(sorted(numbers.elements())))
        used = [] if left is None else sorted((numbers - Counter(left)).elements())
        uses = [study.mentioned[number] for number in used]
        rows.append({"scenario": asked.name, "holds": left is not None, "uses": uses})
    columns = (Column("holds", "Met"), Column("uses", "With"))
    layout = Layout(f"Deck: the hand {quoted(held, ', ')}", (SCENARIO,), columns=columns)
    return Table(GAME, "hand", {**settings, "hand": held}, tuple(rows), layout, notes=notes)


def graph(
    file: File | None = None,
    *,
    each: bool = False,
    deck: File | None = None,
    names: File | None = None,
    card: CardCounts = (),
    deck_size: Whole | None = None,
    scenario: Names = (),
    exact_names: bool = False,
    keep_going: bool = False,
    vary: Variations = (),
) -> Table:
    """The scenarios in Graphviz's language: `summary["dot"]`.

    With `each`, every row also has the `dot` of its scenario alone.
    """
    arguments = dict(locals())
    apart = switch(arguments.pop("each"), "each")
    study, settings, notes = _one_study(**arguments)
    rows = tuple(
        {"scenario": asked.name, "display": asked.display}
        | ({"dot": dot(with_its_parts(asked, study.scenarios))} if apart else {})
        for asked in study.scenarios
    )
    layout = Layout("Deck: scenarios", (SCENARIO,), columns=(Column("display", "Shown"),))
    return Table(GAME, "graph", settings, rows, layout, {"dot": dot(study.scenarios)}, notes=notes)


def _one_study(
    file: File | None, needs_scenarios: bool = True, **keywords: Any
) -> tuple[Study, Row, tuple[Note, ...]]:
    document = None if file is None else as_document(file, "file")
    settings = DeckSettings.read(document, **keywords)
    try:
        study = settings.study(document)
    except CalcError as error:
        raise settings.explained(error) from None
    notes, options = settings.list_notes() + study.notes, settings.options
    if not study.scenarios and (needs_scenarios or not (options.deck_list or options.cards)):
        raise FaultsError([*notes, study.lack_of_scenarios()])
    return study, {"file": study.file, **settings.reported()}, notes


def _card_of(study: Study, name: str) -> str:
    found = study.names.matches(name) or ([BLANK] if name.lower() == "blank" else [])
    if len(found) > 1:
        raise InputError(f"'{name}' could be {quoted(found, ' or ')}")
    if not found:
        raise InputError(f"'{name}' is not in the deck{study.names.hint(name)}")
    return found[0]
