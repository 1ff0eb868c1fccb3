"""The cards of one deck that a description fits, and what a step means where there are none."""

import re
from collections.abc import Container, Mapping, Sequence

from tabletop_calc._games.deck.rules_text.cards import FROM_FIELD, FROM_HAND, Card
from tabletop_calc._games.deck.rules_text.descriptions import PERMANENTS, Traits, test_for
from tabletop_calc._games.deck.rules_text.slots import Steps

_REFERENCE = re.compile(r" ?<(deck|field|other|arriving|bounced):([^<>]*)>")
_MOST_SPELT_OUT = 2
_GROUP_NAMES = {
    "deck": "{kinds} card{qualifier}",
    "arriving": "{kinds} card{qualifier} to put into play",
    "field": "{kinds}{qualifier} you control",
    "other": "{kinds}{qualifier} besides {name}",
    "bounced": "{kinds}{qualifier} to return",
}
_ENDLESS = 10**6


class CardSets:
    """`groups` gains a name for each set that is too long to spell out."""

    def __init__(
        self,
        cards: Sequence[Card],
        tokens: Sequence[Card],
        copies: Mapping[str, int],
        drawn: Container[str],
    ) -> None:
        self.groups: dict[str, list[str]] = {}
        self._cards = cards
        in_deck = [card for card in cards if card.name in drawn]
        arriving = [c for c in in_deck if c.traits.types & PERMANENTS and not c.must_be_played]
        on_field = {p.name: p.traits for card in (*cards, *tokens) for p in card.permanents}
        self._places: dict[str, Mapping[str, Traits]] = {
            "deck": {card.name: card.traits for card in in_deck},
            "arriving": {card.name: card.traits for card in arriving},
            "field": on_field,
            "other": on_field,
            "bounced": {c.name: on_field[c.name] for c in in_deck if _can_return(c, on_field)},
        }
        self._copies = {p.name: copies[card.name] for card in cards for p in card.permanents}
        self._copies |= copies
        self.wants_snow = any("{S}" in step for c in cards for use in c.uses for step in use.steps)

    def has_mana_from(self, kind: str) -> bool:
        return any(kind in each.types and each.makes for each in self._places["field"].values())

    def has_creatures(self, reference: str, card: Card) -> bool:
        field = self._places["field"]
        kinds = (field[name].types for name in self.members(f" {reference}", card))
        return any("Creature" in types and "Land" not in types for types in kinds)

    def as_one_name(self, reference: str, card: Card) -> str:
        return self._written(f" {reference}", card, 1)

    def resolved(self, steps: Steps, card: Card) -> Steps | None:
        """With its needs first. None where it can never be used in this deck."""
        done: Steps = []
        for step in steps:
            found = _REFERENCE.search(step)
            if step.startswith(("never", "by turn ")):
                return None
            if not found or (not found[2] and found[1] == "deck" and not step.startswith("needs")):
                done.append(_REFERENCE.sub("", step))
                continue
            members = self.members(found[0], card)
            least = re.match(r"(?:needs AT LEAST|sacrifice|tap|discard) (\d+)", step)
            is_demanded = least or re.match("needs <", step)
            copies = sum(self._copies.get(name, _ENDLESS) for name in members)
            if is_demanded and copies < (int(least[1]) if least else 1):
                return None
            if members:
                written = self._written(found[0], card, _MOST_SPELT_OUT)
                done.append(step.replace(found[0], f" {written}"))
            elif step.startswith("dig "):
                done.append(re.sub(r"take .* rest", "take 0 rest", step))
        return sorted(done, key=lambda step: not step.startswith(("once", "no tap", "needs")))

    def members(self, reference: str, card: Card) -> list[str]:
        place, description = self._parts(reference, card)
        fits = test_for(description)
        members = [name for name, traits in self._places[place].items() if fits(traits)]
        return [name for name in members if name != card.name or place not in ("other", "bounced")]

    def _parts(self, reference: str, card: Card) -> tuple[str, str]:
        place, _, description = reference.strip(" <>").partition(":")
        description = description.replace("value ~", f"value {card.traits.mana_value}")
        return place, description.replace("~", card.traits.name)

    def _written(self, reference: str, card: Card, most_spelt_out: int) -> str:
        members = self.members(reference, card)
        if len(members) <= most_spelt_out:
            names = " OR ".join(f"[{name}]" for name in members)
            return f"({names})" if members[1:] else names
        place, description = self._parts(reference, card)
        if place == "arriving" and members == self.members(f"<deck:{description}>", card):
            place = "deck"
        kinds, *rest = re.split(r"(?=(?:^| )(?:with|named|that) )", description, maxsplit=1)
        qualifier = f" {rest[0].strip()}" if rest else ""
        name = _GROUP_NAMES[place].format(kinds=kinds, qualifier=qualifier, name=card.name)
        name = re.sub(r"[;={}<>]|//", "", name).strip()
        while self.groups.setdefault(name, members) != members:
            name += "'"
        return f"<{name}>"


def _can_return(card: Card, on_field: Container[str]) -> bool:
    """One that gets to the discard pile by itself could be taken from there in another's place."""
    leaves = (
        (use.way == FROM_FIELD and "sacrifice" in use.steps)
        or (use.way == FROM_HAND and "stay" not in use.steps)
        or f"sacrifice 1 [{card.name}]" in use.steps
        for use in card.uses
    )
    return card.name in on_field and not any(leaves)
