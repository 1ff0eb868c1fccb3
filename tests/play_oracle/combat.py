"""Attacks, and what is lost for want of toughness or of a host."""

from itertools import combinations

from tests.play_oracle.game import tuples_in
from tests.play_oracle.reading import is_meant
from tests.play_oracle.seen import NO_CARD, Use
from tests.play_oracle.table import Table


class Combat(Table):
    def attacks(self, seen):
        """All attack that can, but for any of those with another use for being untapped."""
        able = [card for card in seen.field if self.is_sized(card) and self.is_ready(seen, card)]
        able = [card for card in able if not self.has(seen, card, "defender")]
        useful = [card for card in able if self.is_useful(card)]
        for held in (
            each for size in range(len(useful) + 1) for each in combinations(useful, size)
        ):
            attackers = [card for card in able if card not in held]
            tapped = [card for card in attackers if not self.has(seen, card, "vigilance")]
            after = seen.changing(attackers, attacking=True).changing(tapped, tapped=True)
            for card in attackers:
                after = self.happening(after, "attack", card)
            yield after

    def is_useful(self, card):
        is_alone = self.game.deck.count(card.name) == 1
        is_tapped_by_a_step = any(
            step[0] == "tap" and is_meant(card, step[2], Use(card if is_own else NO_CARD))
            for entry in self.game.effects
            for is_own in [is_alone and entry.cards == card.name]
            for step in tuples_in(entry.steps)
        )
        taps = any(("no tap",) not in e.steps for e in self.entries(card.name, "from field"))
        is_useful = self.lines(card.name, "makes") or taps or is_tapped_by_a_step
        return is_useful and not self.lines(card.name, "vigilance")

    def striking(self, seen, is_first):
        """Those with double strike deal their damage once before all do."""
        after = seen
        for card in (card for card in seen.field if card.attacking and self.is_sized(card)):
            power = self.size(seen, card, "power")
            if power > 0 and (not is_first or self.has(seen, card, "double strike")):
                after = self.dealing(after, 0 if self.has(seen, card, "infect") else power)
                after = self.happening(after, "hit", card)
        return after if is_first else after.changing(seen.field, attacking=False)

    def is_lost(self, seen, card):
        is_frail = self.is_sized(card) and self.size(seen, card, "toughness") <= 0
        return is_frail or (self.lines(card.name, "aura") and not card.host)

    def losing(self, seen, card):
        after, to = self.leaving(seen, card, "discard", "")
        return after if to == "exile" else after.gaining(**{to: card.name})

    def note_uneven_copies(self, seen):
        def boosts(card):
            worn = tuple(each.name for each in seen.field if each.host == card.tag)
            return card.name, card.counters, card.pump, card.keywords, card.host, worn

        if len(set(map(boosts, seen.field))) > len(set(seen.fielded)):
            self.rough.add("uneven copies")
