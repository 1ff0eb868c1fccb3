"""The deck itself: a file's or a list's, with the changes and variations that options ask for."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.card_names import CardNames, quoted
from tabletop_calc._games.deck.catalogue import Catalogue
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.scenario_file import ScenarioFile
from tabletop_calc._inputs.errors import InputError, LimitError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import counted

BLANK = "(blank)"
MAX_MIXES = 20_000


class CardCount(NamedTuple):
    """So many copies; if `relative`, so many more than the deck has."""

    card: str
    copies: int
    relative: bool = False


class Library(NamedTuple):
    """A file of effects, with what there is to say about its encoding."""

    text: str
    name: str
    notes: Sequence[Note] = ()


@dataclass(frozen=True)
class DeckOptions:
    """What options add to a file, or supply in its place.

    With `needs_basics`, the rule for keeping a hand is `<Basic>` unless another is given.
    """

    deck_list: DeckList | None = None
    cards: Sequence[CardCount] = ()
    deck_size: int | None = None
    scenarios: Sequence[str] = ()
    vary: Sequence[tuple[str, Sequence[int]]] = ()
    exact_names: bool = False
    keep_going: bool = False
    avoided: Sequence[str] = ()
    keep: str | None = None
    needs_basics: bool = False
    library: Library | None = None
    effects: Sequence[str] = ()
    holding: Sequence[CardCount] = ()
    gone: Sequence[CardCount] = ()


class DeckBuilder:
    """`asked` are the names of cards in the scenarios."""

    def __init__(
        self, file: ScenarioFile | None, options: DeckOptions, asked: Sequence[str], label: str
    ) -> None:
        self.deck: Counter[str] = Counter()
        self.varied: dict[str, Sequence[int]] = {}
        self.notes: list[Note] = []
        self._families: dict[str, list[str]] = {}
        self._options = options
        self._label = label
        self._start_from(file)
        self._part_printings(
            [
                *asked,
                *(count.card for count in (*options.cards, *options.holding, *options.gone)),
                *dict(options.vary),
            ]
        )
        self._change()
        self._vary(asked)

    def catalogue(self, split: bool = True) -> Catalogue:
        options, cards = self._options, [*self.deck, *self.varied]
        return Catalogue(cards, options.deck_list, self._families, options.exact_names, split)

    def _start_from(self, file: ScenarioFile | None) -> None:
        if self._options.deck_list:
            self.deck.update(self._options.deck_list.cards)
            if file and file.cards:
                self._tell(f"{mention('deck')} takes the place of this file's deck list")
        elif file:
            for card, copies, _ in file.cards or []:
                self.deck[card] += copies

    def _part_printings(self, named: Iterable[str]) -> None:
        """A card stands in the deck as its printings only once one of those is asked for."""
        printings = self._options.deck_list.printings if self._options.deck_list else {}
        owners = {each: card for card, of in printings.items() if len(of) > 1 for each in of}
        names = CardNames([*self.deck, *owners], self._options.exact_names, split=True)
        for found in (found for name in named for found in names.matches(name)):
            card = owners.get(found, found)
            if card != found and card not in self._families:
                del self.deck[card]
                self.deck.update(printings[card])
                self._families[card] = list(printings[card])

    def _change(self) -> None:
        options, before, catalogue = self._options, self.deck.total(), self.catalogue()
        stated: dict[str, list[CardCount]] = {}
        for count in options.cards:
            card = self._meant(count.card, catalogue, "card") or count.card
            stated.setdefault(card, []).append(count)
        for card, counts in stated.items():
            start = self.deck[card] if all(count.relative for count in counts) else 0
            copies = start + sum(count.copies for count in counts)
            if copies < 0:
                problem = (
                    f"'{card}' has {self.deck[card]} in the deck, and cannot go down to {copies}"
                )
                nearest = "" if card in self.deck else catalogue.hint(card)
                raise InputError(self._label + problem + nearest, "card")
            if card in self.deck:
                self._tell(f"{mention('card')} sets '{card}' to {copies}, from {self.deck[card]}")
            elif before:
                nearest = catalogue.hint(card)
                self._tell(f"{mention('card')} adds '{card}'{nearest}", is_doubt=bool(nearest))
            self.deck[card] = copies
        self._fill_up()
        if before and (options.cards or self.deck.total() != before):
            was = "as before" if self.deck.total() == before else f"and had {before}"
            self._tell(f"the deck now has {counted(self.deck.total(), 'card')}, {was}")

    def _fill_up(self) -> None:
        size, wanted = self.deck.total(), self._options.deck_size
        if size > MAX_CARDS:
            raise LimitError(f"{self._label}{size:,} cards are past the limit of {MAX_CARDS:,}")
        if wanted is not None and wanted < size:
            problem = f"{self._label}{wanted} is less than the {size} cards in the deck"
            raise InputError(problem, "deck_size")
        if wanted is not None and wanted > size:
            self.deck[BLANK] += wanted - size

    def _vary(self, asked: Sequence[str]) -> None:
        """A card that is not in the deck yet may be varied too, if a scenario names it."""
        if not self._options.vary:
            return
        catalogue, in_scenarios = (
            self.catalogue(),
            CardNames(asked, self._options.exact_names, True),
        )
        for typed, counts in self._options.vary:
            card = self._meant(typed, catalogue, "vary")
            if card is None and not in_scenarios.matches(typed):
                problem = f"'{typed}' is neither in the deck nor in a scenario"
                raise InputError(problem + catalogue.hint(typed), "vary")
            if card is None:
                problem = f"'{typed}' {catalogue.absence(typed)}, so it is added"
                self.notes.append(
                    Note(f"{mention('vary')}: {problem}{catalogue.hint(typed)}", "warning")
                )
            if (card or typed) in self.varied:
                raise InputError(f"'{card or typed}' is varied twice; give one list for it", "vary")
            self.varied[card or typed] = counts
        if (mixes := prod(map(len, self.varied.values()))) > MAX_MIXES:
            raise LimitError(f"{mixes:,} mixes are past the limit of {MAX_MIXES:,}", "vary")

    def located(self, counts: Iterable[CardCount], setting: str) -> Counter[str | None]:
        """Cards that are held or gone. None is any card that nothing mentions."""
        catalogue, found = self.catalogue(), Counter[str | None]()
        for typed, copies, _ in counts:
            card = self._meant(typed, catalogue, setting)
            if card is None and typed.lower() not in ("blank", "blanks"):
                problem = f"'{typed}' {catalogue.absence(typed)}{catalogue.hint(typed)}"
                raise InputError(self._label + problem, setting)
            found[None if card == BLANK else card] += copies
        return found

    def check_room(self, mentioned: Collection[str]) -> None:
        deck, varied = self.deck, self.varied
        more = sum(max(counts) - deck[card] for card, counts in varied.items())
        spare = sum(n for card, n in deck.items() if card not in mentioned and card not in varied)
        if more > spare:
            raise InputError(
                f"{self._label}the fullest mix needs room for {counted(more, 'more card')}, but "
                f"the deck has only {spare} that are blank or in no scenario; vary less, or raise "
                f"{mention('deck_size')}",
                "vary",
            )

    def _meant(self, typed: str, catalogue: Catalogue, setting: str) -> str | None:
        found = catalogue.meant(typed)
        if len(found) > 1:
            raise InputError(f"'{typed}' could be {quoted(found, ' or ')}", setting)
        if found and found != [typed]:
            self.notes.append(Note(f"{mention(setting)}: '{typed}' is read as '{found[0]}'"))
        return found[0] if found else None

    def _tell(self, news: str, is_doubt: bool = False) -> None:
        self.notes.append(Note(self._label + news, "warning" if is_doubt else "note"))
