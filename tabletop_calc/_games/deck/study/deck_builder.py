"""The deck itself: a file's or a list's, with the changes and variations that options ask for."""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Sequence
from itertools import chain
from math import prod
from typing import NamedTuple

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.cards.basic_lands import known_facts
from tabletop_calc._games.deck.cards.catalogue import Catalogue, misspelling_of
from tabletop_calc._games.deck.cards.groups import (
    basic_pokemon,
    check_patterns,
    fitting,
    groups_by_type,
    members_of,
)
from tabletop_calc._games.deck.cards.names import CardNames, quoted
from tabletop_calc._games.deck.language.groups import WrittenGroup
from tabletop_calc._games.deck.language.scenario_file import ScenarioFile
from tabletop_calc._games.deck.lists.games import POKEMON
from tabletop_calc._games.deck.study.beyond import beyond_the_deck
from tabletop_calc._games.deck.study.options import CardCount, DeckOptions
from tabletop_calc._inputs.errors import InputError, LimitError, Note, Severity
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import counted, fold, hint

BLANK = "(blank)"
MAX_MIXES = 20_000
_MOST_NAMED = 20


class StandIn(NamedTuple):
    """The card through which a group is varied, and the copies of the group's `others`."""

    card: str
    others: int


class DeckBuilder:
    """`asked` are the names of cards in the scenarios, and `others` the files of effects."""

    def __init__(
        self,
        file: ScenarioFile | None,
        options: DeckOptions,
        asked: Sequence[str],
        label: str,
        others: Sequence[ScenarioFile] = (),
    ) -> None:
        self.outside, self._created = beyond_the_deck(
            [*others, *filter(None, [file])], options.deck_list
        )
        self._spare_groups = [group for other in others for group in other.groups or []]
        self.deck: Counter[str] = Counter()
        self.varied: dict[str, Sequence[int]] = {}
        self.stand_ins: dict[str, StandIn] = {}
        self.notes: list[Note] = []
        of_file = (file.groups or []) if file else []
        self._groups = {group.name: group for group in (*of_file, *options.groups)}
        self._families: dict[str, list[str]] = {}
        self._aliases: dict[str, str] = {}
        self._elsewhere = CardNames(options.elsewhere, options.exact_names, split=True)
        self._options = options
        self._label = label
        self._start_from(file)
        self._part_printings(
            [
                *asked,
                *(
                    count.card
                    for count in (*options.cards, *options.swaps, *options.holding, *options.gone)
                ),
                *dict(options.vary),
                *(pattern for group in self._groups.values() for pattern in group.patterns),
            ]
        )
        self._change()
        self._vary(asked)
        self._check_groups()
        if lacking := self._unknown_cards():
            self._tell(self._lack_of(lacking))

    def catalogue(self, split: bool = True) -> Catalogue:
        options, listed, data = self._options, self._options.deck_list, self._options.data
        cards = list(dict.fromkeys([*self.deck, *self.varied_cards()]))
        cards += self._new_names(self.outside, cards, split)
        tokens = self._new_names(self._created, cards, split)
        catalogue = Catalogue(
            [*cards, *tokens],
            listed,
            self._families,
            options.exact_names,
            split,
            data,
            self._aliases,
            self._elsewhere,
        )
        named = [card for card in (*cards, *self._families) if card != BLANK]

        def of(groups: Iterable[WrittenGroup]) -> dict[str, list[str]]:
            return {group.name: members_of(group, named, catalogue.cards) for group in groups}

        check_patterns(self._groups.values(), len(named))
        catalogue.add_groups(of(self._groups.values()))
        headings, types = (
            listed.groups if listed else {},
            groups_by_type(named, data) if data else {},
        )
        if options.needs_basics or (listed and listed.game == POKEMON):
            catalogue.add_groups(basic_pokemon(headings, types), not basic_pokemon(headings))
        catalogue.add_groups(headings)
        catalogue.add_groups(types, of_data=True)
        catalogue.add_groups(of(self._spare_groups))
        return catalogue

    def _check_groups(self) -> None:
        """Not those of a file of effects, which serves many decks."""
        options, catalogue = self._options, self.catalogue()
        zones = options.deck_list.zones.values() if options.deck_list else ()
        known = [*self.deck, *self.varied, *self._families, *options.elsewhere, *chain(*zones)]
        known += [*self.outside, *self._created]
        for group, name in ((g, name) for g in self._groups.values() for name in g.patterns):
            if catalogue.meant(name) or catalogue.is_elsewhere(name) or fitting(name, known):
                continue
            subject = f"<{group.name}>: '{name}'"
            if group in options.groups:
                advice = "; part names with ';'" if "," in name else ""
                problem = f"{subject} matches no card{catalogue.cards.hint(name) or advice}"
                raise InputError(self._label + problem, "group")
            if meant := catalogue.mistaken_for(name):
                self._tell(f"{subject} {misspelling_of(meant)}", "error")
            else:
                self._tell(f"{subject} matches no card", "warning")

    def _new_names(self, names: Iterable[str], known: Sequence[str], split: bool) -> list[str]:
        """Those that mean no known card, each in its first spelling."""
        new: list[str] = []
        for name in dict.fromkeys(names):
            found = CardNames([*known, *self._families, *new], self._options.exact_names, split)
            new += [] if found.matches(name) else [name]
        return new

    def varied_cards(self) -> dict[str, Sequence[int]]:
        """As `varied`, with each group as the card that stands in for it."""
        cards: dict[str, Sequence[int]] = {}
        for name, counts in self.varied.items():
            card, others = self.stand_ins.get(name, (name, 0))
            cards[card] = [count - others for count in counts]
        return cards

    def check_data(self, described: Container[str]) -> None:
        """For a question that uses the card data. The user has `described` some cards."""
        lacking = [card for card in self._unknown_cards() if card not in described]
        if lacking and not self._options.unknown_is_blank:
            raise InputError(
                f"{self._label}{self._lack_of(lacking)}; check the spelling, describe what is "
                f"missing, or give {mention('unknown')} blank"
            )

    def _unknown_cards(self) -> list[str]:
        data, varied = self._options.data, self.varied_cards()
        printings = {each for card, of in self._families.items() for each in of if each != card}
        cards = [*+self.deck, *varied, *self._families, *self._options.commanders]
        named = (card for card in dict.fromkeys(cards) if card != BLANK and card not in printings)
        return [card for card in named if not known_facts(card, data)] if data else []

    def _lack_of(self, cards: Sequence[str]) -> str:
        more = f" and {len(cards) - _MOST_NAMED:,} more" if len(cards) > _MOST_NAMED else ""
        source = self._options.data and self._options.data.source
        return f"{source} lacks {quoted(cards[:_MOST_NAMED], ', ')}{more}"

    def _start_from(self, file: ScenarioFile | None) -> None:
        if self._options.deck_list:
            self._merge(self._options.deck_list.cards.items())
            if file and file.cards:
                self._tell(f"{mention('deck')} takes the place of this file's deck list")
        elif file:
            self._merge((card, copies) for card, copies, _ in file.cards or [])

    def _merge(self, entries: Iterable[tuple[str, int]]) -> None:
        """A card that is listed under several spellings or names goes by the first."""
        data, first = self._options.data, dict[str, str]()
        for name, copies in entries:
            own = facts.name if data and (facts := data.find_by_alias(name)) else name
            card = first.setdefault(self._key(own), name)
            if card != name and name not in self._aliases:
                self._tell(f"'{name}' is the same card as '{card}'")
            self._aliases |= {alias: card for alias in (name, own) if alias != card}
            self.deck[card] += copies

    def _key(self, name: str) -> str:
        """Pokémon's `Mewtwo ex` and `Mewtwo EX` are two cards."""
        return name if self._options.exact_names else fold(name) + "EX" * name.endswith(" EX")

    def _part_printings(self, named: Iterable[str]) -> None:
        """A card stands in the deck as its printings only once one of those is asked for."""
        printings = self._options.deck_list.printings if self._options.deck_list else {}
        owners = {each: card for card, of in printings.items() if len(of) > 1 for each in of}
        names = CardNames([*self.deck, *owners], self._options.exact_names, split=True)
        for found in (found for name in named for found in names.matches(name)):
            card = owners.get(found, found)
            if card != found and card not in self._families:
                self._families[card] = list(printings[card])
                others = self.deck.pop(card, 0) - printings[card].total()
                self.deck.update(printings[card])
                if others > 0:  # They were listed under another name.
                    self.deck[card] = others
                    self._families[card].append(card)

    def _change(self) -> None:
        options, before, catalogue = self._options, self.deck.total(), self.catalogue()
        stated, new = dict[str, list[CardCount]](), dict[str, str]()
        for count in options.cards:
            card = self._meant(count.card, catalogue, "card")
            card = card or new.setdefault(self._key(count.card), count.card)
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
                self._check_new(card, catalogue, "card")
                self._tell(f"{mention('card')} adds '{card}'")
            self.deck[card] = copies
        self._swap()
        self._fill_up()
        is_changed = options.cards or self.deck.total() != before
        if before and is_changed and not options.is_pool:
            was = "as before" if self.deck.total() == before else f"and had {before}"
            self._tell(f"the deck now has {counted(self.deck.total(), 'card')}, {was}")

    def _swap(self) -> None:
        names, setting = None, "versus" if self._options.tried is None else "try_card"
        for typed, copies, relative in self._options.swaps:
            if names != len(self.deck):  # The swap before has brought a new card in.
                names, catalogue = len(self.deck), self.catalogue()
            card = self._meant(typed, catalogue, setting)
            if card is None:
                self._check_new(typed, catalogue, setting)
            card = card or next(iter(catalogue.in_other_zones(typed)), typed)
            if relative and self.deck[card] + copies < 0:
                problem = f"'{card}' has {self.deck[card]} in the deck, so {-copies} cannot go"
                raise InputError(self._label + problem, "versus")
            self.deck[card] = self.deck[card] + copies if relative else copies

    def _fill_up(self) -> None:
        size, wanted = self.deck.total(), self._options.deck_size
        if size > MAX_CARDS:
            raise LimitError(f"{self._label}{size:,} cards are past the limit of {MAX_CARDS:,}")
        if wanted is not None and wanted < size and not self._options.is_pool:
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
            if card is None and typed.startswith("<"):
                self._vary_group(typed, counts, catalogue)
                continue
            in_groups = any(typed in group.patterns for group in self._groups.values())
            if card is None and not (in_groups or in_scenarios.matches(typed)):
                problem = f"'{typed}' is neither in the deck nor in a scenario"
                raise InputError(problem + catalogue.hint(typed), "vary")
            if card is None and self.deck.keys() - {BLANK}:
                self._check_new(typed, catalogue, "vary")
                news = f"'{typed}' {catalogue.absence(typed)}, so it is added"
                self.notes.append(Note(f"{mention('vary')}: {news}"))
            if (card or typed) in self.varied:
                raise InputError(f"'{card or typed}' is varied twice; give one list for it", "vary")
            self.varied[card or typed] = counts
        for name, (card, _) in self.stand_ins.items():
            others = (self.stand_ins.get(o, (o, 0))[0] for o in self.varied if o != name)
            if both := [other for other in others if other in catalogue.groups[name[1:-1]]]:
                raise InputError(f"'{both[0]}' is varied twice, since it is in {name}", "vary")
            self._tell(f"{name} is varied through its most numerous card, '{card}'")
        mixes = prod(map(len, self.varied.values()))
        if mixes > MAX_MIXES and not self._options.is_pool:
            problem = f"{mixes:,} mixes are past the limit of {MAX_MIXES:,}"
            raise LimitError(f"{problem}; {mention('deck.best')} finds the best of more", "vary")

    def _vary_group(self, typed: str, counts: Sequence[int], catalogue: Catalogue) -> None:
        found = catalogue.groups_meant(typed.strip("<> "))
        members = list(dict.fromkeys(catalogue.groups[found[0]])) if len(found) == 1 else []
        if not members:
            problem = f"no group of this deck's cards is named {typed}"
            raise InputError(
                self._label + problem + hint(typed.strip("<> "), catalogue.groups), "vary"
            )
        name, card = f"<{found[0]}>", max(members, key=self.deck.__getitem__)
        others = sum(self.deck[member] for member in members if member != card)
        if name in self.varied:
            raise InputError(f"{name} is varied twice; give one list for it", "vary")
        if min(counts) < others:
            problem = f"{name} is varied through '{card}', and has {others} cards without that"
            raise InputError(f"{self._label}{problem}; start at {others}", "vary")
        self.varied[name], self.stand_ins[name] = counts, StandIn(card, others)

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
        deck, varied = self.deck, self.varied_cards()
        more = sum(max(counts) - deck[card] for card, counts in varied.items())
        spare = sum(n for card, n in deck.items() if card not in mentioned and card not in varied)
        if more > spare and not self._options.is_pool:
            raise InputError(
                f"{self._label}the fullest mix needs room for {counted(more, 'more card')}, but "
                f"the deck has only {spare} that are blank or in no scenario; vary less, raise "
                f"{mention('deck_size')}, or let {mention('deck.best')} skip what does not fit",
                "vary",
            )

    def _meant(self, typed: str, catalogue: Catalogue, setting: str) -> str | None:
        found = catalogue.meant(typed)
        if len(found) > 1:
            raise InputError(f"'{typed}' could be {quoted(found, ' or ')}", setting)
        if found and found != [typed]:
            self.notes.append(Note(f"{mention(setting)}: '{typed}' is read as '{found[0]}'"))
        return found[0] if found else None

    def _check_new(self, typed: str, catalogue: Catalogue, setting: str) -> None:
        if meant := catalogue.mistaken_for(typed):
            raise InputError(f"{self._label}'{typed}' {misspelling_of(meant)}", setting)

    def _tell(self, news: str, level: Severity = "note") -> None:
        self.notes.append(Note(self._label + news, level))
