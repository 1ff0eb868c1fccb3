"""The cuts of the search, and what each assumes. None changes a value where that is proved.

Each holds against the opponent too, who knows what the player does and need never answer. A cut
merges only states that have the same answers left, and any use that could draw one is searched:
IDLE and EAGER take only uses that nothing can stop, and no plan goes past the opponent's choice.
"""

from collections.abc import Callable
from enum import IntEnum, auto

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import CardText, Measure, parts_in
from tabletop_calc._games.deck.play.amounts import Change, Copy, Count, Zone, leaves_of
from tabletop_calc._games.deck.play.bags import ANY_KIND, NO_KINDS, Kinds, mask_of
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.registers import DAMAGE
from tabletop_calc._games.deck.play.slots import mentioned_by, reach_of
from tabletop_calc._games.deck.play.steps import Op, Option, Step, reachable
from tabletop_calc._runtime.recursion import unwind

_UNFORESEEN = "move", "untap", "dig until"
"""They take cards along ways that the cuts do not follow."""


class Cut(IntEnum):
    PLANS = auto()
    """What can be done before the deck is next touched is worked out once, for every deck."""
    BETTER_PLANS = auto()
    """Of two ends of a turn, the one that has only less, or has it later, is dropped."""
    HOPELESS = auto()
    """Where not even the luckiest draws would do, nothing is searched."""
    SECURED = auto()
    """Where no card can do harm, a goal that is met stays met."""
    LAST_DRAWS = auto()
    """Where only draws are left, the diagram counts them all at once."""
    FORGETTING = auto()
    """States that differ only in what no later step can see are one."""
    SURPLUS = auto()
    """Cards that the scenario has no more need of are as good as blanks."""
    SPARE_COPIES = auto()
    """So are the copies of a `once` card that there are no turns left to play."""
    IDLE = auto()
    """A card that only stays is not played if that cannot help."""
    EAGER = auto()
    """It is played at once if that cannot hurt."""
    BLANKS_FIRST = auto()
    """A blank is given up before any card that could do more."""
    RANKED_DIG = auto()
    """Where the rest of a dig cannot matter, only the best card seen does."""
    ENOUGH_FOUND = auto()
    """In the last searches, copies beyond those that can still be taken make no difference."""


def nothing_is_forced(playout: Playout) -> bool:
    """Each use ends at the choice of the next, and takes from the field only what it costs. To stop
    there only ends the turn, discards down to the limit, and draws."""
    play, resume, draw, judge, _ = playout.turn
    if not (resume is play is draw.next and play.stop is judge) or playout.cards.slots.numbers:
        return False
    between = reachable([judge], but=[draw, play, resume])
    changes = (c for step in between for option in step.options for c in option.changes)
    added = {change.zone for change in changes if isinstance(change, Change)}
    taking = (step for step in playout.steps if step.source is Zone.FIELD)
    return (
        added <= {Zone.TURN, Zone.HAND}
        and all(step.is_cost and step.target is Zone.DISCARD for step in taking)
        and not any(map(skips_draws, playout.cards.texts.values()))
        and not any(action.blocks or action.word in _UNFORESEEN for action in playout.cards.actions)
    )


def skips_draws(text: CardText[Condition]) -> bool:
    return any(trait.word == "no draw step" for trait in text.traits)


def ignores_discards(playout: Playout, source: Zone | None = None) -> bool:
    """Nothing looks at the discard pile, or hears a card come there, from any zone or that one."""
    steps = (s for s in playout.steps if s.target is Zone.DISCARD and source in (None, s.source))
    options = (option for step in steps for option in step.options)
    heard = (c for o in options for c in o.changes if c.zone in (Zone.DUE, Zone.NUMBERS))
    return not playout.remembered and next(heard, None) is None


def hand_has_no_limit(playout: Playout) -> bool:
    return playout.cards.hand_limit is None


def spare_cards_are_shed(playout: Playout) -> bool:
    """So a card that is of no use is as good as none."""
    return hand_has_no_limit(playout) or ignores_discards(playout, Zone.HAND)


def goal_can_be_kept(playout: Playout) -> bool:
    """It asks only for damage, or nothing makes the player part with what it asks for."""
    slots, conditions = playout.cards.slots, playout.goal.conditions
    if slots.numbers and mentioned_by(conditions) == slots.of_number(DAMAGE).uses:
        return True
    sides = [side for check in playout.goal.checks.values() for side in check]
    held = sum(unwind(reach_of(side, {})) for side in sides if slots.kinds_of([side], [Zone.HAND]))
    limit = playout.cards.hand_limit
    return nothing_is_forced(playout) and (limit is None or held <= limit)


def cards_keep_to_themselves(playout: Playout) -> bool:
    """An option counts, changes and triggers only its own card, and every number is fixed.

    So a card bears on others only through mana, marks, conditions, and the `kinds` of steps.
    """
    marks, triggers = NO_KINDS, dict[int, Kinds]()
    for use in playout.uses:
        marks |= use.marks
        triggers[use.kind] = triggers.get(use.kind, NO_KINDS) | use.token

    def is_plain(step: Step, option: Option) -> bool:
        card = mask_of([option.kind])
        own = {Zone.MANA: ANY_KIND, Zone.NUMBERS: marks}
        own[Zone.DUE] = triggers.get(option.kind, NO_KINDS)
        changes = [each for each in option.changes if isinstance(each, Change)]
        counts = (each for each in leaves_of(option.needs) if isinstance(each, Count))
        return (
            all(not mask_of([each.kind]) & ~own.get(each.zone, card) for each in changes)
            and all(each.zone is Zone.DUE for each in option.changes if isinstance(each, Copy))
            and not any(isinstance(leaf, Count) for leaf in leaves_of(c.amount for c in changes))
            and all(
                each.zone is step.source or not each.kinds & ~own.get(each.zone, card)
                for each in counts
            )
        )

    steps = [step for use in playout.uses for step in playout.script(use.start)]
    return not any(parts_in(list(playout.cards.texts.values()), Measure)) and all(
        isinstance(step.amount, int) and all(is_plain(step, each) for each in step.options)
        for step in (playout.turn.play, *steps)
        if not step.is_opponents  # It looks at nothing but the answers, and changes only those.
    )


def searches_may_fail(playout: Playout) -> bool:
    """Then a deck that holds more is never worse to search."""
    searches = (step for step in playout.steps if step.source is Zone.DECK)
    return all(step.may_stop or step.op is Op.LOOK for step in searches)


Assumption = Callable[[Playout], bool]
_QUIET = nothing_is_forced, cards_keep_to_themselves

ASSUMES: dict[Cut, tuple[Assumption, ...]] = {
    Cut.PLANS: (),
    Cut.BETTER_PLANS: (spare_cards_are_shed,),
    Cut.HOPELESS: (searches_may_fail,),
    Cut.SECURED: (goal_can_be_kept,),
    Cut.LAST_DRAWS: (*_QUIET, hand_has_no_limit),
    Cut.FORGETTING: _QUIET,
    Cut.SURPLUS: _QUIET,
    Cut.SPARE_COPIES: (spare_cards_are_shed,),
    Cut.IDLE: _QUIET,
    Cut.EAGER: (spare_cards_are_shed,),
    Cut.BLANKS_FIRST: (),
    Cut.RANKED_DIG: _QUIET,
    Cut.ENOUGH_FOUND: (*_QUIET, searches_may_fail),
}


def proved_cuts(playout: Playout) -> set[Cut]:
    proved = {each for each in set().union(*ASSUMES.values()) if each(playout)}
    return {cut for cut in Cut if proved.issuperset(ASSUMES[cut])}
