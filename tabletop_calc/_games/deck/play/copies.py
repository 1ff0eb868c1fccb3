"""What is kept of the cards on the field: sickness, counters, pumps, and what is attached.

All of it is kept for each kind, which is exact for a card that is there once. A kind with more
copies has two *pools*: the new ones, which are summoning sick, and the settled ones. The copies of
a pool share its boosts evenly.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import Keyword, Trait
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Zone,
    count_of,
    divided,
    least,
    less,
    one_if,
    times,
    total,
    unless,
)
from tabletop_calc._games.deck.play.bags import NO_KINDS, Kinds, has, mask_of
from tabletop_calc._games.deck.play.meaning import Meaning, One, of_kind
from tabletop_calc._games.deck.play.registers import Register

Boost = Literal["pump", "weaken", "counters", Keyword]
"""Power for this turn, gained and lost; counters; and the copies that were given a keyword."""
State = Literal["sick", "rested", "hastened", Boost]
"""The copies that are sick, those of them that are untapped, and those that haste has readied."""

_POOLED: tuple[Boost, ...] = "pump", "weaken", "counters", "double strike", "infect"
_POOLED += "vigilance", "defender"


class Copies(Meaning):
    @cached_property
    def printed(self) -> dict[int, Trait[Condition]]:
        return dict(self.traits("creature"))

    @cached_property
    def lines(self) -> list[tuple[int, Trait[Condition]]]:
        return list(self.traits("gives"))

    @cached_property
    def kept(self) -> dict[State, Kinds]:
        """The kinds for which each state can matter."""
        reach, every = self.reach, range(self.cards.kinds)
        creatures, sickly = mask_of(self.printed), mask_of(filter(self.sickens, every))
        hasted, worn = reach["haste"], NO_KINDS
        for giver, line in self.lines:
            kinds = self.kinds(line.which, of_kind(giver))
            hasted |= kinds if "haste" in line.keywords else NO_KINDS
            worn |= kinds if line.which.scope == "attached" else NO_KINDS
        several = ~mask_of(filter(self.is_single, every))
        boosted = reach["pump"] | reach["counters"] | worn | hasted
        sick = sickly & (reach["untap"] | (boosted & several))
        kept: dict[State, Kinds] = {what: reach[what] & creatures for what in _POOLED}
        return kept | {
            "sick": sick,
            "rested": sick | (sickly & (hasted | reach["tap"])),
            "hastened": sickly & hasted,
            "haste": sickly & reach["haste"],
            "counters": reach["counters"],
            "untapped": NO_KINDS,
        }

    def always_has(self, kind: int, keyword: Keyword) -> bool:
        lines = (each for giver, each in self.lines if giver == kind and keyword in each.keywords)
        return any(each.which.scope == "self" and not each.needs for each in lines)

    def sickens(self, kind: int) -> bool:
        return kind in self.printed and not self.always_has(kind, "haste")

    def state(self, what: State, kind: int, is_new: bool = False) -> Amount:
        is_kept = has(self.kept[what], kind)
        return self.registers.count(_register(what, kind, is_new)) if is_kept else 0

    def adding(self, what: State, kind: int, amount: Amount, is_new: bool = False) -> list[Change]:
        is_kept = has(self.kept[what], kind) and amount != 0
        return [self.registers.add(_register(what, kind, is_new), amount)] if is_kept else []

    def pools(self, kind: int) -> dict[bool, Amount]:
        """The copies in each, by whether it is that of the new ones."""
        there, sick = count_of(Zone.FIELD, kind), self.state("sick", kind)
        if self.is_single(kind) or sick == 0:
            return {False: there}
        return {False: less(there, sick), True: sick}

    def pool_of(self, one: One) -> dict[bool, Amount]:
        """1 for the pool that the card is in, which is the other where its own is empty."""
        pools, there = self.pools(one.kind), count_of(Zone.FIELD, one.kind)
        if one.zone is not Zone.FIELD:
            return {}
        if True not in pools:
            return {False: there if self.is_single(one.kind) else one_if(there)}
        is_there = one_if(pools[one.is_new])
        return {one.is_new: is_there, not one.is_new: least(unless(is_there), there)}

    def share(self, shared: Amount, kind: int, is_new: bool = False) -> Amount:
        """Of one copy in the pool."""
        return shared if self.is_single(kind) else divided(shared, self.pools(kind)[is_new])

    def boosting(
        self, kind: int, copies: Mapping[bool, Amount], boosts: Mapping[Boost, Amount]
    ) -> Iterator[Change]:
        """For so many copies of each pool. Those that gain haste are as good as settled."""
        if "haste" in boosts:
            yield from self.adding("haste", kind, copies.get(True in self.pools(kind), 0))
        if "haste" in boosts and True in copies:
            readied = least(copies[True], self.state("rested", kind))
            copies = {False: total(copies[False], readied), True: less(copies[True], readied)}
        for what in (what for what in boosts if what != "haste"):
            for is_new, number in copies.items():
                yield from self.adding(what, kind, times(1, number, boosts[what]), is_new)

    def attached(self, card: int, *hosts: int) -> Amount:
        pairs = [_attachment(card, host) for host in hosts if has(self.hosts[card], host)]
        return self.registers.count(*pairs) if pairs else 0

    def attaching(self, card: int, host: int) -> list[Change]:
        return [*self._freeing(card), self.registers.add(_attachment(card, host), 1)]

    def arriving(self, kind: int, is_untapped: Amount) -> list[Change]:
        """Of a card that is sick when it comes."""
        return [*self.adding("sick", kind, 1), *self.adding("rested", kind, is_untapped)]

    def hastening(self, kind: int, copies: int) -> Iterator[Change]:
        """A copy that is sick and untapped is ready, or with -1, one is sick again."""
        untapped = 1 if copies > 0 else times(-1, one_if(count_of(Zone.UNTAPPED, kind)))
        for what in _POOLED if True in self.pools(kind) else ():
            share = self.share(self.state(what, kind, copies > 0), kind, copies > 0)
            yield from self.adding(what, kind, share, copies < 0)
            yield from self.adding(what, kind, times(-1, share), copies > 0)
        yield from self.adding("sick", kind, -copies)
        yield from self.adding("hastened", kind, copies)
        yield from self.adding("rested", kind, times(-1, untapped))
        yield Change(Zone.UNTAPPED, kind, untapped)

    def settling(self) -> Iterator[Change]:
        for kind in (kind for kind in self.each(self.kept["counters"]) if True in self.pools(kind)):
            yield from self.adding("counters", kind, self.state("counters", kind, True))
            yield self.registers.set(_register("counters", kind, True), 0)

    def leaving(self, kind: int, is_sick: bool) -> Iterator[Change]:
        """Just before a copy goes. It takes its share along, and all that its kind wears."""
        is_new = is_sick and True in self.pools(kind)
        for what in _POOLED:
            share = self.share(self.state(what, kind, is_new), kind, is_new)
            yield from self.adding(what, kind, times(-1, share), is_new)
        yield from self.adding("sick", kind, -is_sick)
        yield from self.adding("hastened", kind, -(not is_sick))
        yield from self.adding("haste", kind, -(not is_new))
        for card in (card for card, hosts in self.hosts.items() if has(hosts, kind)):
            yield self.registers.set(_attachment(card, kind), 0)
        yield from self._freeing(kind)

    def _freeing(self, card: int) -> Iterator[Change]:
        """So that one copy is attached to nothing."""
        hosts = self.each(self.hosts[card])
        is_free = one_if(less(count_of(Zone.FIELD, card), self.attached(card, *hosts)))
        for attachment in (_attachment(card, host) for host in hosts):
            if self.is_single(card):
                yield self.registers.set(attachment, 0)
            else:
                yield self.registers.add(attachment, less(is_free, 1))


def _attachment(card: int, host: int) -> Register:
    return Register("attached", (card, host), lasts=True)


def _register(what: State, kind: int, is_new: bool) -> Register:
    return Register(f"new {what}" if is_new else what, kind, lasts=what == "counters")
