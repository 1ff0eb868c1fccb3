"""A study: one deck with its scenarios, put together from a file, a deck list and options."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.card_names import CardNames, quoted
from tabletop_calc._games.deck.expressions import names_in
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.resolving import Resolver, Scenario
from tabletop_calc._games.deck.scenario_file import Definition, ScenarioFile, read_lone_expression
from tabletop_calc._inputs.errors import FaultsError, InputError, LimitError, Note, has_faults
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import counted

BLANK = "(blank)"
MAX_MIXES = 20_000

Mix = Mapping[str, int]
"""The copies of each card that is varied."""


@dataclass(frozen=True)
class DeckOptions:
    """What options add to a file, or supply in its place."""

    deck_list: DeckList | None = None
    cards: Sequence[tuple[str, int]] = ()
    deck_size: int | None = None
    scenarios: Sequence[str] = ()
    vary: Sequence[tuple[str, Sequence[int]]] = ()
    exact_names: bool = False
    keep_going: bool = False


@dataclass(frozen=True)
class Study:
    """`mentioned` holds the cards that the scenarios name, in the order of their numbers."""

    file: str | None
    deck: Counter[str]
    names: CardNames
    groups: Mapping[str, Sequence[str]]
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
    notes: list[Note] = []
    label = f"{file.source.name}: " if file else ""
    lone = [read_lone_expression(text) for text in dict.fromkeys(options.scenarios)]
    definitions = [*((file.definitions or []) if file else []), *lone]
    deck = _deck_of(file, options, label, notes)
    split = bool(options.deck_list or options.cards)
    varied = _varied(deck, definitions, options, notes)
    names = CardNames([*deck, *varied], options.exact_names, split)
    for alike in names.lookalikes():
        notes.append(Note(f"{label}{quoted(alike)} count as different cards", "warning"))
    groups = options.deck_list.groups if options.deck_list else {}
    resolver = Resolver(names, groups, options.exact_names)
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
    for card in varied.keys() - resolver.cards.keys():
        notes.append(Note(f"{label}no scenario mentions '{card}', which is varied", "warning"))
    _check_room(deck, varied, resolver.cards, label)
    name, scenarios = file.source.name if file else None, tuple(resolver.scenarios)
    return Study(name, deck, names, groups, tuple(resolver.cards), scenarios, varied, tuple(notes))


def _deck_of(
    file: ScenarioFile | None, options: DeckOptions, label: str, notes: list[Note]
) -> Counter[str]:
    deck: Counter[str] = Counter()
    if options.deck_list:
        deck.update(options.deck_list.cards)
        if file and file.cards:
            notes.append(Note(f"{label}{mention('deck')} takes the place of this file's deck list"))
    elif file:
        for card, copies in file.cards or []:
            deck[card] += copies
    listed, added = CardNames(deck, options.exact_names, split=True), Counter[str]()
    for typed, copies in options.cards:
        added[_meant(typed, listed, "card", notes) or typed] += copies
    for card, copies in added.items():
        if card in deck:
            change = f"sets '{card}' to {copies}, from {deck[card]}"
            notes.append(Note(f"{label}{mention('card')} {change}"))
        deck[card] = copies
    if deck.total() > MAX_CARDS:
        raise LimitError(f"{label}{deck.total():,} cards are past the limit of {MAX_CARDS:,}")
    if options.deck_size is not None and options.deck_size < deck.total():
        problem = f"{label}{options.deck_size} is less than the {deck.total()} cards in the deck"
        raise InputError(problem, "deck_size")
    if options.deck_size is not None and options.deck_size > deck.total():
        deck[BLANK] += options.deck_size - deck.total()
    return deck


def _meant(typed: str, names: CardNames, setting: str, notes: list[Note]) -> str | None:
    found = names.matches(typed)
    if len(found) > 1:
        raise InputError(f"'{typed}' could be {quoted(found, ' or ')}", setting)
    if found and found != [typed]:
        notes.append(Note(f"{mention(setting)}: '{typed}' is read as '{found[0]}'"))
    return found[0] if found else None


def _varied(
    deck: Counter[str], definitions: list[Definition], options: DeckOptions, notes: list[Note]
) -> dict[str, Sequence[int]]:
    """A card that is not in the deck yet may be varied too, if a scenario names it."""
    varied: dict[str, Sequence[int]] = {}
    if not options.vary:
        return varied
    listed = CardNames(deck, options.exact_names, split=True)
    expressions = [definition.expression for definition in definitions if definition.expression]
    asked = CardNames((n.text for n in names_in(expressions, "card")), options.exact_names, True)
    for typed, counts in options.vary:
        card = _meant(typed, listed, "vary", notes)
        if card is None and not asked.matches(typed):
            problem = f"'{typed}' is neither in the deck nor in a scenario{listed.hint(typed)}"
            raise InputError(problem, "vary")
        if card is None:
            problem = f"'{typed}' is not in the deck, so it is added{listed.hint(typed)}"
            notes.append(Note(f"{mention('vary')}: {problem}", "warning"))
        if (card or typed) in varied:
            raise InputError(f"'{card or typed}' is varied twice; give one list for it", "vary")
        varied[card or typed] = counts
    if (mixes := prod(map(len, varied.values()))) > MAX_MIXES:
        raise LimitError(f"{mixes:,} mixes are past the limit of {MAX_MIXES:,}", "vary")
    return varied


def _check_room(
    deck: Counter[str],
    varied: Mapping[str, Sequence[int]],
    mentioned: Mapping[str, int],
    label: str,
) -> None:
    more = sum(max(counts) - deck[card] for card, counts in varied.items())
    spare = sum(n for card, n in deck.items() if card not in mentioned and card not in varied)
    if more > spare:
        raise InputError(
            f"{label}the fullest mix needs room for {counted(more, 'more card')}, but the deck has "
            f"only {spare} that are blank or in no scenario; vary less, or raise "
            f"{mention('deck_size')}",
            "vary",
        )
