"""What a name or a tag stands for where it is read, or why it stands for nothing."""

import re
from abc import ABC, abstractmethod

from tabletop_calc._games.custom.building import TRUE
from tabletop_calc._games.custom.faces import (
    by_word,
    face_of,
    tagged_supplies,
    tags_of,
    words_in,
)
from tabletop_calc._games.custom.mistakes import foreign_spelling
from tabletop_calc._games.custom.names import Binding, Thing, Unclear
from tabletop_calc._games.custom.nodes import (
    CARD,
    EMPTY,
    Cards,
    Copies,
    Quantity,
    Trait,
)
from tabletop_calc._games.custom.paths import Name
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.reader import ReaderState
from tabletop_calc._games.custom.slips import outer_name
from tabletop_calc._games.custom.syntax import DICE
from tabletop_calc._inputs.names import hint

COURTS = {"J": 11, "Q": 12, "K": 13, "A": 14}
OUT_OF_SIGHT = {
    "value": "'value' is for the test of one card, as in count(hand, value > 9)",
    "copies": "'copies' is for the test of one card, as in only(hand, copies > 1)",
    "last": "'last' is for the test of draw_until or roll_until",
    "part": "'part' is for the test of subsets, or of pick",
    "drawn": "'drawn' is for the test of draw_until or roll_until",
}


class NameReader(ReaderState, ABC):
    @abstractmethod
    def dice(self, written: re.Match[str], place: Place) -> Cards: ...

    @abstractmethod
    def takes_brackets(self, name: str) -> bool: ...

    def read(self, name: str, place: Place) -> Binding | None:
        if (found := self.binding(name)) and found.is_set is not TRUE:
            self.check(self.make.operation("not", [found.is_set], place), self._unset(name), place)
        if found and found.is_let:
            self.slips.lets_read.add(name)
        if found and isinstance(found.thing, Unclear):
            raise place.error(f"'{name}' can be {found.thing.kinds} here; keep to one of them")
        return found

    def named(self, name: str, place: Place) -> Thing:
        for card, hand in reversed(self.context.sights):
            if name == ("value" if card == CARD else "last"):
                return face_of(card, hand, self.make, place)
            if name == "drawn" and card != CARD:
                return hand
        if found := self.read(name, place):
            if name in COURTS and any("spades" in tags_of(s.hand) for s in self.context.sights):
                own = f"'{name}' is the program's own name here, and not the value {COURTS[name]}"
                raise place.error(f"{own}; give that another name")
            return found.thing
        if dice := DICE.fullmatch(name):
            return self.dice(dice, place)
        if name in COURTS:
            return self.make.constant(COURTS[name], place)
        if name == "copies" and (hands := [s.hand for s in self.context.sights if s.card == CARD]):
            return self._copies(hands[-1], place)
        path = self.flow.path
        may_not_run = not self.outline.is_straight and (path.tests or path.block.number)
        if may_not_run and name in self.outline.set_names:
            # A later line may set it before this one runs. No hand does as a number too.
            self.check(TRUE, self._unset(name), place)
            return EMPTY
        raise place.error(self._why_unknown(name))

    def _copies(self, hand: Cards, place: Place) -> Quantity:
        make = self.make
        has = {word: make.once(Trait(CARD, word)) for word in words_in(hand, make)}
        copies = {word: make.total(hand, place, test) for word, test in has.items()}
        return by_word(has, has.__getitem__, copies.__getitem__, make.once(Copies()), make, place)

    def _why_unknown(self, name: str) -> str:
        sights = self.context.sights
        if name in self.context.own_names:
            return self._unset(name)
        if name == "value" and sights:
            return "in this test, the value of the last card is 'last'"
        if self.takes_brackets(name):
            return f"'{name}' takes brackets, as in {name}(...)"
        if sights and name in tags_of(sights[-1].hand):
            return f'a tag stands in quotes: "{name}"'
        names = [each.text for each in self.flow.path.names if not each.owner]
        nearest = hint(name, [*names, *COURTS, *OUT_OF_SIGHT, "True", "False"])
        usual = foreign_spelling(name) or f"nothing is named '{name}'{nearest}"
        return OUT_OF_SIGHT.get(name, usual)

    def _unset(self, name: str) -> str:
        if name in self.context.own_names and Name(0, name) in self.flow.path.names:
            return outer_name(name)
        return f"'{name}' can be read here before it is set"

    def tag(self, tag: str, place: Place) -> Quantity:
        """A deck may have none of a card that the program writes, and a pack may lack jokers."""
        card, hand = self.context.sights[-1]
        tags, is_written = tags_of(hand), tag in self.outline.tags
        may_lack = is_written and not self.decks.isdisjoint(tagged_supplies(hand))
        is_fine = tag in tags or may_lack or (tag == "joker" and "spades" in tags)
        why = hint(tag, tags) or f"; its tags are: {', '.join(sorted(tags))}"
        why = why if tags else "; dice have none, nor have highest and lowest"
        if hand.supplies:
            self.slips.judge(place, "tag", not is_fine, f'no card here has the tag "{tag}"{why}')
        return self.make.once(Trait(card, tag))
