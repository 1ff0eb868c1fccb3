"""A deck and its scenarios as they were read: listed, tried on one hand, and drawn."""

from collections import Counter
from dataclasses import replace

from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.language.matcher import leftover
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.vocabulary import MAIN
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.deck_builder import BLANK
from tabletop_calc._games.deck.study.graph import dot, with_its_parts
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.names import Names, counted, listed, switch
from tabletop_calc._inputs.text import tidy
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Row
from tabletop_calc.deck.columns import GAME, SCENARIO
from tabletop_calc.deck.keywords import Check
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.inputs import read_file

_LONGEST_TEXT = 1_000


def deck_as_read(file: File | None, given: Check) -> Table:
    study, settings, notes = _one_study(file, given, needs_scenarios=False)
    groups: dict[str, list[str]] = {}
    for group, cards in study.catalogue.groups.items():
        for member in dict.fromkeys(cards):
            groups.setdefault(member, []).append(group)
    rows = tuple(
        {"card": name, "copies": copies, "groups": groups.get(name, [])}
        for name, copies in study.deck.items()
    )
    columns = (Column("copies", "Copies"), *([Column("groups", "Groups")] if groups else []))
    layout = Layout("Deck: as it was read", (Column("card", "Card"),), columns=columns)
    lines = _lines_of(settings.options.deck_list)
    scenarios = [asked.name for asked in study.scenarios]
    totals = {"deck_size": study.size, "scenarios": scenarios, "lines": lines}
    footnote = (
        f"{counted(study.size, 'card')} of {counted(len(+study.deck), 'name')}; "
        f"{counted(len(study.scenarios), 'scenario')}, {len(study.shown)} shown."
    )
    reported, appendix = _reported(study, settings), (_other_lines(lines),)
    return Table(GAME, "check", reported, rows, layout, totals, (footnote,), notes, appendix)


def _lines_of(listed: DeckList | None) -> list[Row]:
    if listed is None:
        return []
    lines: list[Row] = []
    for each in sorted(listed.taken, key=lambda each: each.line):
        text = listed.lines.get(each.line, "")
        lines.append({"line": each.line, "text": text[:_LONGEST_TEXT], **each._asdict()})
    return lines


def _other_lines(lines: list[Row]) -> Section:
    others = [line for line in lines if (line["role"], line["zone"]) != ("card", MAIN)]
    taken = Column("role", "Taken as", show=_how_taken)
    columns = (Column("text", "Text", show=_excerpt), taken)
    return Section(
        others, Layout("The list's other lines", (Column("line", "Line"),), columns=columns)
    )


def _excerpt(line: Row) -> str:
    return str(line["text"] if len(line["text"]) <= 40 else line["text"][:37] + "...")


def _how_taken(line: Row) -> str:
    if line["role"] == "card":
        return f"left out: {line['zone']}"
    subject = f"<{line['group']}>" if line["group"] else line["zone"]
    return f"{line['role']}: {subject}" if subject else str(line["role"])


def scenarios_met(file: File | None, cards: Names, given: Check) -> Table:
    study, settings, notes = _one_study(file, given)
    held = [_card_of(study, tidy(str(name)).strip()) for name in listed(cards)]
    for name, copies in Counter(held).items():
        if copies > study.deck[name]:
            raise InputError(f"the hand has {copies} of '{name}', but the deck {study.deck[name]}")
    numbers = Counter(study.mentioned.index(name) for name in held if name in study.mentioned)
    rows = []
    for asked in study.shown:
        if asked.condition is None:
            notes += (
                Note(f"'{asked.name}' is left out: it is about more than one hand", "warning"),
            )
            continue
        left = leftover(asked.condition, tuple(sorted(numbers.elements())))
        used = [] if left is None else sorted((numbers - Counter(left)).elements())
        uses = [study.mentioned[number] for number in used]
        rows.append({"scenario": asked.name, "holds": left is not None, "uses": uses})
    columns = (Column("holds", "Met"), Column("uses", "With"))
    layout = Layout(f"Deck: the hand {quoted(held, ', ')}", (SCENARIO,), columns=columns)
    reported = {**_reported(study, settings), "hand": held}
    return Table(GAME, "hand", reported, tuple(rows), layout, notes=notes)


def scenario_graph(file: File | None, each: bool, given: Check) -> Table:
    apart = switch(each, "each")
    study, settings, notes = _one_study(file, given)
    rows = tuple(
        {"scenario": asked.name, "display": asked.display}
        | ({"dot": dot(with_its_parts(asked, study.scenarios))} if apart else {})
        for asked in study.scenarios
    )
    layout = Layout("Deck: scenarios", (SCENARIO,), columns=(Column("display", "Shown"),))
    totals = {"dot": dot(study.scenarios)}
    return Table(GAME, "graph", _reported(study, settings), rows, layout, totals, notes=notes)


def _one_study(
    file: File | None, given: Check, needs_scenarios: bool = True
) -> tuple[Study, DeckSettings, tuple[Note, ...]]:
    settings = DeckSettings.read(read_file(file), given)
    settings, options = settings.changed(lambda o: replace(o, is_played=False)), settings.options
    settings.check_one_deck()
    with settings.explaining():
        study = settings.study(settings.files[0])
        if not study.scenarios and (needs_scenarios or not (options.deck_list or options.cards)):
            study.check_is_asked()
    coverage = [Note(study.derived.coverage)] if study.derived else []
    return study, settings, (*settings.list_notes(), *study.notes, *coverage)


def _reported(study: Study, settings: DeckSettings) -> Row:
    return {"file": study.file, **settings.reported()}


def _card_of(study: Study, name: str) -> str:
    catalogue = study.catalogue
    found = catalogue.meant(name) or ([BLANK] if name.lower() == "blank" else [])
    if len(found) > 1:
        raise InputError(f"'{name}' could be {quoted(found, ' or ')}")
    if not found:
        raise InputError(f"'{name}' {catalogue.absence(name)}{catalogue.hint(name)}")
    return found[0]
