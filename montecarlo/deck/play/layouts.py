"""The records of the kernel that plays a deck out: the rules, a player's view, and the board."""

from typing import Annotated, Any

import numpy as np

from tabletop_calc._games.deck.language.expression_parser import MAX_TURN
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import MAX_COUNTS, MAX_KINDS
from tabletop_calc._games.deck.play.mana import MAX_SOURCES, MOST_PIPS, POOL
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.bits import signed
from tabletop_calc._runtime.records import layout, reader

NONE = -1

HAND, FIELD, DECK, MIDDLE = map(int, (Zone.HAND, Zone.FIELD, Zone.DECK, Zone.MIDDLE))
TOP, BOTTOM, ASIDE = map(int, (Zone.TOP, Zone.BOTTOM, Zone.PRIZES))
NUMBERS, NOWHERE = int(Zone.NUMBERS), int(Zone.NOWHERE)

TURN_CELL, UNIT, MANA_CELLS = 0, 1, 5
"""A view's `cells` are a few small numbers, of which UNIT is always 1, and then each zone's counts.
The mana and the untapped cards come first, and the registers last."""
CELLS = MANA_CELLS + POOL + 7 * MAX_KINDS + 2 * MAX_COUNTS
CELLS_AT = 24
RING = 2048
"""Room for every card that a game can have."""

_VIEW_FIELDS: Any = {
    "step": ("i8", 0),
    "score": ("f8", 8),
    "is_real": ("?", 16),  # The game itself, and not a thought of what a move would lead to.
    "cells": (("i2", CELLS), CELLS_AT),
    "turn": ("i2", CELLS_AT + 2 * TURN_CELL),
    "failed": ("i2", CELLS_AT + 4),
    "tops": ("i2", CELLS_AT + 6),
    "unseen": ("i2", CELLS_AT + 8),  # Cards of DECK that were burnt or set aside.
    "mana": (("i2", POOL), CELLS_AT + 2 * MANA_CELLS),
    "untapped": (("i2", MAX_KINDS), CELLS_AT + 2 * (MANA_CELLS + POOL)),
    "top": (("u1", RING), CELLS_AT + 2 * CELLS),  # The known cards on top, the highest last.
}
VIEW = np.dtype(_VIEW_FIELDS, align=True)
"""All that the player knows. `cells` is another way to read the same counts."""

SPAN = layout(start="i8", end="i8")
"""A run of one of the rules' tables; unless another is named, of their `lists`."""

CONSTANT, COUNT, TEST_HOLDS, SKIP = range(-4, 0)
"""An amount's code is in postfix, three numbers to a word: one of these or an `Arithmetic`, and
then a constant, the span of the cells that are counted, or a test. SKIP has a cell, and the
numbers that are passed over where that is 0."""
TERM = layout(per="u2", cell="u2", kept="i2", constant="i2", start="i4", end="i4")
"""An amount: the cell `per`, times that code, or with none the constant. As a change, it is added
to what is `kept` of the `cell`."""
OPTION = layout(
    cell="u4",  # What it needs first.
    kind="i4",
    then="i4",
    least_mana="i4",
    worth="f8",  # What it adds to the score, on this turn and again on each later one.
    needs=SPAN,  # Of terms, as are the changes.
    changes=SPAN,
)
STEP = layout(
    op="i8",
    next="i8",
    stop="i8",
    source="i8",
    target="i8",
    until="i8",
    amount=TERM,
    options=SPAN,
    kinds=SPAN,
    price=SPAN,  # For each way to pay, the number of its pips and then those.
    may_stop="?",
    is_cost="?",
    is_opponents="?",
    more_costs="?",  # Some move leads to a cost.
    is_repeated="?",
    order_is_free="?",
)
SOURCE = layout(
    name="i8",  # What it adds to the name of a leftover.
    rest=("i2", POOL),
    cell="i8",
    colours="i8",
    only_if="i8",
)
TEST = layout(
    root="i8",
    most="i8",  # Of one slot, more cards than this make no difference.
    slots=SPAN,  # For each: its cell, its weight in the key, and its kind to the matcher.
    costs=SPAN,  # The same, with the two ends of a price in the place of the cell.
)
CHECK = layout(given="i8", goal="i8")
PRIZES = MAX_TURN + 1

MOST_USES, _MOST_STEPS, COLOUR_SETS = 1 << 12, 1 << 15, 1 << POOL
_MANA = layout(amount="i8", of_colours=("u1", COLOUR_SETS))
_ROLE = layout(
    mana=_MANA,  # What a spell costs, or what a mana ability gains.
    value="i8",
    commander="i8",  # Counted from 1.
    is_spell="?",
    is_from_hand="?",
    is_mana_ability="?",
    is_land_drop="?",
    is_free_land="?",
    is_prelude="?",  # It only makes mana, so another use must follow.
    is_fleeting="?",  # It only pumps, so it is wasted after combat.
    is_due="?",  # A spell that stays, and that there is no reason to hold back.
    has_other_costs="?",
)
SCORING = layout(
    sets_used="i8",
    fought="i8",  # The cell that is 0 while the turn's combat is still to come.
    plays_lands="?",
    kinds=(layout(due="i8", is_land="?", is_land_card="?", is_ramp="?"), MAX_KINDS),
    mulligans=("u1", _MOST_STEPS),
    tappable=("u1", MAX_KINDS),
    sources=(_MANA, MAX_SOURCES),
    uses=(_ROLE, MOST_USES),
)
"""What Magic's cards are, for `scoresheet.py`. A spell is `due` on the turn of its mana value."""

GAUGES = 32
RULES = layout(
    gauging=("f4", (CELLS, GAUGES)),  # What each cell adds to each gauge.
    first_gauges=("f4", GAUGES),
    gauge_terms=SPAN,  # Their other parts. The cell of each is its gauge.
    keys=("i8", CELLS + 3),
    start=VIEW,
    kinds_used="i8",
    view_size="i8",
    sources_used="i8",
    makers=SPAN,  # For each: its kind, and the most mana that it makes.
    first=("u4", NOWHERE + 1),  # The first cell of each zone.
    operands="i8",  # So many of the first gauges are what the goal asks for.
    play_step="i8",
    end_step="i8",
    last_turn="i8",
    last_given_turn="i8",
    avoid="?",
    soonest="?",
    is_scored="?",
    levels=("i4", GAUGES + CELLS + 1),  # Where the inputs of each gauge and cell start.
    checks=(CHECK, PRIZES + 1),
    names=("i8", POOL + MAX_KINDS),
    sources=(SOURCE, MAX_SOURCES),
    cheaper=("u1", (MAX_SOURCES, MAX_SOURCES)),
    options=(OPTION, 1 << 16),  # Those of the play step come first.
    terms=(TERM, 1 << 18),
    tests=(TEST, 1 << 11),
    steps=(STEP, _MOST_STEPS),
    lists=("i8", 1 << 18),
    scoring=SCORING,
)

MOVE = layout(name="i8", mana=("i2", POOL), tapped=("u1", MOST_PIPS), taps="u1")
"""Its `name` is the machine's move. A payment also holds the mana left, and what it taps."""
NAMES_BELOW = (1 << 47) - 115
"""A leftover is too large to be a name, so its remainder by this prime is."""

NOTES = layout(is_kept="?", length="i8", numbers=("i8", 1 << 16))
BATCH_END, MOVES_START = -2, -3
"""In notes, the one ends the cards that were seen together. After the other come the number of
legal moves, their names, and the name of the one that was made."""

GAME = signed(0)
"""The first view, and the bottom of the stack of moves. A plain 0 would be compiled apart."""
DEEPEST, MOST_MOVES, MOST_PAYMENTS, VERDICTS = 256, 1 << 14, 1 << 12, 1 << 16
BOARD = layout(
    views=(VIEW, DEEPEST + 2),  # The game's, and then those of moves that are only thought of.
    start=VIEW,
    prizes=VIEW,
    random=("u8", 4),
    side_random=("u8", 4),  # For all but the deal, so that two decks can get the same deals.
    fault="i8",
    most_payments="i8",  # Unless it is 0, no more ways to pay are listed.
    prizes_failed="i8",
    cards_dealt="i8",
    top="i8",
    loose_end="i8",
    end="i8",
    dealt=("u1", RING),
    ring=("u1", RING),
    cursors=("i8", DEEPEST + 2),
    ends=("i8", DEEPEST + 2),
    moves=(MOVE, MOST_MOVES),
    payments=(MOVE, 3 * MOST_PAYMENTS),
    usable=("i8", MAX_SOURCES),
    taken=("i8", MAX_SOURCES),
    payable=("u1", 1 << 10),
    verdicts=("i8", VERDICTS),
    matcher=("i8", (16, 3)),  # The address and the shape of each of the matcher's arrays.
    stack=("i8", DEEPEST),
    chosen=MOVE,
    sights=NOTES,  # The cards seen since the last choice.
    journal=NOTES,  # All that is seen, each choice's legal moves, and the one that is made.
)

FAILED, TURN, SCORE = range(3)
Endings = Annotated[Array, np.float64, 2]
"""A row for each game, with those columns. A longer row goes on as a scoresheet."""
Games = Annotated[Array, np.int64]
"""The numbers of the games that are to be played."""

rules_in, board_in = reader(RULES), reader(BOARD)
