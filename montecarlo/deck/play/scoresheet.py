"""What the kernel writes down of a game of Magic that is played alone.

Each game gets one row of whole numbers. The `SCORING` of the rules says what the cards are.
Whether mana has a spell's colours is Hall's test: for every set of colours, there must be as much
mana of those colours as the spell has symbols that take no other.
"""

from tabletop_calc._games.deck.play.bags import MAX_KINDS
from tabletop_calc._games.deck.play.mana import GENERIC, MOST_PIPS, POOL
from tabletop_calc._games.deck.play.referee import STOP
from tabletop_calc._montecarlo.deck.play.board import cell_of, copy_view
from tabletop_calc._montecarlo.deck.play.judge import holds
from tabletop_calc._montecarlo.deck.play.layouts import (
    COLOUR_SETS,
    DECK,
    FIELD,
    HAND,
    NONE,
    SCORE,
)
from tabletop_calc._montecarlo.deck.play.moves import can_finish_costs
from tabletop_calc._montecarlo.deck.play.rules import PAY, allows, make_move, value_of
from tabletop_calc._runtime.arrays import Array
from tabletop_calc._runtime.compiled import helper, subroutine
from tabletop_calc._runtime.records import Record, layout

MOST_TURNS, MOST_MULLIGANS, MOST_COMMANDERS = 20, 8, 4
LANDS, MANA_AT_HAND, MANA_SPENT, CARDS_IN_HAND, LAND_DROPS, VALUE_CAST, OF_A_TURN = range(7)
USED, LEFT, FOR_MANA, FOR_COLOURS, FOR_A_CONDITION, OF_A_KIND = range(6)
"""Copies that were used from the hand, that were left there, and that were stuck, by what they
first lacked."""

MULLIGANS_AT = SCORE + 1
HANDS_AT = MULLIGANS_AT + 1
"""The lands and the ramp of each hand that could be given up."""
COMMANDERS_AT = HANDS_AT + 2 * MOST_MULLIGANS
"""The turn on which each is first cast, or 0."""
TURNS_AT = COMMANDERS_AT + MOST_COMMANDERS
KINDS_AT = TURNS_AT + OF_A_TURN * MOST_TURNS

_PLENTY = 40

SUPPLY = layout(
    mana="i8",
    of_colours=("i8", COLOUR_SETS),
    best=("i8", COLOUR_SETS),  # Scratch, for one card.
    just_cast=("i8", MAX_KINDS),
    attacked=("i8", MAX_KINDS),  # Until combat is over, the cards that are untapped.
    is_in_combat="?",
    is_for_mana="?",  # The use that is being paid for.
)
"""What the turn's sources could make, but for those that the turn's own mana paid for."""


@helper
def cannot_stop(rules: Record, board: Record, view: Record, first: int, end: int) -> bool:
    """Whether the first of those moves is a STOP that would give up a free land."""
    step = rules.steps[view.step]
    if not rules.scoring.plays_lands or end - first < 2 or board.moves[first].name != STOP:
        return False
    for place in range(first + 1, end if view.step == rules.play_step else 0):
        if rules.scoring.uses[board.moves[place].name].is_free_land:
            return True
    return bool(step.source == DECK and step.target == FIELD)


@subroutine
def score_move(rules: Record, board: Record, supply: Record, move: Record, row: Array) -> None:
    """Just before the move is made."""
    view = board.views[0]
    is_play, turn = view.step == rules.play_step, row[TURNS_AT + OF_A_TURN * (view.turn - 1) :]
    if is_play and supply.is_in_combat:
        supply.is_in_combat = False
        for kind in range(rules.kinds_used):
            supply.attacked[kind] = max(0, supply.attacked[kind] - view.untapped[kind])
    if rules.scoring.mulligans[view.step]:
        hand = row[HANDS_AT + 2 * int(row[MULLIGANS_AT]) :]
        for kind in range(rules.kinds_used):
            hand[0] += (
                view.cells[cell_of(rules, HAND, kind)] * rules.scoring.kinds[kind].is_land_card
            )
            hand[1] += view.cells[cell_of(rules, HAND, kind)] * rules.scoring.kinds[kind].is_ramp
        row[MULLIGANS_AT] += move.name != STOP
    elif rules.steps[view.step].op == PAY:
        if not supply.is_for_mana:
            turn[MANA_SPENT] += _price_now(rules, board)
        for tap in range(move.taps):
            _add_to_supply(rules, board, supply, move.tapped[tap], 1)
    elif is_play and move.name == STOP and not view.cells[rules.scoring.fought]:
        supply.is_in_combat, supply.is_for_mana = True, False
        for kind in range(rules.kinds_used):
            supply.attacked[kind] = view.untapped[kind]
    elif is_play and move.name == STOP:
        _score_turn(rules, board, supply, turn)
        _score_hand(rules, board, supply, row)
        supply.mana, supply.is_for_mana = 0, False
        for colours in range(rules.scoring.sets_used):
            supply.of_colours[colours] = 0
        for kind in range(rules.kinds_used):
            supply.just_cast[kind] = supply.attacked[kind] = 0
    elif is_play:
        use, role = rules.options[move.name], rules.scoring.uses[move.name]
        turn[LAND_DROPS] += role.is_land_drop
        turn[VALUE_CAST] += role.value
        row[KINDS_AT + OF_A_KIND * use.kind + USED] += role.is_from_hand
        supply.just_cast[use.kind] += role.is_spell
        supply.is_for_mana = role.is_mana_ability
        if role.commander and not row[COMMANDERS_AT + role.commander - 1]:
            row[COMMANDERS_AT + role.commander - 1] = view.turn
        if role.is_mana_ability:
            _add_to_supply(rules, board, supply, use.kind, 1)


@helper
def _price_now(rules: Record, board: Record) -> int:
    """With X, taxes and discounts, by the cheapest way to pay."""
    step, least = rules.steps[board.views[0].step], MOST_PIPS
    more, at = value_of(rules, board, board.views[0], step.amount), step.price.start
    while at < step.price.end:
        pips, generic = rules.lists[at], 0
        for pip in range(at + 1, at + 1 + pips):
            generic += rules.lists[pip] == GENERIC
        least, at = min(least, pips + max(more, -generic)), at + 1 + pips
    return least


@helper
def _score_turn(rules: Record, board: Record, supply: Record, turn: Array) -> None:
    view = board.views[0]
    turn[MANA_AT_HAND] = turn[MANA_SPENT]
    for colour in range(POOL):
        turn[MANA_AT_HAND] += view.mana[colour]
    for kind in range(rules.kinds_used):
        turn[LANDS] += view.cells[cell_of(rules, FIELD, kind)] * rules.scoring.kinds[kind].is_land
        turn[CARDS_IN_HAND] += view.cells[cell_of(rules, HAND, kind)]
        unused = (
            view.untapped[kind] + supply.attacked[kind]
            if rules.scoring.tappable[kind]
            else view.cells[cell_of(rules, FIELD, kind)]
        )
        if unused:
            turn[MANA_AT_HAND] += unused * _add_to_supply(rules, board, supply, kind, unused)


@subroutine
def _add_to_supply(rules: Record, board: Record, supply: Record, kind: int, copies: int) -> int:
    """Returns the most mana that one copy can gain you now."""
    scoring, view, most = rules.scoring, board.views[0], 0
    for colours in range(scoring.sets_used):
        supply.best[colours] = 0
    for number in range(rules.sources_used):
        source = rules.sources[number]
        if source.cell == POOL + kind and (
            source.only_if == NONE or holds(rules, board, view, source.only_if)
        ):
            most = max(most, _weigh(scoring, supply, scoring.sources[number]))
    for number in range(rules.steps[rules.play_step].options.end):
        is_its_own = rules.options[number].kind == kind and scoring.uses[number].is_mana_ability
        if is_its_own and _needs_only_mana(rules, board, number):
            most = max(most, _weigh(scoring, supply, scoring.uses[number].mana))
    older = max(0, copies - supply.just_cast[kind])
    supply.just_cast[kind] -= copies - older
    supply.mana += older * most
    for colours in range(scoring.sets_used):
        supply.of_colours[colours] += older * supply.best[colours]
    return most


@helper
def _weigh(scoring: Record, supply: Record, mana: Record) -> int:
    for colours in range(scoring.sets_used):
        supply.best[colours] = max(supply.best[colours], mana.of_colours[colours])
    return int(mana.amount)


@subroutine
def _needs_only_mana(rules: Record, board: Record, number: int) -> bool:
    """Whether that use would be legal with any amount of mana."""
    view, rich = board.views[0], board.views[1]
    if not allows(rules, board, view, rules.options[number]):
        return False
    if not rules.scoring.uses[number].has_other_costs:
        return True
    copy_view(rules, rich, view)
    for colour in range(POOL):
        rich.mana[colour] = _PLENTY
    board.moves[0].name = number
    rich.step = rules.play_step
    make_move(rules, board, rich, board.moves[0])
    return can_finish_costs(rules, board, 1, 1)


@helper
def _score_hand(rules: Record, board: Record, supply: Record, row: Array) -> None:
    view = board.views[0]
    for kind in range(rules.kinds_used):
        copies, counts = view.cells[cell_of(rules, HAND, kind)], row[KINDS_AT + OF_A_KIND * kind :]
        stuck = counts[FOR_MANA] + counts[FOR_COLOURS] + counts[FOR_A_CONDITION]
        is_due = 0 < rules.scoring.kinds[kind].due <= view.turn
        lack = _lack_of(rules, board, supply, kind) if is_due and copies > stuck else 0
        if lack:
            counts[lack] += copies - stuck
        counts[LEFT] = copies


@helper
def _lack_of(rules: Record, board: Record, supply: Record, kind: int) -> int:
    """For the way to cast it that comes nearest. 0 where nothing is lacking."""
    scoring, nearest = rules.scoring, FOR_MANA
    for number in range(rules.steps[rules.play_step].options.end):
        use, role = rules.options[number], scoring.uses[number]
        if use.kind != kind or not role.is_from_hand or not role.is_spell:
            continue
        lack = FOR_A_CONDITION
        for colours in range(scoring.sets_used):
            if role.mana.of_colours[colours] > supply.of_colours[colours]:
                lack = FOR_COLOURS
        lack = FOR_MANA if role.mana.amount > supply.mana else lack
        if lack == FOR_A_CONDITION and _needs_only_mana(rules, board, number):
            return 0
        nearest = max(nearest, lack)
    return nearest
