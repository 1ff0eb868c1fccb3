"""A deck's groups. Ticks add to what its list and its card data give, or take from that."""

from collections.abc import Iterable, Iterator

from tabletop_calc._games.deck.cards.basic_lands import known_facts
from tabletop_calc._games.deck.cards.groups import basic_pokemon, fitting
from tabletop_calc._games.deck.play.rules import MAGIC_RULES
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.options import DeckOptions
from tabletop_calc._inputs.names import fold, keyword
from tabletop_calc.deck.settings.inputs import read_groups

LAND = "Land"
_ALL = "*"
"""As the one name that is unticked: the group has nothing but its ticked cards."""


class Groups:
    """`given` are the members that a group has without a tick of their own, and `absent` the ticked
    names that mean no card. `lines` tell the library of each group that it would not find so."""

    def __init__(
        self,
        study: Study,
        options: DeckOptions,
        rules: str,
        ticks: list[str],
        unticks: list[str],
        lands: list[str],
    ) -> None:
        self._catalogue = catalogue = study.catalogue
        listed = options.deck_list
        self._cards, printings = list(study.deck), listed.printings.values() if listed else ()
        self._printings = {fold(each) for of_card in printings for each in of_card}
        self.given = {name: list(cards) for name, cards in catalogue.groups.items()}
        self.absent, self.unticked = dict[str, list[str]](), dict[str, list[str]]()
        self._ticked, self._typed = dict[str, list[str]](), dict[str, list[str]]()
        if rules == "pokemon":
            self.given["Basic"] = basic_pokemon(catalogue.groups).get("Basic", [])
        for name, patterns in read_groups(ticks):
            self._tick(name, patterns)
        facts = {card: known_facts(card, options.data) for card in self._cards}
        self.known_lands = [card for card, of in facts.items() if of and LAND in of.types]
        self._mana = dict(self._described(lands))
        if rules in MAGIC_RULES:
            makers = (card for card, mana in self._mana.items() if keyword(mana) != "none")
            self.given.setdefault(self.name_of(LAND), []).extend([*self.known_lands, *makers])
        for name, patterns in read_groups(unticks):
            self._untick(self.name_of(name), list(patterns))

    def members(self, name: str) -> list[str]:
        name = self.name_of(name)
        given = (c for c in self.given.get(name, []) if c not in self.unticked.get(name, []))
        return list(dict.fromkeys([*given, *self._ticked.get(name, [])]))

    @property
    def lines(self) -> list[str]:
        changed = (
            name
            for name in self.given
            if {*self.members(name)} != {*self._catalogue.groups.get(name, [])}
        )
        return [f"{name}={'; '.join(self.members(name))}" for name in changed if self.members(name)]

    @property
    def emptied(self) -> list[str]:
        """The library has no way to be told of these."""
        return [
            name for name, of in self._catalogue.groups.items() if of and not self.members(name)
        ]

    @property
    def unknown_lands(self) -> list[str]:
        """They are ticked as lands, and no data says which mana they make."""
        return [c for c in self.members(LAND) if c in self._cards and c not in self.known_lands]

    @property
    def undescribed_lands(self) -> list[str]:
        return [card for card in self.unknown_lands if card not in self._mana]

    @property
    def unticked_lands(self) -> list[str]:
        return [card for card in self.known_lands if card not in self.members(LAND)]

    @property
    def land_lines(self) -> list[str]:
        """They make the lands of Lands on curve those of the group."""
        lands = self.members(LAND)
        others = (card for card in (*self.known_lands, *self._mana) if card not in lands)
        mana = self._mana | dict.fromkeys(others, "none")
        return [f"{card}={made}" for card, made in mana.items()]

    def name_of(self, name: str) -> str:
        spellings = (fold(each) for each in (*self._catalogue.groups_meant(name), name, f"{name}s"))
        return next((own for each in spellings for own in self.given if fold(own) == each), name)

    def is_headed(self, name: str) -> bool:
        return bool(self._catalogue.groups_meant(name))

    def _meant(self, pattern: str) -> list[str]:
        catalogue = self._catalogue
        is_aside = catalogue.is_elsewhere(pattern) or fold(pattern) in self._printings
        return catalogue.meant(pattern) or fitting(pattern, self._cards) or [pattern] * is_aside

    def _tick(self, typed: str, patterns: Iterable[str]) -> None:
        name = self.name_of(typed)
        given, ticked = self.given.setdefault(name, []), self._ticked.setdefault(name, [])
        for pattern in patterns:
            cards = self._meant(pattern)
            is_a_tick = cards == [pattern] and fold(typed) == fold(name)
            (ticked if is_a_tick else given).extend(cards)
            self._typed.setdefault(name, []).extend(cards)
            if not cards:
                self.absent.setdefault(name, []).append(pattern)

    def _untick(self, name: str, cards: list[str]) -> None:
        if cards == [_ALL]:
            own = {*self._typed.get(name, []), *(self._mana if name == self.name_of(LAND) else ())}
            cards = [card for card in self.given.get(name, []) if card not in own]
        self.unticked[name] = list(dict.fromkeys(cards))

    def _described(self, lands: list[str]) -> Iterator[tuple[str, str]]:
        """A line whose card has left the list waits for its return."""
        for name, _, mana in (line.rpartition("=") for line in lands):
            yield from (
                (card, mana) for card in self._catalogue.meant(name.strip()) if mana.strip()
            )
