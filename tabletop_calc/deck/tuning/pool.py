"""Which cards of a list may go, and which may come."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.cards.basic_lands import BASIC_TYPES, known_facts
from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.language.effects import Way
from tabletop_calc._games.deck.language.expressions import names_in
from tabletop_calc._games.deck.language.scenario_file import read_lone_effect
from tabletop_calc._games.deck.lists.games import MAGIC, is_basic_land
from tabletop_calc._games.deck.lists.vocabulary import MAYBEBOARD, SIDEBOARD
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import BLANKS, has, mask_of
from tabletop_calc._games.deck.play.rules import Mulligan
from tabletop_calc._games.deck.rules_text.cards import context_of
from tabletop_calc._games.deck.study.deck_builder import BLANK
from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.names import Names, keyword, listed
from tabletop_calc._montecarlo.deck.play.variants import Cards, hide_the_deck
from tabletop_calc.deck.keywords import Tune
from tabletop_calc.deck.tuning.subject import Subject

MOST_SWAPS = 5
_COPIES = {
    **dict.fromkeys(("magic", "pokemon", "lorcana", "onepiece"), 4),
    **dict.fromkeys(("commander", "brawl"), 1),
    "yugioh": 3,
    "hearthstone": 2,
    "starwarsunlimited": 3,
    "digimon": 4,
}
_BASIC_ENERGY = re.compile(
    r"(?i)(basic )?(\{\w\}|grass|fire|water|lightning|psychic|fighting|darkness|metal) energy\b.*"
)


class Pool:
    """`unrated` says why a card's worth cannot be told. The `coming` cards may be added."""

    def __init__(self, subject: Subject, given: Tune) -> None:
        self._subject, self._options = subject, subject.settings.options
        self.deck, self.notes = +subject.study.deck, list[Note]()
        self.cards: Cards = tuple(self.deck.elements())
        self.zones = self._options.deck_list.zones if self._options.deck_list else {}
        self.locked, spare = self._named(given["lock"], "lock"), self._named(given["cut"], "cut")
        if both := sorted(self.locked & spare):
            raise InputError(f"{quoted(both)} is locked too", "cut")
        most = Counter({card: self._most(card) for card in (*self.deck, *self._newcomers())})
        self._study = subject.settings.pooled(subject.file, most)
        self.game = subject.game_of(most + Counter({BLANK: 1}))
        self._playout = self.game.dealer.rulebook.playout
        sought = self._playout.picked_from(Zone.DECK) if subject.has_scenario else mask_of([])
        hide_the_deck(self.game.dealer.rulebook, but=sought)
        names = self._playout.cards.names
        self._kinds = {name: kind for kind, of_kind in enumerate(names) for name in of_kind}
        self.unrated = {c: why for c in self.deck if c not in spare and (why := self._doubt(c))}
        self.coming = [c for c in most if self.kind(c) != BLANKS and self.has_room(self.cards, c)]
        if idle := [card for card in most if card not in self.deck and self.kind(card) == BLANKS]:
            self.notes.append(Note(f"not tried, as they would do nothing: {quoted(idle, ', ')}"))

    def kind(self, card: str) -> int:
        return self._kinds.get(card, BLANKS)

    def may_go(self, card: str) -> bool:
        return card in self.deck and card not in self.unrated and card not in self.locked

    def has_room(self, cards: Cards, card: str) -> bool:
        return card not in self.locked and cards.count(card) < self._limit(card)

    def can_start(self, cards: Cards) -> bool:
        """Without a Basic, a game of Pokémon would redraw for ever."""
        playout = self._playout
        if playout.situation.rules.mulligan is not Mulligan.UNTIL_KEPT or not playout.keep:
            return True
        starters = playout.cards.slots.kinds_of([playout.keep])
        return any(has(starters, self.kind(card)) for card in cards)

    @cached_property
    def lands(self) -> set[str]:
        """Empty where nothing tells them from the spells."""
        study = self._study
        if study.derived:
            return {card.name for card in study.derived.cards.values() if card.is_land}
        groups = study.catalogue.groups_meant("Land") if self._options.game == MAGIC else []
        return {card for group in groups for card in study.catalogue.groups[group]}

    def _named(self, names: Names, setting: str) -> set[str]:
        catalogue, found = self._subject.study.catalogue, set[str]()
        for name in map(str, listed(names)):
            groups = catalogue.groups_meant(name.strip("<> ")) if name.startswith("<") else []
            cards = catalogue.groups[groups[0]] if groups else catalogue.meant(name)
            if not cards:
                problem = f"'{name}' {catalogue.absence(name)}{catalogue.hint(name)}"
                raise InputError(problem, setting)
            if cards[1:] and not groups:
                raise InputError(f"'{name}' could be {quoted(cards, ' or ')}", setting)
            found.update(cards)
        return found

    def _newcomers(self) -> Iterator[str]:
        options, study = self._options, self._subject.study
        for name in options.tried or ():
            card = self._spelt(name)
            if problem := self._bar(card):
                raise InputError(f"'{card}' {problem}", "try_card")
            yield card
        for card in map(self._spelt, self.zones.get(MAYBEBOARD, ())):
            if problem := self._bar(card):
                self.notes.append(Note(f"'{card}' of the maybeboard {problem}, and is not tried"))
            else:
                yield card
        if study.derived and not any(map(is_basic_land, self.deck)):
            context = context_of(options.commanders, options.data, False, self.deck)
            colours = context.identity if options.commanders else context.colours
            yield from (land for land, colour in BASIC_TYPES.items() if colour in colours)

    def _spelt(self, name: str) -> str:
        facts = known_facts(name, self._options.data)
        names = self._subject.study.catalogue.meant(name)
        return names[0] if names else facts.name if facts else name

    def _bar(self, card: str) -> str | None:
        """Why the card cannot come."""
        options, study = self._options, self._subject.study
        if not self.has_room(self.cards, card):
            return "is locked" if card in self.locked else "has all the copies that the rules allow"
        if not (study.derived and known_facts(card, options.data)):
            is_known = card in study.mentioned or card in self._described
            lack = "the card data" if study.derived else "the scenario or its effects"
            return None if is_known else f"is not in {lack}{study.catalogue.hint(card)}"
        own, allowed = (
            set(context_of(names, options.data, False, {}).identity)
            for names in ([card], options.commanders)
        )
        is_barred = options.commanders and own - allowed
        return "is outside the commander's colours" if is_barred else None

    def _limit(self, card: str) -> int:
        """Where the game is not known, no card gets more copies than some card has."""
        options, facts = self._options, known_facts(card, self._options.data)
        text = " ".join(face.text for face in facts.faces) if facts else ""
        is_basic = is_basic_land(card) or _BASIC_ENERGY.fullmatch(card)
        if is_basic or "any number of cards named" in text:
            return MAX_CARDS
        game = "commander" if options.commanders else self._subject.settings.play.rules.name
        usual = max((n for name, n in self.deck.items() if name != BLANK), default=1)
        limit = _COPIES.get(keyword(game or options.game or ""), usual)
        elsewhere = self.zones.get(SIDEBOARD, Counter())[card] + (card in options.commanders)
        return limit - elsewhere

    def _most(self, card: str) -> int:
        """One copy past the limit may stand in for a like spell, in the place of a land."""
        copies = self.deck[card]
        return max(copies + 1, min(copies + MOST_SWAPS, self._limit(card)))

    @cached_property
    def _described(self) -> set[str]:
        """The cards whose effects the user has typed."""
        files = map(read_lone_effect, self._options.effects)
        names = names_in([entry.target for file in files for entry in file.effects or ()], "card")
        return {self._spelt(name.text) for name in names}

    def _doubt(self, card: str) -> str | None:
        derived = self._subject.study.derived
        read = derived.cards.get(card) if derived and card not in self._described else None
        if read and read.status != "whole":
            return "its text was not all read"
        if read and read.needs_opponent:
            return "it needs an opponent"
        if read and any(f"] {Way.ON_DIE.value}" in entry for entry in read.entries):
            return "it waits for deaths, which an opponent would cause"
        if self._subject.has_scenario and card != BLANK and self.kind(card) == BLANKS:
            return "it does nothing for this scenario"
        if not self.can_start(swapped(self.cards, card, BLANK)):
            return "no game starts without it"
        return None


def swapped(cards: Cards, out: str, new: str) -> Cards:
    place = cards.index(out)
    return (*cards[:place], new, *cards[place + 1 :])
