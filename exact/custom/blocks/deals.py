"""The table of one pull, or of one group's measures, once all that it depends on is known."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import comb, gcd, inf, perm
from typing import Any

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.custom.blocks.tables import Faces, Odds, Row, Workshop, inputs_of
from tabletop_calc._exact.custom.hands.cases import counted
from tabletop_calc._games.custom import MAX_CARDS
from tabletop_calc._games.custom.blocks import Held, RoutineDie, Sides
from tabletop_calc._games.custom.building import ONE, ZERO, Maker, Rewriter, plain_die
from tabletop_calc._games.custom.meaning import Scope, joined, number, size, value_of
from tabletop_calc._games.custom.nodes import (
    EMPTY,
    Cards,
    Constant,
    Join,
    Measure,
    Operation,
    Pull,
    Term,
    terms_in,
)
from tabletop_calc._games.custom.places import TOO_MANY_CARDS, TOO_MANY_FACES, Place
from tabletop_calc._games.custom.supplies import Supply, Token
from tabletop_calc._inputs.errors import CalcError
from tabletop_calc._runtime.effort import Effort, allowing
from tabletop_calc._runtime.progress import silent

Known = Mapping[Term, Any]

_NOTHING = plain_die(1)
_STEPS_FOR_NOTES, _LARGEST_POOL = 1_000_000, 100


def dealt(pull: Pull, workshop: Workshop, *values: Any) -> Odds:
    """Every hand that it can give. The values are those of its inputs."""
    known, spend = dict(zip(inputs_of(pull), values, strict=True)), workshop.ledger.spend
    scope = Scope(known, spend, is_whole=True)
    if not (cards := size(pull.size, scope, pull.place)):
        return Odds({((),): 1}, 1)
    if cards > MAX_CARDS:
        raise pull.place.limit(TOO_MANY_CARDS)
    supply, lost = faces_of(pull, known, workshop)
    cards = cards if pull.rolled else min(cards, supply.size)
    spend(20 + (kinds := len(supply.cards)))
    if pull.rolled and not pull.until:
        workshop.ledger.expect(6 * comb(kinds + cards - 1, min(cards, kinds - 1, 12)))
    hands = _until(pull, supply, cards, scope) if pull.until else _hands(pull, supply, cards, scope)
    _note_cut(pull, known, workshop)
    rows: dict[Row, int] = {(workshop.hand(hand),): ways for hand, ways in hands.items()}
    return Odds(rows, sum(hands.values()), lost * cards)


def measured(
    wanted: Sequence[Term], known: Known, workshop: Workshop, place: Place, folds: bool = False
) -> Odds:
    """By the sweep, to which known numbers are constants, and known hands are whole decks."""
    settled = _Settled(known, workshop, place)
    ways = counted(list(map(settled, wanted)), workshop.ledger, place, folds)
    for pull in settled.pulls:
        _note_cut(pull, known, workshop)
    common = gcd(*ways.values()) if known else 1
    reduced = {row: n // common for row, n in ways.items()}
    if any(isinstance(term, Cards) for term in wanted):
        reduced = {
            tuple(workshop.hand(each) if type(each) is tuple else each for each in row): n
            for row, n in reduced.items()
        }
    return Odds(reduced, sum(reduced.values()), settled.lost)


def number_of_hands(pull: Pull, known: Known, workshop: Workshop) -> float:
    """At most."""
    cards = known.get(pull.size, pull.size.bounds.high)
    if cards is None or not 0 < cards <= MAX_CARDS:
        return 1 if cards == 0 else inf
    kinds = len((faces_of(pull, known, workshop).supply if pull.die else pull.supply).cards)
    kinds, cards = kinds + bool(pull.until), int(cards)
    return comb(kinds + cards - 1, cards) if min(kinds, cards) < 12 else inf


def faces_of(pull: Pull, known: Known, workshop: Workshop) -> Faces:
    """What a pull takes its cards from: its die, or its deck less all that is known to be out."""
    scope = Scope(known, workshop.ledger.spend, is_whole=True)
    if isinstance(die := pull.die, RoutineDie):
        return workshop.faces(die, tuple(value_of(each, scope) for each in die.arguments))
    if isinstance(die, Sides):
        if (faces := number(die.faces, scope, die.place)) < 1:
            raise die.place.error("this die can have no faces")
        if faces > MAX_CARDS:
            raise die.place.limit(TOO_MANY_FACES)
        scope.spend(faces)
        return Faces(plain_die(faces))
    out = [known[hand] for hand in (pull.gone, *pull.so_far[:-1]) if hand in known]
    if not any(out):
        return Faces(pull.supply)
    left = dict(pull.supply.cards)
    for card, copies in (each for hand in out for each in hand):
        left[card] -= copies
    return Faces(Supply({card: copies for card, copies in left.items() if copies > 0}))


def _hands(pull: Pull, supply: Supply, cards: int, scope: Scope) -> dict[Held, int]:
    if cards == 1:
        return {((card, 1),): copies for card, copies in supply.cards.items()}
    found: dict[Held, int] = {} if cards else {(): 1}
    partly: list[tuple[tuple[tuple[Token, int], ...], int, int]] = [((), cards, 1)]
    later, effort = supply.size, 6 + cards * supply.size.bit_length() // 300
    for card, copies in sorted(supply.cards.items()):
        later, grown = later - copies, []
        for hand, lacking, ways in partly:
            fewest = 0 if pull.rolled and later else max(0, lacking - later)
            counts = range(fewest, 1 + (lacking if pull.rolled else min(lacking, copies)))
            scope.spend(len(counts) * (effort + len(hand) // 3))
            for n in counts:
                more = comb(lacking, n) * copies**n if pull.rolled else comb(copies, n)
                larger = (*hand, (card, n)) if n else hand
                if n == lacking:
                    found[larger] = ways * more
                else:
                    grown.append((larger, lacking - n, ways * more))
        partly = grown
    return found


def _until(pull: Pull, supply: Supply, most: int, scope: Scope) -> dict[Held, int]:
    """As if every game went on to the `most`, with cards that nobody looks at."""
    assert pull.until
    going, ended = dict[Held, int]({(): 1}), defaultdict[Held, int](int)
    for so_far in range(1, most + 1):
        later, unseen = defaultdict[Held, int](int), most - so_far
        rest = supply.size**unseen if pull.rolled else perm(supply.size - so_far, unseen)
        for hand, ways in going.items():
            scope.spend(len(supply.cards) * (12 + len(hand) + rest.bit_length() // 500))
            taken = {} if pull.rolled else dict(hand)
            for card, copies in supply.cards.items():
                if left := copies - taken.get(card, 0):
                    larger = joined(hand, [(card, 1)])
                    seen = scope._replace(last=card, drawn=larger)
                    if not unseen or number(pull.until, seen, pull.place):
                        ended[larger] += ways * left * rest
                    else:
                        later[larger] += ways * left
        if not (going := later):
            break
    return ended or going


class _Settled(Rewriter):
    """Terms with all that is known filled in. `pulls` are those that are left to chance."""

    def __init__(self, known: Known, workshop: Workshop, place: Place) -> None:
        super().__init__(Maker(), self._filled_in, self._as_one_pool)
        self._known, self._workshop, self._place = known, workshop, place
        self.pulls, self.lost = list[Pull](), 0.0

    def _filled_in(self, term: Term) -> Term | None:
        self._workshop.ledger.spend(30)
        if term in self._known or term is EMPTY:
            value = self._known.get(term, ())
            if isinstance(term, Cards):
                return self._whole_deck(value)
            return Operation("//", (ONE, ZERO), self._place) if value is None else Constant(+value)
        return self._pull(term) if isinstance(term, Pull) else None

    def _as_one_pool(self, term: Term) -> Term:
        if not isinstance(term, Join):
            return term
        hands = [h for each in term.joined for h in (each.joined if type(each) is Join else [each])]
        return self._make.join(hands) if len(hands) <= _LARGEST_POOL else term

    def _whole_deck(self, hand: Held) -> Pull:
        supply = Supply(dict(hand)) if hand else _NOTHING
        return Pull(supply, Constant(supply.size if hand else 0), None, False, 0, self._place)

    def _pull(self, pull: Pull) -> Pull:
        cards, is_chained = self(pull.size), pull.previous and pull.previous not in self._known
        previous = self(pull.previous) if pull.previous and is_chained else None
        if pull.rolled and cards.bounds == (0, 0):
            return self._whole_deck(())
        if pull.rolled and cards.bounds.high > MAX_CARDS:
            raise pull.place.limit(TOO_MANY_CARDS)
        supply, lost = (
            Faces(previous.supply) if previous else faces_of(pull, self._known, self._workshop)
        )
        if not supply.size or supply is _NOTHING:
            return self._whole_deck(())
        self.pulls.append(pull)
        self.lost += lost * cards.bounds.high if lost else 0
        until = pull.until and self(pull.until)
        return Pull(supply, cards, until, pull.rolled, 0, pull.place, previous)


def _note_cut(pull: Pull, known: Known, workshop: Workshop) -> None:
    """How often `most` ends a roll: that is how often it would go on, with one roll more."""
    if not (pull.rolled and pull.until):
        return
    own = tuple(known[term] for term in terms_in([pull], known.__contains__) if term in known)
    budget = workshop.once("notes", _budget_for_notes)
    workshop.once((pull, own), partial(_count_cuts, pull, known, workshop, budget))


def _budget_for_notes() -> Budget:
    with allowing(Effort(1, silent)):
        budget = Budget()
    budget.left = _STEPS_FOR_NOTES
    return budget


def _count_cuts(pull: Pull, known: Known, workshop: Workshop, budget: Budget) -> None:
    settled, place = _Settled(known, workshop, pull.place)(pull), pull.place
    longer = replace(settled, size=Operation("+", (settled.size, ONE), place))
    is_cut = Operation(">", (Measure("sum", longer, ONE, place), settled.size), place)
    try:
        ways = counted([Operation(">", (settled.size, ZERO), place), is_cut], budget, place)
    except CalcError:
        return  # The answer itself does not need this figure.
    if rolls := ways[1, 0] + ways[1, 1]:
        workshop.cuts.setdefault(place, []).append(ways[1, 1] / rolls)
