"""L.L.A.M.A.: a deck of kinds that stand in a circle, and the runs in a hand."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from tabletop_calc._games.shuffle import Riffle
from tabletop_calc._inputs.errors import FaultsError, InputError, LimitError, Note, located
from tabletop_calc._inputs.names import counted, listed
from tabletop_calc._inputs.numbers import Whole, Wholes, whole, wholes

KINDS, COPIES, HAND_SIZE = 7, 8, 6
PLAYERS = range(2, 9)
EVENTS = ("hand", "anyone")
FOLDS_WITH = 2
MAX_KINDS = 60
MAX_CARDS = 1_000

_LLAMA = ("l", "llama", "lama", "🦙")
_CARD = re.compile(r"""[^\s,;|\[\]()"']+""")


@dataclass(frozen=True)
class LlamaDeck:
    """Kinds are numbered from 0. The last is the Llama."""

    kinds: int
    copies: int

    @property
    def size(self) -> int:
        return self.kinds * self.copies

    def name(self, kind: int) -> str:
        return "L" if kind == self.kinds - 1 else str(kind + 1)

    def kind(self, name: str, setting: str | None = None) -> int:
        text = name.strip().lower()
        kinds = {self.name(kind).lower(): kind for kind in range(self.kinds)}
        found = kinds.get("l" if text in _LLAMA else text)
        if found is None:
            cards = f"1 to {self.kinds - 1}, and L" if self.kinds > 1 else "only L"
            raise InputError(f"'{name}' is not a card; the deck has {cards}", setting)
        return found

    def cycled(self) -> list[int]:
        return list(range(self.kinds)) * self.copies

    def sorted(self) -> list[int]:
        return sorted(self.cycled())


@dataclass(frozen=True)
class ByHand:
    """Shuffling by hand, from the `order` that is called `start`. A round has none."""

    riffle: Riffle
    shuffle_counts: tuple[int, ...]
    start: str
    order: list[int] | None


@dataclass(frozen=True)
class Deal:
    players: int
    cards: int


def runs(hand: Collection[int], kinds: int) -> list[list[int]]:
    """The unbroken runs that the hand's kinds form around the circle."""
    if len(set(hand)) == kinds:
        return [list(range(kinds))]
    found = []
    for start in sorted(set(hand)):
        if (start - 1) % kinds not in hand:
            found.append([start])
            while (following := (found[-1][-1] + 1) % kinds) in hand:
                found[-1].append(following)
    return found


def is_llamable(hand: Collection[int], kinds: int) -> bool:
    return len(runs(hand, kinds)) == 1


def gaps(hand: Collection[int], kinds: int) -> list[list[int]]:
    return runs([kind for kind in range(kinds) if kind not in hand], kinds)


def read_deck(kinds: Whole, copies: Whole) -> LlamaDeck:
    deck = LlamaDeck(whole(kinds, "kinds", 1, MAX_KINDS), whole(copies, "copies", 1, MAX_CARDS))
    if deck.size > MAX_CARDS:
        raise LimitError(f"{deck.size:,} cards are past the limit of {MAX_CARDS:,}", "copies")
    return deck


def read_deals(
    players: Wholes | None, hand_size: Wholes, deck: LlamaDeck, turned_up: int = 0
) -> list[Deal]:
    """With no `players`, those of 2 to 8 that the deck can serve besides any card `turned_up`."""
    sizes = wholes(hand_size, "hand_size", 1, MAX_CARDS)
    served = [count for count in PLAYERS if count * sizes[-1] + turned_up <= deck.size] or [1]
    tables = served if players is None else wholes(players, "players", 1, MAX_CARDS)
    if (dealt := tables[-1] * sizes[-1] + turned_up) > deck.size:
        besides = " and the discard" if turned_up else ""
        raise InputError(
            f"{counted(tables[-1], 'hand')} of {sizes[-1]}{besides} would take {dealt} cards, "
            f"but the deck has {deck.size}",
            "players" if tables[-1] > 1 else "hand_size",
        )
    return [Deal(count, size) for size in sizes for count in tables]


def read_hand(cards: str | Iterable[str | int], deck: LlamaDeck) -> list[int]:
    text = " ".join(map(str, listed(cards)))
    hand = [deck.kind(name) for name in _CARD.findall(text)]
    if not hand:
        raise InputError("the hand is empty; give cards such as 5 6 L 1")
    for kind, copies in Counter(hand).items():
        if copies > deck.copies:
            problem = f"the hand has {copies} of {deck.name(kind)}, but the deck has {deck.copies}"
            raise InputError(problem)
    return hand


def read_order(text: str, source: str, deck: LlamaDeck) -> list[int]:
    """The whole deck, with spaces, commas or lines between the cards. `#` starts a comment."""
    order, faults = [], []
    for number, line in enumerate(text.split("\n"), start=1):
        for found in _CARD.finditer(line.partition("#")[0]):
            try:
                order.append(deck.kind(found[0]))
            except InputError as error:
                faults.append(located(error.wording, source, number, line, found.start() + 1))
    if faults:
        raise FaultsError(Note(fault, "error") for fault in faults)
    copies = Counter(order)
    off = [f"{copies[k]} of {deck.name(k)}" for k in range(deck.kinds) if copies[k] != deck.copies]
    if off:
        raise InputError(
            f"{source} is not this deck: it has {counted(len(order), 'card')}, with "
            f"{', '.join(off)}; the deck has {deck.size}, with {deck.copies} of each kind",
            "start",
        )
    return order
