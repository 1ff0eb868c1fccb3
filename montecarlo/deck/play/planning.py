"""The search of the player that learns. It knows no card and no step, only where moves lead.

A *line* is one use of a card, or the end of a phase. Lines are followed on copies of the view,
which holds nothing that is hidden. The network rates the end of each, and the most hopeful of those
is searched on, until that is a *leaf*: there unknown cards would show, or the turn is over.

A line also ends where the opponent may answer. Each of its moves starts a *fork*, and the fork that
looks worst is the one that is searched on, as in Korf and Chickering's best-first minimax. So
one network serves both sides, and both learn.
"""

from tabletop_calc._games.deck.play.position import MISSED, VOID
from tabletop_calc._games.deck.play.referee import STOP
from tabletop_calc._montecarlo.dealing import below
from tabletop_calc._montecarlo.deck.play import network
from tabletop_calc._montecarlo.deck.play.board import copy_view
from tabletop_calc._montecarlo.deck.play.inputs import list_changes
from tabletop_calc._montecarlo.deck.play.judge import verdict
from tabletop_calc._montecarlo.deck.play.layouts import DEEPEST, GAME, NONE
from tabletop_calc._montecarlo.deck.play.mind import MOST_NODES, MOST_STOPS, MOVES_KEPT, NOISES
from tabletop_calc._montecarlo.deck.play.moves import (
    can_finish_costs,
    list_lines,
    skip_reorderings,
    think_of_next_move,
)
from tabletop_calc._montecarlo.deck.play.network import HEAD, MOST_EXAMPLES
from tabletop_calc._montecarlo.deck.play.rules import (
    CHOICE,
    OVER,
    is_last_turn,
    make_move,
    run_to_choice,
)
from tabletop_calc._montecarlo.deck.play.scoresheet import cannot_stop
from tabletop_calc._runtime.bits import signed
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.records import Record

_MOST_LINES, _CHOICES_AHEAD, _MOST_PRELUDES = 300, 1, 24
_CLOSED, _SCOUTED, _MAY_WIN, _WON = -1e9, 1e2, 1e3, 1e9
_LAST = _ROOT = signed(0)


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
        last = stop if mind.nodes_used > MOST_NODES // 2 else last
        chosen = _principal(mind, stop, stop == last)
    board.most_payments = 0
    if chosen == NONE or board.fault:
        chosen = 0
    elif is_whim and mind.hopes[chosen] != _WON:
        whim = 1 + below(mind.nodes_used - 1, board.side_random)
        chosen = chosen if mind.hopes[whim] == _CLOSED else whim
    _settle(rules, board, net, mind, _before_any_answer(mind, chosen), stop)


@subroutine
def _principal(mind: Record, stops: int, is_final: bool) -> int:
    """The node that play comes to if each side does what looks best for it."""
    for at in range(stops, _LAST, -1):
        stop, least = mind.stops[at], 2 * _WON
        for child in range(stop.first_child, stop.end_child if stop.is_opponents else 0):
            best = _most_hopeful(mind, child, is_final) if mind.forks[child] == child else NONE
            if best == NONE:
                continue
            worth, node = _hope_of(mind, best, True), mind.nodes[stop.node]  # With no optimism.
            if worth < least:
                least, node.rank, node.reply = worth, worth, best
                mind.hopes[stop.node] = mind.hopes[best]
    number = _most_hopeful(mind, _ROOT, is_final)
    while number != NONE and mind.nodes[number].reply:
        number = mind.nodes[number].reply
    return number


@subroutine
def _most_hopeful(mind: Record, fork: int, is_final: bool) -> int:
    best, most = NONE, _CLOSED
    for number in range(fork, mind.nodes_used):
        hope = _hope_of(mind, number, is_final)
        if hope > most and mind.forks[number] == fork:
            best, most = number, hope
    return best


@helper
def _hope_of(mind: Record, number: int, is_final: bool) -> float:
    hope = mind.hopes[number]
    if is_final and _CLOSED < hope < _MAY_WIN:
        hope = mind.nodes[number].rank - _SCOUTED * mind.nodes[number].is_prelude
    return float(hope)


@helper
def _before_any_answer(mind: Record, chosen: int) -> int:
    """A plan ends at the opponent's next choice, which gets a search of its own."""
    number = chosen
    while number:
        number = mind.stops[mind.nodes[number].parent].node
        chosen = number if number and mind.nodes[number].reply else chosen
    return chosen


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
    stop.is_opponents = rules.steps[stop.state.step].is_opponents
    node.key, node.twin, node.reply = stop.reading.key, number, 0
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
    stop, depth, fork = mind.stops[at], 0, signed(mind.forks[mind.stops[at].node])
    stop.first_child, mind.idle, mind.may_cast = mind.nodes_used, NONE, False
    copy_view(rules, board.views[1], stop.state)
    board.ends[0], mind.choices_left[0], is_open = 0, _CHOICES_AHEAD + 1, True
    while (is_open or depth > 0) and not board.fault:
        if is_open:
            depth, is_open, halt = depth + 1, False, CHOICE
            if _goes_on(rules, board, mind, depth):
                continue
            depth -= 1
        elif board.cursors[depth] == board.ends[depth]:
            depth -= 1
            continue
        else:
            fork = mind.nodes_used if depth == 1 and stop.is_opponents else fork
            think_of_next_move(rules, board, depth)
            mind.work += 1
            view = board.views[depth + 1]
            halt = run_to_choice(rules, board, view)
            is_open = halt == CHOICE and view.step != rules.play_step and depth < DEEPEST // 2
            is_open &= mind.nodes_used - stop.first_child < _MOST_LINES
        if not is_open and _ends_line(rules, board, net, mind, at, depth + 1, halt, fork):
            depth = signed(stop.is_opponents)  # Only its other moves are left to look at.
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
    if rules.steps[step].is_opponents and end - first > 1:
        if not mind.is_scouting:
            mind.choices_left[depth] = _CHOICES_AHEAD
            return depth == 1
        # A scout's opponent never answers in one search, and at the first chance in the next.
        board.cursors[depth] = first + (mind.searches & 1)
        end = board.ends[depth] = board.cursors[depth] + 1
    is_repeat = before.next == step and before.is_repeated
    is_free = is_repeat or rules.steps[step].is_cost or end - board.cursors[depth] < 2
    mind.choices_left[depth] = mind.choices_left[depth - 1] - (depth == 1 or not is_free)
    if depth > 1:
        skip_reorderings(rules, board, depth)
    return bool(mind.choices_left[depth] >= 0)


@subroutine
def _ends_line(
    rules: Record,
    board: Record,
    net: Record,
    mind: Record,
    at: int,
    depth: int,
    halt: int,
    fork: int,
) -> bool:
    """Returns whether no other line needs a look."""
    stop, view, number = mind.stops[at], board.views[depth], mind.nodes_used
    if number == MOST_NODES or mind.moves_used + depth > MOVES_KEPT:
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
    mind.forks[number], node.reply = fork, 0
    if (
        node.twin < number
        and mind.nodes[node.twin].key == node.key
        and mind.forks[node.twin] == fork
    ):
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
        rating += (mind.optimism + mind.dive * at * (view.turn == rules.last_turn)) * (use != STOP)
        hope = network.worth_of(rating, view.score, rules.is_scored)
        hope += (
            _SCOUTED + node.novelty - number / MOST_NODES if mind.is_scouting else -mind.tolerance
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
    value = mind.nodes[chosen].value
    is_over = chosen > 0 and mind.nodes[chosen].is_over
    for at in range(end if mind.is_practice else 0, _LAST, -1):
        stop, best, least = mind.stops[at], _CLOSED, _WON
        for child in range(stop.first_child, stop.end_child):
            if mind.forks[child] == child and best > _CLOSED:
                best, least = _CLOSED, min(least, best)
            best = max(best, mind.nodes[mind.nodes[child].twin].value)
        best = min(least, best)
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
