"""A study: one deck with its scenarios, put together from a file, a deck list and options."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from games.deck import MAX_CARDS
from games.deck.card_names import CardNames, quoted
from games.deck.expressions import names_in
from games.deck.lists.deck_list import DeckList
from games.deck.resolving import Resolver, Scenario
from games.deck.scenario_file import Definition, ScenarioFile, read_lone_expression
from inputs.errors import FaultsError, InputError, LimitError, Note, has_faults
from inputs.names import counted

BLANK = "(blank)"
MAX_MIXES = 20_000

Mix = Mapping[str, int]
"""The copies of each card that is varied."""


@dataclass(frozen=True)
class Extras:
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
    def shown(self) -> list[Scenario]:
        return [scenario for scenario in self.scenarios if scenario.display]

    def mixes(self) -> list[Mix]:
        """Every mix of the varied cards; one empty mix where nothing is varied."""
        return [dict(zip(self.varied, mix, strict=True)) for mix in product(*self.varied.values())]

    def copies(self, mix: Mix) -> list[int]:
        """Of each mentioned card. The rest of the deck's size is cards that do not matter."""
        return [mix.get(card, self.deck[card]) for card in self.mentioned]


def assemble(file: ScenarioFile | None, extras: Extras) -> Study:
    """Raises `FaultsError` with every fault, unless asked to keep going."""
    notes: list[Note] = []
    label = f"{file.source.name}: " if file else ""
    lone = [read_lone_expression(text) for text in dict.fromkeys(extras.scenarios)]
    definitions = [*((file.definitions or []) if file else []), *lone]
    deck = _deck_of(file, extras, label, notes)
    split = bool(extras.deck_list or extras.cards)
    varied = _varied(deck, definitions, extras, notes)
    names = CardNames([*deck, *varied], extras.exact_names, split)
    for alike in names.lookalikes():
        notes.append(Note(f"{label}{quoted(alike)} count as different cards", "warning"))
    groups = extras.deck_list.groups if extras.deck_list else {}
    resolver = Resolver(names, groups, extras.exact_names)
    resolver.resolve(definitions)
    for source in [*([file.source] if file else []), *(definition.source for definition in lone)]:
        notes += source.notes()
    faulty = has_faults(notes)
    if not deck.total() and not faulty:
        problem = "there is no deck; give a 'deck list:' section, --deck or --card"
        notes.append(Note(label + problem, "error"))
    if not deck.total() or (faulty and not extras.keep_going):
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
    file: ScenarioFile | None, extras: Extras, label: str, notes: list[Note]
) -> Counter[str]:
    deck: Counter[str] = Counter()
    if extras.deck_list:
        deck.update(extras.deck_list.cards)
        if file and file.cards:
            notes.append(Note(f"{label}--deck takes the place of this file's deck list"))
    elif file:
        for card, copies in file.cards or []:
            deck[card] += copies
    listed, added = CardNames(deck, extras.exact_names, split=True), Counter[str]()
    for typed, copies in extras.cards:
        added[_meant(typed, listed, "card", notes) or typed] += copies
    for card, copies in added.items():
        if card in deck:
            notes.append(Note(f"{label}--card sets '{card}' to {copies}, from {deck[card]}"))
        deck[card] = copies
    if deck.total() > MAX_CARDS:
        raise LimitError(f"{label}{deck.total():,} cards are past the limit of {MAX_CARDS:,}")
    if extras.deck_size is not None and extras.deck_size < deck.total():
        problem = f"{label}{extras.deck_size} is less than the {deck.total()} cards in the deck"
        raise InputError(problem, "deck_size")
    if extras.deck_size is not None and extras.deck_size > deck.total():
        deck[BLANK] += extras.deck_size - deck.total()
    return deck


def _meant(typed: str, names: CardNames, setting: str, notes: list[Note]) -> str | None:
    found = names.matches(typed)
    if len(found) > 1:
        raise InputError(f"'{typed}' could be {quoted(found, ' or ')}", setting)
    if found and found != [typed]:
        notes.append(Note(f"--{setting}: '{typed}' is read as '{found[0]}'"))
    return found[0] if found else None


def _varied(
    deck: Counter[str], definitions: list[Definition], extras: Extras, notes: list[Note]
) -> dict[str, Sequence[int]]:
    """A card that is not in the deck yet may be varied too, if a scenario names it."""
    varied: dict[str, Sequence[int]] = {}
    if not extras.vary:
        return varied
    listed = CardNames(deck, extras.exact_names, split=True)
    expressions = [definition.expression for definition in definitions if definition.expression]
    asked = CardNames((n.text for n in names_in(expressions, "card")), extras.exact_names, True)
    for typed, counts in extras.vary:
        card = _meant(typed, listed, "vary", notes)
        if card is None and not asked.matches(typed):
            problem = f"'{typed}' is neither in the deck nor in a scenario{listed.hint(typed)}"
            raise InputError(problem, "vary")
        if card is None:
            problem = f"'{typed}' is not in the deck, so it is added{listed.hint(typed)}"
            notes.append(Note(f"--vary: {problem}", "warning"))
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
            f"only {spare} that are blank or in no scenario; vary less, or raise --deck-size",
            "vary",
        )
