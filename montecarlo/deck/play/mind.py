"""The record of the player that learns: its habits, and the tree of its search."""

from tabletop_calc._montecarlo.deck.play.inputs import MOST_CHANGES, READING
from tabletop_calc._montecarlo.deck.play.layouts import DEEPEST, MOST_USES, MOVE, VIEW
from tabletop_calc._montecarlo.deck.play.network import HIDDEN
from tabletop_calc._montecarlo.deck.play.scoresheet import SUPPLY
from tabletop_calc._runtime.records import layout

NOISES, MOST_STOPS = 256, 400
MOST_NODES, MOVES_KEPT = 1 << 13, 1 << 15

_NODE = layout(
    key="i8",
    value="f8",  # The network's, and once it is searched on, the best of what follows.
    rank="f8",  # The value, with the noise of practice.
    novelty="f8",  # The uses on the way here that this search had not made before.
    parent="i8",  # A stop.
    twin="i8",  # The first node with this view.
    reply="i8",  # Once the opponent's choice here is searched: the best node after its best move.
    first_move="i8",
    end_move="i8",
    is_leaf="?",
    is_over="?",
    is_prelude="?",  # It is never the end of a plan.
)
_STOP = layout(
    sums=("f4", HIDDEN),
    reading=READING,
    node="i8",
    first_child="i8",
    end_child="i8",
    noted_at="i8",
    example="i8",
    is_opponents="?",
    state=VIEW,
)
"""A node that is searched on. The first stop is the view that was last chosen."""

MIND = layout(
    active=("f4", HIDDEN),
    sums=("f4", HIDDEN),
    reading=READING,
    # How it plays:
    most_stops="i8",
    last_stops="i8",  # In the last turn, where a search may find the end of the game.
    optimism="f8",  # What it adds to the rating of a view that can be searched on,
    dive="f8",  # and in the last turn for each stop before, so that a good line is seen through,
    tolerance="f8",  # and the gain that is too small to search for.
    most_payments="i8",
    consolation="f8",  # The worth of a game that only meets what is given.
    shaping="f8",  # The worth of a lost game that has all the goal's operands.
    is_practice="?",
    heat="f8",  # The noise on each rating.
    whims="i8",  # Of a million choices, those that are made at random.
    is_scouting="?",  # It searches far, and for what is new.
    noises=("f8", NOISES),
    # What it has done:
    work="i8",
    searches="i8",
    idle="i8",  # Of the last stop: the node that ends the turn, which is dropped
    may_cast="?",  # where a spell can be cast that nobody would hold back.
    nodes_used="i8",
    moves_used="i8",
    planned="i8",
    game_starts="i8",
    length="i8",
    choices_left=("i8", DEEPEST + 2),
    first_made=("i8", MOST_USES),  # The search and the stop at which each use was new.
    supply=SUPPLY,
    rows=("f4", MOST_CHANGES),
    hopes=("f8", MOST_NODES),
    forks=("i2", MOST_NODES),  # Of each node: the first of those after the opponent's last move.
    nodes=(_NODE, MOST_NODES),
    by_key=("i8", 2 * MOST_NODES),
    moves=(MOVE, MOVES_KEPT),
    plan=("i8", MOVES_KEPT),  # Of those moves, the last first.
    stops=(_STOP, MOST_STOPS + 2),
    written=("f4", 1 << 22),
)
