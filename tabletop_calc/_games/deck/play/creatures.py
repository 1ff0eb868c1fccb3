"""The state of creatures: sickness, counters, bonuses, and what is attached.

All of it is kept for each kind, which is exact for a card that is there once. Of a kind with more
copies, the *settled* ones share a total. The sick ones keep their counters apart until they settle,
and a copy that leaves takes at least its share along.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import Keyword, Measure, Stat, Trait
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Zone,
    bounds_of,
    count_of,
    divided,
    greatest,
    least,
    less,
    one_if,
    times,
    total,
    unless,
)
from tabletop_calc._games.deck.play.bags import NO_KINDS, Kinds, has, mask_of
from tabletop_calc._games.deck.play.meaning import About, Meaning
from tabletop_calc._games.deck.play.registers import Register

State = Literal["sick", "rested", "pump", "weaken", "counters", "young", Keyword]
"""The copies that are sick, and those of them that are untapped; the settled ones' power for this
turn, gained and lost; their counters, and those of the sick; and the copies given a keyword."""


class Creatures(Meaning):
    _is_in_a_line = False

    @cached_property
    def printed(self) -> dict[int, Trait[Condition]]:
        return dict(self.traits("creature"))

    @cached_property
    def attackers(self) -> list[int]:
        sized = (kind for kind, each in self.printed.items() if each.power is not None)
        return [kind for kind in sized if not self.always_has(kind, "defender")]

    @cached_property
    def taxed(self) -> Kinds:
        """The commanders that may be cast more than once."""
        return self.having("commander") & (self.reach["leave"] | self._frail)

    def always_has(self, kind: int, keyword: Keyword) -> bool:
        lines = (each for giver, each in self._lines if giver == kind and keyword in each.keywords)
        return any(each.which.scope == "self" and not each.needs for each in lines)

    def may_lack_toughness(self, kind: int) -> bool:
        if kind not in self.printed or self.printed[kind].toughness is None:
            return False
        toughness = least(*(self.one_has(kind, "toughness", is_new) for is_new in (False, True)))
        return bounds_of(toughness, self.cards.most_of)[0] <= 0

    def sickens(self, kind: int) -> bool:
        return kind in self.printed and not self.always_has(kind, "haste")

    def state(self, what: State, kind: int) -> Amount:
        return self.registers.count(_register(what, kind)) if has(self._kept[what], kind) else 0

    def adding(self, what: State, kind: int, amount: Amount) -> list[Change]:
        is_kept = has(self._kept[what], kind) and amount != 0
        return [self.registers.add(_register(what, kind), amount)] if is_kept else []

    def settled(self, kind: int) -> Amount:
        sick = 0 if self.is_single(kind) else self.state("sick", kind)
        return less(count_of(Zone.FIELD, kind), sick)

    def attached(self, card: int, *hosts: int) -> Amount:
        pairs = [attachment(card, host) for host in hosts if has(self.hosts[card], host)]
        return self.registers.count(*pairs) if pairs else 0

    def each_has(self, kind: int, stat: Stat) -> Amount:
        """What is printed, and what lines give to every copy."""
        own = self._of_line(kind, self.printed[kind], stat) if kind in self.printed else 0
        given = (times(1, n, self._of_line(g, line, stat)) for g, line, n in self._givers(kind))
        return total(own, *given)

    def all_share(self, kind: int, stat: Stat) -> Amount:
        """What the settled copies have between them, beyond that."""
        lines = ((g, line) for g, line in self._lines if line.which.scope == "attached")
        worn = (times(1, self.attached(g, kind), self._of_line(g, line, stat)) for g, line in lines)
        pumped = less(self.state("pump", kind), self.state("weaken", kind))
        return total(self.state("counters", kind), *worn, pumped if stat == "power" else 0)

    def one_has(self, kind: int, stat: Stat, is_new: bool) -> Amount:
        if self.is_single(kind):
            share = self.all_share(kind, stat)
        elif is_new and has(self._kept["young"], kind):
            share = divided(self.state("young", kind), self.state("sick", kind))
        else:
            share = divided(self.all_share(kind, stat), self.settled(kind))
        return total(self.each_has(kind, stat), share)

    def copies_with(self, keyword: Keyword, kind: int, copies: Amount) -> Amount:
        """How many of so many copies may have it."""
        if self.always_has(kind, keyword):
            return copies
        every = (times(1, n, self._gives(g, line, keyword)) for g, line, n in self._givers(kind))
        lines = ((g, line) for g, line in self._lines if line.which.scope == "attached")
        worn = (
            times(1, self.attached(g, kind), self._gives(g, line, keyword)) for g, line in lines
        )
        having = total(times(1, total(*every), copies), *worn, self.state(keyword, kind))
        return having and least(having, copies)

    def size(self, measure: Measure[Condition], about: About) -> Amount:
        which, is_greatest = measure.which, measure.word == "greatest"
        stat: Stat = measure.name if is_greatest else measure.word  # type: ignore[assignment]
        kinds = self.each(self.kinds(which, about))
        if which.scope != "all":
            return self.one_has(kinds[0], stat, kinds[0] == about.newcomer)
        sizes, spared = [], self.spared(which, about)
        for kind in (kind for kind in kinds if kind in self.printed or stat == "counters"):
            copies = count_of(Zone.FIELD, kind)
            if is_greatest or has(spared, kind):
                others = greatest(0, less(copies, int(has(spared, kind))))
                one = self.one_has(kind, stat, False)
                sizes.append(times(1, one_if(others) if is_greatest else others, one))
            else:
                shared = self.all_share(kind, stat), self.state("young", kind)
                sizes.append(total(times(1, copies, self.each_has(kind, stat)), *shared))
        return greatest(0, *sizes) if is_greatest else total(*sizes)

    def arriving(self, kind: int, is_untapped: Amount) -> list[Change]:
        """Of a card that is sick when it comes."""
        return [*self.adding("sick", kind, 1), *self.adding("rested", kind, is_untapped)]

    def hastening(self, kind: int, copies: Amount) -> list[Change]:
        """So many of the sick and untapped ones are no longer sick."""
        young = self.state("young", kind)
        share = divided(times(1, young, copies), self.state("sick", kind))
        return [
            Change(Zone.UNTAPPED, kind, copies),
            *self.adding("counters", kind, share),
            *self.adding("young", kind, times(-1, share)),
            *self.adding("sick", kind, times(-1, copies)),
            *self.adding("rested", kind, times(-1, copies)),
        ]

    def settling(self) -> Iterator[Change]:
        for kind in self.each(self._kept["young"]):
            yield from self.adding("counters", kind, self.state("young", kind))
            yield self.registers.set(_register("young", kind), 0)

    def leaving(self, kind: int, is_rested: bool) -> Iterator[Change]:
        """Just before a copy goes."""
        shared: list[State] = (
            ["young"] if is_rested and not self.is_single(kind) else ["pump", "weaken", "counters"]
        )
        among = self.state("sick", kind) if "young" in shared else self.settled(kind)
        for what in shared:
            yield from self.adding(what, kind, divided(times(-1, self.state(what, kind)), among))
        sick, left = self.state("sick", kind), less(count_of(Zone.FIELD, kind), 1)
        yield from self.adding("sick", kind, -1 if is_rested else least(0, less(left, sick)))
        if left_young := self.state("young", kind):
            yield from self.adding("young", kind, times(-1, left_young, unless(one_if(left))))
        for card in (card for card, hosts in self.hosts.items() if has(hosts, kind)):
            yield self.registers.set(attachment(card, kind), 0)
        yield from self.detaching(kind)

    def detaching(self, card: int) -> Iterator[Change]:
        """So that one copy is attached to nothing."""
        hosts = self.each(self.hosts[card])
        is_free = one_if(less(count_of(Zone.FIELD, card), self.attached(card, *hosts)))
        for host in hosts:
            kept = times(1, self.attached(card, host), is_free)
            yield self.registers.set(attachment(card, host), kept)

    @cached_property
    def _frail(self) -> Kinds:
        return mask_of(filter(self.may_lack_toughness, self.printed))

    @cached_property
    def _lines(self) -> list[tuple[int, Trait[Condition]]]:
        return list(self.traits("gives"))

    @cached_property
    def _kept(self) -> dict[State, Kinds]:
        """The kinds for which each state can matter."""
        reach, every = self.reach, range(self.cards.kinds)
        creatures, sickly = mask_of(self.printed), mask_of(filter(self.sickens, every))
        several = ~mask_of(filter(self.is_single, every))
        hasted, worn = reach["haste"], NO_KINDS
        for giver, line in self._lines:
            kinds = self.kinds(line.which, About(giver))
            hasted |= kinds if "haste" in line.keywords else NO_KINDS
            worn |= kinds if line.which.scope == "attached" else NO_KINDS
        boosted = reach["pump"] | reach["counters"] | worn
        rested = sickly & (hasted | reach["tap"] | reach["untap"] | (boosted & several))
        given: list[State] = ["pump", "weaken", "double strike", "infect", "vigilance", "defender"]
        return {what: reach[what] & creatures for what in given} | {
            "sick": sickly & (reach["untap"] | (boosted & several)),
            "rested": rested,
            "counters": reach["counters"],
            "young": sickly & several & reach["counters"],
            "haste": NO_KINDS,
            "untapped": NO_KINDS,
        }

    def _givers(self, kind: int) -> Iterator[tuple[int, Trait[Condition], Amount]]:
        """Each line that is about every copy of the kind, with the times that it holds."""
        for giver, line in self._lines:
            about = About(giver)
            if line.which.scope != "attached" and has(self.kinds(line.which, about), kind):
                own = int(has(self.spared(line.which, about), kind))
                others = greatest(0, less(count_of(Zone.FIELD, giver), own))
                yield giver, line, 1 if line.which.scope == "self" else others

    def _gives(self, giver: int, line: Trait[Condition], keyword: Keyword) -> Amount:
        return self.holds(line.needs, About(giver)) if keyword in line.keywords else 0

    def _of_line(self, kind: int, line: Trait[Condition], stat: Stat) -> Amount:
        """A line that speaks of sizes sees only fixed numbers, so none can depend on itself."""
        number = {"power": line.power, "toughness": line.toughness, "counters": None}[stat]
        if not number or (self._is_in_a_line and (line.needs or not isinstance(number, int))):
            return 0
        outer, self._is_in_a_line = self._is_in_a_line, True
        amount = times(1, self.holds(line.needs, About(kind)), self.amount(number, About(kind)))
        self._is_in_a_line = outer
        return amount


def attachment(card: int, host: int) -> Register:
    return Register("attached", (card, host), lasts=True)


def _register(what: State, kind: int) -> Register:
    return Register(what, kind, lasts=what in ("counters", "young"))
