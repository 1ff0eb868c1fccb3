"""What a name in a scenario or an option stands for, and what to say where it has no match."""

from collections.abc import Iterable, Mapping, Sequence

from tabletop_calc._games.deck.cards.basic_lands import known_facts
from tabletop_calc._games.deck.cards.facts import PREPARE, CardData
from tabletop_calc._games.deck.cards.names import CardNames, quoted
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._inputs.mentions import mention

_ONE_CARD_ZONES = (
    "commander",
    "companion",
    "leader",
    "legend",
    "champion",
    "base",
    "oathbreaker",
    "signature spell",
)
_BESIDE_THE_DECK = (*_ONE_CARD_ZONES, "extra deck")
"""Their cards are in every game, so that a chance of 0 is not what a question about them means."""


class Catalogue:
    """`families` are cards that stand in the deck as their several printings.

    `aliases` are further names of the cards, and `elsewhere` the cards of the run's other decks.
    `data_groups` are the groups that only the card data gives.
    """

    def __init__(
        self,
        cards: Iterable[str],
        listed: DeckList | None,
        families: Mapping[str, Sequence[str]],
        exact: bool,
        split: bool,
        data: CardData | None,
        aliases: Mapping[str, str],
        elsewhere: CardNames,
    ) -> None:
        of_list = listed.other_names() if listed else {}
        every = {alias: aliases.get(card, card) for alias, card in of_list.items()} | dict(aliases)
        names = [*cards, *families]
        facts = {name: data.find(name) for name in names if data and "/" in name}
        front_only = {name for name, card in facts.items() if card and card.layout == PREPARE}
        self.cards = CardNames(names, exact, split, every, front_only)
        self.families = families
        self.groups: dict[str, list[str]] = {}
        self.group_names = CardNames((), exact, False)
        self.data_groups: set[str] = set()
        self.is_exact = exact
        self._data, self._aliases, self._elsewhere = data, aliases, elsewhere
        self._group_aliases = listed.group_aliases if listed else {}
        self._zones = {
            zone: CardNames(held, exact, split, of_list)
            for zone, held in (listed.zones if listed else {}).items()
        }

    def add_groups(self, groups: Mapping[str, Sequence[str]], of_data: bool = False) -> None:
        """A name that is taken keeps its meaning."""
        for group, members in groups.items():
            if not self.group_names.matches(group):
                cards = (self._aliases.get(member, member) for member in members)
                self.groups[group] = [each for card in cards for each in self.printings(card)]
                self.data_groups.update([group] if of_data else [])
        self.group_names = CardNames(self.groups, self.is_exact, False, self._group_aliases)

    def printings(self, card: str) -> Sequence[str]:
        return self.families.get(card, [card])

    def meant(self, name: str) -> list[str]:
        """The entries of the deck that the name may mean. The caller refuses more than one."""
        return [each for card in self.cards.matches(name) for each in self.printings(card)]

    def groups_meant(self, name: str) -> list[str]:
        """Headings are mostly plural, so `Land` also finds `Lands`."""
        spellings = (name, f"{name}s", f"{name.removesuffix('y')}ies")
        return next(filter(None, map(self.group_names.matches, spellings)), [])

    def absence(self, name: str) -> str:
        """Why no card has that name, to follow the name itself."""
        if zone := self._zone_of(name):
            return f"is the {zone}" if zone in _ONE_CARD_ZONES else f"is only in the {zone}"
        return "is not in the deck"

    def in_other_zones(self, name: str) -> list[str]:
        return [card for cards in self._zones.values() for card in cards.matches(name)]

    def is_elsewhere(self, name: str) -> bool:
        return bool(self._zone_of(name) or self._elsewhere.matches(name))

    def is_beside_the_deck(self, name: str) -> bool:
        return self._zone_of(name) in _BESIDE_THE_DECK and not self._elsewhere.matches(name)

    def mistaken_for(self, name: str, may_be_short: bool = True) -> list[str]:
        """The cards that an absent name is likely a slip for. A known card's name is none."""
        if self.is_elsewhere(name) or known_facts(name, self._data):
            return []
        return self.cards.mistaken_for(name, may_be_short)

    def hint(self, name: str) -> str:
        if self.in_other_zones(name):
            return ""
        groups = self.groups_meant(name)
        return f"; for the group, write <{groups[0]}>" if groups else self.cards.hint(name)

    def _zone_of(self, name: str) -> str | None:
        return next((zone for zone, cards in self._zones.items() if cards.matches(name)), None)


def misspelling_of(cards: Sequence[str]) -> str:
    """To follow an absent name."""
    question = f"is not in the deck; did you mean {quoted(cards[:3], ' or ')}?"
    return f"{question} {mention('exact_names')} takes it as written"
