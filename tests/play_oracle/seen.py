"""What the player sees. Each card of the field is a thing of its own, with a tag to know it by."""

from typing import NamedTuple

from tests.play_oracle.letters import minus, plus


class Card(NamedTuple):
    """Off the field, it is only its `name`. A `host` is a tag."""

    name: str
    tapped: bool = False
    sick: bool = False
    attacking: bool = False
    counters: int = 0
    pump: int = 0
    keywords: tuple = ()
    host: int = 0
    tag: int = 0


NO_CARD = Card("")


class Use(NamedTuple):
    """Of an entry by one card. `it` is the card of the event."""

    card: Card
    entry: tuple = ()
    it: Card = NO_CARD
    x: int = 0

    def has(self, *start):
        return any(step[: len(start)] == start for step in self.entry.steps)


class Seen(NamedTuple):
    """`numbers` has a letter for each point of one, and `casts` for each spell from outside.
    `gone` holds the sizes that cards had as they left. `tags` have been given out so far.
    `spent` are the numbers of the opponent's answers that are gone."""

    hand: str = ""
    field: tuple = ()
    discard: str = ""
    outside: str = ""
    mana: str = ""
    numbers: str = ""
    casts: str = ""
    damage: int = 0
    due: tuple = ()
    free: str = ""
    marks: frozenset = frozenset()
    events: tuple = ()
    gone: tuple = ()
    tags: int = 0
    turn: int = 0
    failed: frozenset = frozenset()
    spent: frozenset = frozenset()

    @property
    def fielded(self):
        return "".join(card.name for card in self.field)

    def cards_in(self, zone):
        return self.field if zone == "field" else tuple(map(Card, getattr(self, zone)))

    def gaining(self, **zones):
        return self._replace(**{z: plus(getattr(self, z), cards) for z, cards in zones.items()})

    def losing(self, **zones):
        return self._replace(**{z: minus(getattr(self, z), cards) for z, cards in zones.items()})

    def with_field(self, cards):
        return self._replace(field=tuple(sorted(cards)))

    def changing(self, cards, **changes):
        tags = {card.tag for card in cards}
        return self.with_field(c._replace(**changes) if c.tag in tags else c for c in self.field)

    def find(self, tag):
        return next((card for card in self.field if card.tag == tag), None)

    def retagged(self):
        """Where no step is under way, so that states which differ only in their tags are one."""
        if self.due:
            return self
        tags = {card.tag: tag for tag, card in enumerate(self.field, 1)}
        field = (c._replace(tag=tags[c.tag], host=tags.get(c.host, 0)) for c in self.field)
        return self._replace(tags=len(tags), gone=()).with_field(field)


def named(card):
    return Card(card.name, tag=card.tag)
