"""The search of the player that learns. It knows no card and no step, only where moves lead.

A *line* is one use of a card, or the end of a phase. Lines are followed on copies of the view,
which holds nothing that is hidden. The network rates the end of each, and the most hopeful of those
is searched on, until that is a *leaf*: there unknown cards would show, or the turn is over.
"""

from tabletop_calc._games.deck.play.position import MISSED, VOID
from tabletop_calc._games.deck.play.referee import STOP
from tabletop_calc._montecarlo.dealing import below
from tabletop_calc._montecarlo.deck.play import network
from tabletop_calc._montecarlo.deck.play.board import copy_view
from tabletop_calc._montecarlo.deck.play.inputs import MOST_CHANGES, READING, list_changes
from tabletop_calc._montecarlo.deck.play.judge import verdict
from tabletop_calc._montecarlo.deck.play.layouts import DEEPEST, GAME, MOST_USES, MOVE, NONE, VIEW
from tabletop_calc._montecarlo.deck.play.moves import (
    can_finish_costs,
    list_lines,
    skip_reorderings,
    think_of_next_move,
)
from tabletop_calc._montecarlo.deck.play.network import HEAD, HIDDEN, MOST_EXAMPLES
from tabletop_calc._montecarlo.deck.play.rules import (
    CHOICE,
    OVER,
    is_last_turn,
    make_move,
    run_to_choice,
)
from tabletop_calc._montecarlo.deck.play.scoresheet import SUPPLY, cannot_stop
from tabletop_calc._runtime.bits import signed
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.records import Record, layout

NOISES, MOST_STOPS = 256, 400
_MOST_LINES, _CHOICES_AHEAD, _MOST_PRELUDES = 300, 1, 24
_MOST_NODES, _MOST_MOVES = 1 << 13, 1 << 15
_CLOSED, _SCOUTED, _MAY_WIN, _WON = -1e9, 1e2, 1e3, 1e9
_LAST = signed(0)

_NODE = layout(
    key="i8",
    value="f8",  # The network's, and once it is searched on, the best of what follows.
    rank="f8",  # The value, with the noise of practice.
    novelty="f8",  # The uses on the way here that this search had not made before.
    parent="i8",  # A stop.
    twin="i8",  # The first node with this view.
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
    tolerance="f8",  # and the gain that is too small to search for.
    most_payments="i8",
    consolation="f8",  # The worth of a game that only meets what is given.
    shaping="f8",  # The worth of a lost game that has all the goal's operands.
    is_practice="?",
    heat="f8",  # The noise on each rating.
    whims="i8",  # Of a million choices, those that are made at random.
    is_scouting="?",  # It searches far, and for what is new.
    sure="f8",  # Above this worth, most games are given up as won.
    noises=("f8", NOISES),
    # What it has done:
    work="i8",
    chosen_value="f8",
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
    hopes=("f8", _MOST_NODES),
    nodes=(_NODE, _MOST_NODES),
    by_key=("i8", 2 * _MOST_NODES),
    moves=(MOVE, _MOST_MOVES),
    plan=("i8", _MOST_MOVES),  # Of those moves, the last first.
    stops=(_STOP, MOST_STOPS + 2),
    written=("f4", 1 << 22),
)


@subroutine
def make_plan(rules: Record, board: Record, net: Record, mind: Record) -> None:
    end = list_lines(rules, board, GAME, GAME)
    first = signed(cannot_stop(rules, board, board.views[0], GAME, end))
    mind.moves[0], mind.plan[0], mind.planned = board.moves[first], 0, 1
    if end - first == 1:
        return
    is_whim = mind.whims > 0 and below(1_000_000, board.side_random) < mind.whims
    last = mind.last_stops if board.views[0].turn == rules.last_turn else mind.most_stops
    last = 1 if is_whim else MOST_STOPS if mind.is_scouting else last
    mind.searches += 1
    mind.nodes_used = mind.moves_used = 1
    mind.nodes[0].value, chosen, stop = _CLOSED, 0, 0
    board.most_payments = mind.most_payments
    while stop < last and chosen != NONE and not (mind.nodes[chosen].is_leaf or board.fault):
        stop += 1
        _arrive(rules, board, net, mind, chosen, stop)
        _branch(rules, board, net, mind, stop)
        last = min(last + (mind.nodes[chosen].is_prelude and stop < _MOST_PRELUDES), MOST_STOPS)
        last = stop if mind.nodes_used > _MOST_NODES // 2 else last
        chosen = _most_hopeful(mind, stop == last)
    board.most_payments = 0
    if chosen == NONE or board.fault:
        chosen = 0
    elif is_whim and mind.hopes[chosen] != _WON:
        whim = 1 + below(mind.nodes_used - 1, board.side_random)
        chosen = chosen if mind.hopes[whim] == _CLOSED else whim
    _settle(rules, board, net, mind, chosen, stop)


@helper
def _most_hopeful(mind: Record, is_final: bool) -> int:
    best, most = NONE, _CLOSED
    for number in range(1, mind.nodes_used):
        hope = mind.hopes[number]
        if is_final and _CLOSED < hope < _MAY_WIN:
            hope = mind.nodes[number].rank - _SCOUTED * mind.nodes[number].is_prelude
        if hope > most:
            best, most = number, hope
    return best


@subroutine
def _arrive(rules: Record, board: Record, net: Record, mind: Record, number: int, at: int) -> None:
    """The node becomes that stop. In practice, it is written down as an example."""
    node, stop = mind.nodes[number], mind.stops[at]
    parent = mind.stops[node.parent]
    copy_view(rules, stop.state, parent.state if number else board.views[0])
    for move in range(node.first_move, node.end_move if number else 0):
        make_move(rules, board, stop.state, mind.moves[move])
        run_to_choice(rules, board, stop.state)
    rows = mind.rows
    changes = list_changes(
        rules, board, parent.state, stop.state, parent.reading, stop.reading, rows
    )
    network.update_sums(net, parent.sums, rows, changes, stop.sums)
    stop.node, stop.noted_at, mind.hopes[number] = number, NONE, _CLOSED
    node.key, node.twin = stop.reading.key, number
    mind.by_key[node.key >> 20 & len(mind.by_key) - 1] = number
    start, examples = mind.length, int(mind.written[mind.game_starts])
    if mind.is_practice and examples < MOST_EXAMPLES and start + HEAD + changes < len(mind.written):
        stop.noted_at, stop.example = start, examples + 1
        mind.written[start + network.PARENT] = parent.example
        mind.written[start + network.SCORE_SO_FAR] = stop.state.score
        mind.written[start + network.CHANGES] = changes
        for place in range(changes):
            mind.written[start + HEAD + place] = rows[place]
        mind.length += HEAD + changes
        mind.written[mind.game_starts] += 1
    elif mind.is_practice:  # A game that is too long to write down is left out.
        mind.written[mind.game_starts] = MOST_EXAMPLES + 1


@subroutine
def _branch(rules: Record, board: Record, net: Record, mind: Record, at: int) -> None:
    """A node for each line from that stop, by a walk through them, depth first."""
    stop, depth = mind.stops[at], 0
    stop.first_child, mind.idle, mind.may_cast = mind.nodes_used, NONE, False
    copy_view(rules, board.views[1], stop.state)
    board.ends[0], mind.choices_left[0], is_open = 0, _CHOICES_AHEAD + 1, True
    while (is_open or depth > 0) and not board.fault:
        if is_open:
            depth, is_open = depth + 1, False
            if not _goes_on(rules, board, mind, depth):
                depth -= 1
                if _ends_line(rules, board, net, mind, at, depth + 1, CHOICE):
                    break
        elif board.cursors[depth] == board.ends[depth]:
            depth -= 1
        else:
            think_of_next_move(rules, board, depth)
            mind.work += 1
            view = board.views[depth + 1]
            halt = run_to_choice(rules, board, view)
            is_open = halt == CHOICE and view.step != rules.play_step and depth < DEEPEST // 2
            is_open &= mind.nodes_used - stop.first_child < _MOST_LINES
            if not is_open and _ends_line(rules, board, net, mind, at, depth + 1, halt):
                break
    stop.end_child = mind.nodes_used
    if mind.may_cast and mind.idle != NONE and mind.hopes[mind.idle] < _MAY_WIN:
        mind.hopes[mind.idle] = mind.nodes[mind.idle].value = _CLOSED


@helper
def _goes_on(rules: Record, board: Record, mind: Record, depth: int) -> bool:
    """Costs, forced moves and repeats of a choice are always followed, and a few others."""
    before, step = rules.steps[board.views[depth - 1].step], board.views[depth].step
    first = board.ends[depth - 1]
    end = board.ends[depth] = list_lines(rules, board, depth, first)
    board.cursors[depth] = first + cannot_stop(rules, board, board.views[depth], first, end)
    is_repeat = before.next == step and before.is_repeated
    is_free = is_repeat or rules.steps[step].is_cost or end - board.cursors[depth] < 2
    mind.choices_left[depth] = mind.choices_left[depth - 1] - (depth == 1 or not is_free)
    if depth > 1:
        skip_reorderings(rules, board, depth)
    return bool(mind.choices_left[depth] >= 0)


@subroutine
def _ends_line(
    rules: Record, board: Record, net: Record, mind: Record, at: int, depth: int, halt: int
) -> bool:
    """Returns whether no other line needs a look."""
    stop, view, number = mind.stops[at], board.views[depth], mind.nodes_used
    if number == _MOST_NODES or mind.moves_used + depth > _MOST_MOVES:
        return True
    if halt == CHOICE and not can_finish_costs(rules, board, depth, board.ends[depth - 1]):
        return False
    node, rows, use = mind.nodes[number], mind.rows, board.moves[board.cursors[1] - 1].name
    is_play = stop.state.step == rules.play_step
    if use == STOP and is_play and mind.nodes[stop.node].is_prelude:
        return False
    is_use, has_fought = is_play and use != STOP, stop.state.cells[rules.scoring.fought] > 0
    if is_use and has_fought and rules.scoring.uses[use].is_fleeting:
        return False
    node.is_prelude = is_use and rules.scoring.uses[use].is_prelude
    mind.may_cast |= is_use and rules.scoring.uses[use].is_due
    changes = list_changes(rules, board, stop.state, view, stop.reading, mind.reading, rows)
    place = mind.reading.key >> 20 & len(mind.by_key) - 1
    mind.nodes_used += 1
    node.key, node.twin, mind.hopes[number] = mind.reading.key, mind.by_key[place], _CLOSED
    if node.twin < number and mind.nodes[node.twin].key == node.key:
        return False
    node.twin = mind.by_key[place] = number
    node.parent, node.first_move, node.novelty = at, mind.moves_used, mind.nodes[stop.node].novelty
    for move in range(1, depth):
        mind.moves[mind.moves_used] = board.moves[board.cursors[move] - 1]
        mind.moves_used += 1
    node.end_move, node.is_over = mind.moves_used, halt == OVER
    node.is_leaf = halt != CHOICE or view.turn > board.views[0].turn
    if is_play and use == STOP and has_fought and node.is_leaf:
        mind.idle = number
    if mind.is_scouting and is_use:
        if mind.first_made[use] < mind.searches * MOST_STOPS:
            mind.first_made[use] = mind.searches * MOST_STOPS + at - 1
        node.novelty += mind.first_made[use] == mind.searches * MOST_STOPS + at - 1
    good = MISSED if rules.avoid else 0
    if halt == OVER:
        node.value = node.rank = result_of(rules, mind, view)
        mind.hopes[number] = _WON if view.failed == good and not rules.is_scored else node.rank
        return bool(mind.hopes[number] == _WON)
    mind.work += 2
    network.update_sums(net, stop.sums, rows, changes, mind.sums)
    rating = network.output(net, mind.sums, mind.active)
    node.value = network.worth_of(rating, view.score, rules.is_scored)
    if mind.is_practice:
        rating += mind.heat * mind.noises[below(NOISES, board.side_random)] + node.novelty / 3
    node.rank = hope = network.worth_of(rating, view.score, rules.is_scored)
    if not node.is_leaf:
        rating += mind.optimism * (use != STOP)
        hope = network.worth_of(rating, view.score, rules.is_scored)
        hope += (
            _SCOUTED + node.novelty - number / _MOST_NODES if mind.is_scouting else -mind.tolerance
        )
        may_end = not rules.is_scored and is_last_turn(rules, view.turn, good)
        if may_end and view.step == rules.play_step:
            hope += (
                2
                * _MAY_WIN
                * (view.failed | verdict(rules, board, view, signed(view.turn)) == good)
            )
    mind.hopes[number] = hope
    return bool(hope > _MAY_WIN)


@subroutine
def _settle(rules: Record, board: Record, net: Record, mind: Record, chosen: int, end: int) -> None:
    """Plan the way to the chosen node, and note what each stop was found to be worth."""
    value = mind.chosen_value = mind.nodes[chosen].value
    is_over = chosen > 0 and mind.nodes[chosen].is_over
    for at in range(end if mind.is_practice else 0, _LAST, -1):
        stop, best = mind.stops[at], _CLOSED
        for child in range(stop.first_child, stop.end_child):
            best = max(best, mind.nodes[mind.nodes[child].twin].value)
        mind.nodes[stop.node].value = best
        if stop.noted_at != NONE:
            mind.written[stop.noted_at + network.LEAD] = (
                best - value if chosen and best > _CLOSED else 0
            )
            mind.written[stop.noted_at + network.WEIGHT] = min(1, 3 / end) * (best > _CLOSED)
    number, mind.planned = chosen, 0 if chosen else 1
    while number:
        node = mind.nodes[number]
        for move in range(node.end_move - 1, node.first_move - 1, -1):
            mind.plan[mind.planned] = move
            mind.planned += 1
        stop = mind.stops[node.parent]
        if stop.noted_at != NONE:
            mind.written[stop.noted_at + network.WEIGHT] = 1
        number = stop.node
    if is_over:
        return
    _arrive(rules, board, net, mind, chosen, end + 1)
    stop, last = mind.stops[end + 1], mind.stops[_LAST]
    if stop.noted_at != NONE:
        mind.written[stop.noted_at + network.WEIGHT] = network.CHOSEN
    copy_view(rules, last.state, stop.state)
    last.reading, last.example = stop.reading, stop.example
    network.update_sums(net, stop.sums, mind.rows, _LAST, last.sums)


@subroutine
def result_of(rules: Record, mind: Record, view: Record) -> float:
    """What a game that ends so is worth. The mind's reading is of that view."""
    if rules.is_scored:
        return float(view.score)
    if view.failed & VOID:
        return 0.0
    if (view.failed != 0) == rules.avoid:
        return float(1 - (view.turn - 1) / (rules.last_turn + 1)) if rules.soonest else 1.0
    met = 0.0
    for gauge in range(rules.operands):
        most = rules.levels[gauge + 1] - rules.levels[gauge]
        met += min(1.0, mind.reading.gauges[gauge] / most) / rules.operands
    nearly = mind.shaping * (0.1 + 0.9 * met * met)  # With nothing at all, it would learn nonsense.
    if rules.soonest:  # It is lost by a turn, and by less than one more where it came near.
        return float((1 + nearly - mind.shaping) / (rules.last_turn + 1))
    return float(mind.consolation + (1 - mind.consolation) * nearly)
