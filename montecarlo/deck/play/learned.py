"""The player that learns. It knows no card and no step, only the moves and what they lead to.

It follows each move on a copy of its view, until unknown cards would show or the use is done, and
takes the line whose end the network rates best. A view holds nothing that is hidden.
"""

from tabletop_calc._games.deck.play.position import MISSED, VOID
from tabletop_calc._montecarlo.dealing import below
from tabletop_calc._montecarlo.deck.play import network
from tabletop_calc._montecarlo.deck.play.board import copy_view, start_game
from tabletop_calc._montecarlo.deck.play.judge import verdict
from tabletop_calc._montecarlo.deck.play.layouts import (
    DEEPEST,
    MOVE,
    SCORE,
    VIEW,
    Endings,
    board_in,
    rules_in,
)
from tabletop_calc._montecarlo.deck.play.moves import (
    can_finish_costs,
    list_lines,
    play_move,
    skip_reorderings,
    think_of_next_move,
    write_ending,
)
from tabletop_calc._montecarlo.deck.play.network import HEAD, HIDDEN, MOST_CHANGES, MOST_EXAMPLES
from tabletop_calc._montecarlo.deck.play.rules import (
    CHOICE,
    OVER,
    is_last_turn,
    run_to_choice,
)
from tabletop_calc._montecarlo.deck.play.scoresheet import SUPPLY, cannot_stop, score_move
from tabletop_calc._runtime.bits import signed
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.entries import entry
from tabletop_calc._runtime.records import Bytes, Record, layout, reader

NOISES = 256
_MOST_LINES, _CHOICES_AHEAD = 300, 1
_NOT_OVER = -1e9

MIND = layout(
    last_sums=("f4", HIDDEN),  # The network's, for the last view that was chosen,
    now_sums=("f4", HIDDEN),  # for the game as it stands,
    sums=("f4", HIDDEN),  # and for the end of a line.
    active=("f4", HIDDEN),
    last=VIEW,
    chosen=VIEW,
    rows=("f4", MOST_CHANGES),
    plan=(MOVE, DEEPEST),
    planned="i8",
    followed="i8",
    choices_left=("i8", DEEPEST + 2),
    best="f8",
    chosen_value="f8",
    chosen_rank="f8",
    chosen_ends_game="?",
    is_whim="?",
    result="f8",
    consolation="f8",  # The worth of a game that only meets what is given.
    is_practice="?",
    heat="f8",  # The noise on each rating.
    whims="i8",  # Of a million choices, those that are made at random.
    shaping="f8",  # The worth of a lost game that has all the goal's cards, each on its own.
    noises=("f8", NOISES),
    supply=SUPPLY,
    game_starts="i8",
    length="i8",
    written=("f4", 1 << 20),
)
_mind_in = reader(MIND)


@entry
def play_learned(
    game_rules: Bytes,
    game_board: Bytes,
    weights: Bytes,
    player: Bytes,
    seed: int,
    first_game: int,
    endings: Endings,
) -> None:
    rules, board, mind = rules_in(game_rules), board_in(game_board), _mind_in(player)
    net, view = network.network_in(weights), board.views[0]
    for game in range(len(endings)):
        start_game(rules, board, seed, first_game + game)
        _start_afresh(rules, mind)
        while run_to_choice(rules, board, view) == CHOICE:
            if mind.followed == mind.planned:
                _look_ahead(rules, board, net, mind)
            if not board.fault and endings.shape[1] > SCORE + 1:
                score_move(rules, board, mind.supply, mind.plan[mind.followed], endings[game])
            if not board.fault:
                play_move(rules, board, mind.plan[mind.followed])
                mind.followed += 1
        write_ending(board, endings[game])
        if board.fault:
            return
        if mind.is_practice:
            _close_notes(rules, board, mind)


@helper
def _start_afresh(rules: Record, mind: Record) -> None:
    copy_view(rules, mind.last, rules.start)
    for unit in range(HIDDEN):
        mind.last_sums[unit] = 0
    mind.planned = mind.followed = 0
    mind.result = _NOT_OVER
    if mind.is_practice:
        mind.game_starts, mind.written[mind.length] = mind.length, 0
        mind.length += 2


@helper
def _close_notes(rules: Record, board: Record, mind: Record) -> None:
    view = board.views[0]
    is_known = mind.result != _NOT_OVER
    result = mind.result if is_known else _result(rules, mind, view, signed(view.failed))
    mind.written[mind.game_starts + 1] = result
    # Where the prizes settle a game, no choice made a difference.
    if board.prizes_failed or mind.length + 2 * MOST_CHANGES > len(mind.written):
        mind.length = mind.game_starts


@subroutine
def _look_ahead(rules: Record, board: Record, net: Record, mind: Record) -> None:
    """Plan the moves of the best line, by a walk through all the lines, depth first."""
    now, depth, lines = board.views[0], 0, 0
    board.cursors[0], board.ends[0] = 0, list_lines(rules, board, depth, depth)
    board.cursors[0] += cannot_stop(rules, board, now, 0, board.ends[0])
    mind.plan[0], mind.planned, mind.followed = board.moves[board.cursors[0]], 1, 0
    if board.ends[0] - board.cursors[0] == 1:
        return
    changes = network.list_changes(rules, mind.last, now, mind.rows)
    network.update_sums(net, mind.last_sums, mind.rows, changes, mind.now_sums)
    mind.best = mind.chosen_rank = _NOT_OVER
    mind.choices_left[0] = _CHOICES_AHEAD
    mind.is_whim = mind.whims > 0 and below(1_000_000, board.side_random) < mind.whims
    while depth >= 0 and not board.fault:
        if board.cursors[depth] == board.ends[depth]:
            depth -= 1
            continue
        think_of_next_move(rules, board, depth)
        view = board.views[depth + 1]
        halt = run_to_choice(rules, board, view)
        if halt == CHOICE and view.step != rules.play_step:
            if (
                lines < _MOST_LINES
                and depth < DEEPEST // 2
                and _goes_on(rules, board, mind, depth + 1)
            ):
                depth += 1
                continue
            if not can_finish_costs(rules, board, depth + 1, board.ends[depth]):
                continue
        lines += 1
        if _weigh_line(rules, board, net, mind, depth + 1, halt):
            break
    if mind.chosen_ends_game:
        mind.result = mind.best if mind.result == _NOT_OVER else mind.result
    else:
        _remember_choice(rules, net, mind)


@helper
def _goes_on(rules: Record, board: Record, mind: Record, depth: int) -> bool:
    """Costs, forced moves and repeats of a choice are always followed, and a few others."""
    before, step = rules.steps[board.views[depth - 1].step], board.views[depth].step
    board.cursors[depth] = board.ends[depth - 1]
    board.ends[depth] = list_lines(rules, board, depth, board.cursors[depth])
    first, end = board.cursors[depth], board.ends[depth]
    board.cursors[depth] += cannot_stop(rules, board, board.views[depth], first, end)
    is_repeat = before.next == step and before.is_repeated
    is_free = is_repeat or rules.steps[step].is_cost or board.ends[depth] - board.cursors[depth] < 2
    mind.choices_left[depth] = mind.choices_left[depth - 1] - (not is_free)
    skip_reorderings(rules, board, depth)
    return bool(mind.choices_left[depth] >= 0)


@helper
def _weigh_line(
    rules: Record, board: Record, net: Record, mind: Record, depth: int, halt: int
) -> bool:
    """Returns whether the line wins, so that no other needs a look."""
    view, wins = board.views[depth], False
    failed, good = signed(view.failed), MISSED if rules.avoid else 0
    if not rules.is_scored and halt == OVER:
        wins = failed == good
    elif halt == CHOICE and view.step == rules.play_step and _may_end(rules, view, good):
        failed |= verdict(rules, board, view, signed(view.turn))
        wins = failed == good
    if wins or halt == OVER:
        value = rank = _result(rules, mind, view, failed)
    else:
        changes = network.list_changes(rules, board.views[0], view, mind.rows)
        network.update_sums(net, mind.now_sums, mind.rows, changes, mind.sums)
        rating = network.output(net, mind.sums, mind.active)
        value = rank = network.value_of(rating, view.score, rules.is_scored)
        if mind.is_practice:
            noise = mind.noises[below(NOISES, board.side_random)]
            rank = network.value_of(rating + mind.heat * noise, view.score, rules.is_scored)
            rank = 1e6 + noise if mind.is_whim else rank
    mind.best = value if wins else max(mind.best, value)
    if wins or rank > mind.chosen_rank:
        mind.chosen_rank, mind.chosen_value, mind.planned = rank, value, depth
        mind.chosen_ends_game = wins or halt == OVER
        copy_view(rules, mind.chosen, view)
        for move in range(depth):
            mind.plan[move] = board.moves[board.cursors[move] - 1]
    return wins


@helper
def _may_end(rules: Record, view: Record, failed: int) -> bool:
    return not rules.is_scored and is_last_turn(rules, view.turn, failed)


@helper
def _remember_choice(rules: Record, net: Record, mind: Record) -> None:
    changes = network.list_changes(rules, mind.last, mind.chosen, mind.rows)
    network.update_sums(net, mind.last_sums, mind.rows, changes, mind.last_sums)
    copy_view(rules, mind.last, mind.chosen)
    at, examples = mind.length, mind.written[mind.game_starts]
    has_room = examples < MOST_EXAMPLES and at + HEAD + changes < len(mind.written)
    if mind.is_practice and has_room:
        mind.written[at + network.REGRET] = mind.best - mind.chosen_value
        mind.written[at + network.SCORE_SO_FAR] = mind.chosen.score
        mind.written[at + network.CHANGES] = changes
        for place in range(changes):
            mind.written[at + HEAD + place] = mind.rows[place]
        mind.length += HEAD + changes
        mind.written[mind.game_starts] += 1


@subroutine
def _result(rules: Record, mind: Record, view: Record, failed: int) -> float:
    """What a game that ends so is worth."""
    if rules.is_scored:
        return float(view.score)
    if failed & VOID:
        return 0.0
    if (failed != 0) == rules.avoid:
        return float((rules.last_turn + 1 - view.turn) / rules.last_turn) if rules.soonest else 1.0
    met = 0.0
    for at in range(rules.operands.start, rules.operands.end if mind.shaping else 0, 3):
        cards = 0
        for cell in range(rules.lists[at + 1], rules.lists[at + 2]):
            cards += view.cells[rules.lists[cell]]
        met += 3 * min(1.0, cards / rules.lists[at]) / (rules.operands.end - rules.operands.start)
    return float(mind.consolation + (1 - mind.consolation) * mind.shaping * met * met)
