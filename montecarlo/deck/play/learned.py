"""The games of the player that learns. `planning.py` chooses its moves."""

from tabletop_calc._montecarlo.deck.play.board import copy_view, start_game
from tabletop_calc._montecarlo.deck.play.inputs import list_changes
from tabletop_calc._montecarlo.deck.play.layouts import SCORE, Endings, board_in, rules_in
from tabletop_calc._montecarlo.deck.play.mind import MIND
from tabletop_calc._montecarlo.deck.play.moves import play_move, write_ending
from tabletop_calc._montecarlo.deck.play.network import HIDDEN, MOST_EXAMPLES, network_in
from tabletop_calc._montecarlo.deck.play.planning import make_plan, result_of
from tabletop_calc._montecarlo.deck.play.rules import CHOICE, run_to_choice
from tabletop_calc._montecarlo.deck.play.scoresheet import score_move
from tabletop_calc._runtime.compiled import helper
from tabletop_calc._runtime.entries import large_entry
from tabletop_calc._runtime.records import Bytes, Record, reader

_mind_in = reader(MIND)


@large_entry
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
    net, view = network_in(weights), board.views[0]
    for game in range(len(endings)):
        start_game(rules, board, seed, first_game + game)
        _start_afresh(rules, mind)
        while run_to_choice(rules, board, view) == CHOICE:
            if not mind.planned:
                make_plan(rules, board, net, mind)
            if board.fault:
                return
            mind.planned -= 1
            move = mind.moves[mind.plan[mind.planned]]
            if endings.shape[1] > SCORE + 1:
                score_move(rules, board, mind.supply, move, endings[game])
            play_move(rules, board, move)
        write_ending(board, endings[game])
        if mind.is_practice:
            last = mind.stops[0]
            list_changes(rules, board, last.state, view, last.reading, mind.reading, mind.rows)
            mind.written[mind.game_starts + 1] = result_of(rules, mind, view)
            # Where the prizes settle a game, no choice made a difference.
            if board.prizes_failed or mind.written[mind.game_starts] > MOST_EXAMPLES:
                mind.length = mind.game_starts


@helper
def _start_afresh(rules: Record, mind: Record) -> None:
    last = mind.stops[0]
    copy_view(rules, last.state, rules.start)
    for unit in range(HIDDEN):
        last.sums[unit] = 0
    for gauge in range(len(rules.first_gauges)):
        last.reading.counted[gauge] = last.reading.gauges[gauge] = rules.first_gauges[gauge]
    mind.planned = last.example = 0
    if mind.is_practice:
        mind.game_starts = mind.length = min(mind.length, len(mind.written) - 2)
        mind.written[mind.length] = 0
        mind.length += 2
