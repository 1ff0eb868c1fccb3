"""What can be proved of a game before it is played. The cuts of the search rest on this."""

from functools import cached_property

from tabletop_calc._exact.deck.play.cuts import ignores_discards
from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import STATS, Measure, parts_in
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.bags import (
    ANY_KIND,
    BLANKS,
    NO_KINDS,
    Kinds,
    count,
    has,
    kinds_in,
    mask_of,
    size,
)
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.position import Position
from tabletop_calc._games.deck.play.slots import mentioned_by
from tabletop_calc._games.deck.play.steps import Op, Step
from tabletop_calc._games.deck.play.uses import Use, picked_from

_OF_COMBAT = "attack", "hit", "damage"


class Facts:
    def __init__(self, playout: Playout) -> None:
        self.playout = playout
        self.scripts = [playout.script(use.start) for use in playout.uses]
        self._steps = [step for script in self.scripts for step in script]
        self._uses_of: dict[int, list[int]] = {}
        for number, use in enumerate(playout.uses):
            self._uses_of.setdefault(use.kind, []).append(number)
        self._kinds = range(playout.cards.kinds - 1, BLANKS, -1)
        self.trends = playout.goal.trends(playout.cards.tests)
        self.taken_from_hand = playout.picked_from(Zone.HAND)
        """The kinds that may leave the hand without being played."""
        self.plays_from_hand_alone = not playout.picked_from(Zone.DISCARD) and all(
            use.zone is Zone.HAND for use in playout.uses
        )
        """Then each card is used once at most."""
        self.ignores_discards = ignores_discards(playout)

    @cached_property
    def more_is_better(self) -> bool:
        """Whether no card can ever do harm by being there."""
        return not (self.playout.goal.prizes or self.trends.harms or self.counted)

    @cached_property
    def goal_lasts(self) -> bool:
        """Whether what holds now holds on every later turn, if nothing is played."""
        playout = self.playout
        lines = (line for text in playout.cards.texts.values() for line in text.makes)
        tests = [line.only_if for line in lines if line.only_if and playout.cards.slots.costs]
        return not (playout.goal.prizes or playout.goal.soonest or playout.goal.trends(tests).harms)

    @cached_property
    def bottom_is_out_of_reach(self) -> bool:
        """Nothing shuffles after the opening, and no draw can get that far."""
        playout = self.playout
        if any(step.shuffles for step in self._steps):
            return False
        seen = playout.situation.cards + playout.situation.set_aside + playout.goal.last_turn
        for use, script in zip(playout.uses, self.scripts, strict=True):
            each_time = sum(step.cards * step.times for step in script if step.op is Op.DRAW)
            if each_time and not self._is_used_once(use):
                return False
            seen += count(playout.cards.deck + playout.cards.holding, use.kind) * each_time
        return seen <= size(playout.cards.deck)

    def _is_used_once(self, use: Use) -> bool:
        moved = (step for step in self._steps if step.action and step.action.word == "move")
        can_return = has(self.playout.picked_from(Zone.DISCARD), use.kind) or any(moved)
        return use.zone is Zone.HAND and not can_return

    @cached_property
    def named_by_effects(self) -> Kinds:
        """The kinds that have an effect, or that some effect tells from others."""
        named = mask_of(self.playout.cards.texts) | self.tested
        for step in self._steps:
            named |= NO_KINDS if step.kinds == ANY_KIND else step.kinds
        return named

    @cached_property
    def tested(self) -> Kinds:
        return self.playout.cards.slots.kinds_of(self.playout.cards.tests)

    @cached_property
    def stuck_in_hand(self) -> Kinds:
        """Kinds that never leave the hand, and that only the scenario looks at there."""
        return ~(self.playout.used_from(Zone.HAND) | self.taken_from_hand | self.tested)

    def may_be_in_deck(self, position: Position) -> list[int]:
        """All kinds but those whose every copy is in view. Blanks come last."""
        playout = self.playout
        hand = position.hand & ~self.stuck_in_hand  # A stuck card may only stand in for another.
        in_view = hand + position.field + position.discard + position.outside
        in_view &= ~(playout.cards.created | mask_of([BLANKS]))
        left = playout.cards.deck + playout.cards.holding + playout.cards.outside - in_view
        return [
            *(
                kind
                for kind in self._kinds
                if count(left, kind) or has(playout.cards.created, kind)
            ),
            BLANKS,
        ]

    def gives_up_blanks_first(self, step: Step) -> bool:
        """Whether, at this step, to part with a blank is never worse than with another card.

        Any card can do all that a blank can, so long as neither comes back.
        """
        if step.op is not Op.CHOOSE or step.source is not Zone.HAND:
            return False
        if step.may_stop:  # Without uses, this is the swap of a mulligan.
            return self.more_is_better and not self.playout.uses
        is_final = (step.target is Zone.DISCARD and self.ignores_discards) or (
            step.target is Zone.SEEN and self.bottom_is_out_of_reach
        )
        return is_final and self._blanks_are_worst

    @cached_property
    def _blanks_are_worst(self) -> bool:
        stays_in_play = any(step.target is not Zone.DISCARD for step in self._forced_from_hand)
        is_picky = any(step.kinds != ANY_KIND for step in self._forced_from_hand)
        return self.more_is_better and not stays_in_play and not is_picky

    @cached_property
    def _forced_from_hand(self) -> list[Step]:
        """The steps that may take a card against the player's will, unlike a cost."""
        return [s for s in self._steps if s.source is Zone.HAND and not (s.is_cost or s.may_stop)]

    @cached_property
    def lost_from_field(self) -> Kinds:
        """The kinds that may be taken or tapped other than for a cost that the player accepts."""
        accepted = set[Step]()
        for step in (use.start for use in self.playout.uses if not use.is_forced):
            while step.is_cost and step not in accepted:
                accepted.add(step)
                step = step.next
        others = [step for step in self.playout.steps if not (step.may_stop or step in accepted)]
        return picked_from(Zone.FIELD, others) | picked_from(Zone.UNTAPPED, others)

    @cached_property
    def counted(self) -> Kinds:
        """The kinds whose presence an amount or a forced test sees, for better or for worse."""
        cards, counted = self.playout.cards, NO_KINDS
        texts = list(cards.texts.values())
        for measure in parts_in(texts, Measure):
            if measure.word in ("count", *STATS) or measure.name in _OF_COMBAT:
                which = measure.which.cards if measure.word == "count" else None
                counted |= cards.slots.kinds_of([which]) if which else ANY_KIND
        blocks = (b for action in cards.actions if action.word != "may" for b in action.blocks)
        last = (action.blocks[-1] for action in cards.actions if action.blocks[1:])
        forced = [*(e for text in texts for e in text.effects if e.must), *blocks, *last]
        of_lines = [trait.needs for text in texts for trait in text.traits]
        tests = list(parts_in([of_lines, [each.needs for each in forced]], Condition))
        is_compelled = any(
            each.listens_in == "hand" or any(c.which.scope != "self" for c in each.costs)
            for each in forced
        )
        if is_compelled or mentioned_by(tests) >> cards.slots.first_cost:
            return ANY_KIND
        return counted | cards.slots.kinds_of(tests)

    @cached_property
    def idle(self) -> set[int]:
        """Uses that only stay, where the field is no safer or more useful than the hand."""
        playout, slots = self.playout, self.playout.cards.slots
        if self._forced_from_hand:
            return set()
        told_apart = NO_KINDS
        for take in self.trends.helps | self.trends.harms:
            held, placed = (slots.kinds_among(take, [zone]) for zone in (Zone.HAND, Zone.FIELD))
            told_apart |= (held & ~placed) | (placed & ~held)
        if playout.cards.hand_limit is not None:  # The field has more room.
            told_apart |= slots.kinds_of(playout.conditions) | mask_of(
                kind for kind, text in playout.cards.texts.items() if text.traits
            )
        useful = told_apart | playout.tappable | playout.mana.mortal | playout.used_from(Zone.FIELD)
        return {use for use in self.plain_stays if not has(useful, playout.uses[use].kind)}

    @cached_property
    def plain_stays(self) -> set[int]:
        """The uses that cost nothing and only stay, of kinds with no other way from the hand."""
        uses = self.playout.uses
        return {
            number
            for number, use in enumerate(uses)
            if [n for n in self._uses_of[use.kind] if uses[n].zone is Zone.HAND] == [number]
            and self.is_a_stay(self.scripts[number])
        }

    @cached_property
    def rationed(self) -> dict[int, Kinds]:
        """Kinds that the hand holds only to play one a turn, each with the mark that says so."""
        playout, found = self.playout, dict[int, Kinds]()
        counted = playout.cards.slots.kinds_of(
            [*playout.goal.conditions, *playout.cards.tests], [Zone.HAND]
        )
        for kind, text in playout.cards.texts.items():
            counted |= mask_of([kind] * any(each.listens_in == "hand" for each in text.effects))
        for kind in kinds_in(playout.cards.deck + playout.cards.holding):
            uses = [use for use in playout.uses if use.kind == kind and use.zone is Zone.HAND]
            shared = ANY_KIND
            for use in uses:
                shared &= use.marks & use.barred_by
            if uses and shared and not has(counted | self.counted | self.taken_from_hand, kind):
                found[kind] = shared
        return found

    @staticmethod
    def is_a_stay(script: list[Step]) -> bool:
        """Whether the card only comes to the field, and triggers nothing."""
        changed = {c.zone for step in script for option in step.options for c in option.changes}
        moves = [(step.source, step.target) for step in script]
        return moves == [(Zone.STACK, Zone.FIELD)] and changed <= {Zone.FIELD, Zone.UNTAPPED}
