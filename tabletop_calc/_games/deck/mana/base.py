"""A deck as its mana sees it: its lands, and the costs of its spells."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tabletop_calc._games.deck.cards.facts import CardData
from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.costs import Cost, read_cost
from tabletop_calc._games.deck.lists.vocabulary import CAST_FROM_OUTSIDE, COMPANION
from tabletop_calc._games.deck.mana.land_reader import LandReader
from tabletop_calc._games.deck.mana.lands import Land, Simplification
from tabletop_calc._games.deck.rules_text.cards import BASIC_LANDS, context_of
from tabletop_calc._games.deck.study import Mix, cards_of, mixes_of
from tabletop_calc._games.deck.study.deck_builder import BLANK, DeckBuilder
from tabletop_calc._games.deck.study.options import DeckOptions
from tabletop_calc._inputs.errors import CalcError, InputError, Note
from tabletop_calc._inputs.mentions import mention

_CAST_FROM = (*CAST_FROM_OUTSIDE, COMPANION)


class Spell(NamedTuple):
    name: str
    text: str
    cost: Cost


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
        context = context_of(options.commanders, options.data, is_multiplayer)
        every = list(self.copies(self.mixes[-1]))
        self._reader = LandReader(every, options.data, self._in_the_deck(described), context)
        names = [land.name for land in self.lands(self.mixes[-1])]
        if not names:
            raise InputError(
                f"no card of this deck is known as a land; describe each with {mention('land')}, "
                f"such as 'Tundra=WU', or give {mention('card_data')}"
            )
        built.check_room(names)
        self.notes += self._simplifications()
        unknown = [card for card in built.deck if card not in {*names, BLANK}]
        if unknown and not options.data:
            advice = f"{mention('land')} or {mention('card_data')} describes a land"
            self.notes.append(
                Note(f"taken as spells: {quoted(unknown, ', ')}; {advice}", "warning")
            )

    def _simplifications(self) -> list[Note]:
        lands = [land for mix in (self.mixes[0], self.mixes[-1]) for land in self.lands(mix)]
        named = {
            kind: dict.fromkeys(land.name for land in lands if kind in land.simplified)
            for kind in Simplification
        }
        lines = [f"\n  {kind.value}: {quoted(of, ', ')}" for kind, of in named.items() if of]
        advice = f"this model simplifies some lands, which {mention('deck.goldfish')} plays out"
        return [Note(advice + "".join(lines), "warning")] if lines else []

    def copies(self, mix: Mix) -> Counter[str]:
        return Counter({**self._built.deck, **cards_of(mix, self._built.stand_ins)})

    def lands(self, mix: Mix) -> list[Land]:
        """Each different one."""
        return self._reader.lands(self.copies(mix))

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
            for face, text in card.costs:
                try:
                    spells[face] = Spell(face, text, read_cost(text))
                except CalcError as error:
                    self.notes.append(Note(f"'{face}' is left out: {error.wording}", "warning"))
        if costless:
            self.notes.append(
                Note(f"with no mana cost, and so with no row: {quoted(costless, ', ')}")
            )
        return list(spells.values())

    def _in_the_deck(self, described: Sequence[Land]) -> Mapping[str, Land]:
        catalogue, lands = self._built.catalogue(), dict[str, Land]()
        for land in described:
            found = catalogue.meant(land.name)
            if not found:
                problem = f"'{land.name}' {catalogue.absence(land.name)}{catalogue.hint(land.name)}"
                self.notes.append(Note(f"{mention('land')}: {problem}", "warning"))
            lands |= {name: land._replace(name=name) for name in found}
        return lands
