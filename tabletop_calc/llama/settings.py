"""The settings of a L.L.A.M.A. deal."""

from dataclasses import dataclass
from typing import Self

from tabletop_calc._games import llama as rules
from tabletop_calc._games.llama import ByHand, Deal, LlamaDeck
from tabletop_calc._games.shuffle import read_riffle, read_shuffles
from tabletop_calc._inputs.documents import File, as_document
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import keyword
from tabletop_calc._inputs.numbers import Number, Whole, Wholes
from tabletop_calc._results.values import Row


@dataclass(frozen=True)
class DealSettings:
    """With no `by_hand`, the shuffle is fair."""

    deck: LlamaDeck
    deals: list[Deal]
    by_hand: ByHand | None
    discard: int | None

    @classmethod
    def read(
        cls,
        players: Wholes | None,
        hand_size: Wholes,
        kinds: Whole,
        copies: Whole,
        discard: Whole | None,
        shuffles: Wholes | None = None,
        riffle: str | None = None,
        cut: Number | None = None,
        cut_spread: Number | None = None,
        start: File | None = None,
    ) -> Self:
        deck = rules.read_deck(kinds, copies)
        top = None if discard is None else deck.kind(str(discard), "discard")
        turns_one_up = top is not None or (isinstance(start, str) and keyword(start) == "round")
        deals = rules.read_deals(players, hand_size, deck, int(turns_one_up))
        if shuffles is not None:
            model, counts = read_riffle(deck.size, riffle, cut, cut_spread), read_shuffles(shuffles)
            return cls(deck, deals, ByHand(model, counts, *_read_start(start, deck)), top)
        unused = {"riffle": riffle, "cut": cut, "cut_spread": cut_spread, "start": start}
        for name, value in unused.items():
            if value is not None:
                problem = f"this is for shuffling by hand; give {mention('shuffles')} too"
                raise InputError(problem, name)
        return cls(deck, deals, None, top)

    def reported(self) -> Row:
        deck, by_hand = self.deck, self.by_hand
        shuffling = {**by_hand.riffle.reported(), "start": by_hand.start} if by_hand else {}
        discard = {} if self.discard is None else {"discard": deck.name(self.discard)}
        return {"kinds": deck.kinds, "copies": deck.copies, **shuffling, **discard}


def _read_start(start: File | None, deck: LlamaDeck) -> tuple[str, list[int] | None]:
    start = "cycled" if start is None else start
    orders = {"cycled": deck.cycled(), "sorted": deck.sorted(), "round": None}
    if isinstance(start, str) and keyword(start) in orders:
        return start, orders[keyword(start)]
    document = as_document(start, "start")
    try:
        text = document.text()
    except InputError as error:
        raise InputError(
            f"{error.wording}; give cycled, sorted, round or a file", "start"
        ) from error
    return document.name, rules.read_order(text, document.name, deck)
