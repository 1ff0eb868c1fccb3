"""A study: one deck with its scenarios, put together from a file, a deck list and options."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from tabletop_calc._games.deck.building import DeckBuilder, DeckOptions
from tabletop_calc._games.deck.card_names import quoted
from tabletop_calc._games.deck.catalogue import Catalogue
from tabletop_calc._games.deck.expressions import names_in
from tabletop_calc._games.deck.resolving import Resolver, Scenario
from tabletop_calc._games.deck.scenario_file import ScenarioFile, read_lone_expression
from tabletop_calc._inputs.errors import FaultsError, Note, has_faults
from tabletop_calc._inputs.mentions import mention

Mix = Mapping[str, int]
"""The copies of each card that is varied."""


@dataclass(frozen=True)
class Study:
    """`mentioned` holds the cards that the scenarios name, in the order of their numbers."""

    file: str | None
    deck: Counter[str]
    catalogue: Catalogue
    mentioned: tuple[str, ...]
    scenarios: tuple[Scenario, ...]
    varied: Mapping[str, Sequence[int]]
    notes: tuple[Note, ...]

    @property
    def size(self) -> int:
        return self.deck.total()

    @property
    def label(self) -> str:
        """What a message about this study starts with."""
        return f"{self.file}: " if self.file else ""

    @property
    def shown(self) -> list[Scenario]:
        return [scenario for scenario in self.scenarios if scenario.display]

    def lack_of_scenarios(self) -> Note:
        problem = f"there is no scenario; give a 'scenarios:' section or {mention('scenario')}"
        if self.scenarios:
            problem = "every scenario has display = false; show at least one"
        return Note(self.label + problem, "error")

    def mixes(self) -> list[Mix]:
        """Every mix of the varied cards; one empty mix where nothing is varied."""
        return [dict(zip(self.varied, mix, strict=True)) for mix in product(*self.varied.values())]

    def copies(self, mix: Mix) -> list[int]:
        """Of each mentioned card. The rest of the deck's size is cards that do not matter."""
        return [mix.get(card, self.deck[card]) for card in self.mentioned]


def assemble(file: ScenarioFile | None, options: DeckOptions) -> Study:
    """Raises `FaultsError` with every fault, unless asked to keep going."""
    label = f"{file.source.name}: " if file else ""
    lone = [read_lone_expression(text) for text in dict.fromkeys(options.scenarios)]
    definitions = [*((file.definitions or []) if file else []), *lone]
    expressions = [definition.expression for definition in definitions if definition.expression]
    built = DeckBuilder(file, options, [n.text for n in names_in(expressions, "card")], label)
    deck, varied, notes = built.deck, built.varied, built.notes
    catalogue = built.catalogue(split=bool(options.deck_list or options.cards))
    for alike in catalogue.cards.lookalikes():
        notes.append(Note(f"{label}{quoted(alike)} count as different cards", "warning"))
    resolver = Resolver(catalogue)
    resolver.resolve(definitions)
    for source in [*([file.source] if file else []), *(definition.source for definition in lone)]:
        notes += source.notes()
    faulty = has_faults(notes)
    if not deck.total() and not faulty:
        others = f"{mention('deck')} or {mention('card')}"
        problem = f"there is no deck; give a 'deck list:' section, {others}"
        notes.append(Note(label + problem, "error"))
    if not deck.total() or (faulty and not options.keep_going):
        raise FaultsError(notes)
    dropped = [*(file.dropped if file else []), *resolver.dropped]
    if dropped:
        notes.append(Note(f"{label}dropped for their faults: {quoted(dropped, ', ')}", "warning"))
    for card in (card for card in varied if card not in resolver.cards):
        notes.append(Note(f"{label}no scenario mentions '{card}', which is varied", "warning"))
    built.check_room(resolver.cards)
    name, scenarios = file.source.name if file else None, tuple(resolver.scenarios)
    return Study(name, deck, catalogue, tuple(resolver.cards), scenarios, varied, tuple(notes))
