"""What the numbers that an entry speaks of come to, and the sizes and keywords of creatures."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import (
    STATS,
    Formula,
    Keyword,
    Measure,
    Number,
    Sign,
    Stat,
    Trait,
    Which,
)
from tabletop_calc._games.deck.play.amounts import (
    Amount,
    Change,
    Count,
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
from tabletop_calc._games.deck.play.bags import Kinds, has, mask_of
from tabletop_calc._games.deck.play.copies import Copies
from tabletop_calc._games.deck.play.meaning import About, One, of_kind
from tabletop_calc._games.deck.play.registers import DAMAGE, Register

X = Register("x")

_SIGNS: dict[Sign, Callable[[Amount, Amount], Amount]] = {
    "+": total,
    "-": less,
    "*": partial(times, 1),
    "/": divided,
    "min": least,
    "max": greatest,
}


class Creatures(Copies):
    _is_in_a_line = False

    @cached_property
    def sized(self) -> list[int]:
        return [kind for kind, each in self.printed.items() if each.power is not None]

    @cached_property
    def attackers(self) -> list[int]:
        return [kind for kind in self.sized if not self.always_has(kind, "defender")]

    @cached_property
    def frail(self) -> Kinds:
        """The kinds that may have no toughness left."""
        return mask_of(
            kind
            for kind in self.sized
            for is_new in self.pools(kind)
            if bounds_of(self.one_has(kind, "toughness", is_new), self.cards.most_of)[0] <= 0
        )

    @cached_property
    def taxed(self) -> Kinds:
        """The commanders that may be cast more than once."""
        stopped = mask_of(kind for kind, effect in self.effects if effect.stopped_by)
        lost = self.reach["leave"] | self.frail | self.having("aura") | stopped
        return self.having("commander") & lost

    def holds(self, tests: Iterable[Condition | Formula[Condition]], about: About) -> Amount:
        """1 or 0."""
        return times(1, *(one_if(self.amount(test, about)) for test in tests))

    def amount(self, number: Number[Condition] | Condition, about: About) -> Amount:
        if isinstance(number, Formula):
            left, right = self.amount(number.left, about), self.amount(number.right, about)
            return _SIGNS[number.sign](left, right)
        return self._measured(number, about) if isinstance(number, Measure) else number

    def tally(self, measure: Measure[Condition]) -> Register:
        return Register("times", (measure.name, self.kinds(measure.which, of_kind(0))))

    def each_has(self, kind: int, stat: Stat) -> Amount:
        """What is printed, and what lines give to every copy."""
        if kind not in self.sized:
            return 0
        given = (times(1, n, self._of_line(g, line, stat)) for g, line, n in self._givers(kind))
        return total(self._of_line(kind, self.printed[kind], stat), *given)

    def pool_has(self, kind: int, stat: Stat, is_new: bool) -> Amount:
        """Beyond that. What a kind wears is on its settled copies, if it has any."""
        counters, pools = self.state("counters", kind, is_new), self.pools(kind)
        if stat == "counters" or kind not in self.sized:
            return counters if stat == "counters" else 0
        worn = total(
            *(times(1, n, self._of_line(g, line, stat)) for g, line, n in self._worn(kind))
        )
        if True in pools:
            worn = times(1, worn, self.pool_of(One(kind))[is_new])
        pumped = less(self.state("pump", kind, is_new), self.state("weaken", kind, is_new))
        return total(counters, worn, pumped if stat == "power" else 0)

    def one_has(self, kind: int, stat: Stat, is_new: bool) -> Amount:
        share = self.share(self.pool_has(kind, stat, is_new), kind, is_new)
        return total(self.each_has(kind, stat), share)

    def copies_with(self, keyword: Keyword, kind: int, copies: Amount) -> Amount:
        """How many of so many settled copies may have it."""
        if self.always_has(kind, keyword):
            return copies
        every, worn = (
            total(*(times(1, n, self._gives(giver, line, keyword)) for giver, line, n in lines))
            for lines in (self._givers(kind), self._worn(kind))
        )
        having = total(times(1, every, copies), worn, self.state(keyword, kind))
        return having and least(having, copies)

    def remembering(self, kind: int, is_sick: bool) -> Iterator[Change]:
        """The size of a copy that is about to leave, with 1 more, so that 0 means none."""
        is_new = is_sick and True in self.pools(kind)
        for stat in (stat for stat in STATS if has(self.reach[f"last {stat}"], kind)):
            size = greatest(0, self.one_has(kind, stat, is_new))
            yield self.registers.set(Register(f"last {stat}", kind), total(size, 1))

    def _measured(self, measure: Measure[Condition], about: About) -> Amount:
        which = measure.which
        match measure.word:
            case "turn":
                return count_of(Zone.TURN, 0)
            case "x" | "damage":
                return self.registers.count(X if measure.word == "x" else DAMAGE)
            case "$":
                return self.registers.count(named(measure.name))
            case "times":
                return self.registers.count(self.tally(measure))
            case "count" if measure.name == "attached":
                host, cards = about.own.kind, self.each(self.kinds(which, about))
                worn = total(*(self.attached(card, host) for card in cards))
                return worn if self.is_single(host) else divided(worn, count_of(Zone.FIELD, host))
            case "count":
                zone = Zone[measure.name.upper()]
                counted, own = (
                    Count(zone, self.kinds(which, about)),
                    self.spared(which, about, zone),
                )
                return less(counted, one_if(Count(zone, own))) if own else counted
            case stat if one := about.named(which):
                return self._size_of(one, stat)
            case stat if which.scope == "attached":
                return self._size_of_host(about.own.kind, stat)
            case stat if measure.name == "greatest":
                return greatest(0, *self._sizes(which, about, stat))
            case stat:
                own_size = self._size_of(about.own, stat) if self.spared(which, about) else 0
                return less(total(*self._totals(which, about, stat)), own_size)

    def _size_of(self, one: One, stat: Stat) -> Amount:
        """Off the field, it is the size with which its kind last left."""
        kind, pools = one.kind, self.pool_of(one)
        now = total(*(times(1, n, self.one_has(kind, stat, is_new)) for is_new, n in pools.items()))
        if not has(self.reach[f"last {stat}"], kind):
            return now
        last = self.registers.count(Register(f"last {stat}", kind))
        then = total(last, -1, times(1, unless(one_if(last)), total(1, self.each_has(kind, stat))))
        return total(now, times(1, unless(total(*pools.values())), then))

    def _size_of_host(self, card: int, stat: Stat) -> Amount:
        """The mean, where copies of the card are on several kinds."""
        worn = {host: one_if(self.attached(card, host)) for host in self.each(self.hosts[card])}
        sizes = (times(1, n, self._size_of(One(host), stat)) for host, n in worn.items())
        return divided(total(*sizes), total(*worn.values()))

    def _sizes(self, which: Which[Condition], about: About, stat: Stat) -> Iterator[Amount]:
        own = self.pool_of(about.own) if self.spared(which, about) else {}
        for kind in self.each(self.kinds(which, about)):
            for is_new, copies in self.pools(kind).items():
                others = less(copies, own.get(is_new, 0) if kind == about.own.kind else 0)
                yield times(1, one_if(others), self.one_has(kind, stat, is_new))

    def _totals(self, which: Which[Condition], about: About, stat: Stat) -> Iterator[Amount]:
        for kind in self.each(self.kinds(which, about)):
            yield times(1, count_of(Zone.FIELD, kind), self.each_has(kind, stat))
            yield from (self.pool_has(kind, stat, is_new) for is_new in self.pools(kind))

    def _givers(self, kind: int) -> Iterator[tuple[int, Trait[Condition], Amount]]:
        """Each line that is about every copy of the kind, with the times that it holds."""
        for giver, line in self.lines:
            about = of_kind(giver)
            if line.which.scope != "attached" and has(self.kinds(line.which, about), kind):
                own = int(has(self.spared(line.which, about), kind))
                others = greatest(0, less(count_of(Zone.FIELD, giver), own))
                yield giver, line, 1 if line.which.scope == "self" else others

    def _worn(self, kind: int) -> Iterator[tuple[int, Trait[Condition], Amount]]:
        for giver, line in self.lines:
            if line.which.scope == "attached" and has(self.hosts[giver], kind):
                yield giver, line, self.attached(giver, kind)

    def _gives(self, giver: int, line: Trait[Condition], keyword: Keyword) -> Amount:
        return self.holds(line.needs, of_kind(giver)) if keyword in line.keywords else 0

    def _of_line(self, kind: int, line: Trait[Condition], stat: Stat) -> Amount:
        """A line that speaks of sizes sees only fixed numbers, so none can depend on itself."""
        number = {"power": line.power, "toughness": line.toughness, "counters": None}[stat]
        if not number or (self._is_in_a_line and (line.needs or not isinstance(number, int))):
            return 0
        outer, self._is_in_a_line = self._is_in_a_line, True
        amount = times(1, self.holds(line.needs, of_kind(kind)), self.amount(number, of_kind(kind)))
        self._is_in_a_line = outer
        return amount


def named(name: str) -> Register:
    return Register("$", name, lasts=True)
