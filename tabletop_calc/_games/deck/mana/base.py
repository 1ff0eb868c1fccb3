"""A deck as its mana sees it: its lands, and the costs of its spells."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tabletop_calc._games.deck.cards.basic_lands import BASIC_LANDS
from tabletop_calc._games.deck.cards.facts import CardData, Face
from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.costs import Cost, read_cost
from tabletop_calc._games.deck.lists.vocabulary import CAST_FROM_OUTSIDE, COMPANION
from tabletop_calc._games.deck.mana.from_text import lands_of
from tabletop_calc._games.deck.mana.lands import Land
from tabletop_calc._games.deck.rules_text.cards import facts_of
from tabletop_calc._games.deck.rules_text.descriptions import Kinds, fits
from tabletop_calc._games.deck.study import Mix, cards_of, mixes_of
from tabletop_calc._games.deck.study.deck_builder import BLANK, DeckBuilder
from tabletop_calc._games.deck.study.options import DeckOptions
from tabletop_calc._inputs.errors import CalcError, InputError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import fold

_CAST_FROM = (*CAST_FROM_OUTSIDE, COMPANION)


class Spell(NamedTuple):
    name: str
    text: str
    cost: Cost
    face: Face | None = None

    def fits(self, description: Kinds) -> bool:
        """A bare cost fits none."""
        return self.face is not None and fits(description, self.face)


class LandsAndSpells:
    def __init__(
        self, options: DeckOptions, described: Sequence[Land], is_multiplayer: bool
    ) -> None:
        # A card that is varied may be new to the deck, if it is known as a land.
        new = [name for name, _ in options.vary if options.data and options.data.find(name)]
        asked = [
            *(basic.name for basic in BASIC_LANDS.values()),
            *new,
            *(land.name for land in described),
        ]
        self._built = built = DeckBuilder(None, options, asked, "")
        self._options, self.notes, self.size = options, built.notes, built.deck.total()
        if not self.size:
            raise InputError(f"there is no deck; give {mention('deck')} or {mention('card')}")
        self.mixes = mixes_of(built.varied)
        self._described, self._is_multiplayer = self._in_the_deck(described), is_multiplayer
        # This spares reading the text of every spell.
        self._may_be_lands = [
            name
            for name in self.copies(self.mixes[-1])
            if name in self._described
            or ((facts := facts_of(name, options.data)) and "land" in map(fold, facts.types))
        ]
        self._found: dict[tuple[int, ...], dict[str, Land]] = {}
        names = [land.name for land in self.lands(self.mixes[-1])]
        if not names:
            raise InputError(
                f"no card of this deck is known as a land; describe each with {mention('land')}, "
                f"such as 'Tundra=WU', or give {mention('card_data')}"
            )
        built.check_room(names)
        self._check_the_rest({*names, *self._described, BLANK})

    def copies(self, mix: Mix) -> Counter[str]:
        return Counter({**self._built.deck, **cards_of(mix, self._built.stand_ins)})

    def lands(self, mix: Mix) -> list[Land]:
        """Each different one."""
        options, copies = self._options, self.copies(mix)
        lands = {name: copies[name] for name in self._may_be_lands}
        held = tuple(map(bool, lands.values()))
        if held not in self._found:
            self._found[held] = lands_of(
                lands, self._described, options.data, options.commanders, self._is_multiplayer
            )
        return [land for name, land in self._found[held].items() if name in copies]

    def spells(self, data: CardData) -> list[Spell]:
        listed, lands = self._options.deck_list, {land.name for land in self.lands(self.mixes[-1])}
        beside = (
            [card for zone in _CAST_FROM for card in listed.zones.get(zone, ())] if listed else []
        )
        spells, costless = dict[str, Spell](), list[str]()
        for name in [*beside, *+self.copies(self.mixes[-1])]:
            if name in lands or not (card := data.find(name)):
                continue
            costless += [] if card.costs else [name]
            for face in (face for face in card.playable if face.cost):
                typed = face._replace(type_line=face.type_line or " ".join(card.types))
                try:
                    spells[face.name] = Spell(face.name, face.cost, read_cost(face.cost), typed)
                except CalcError as error:
                    self.notes.append(Note(f"'{face.name}' has no row: {error.wording}", "warning"))
        if costless:
            self.notes.append(
                Note(f"with no mana cost, and so with no row: {quoted(costless, ', ')}")
            )
        return list(spells.values())

    def _check_the_rest(self, known: set[str]) -> None:
        """They are spells where the data, the list's own group of lands or `land` says so."""
        built, catalogue = self._built, self._built.catalogue()
        if self._options.data:
            built.check_data(known)
        elif others := [card for card in +built.deck if card not in known]:
            groups = [catalogue.groups[name] for name in catalogue.groups_meant("Land")]
            suspects = groups[0] if groups else [] if self._described else others
            doubtful = [card for card in others if card in suspects]
            if doubtful and not self._options.unknown_is_blank:
                raise InputError(
                    f"nothing says what mana these make, if any: {quoted(doubtful[:20], ', ')}; "
                    f"describe each land with {mention('land')}, give {mention('card_data')}, or "
                    f"give {mention('unknown')} blank if they are all spells"
                )
            self.notes.append(Note(f"taken as spells: {quoted(others, ', ')}"))

    def _in_the_deck(self, described: Sequence[Land]) -> Mapping[str, Land]:
        catalogue, lands = self._built.catalogue(), dict[str, Land]()
        for land in described:
            found = catalogue.meant(land.name)
            if not found and not catalogue.is_elsewhere(land.name):
                problem = f"'{land.name}' {catalogue.absence(land.name)}{catalogue.hint(land.name)}"
                raise InputError(problem, "land")
            lands |= {name: land._replace(name=name) for name in found}
        return lands
