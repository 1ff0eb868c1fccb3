"""The lands of a deck, from the effects that their rules text was read as.

Only lands are taken to be in play. A way with a step that lands alone cannot settle is dropped.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from tabletop_calc._games.deck.cards.facts import CardData, CardFacts, Face
from tabletop_calc._games.deck.costs import Mana, colours_of
from tabletop_calc._games.deck.language.effects import (
    Action,
    CardText,
    Effect,
    Formula,
    Measure,
    Way,
)
from tabletop_calc._games.deck.language.expressions import (
    Also,
    Chain,
    Count,
    Expression,
    Name,
    Not,
    Placed,
    names_in,
    operands_of,
)
from tabletop_calc._games.deck.language.scenario_file import read_lone_effect, read_scenario_file
from tabletop_calc._games.deck.mana.lands import (
    ALWAYS,
    Asks,
    Land,
    Need,
    Needs,
    Side,
    Source,
)
from tabletop_calc._games.deck.rules_text.cards import facts_of
from tabletop_calc._games.deck.rules_text.derived import Derived, derive
from tabletop_calc._games.deck.study.auto import lack_of_colours
from tabletop_calc._inputs.errors import InputError

_PLENTY, _MOST_COUNTED = 100, 10
_GIVING_UP = "sacrifice", "move"

Ways = tuple[Needs, ...]
"""Any one of them will do."""


def lands_of(
    copies: Mapping[str, int],
    described: Mapping[str, Land],
    data: CardData | None,
    commanders: Sequence[str] = (),
    is_multiplayer: bool = False,
) -> dict[str, Land]:
    """A fetch land finds, and a condition counts, only cards of which there are `copies`.

    The user's word for a land takes the place of its text, but not of its types.
    """
    known = CardData([])
    for name in (*commanders, *copies):
        facts = facts_of(name, data)
        if name in described and not (facts and "Land" in facts.types):
            facts = CardFacts(name, ["Land"], [Face(name, type_line="Land")])
        if facts:
            known.add(facts._replace(name=name))
    derived = derive(dict.fromkeys(copies, _PLENTY), commanders, known, is_multiplayer)
    if problem := lack_of_colours(derived, described):
        raise InputError(problem)
    reader = _Reader(derived, known, described, {name for name in copies if not copies[name]})
    return {name: reader.land(name) for name in copies if derived.cards[name].is_land}


class _Reader:
    """A *card* is played as one of its *sides*, each of which has a name on the field."""

    def __init__(
        self, derived: Derived, data: CardData, described: Mapping[str, Land], absent: set[str]
    ) -> None:
        self._derived, self._data, self._described = derived, data, described
        self._lands, self._texts = (
            set(derived.lands),
            defaultdict[str, CardText[Expression]](CardText),
        )
        self._granting = set[str]()
        has_entries = any(card.entries for card in derived.cards.values())
        for entry in (has_entries and read_scenario_file(derived.text, "auto").effects) or ():
            assert entry.text
            if entry.target.kind != "card":
                self._granting.update(*map(self._named, entry.text.tests()))
            for name in self._named(entry.target):
                self._texts[name] = self._texts[name].plus(entry.text)
        self._lands -= absent | {name for card in absent for name, _ in self._plays(card)}
        self._spare = self._lands.intersection(
            *(
                self._named(cost.which.cards)
                for card in derived.cards.keys() - absent - described.keys()
                for name, play in self._plays(card)
                for cost in self._price(name, play)
                if cost.word in _GIVING_UP and self._named(cost.which.cards) & self._lands
            )
        )

    def land(self, card: str) -> Land:
        own = self._sides(card)
        found = [] if card in self._described else [s for each in own for s in self._fetched(each)]
        sides = tuple(dict.fromkeys([*own, *found]))
        is_spare = any(
            source.is_free and side.name in self._spare and not side.gives_up
            for side in sides
            for source in side.sources
        )
        land = Land(card, 0, True, self._basis(card, own, found), (), is_spare).with_sides(sides)
        plain = land._replace(sides=())
        return plain if plain.every_side == land.sides else land

    def _plays(self, card: str) -> Iterator[tuple[str, Effect[Expression]]]:
        for effect in (each for each in self._texts[card].effects if "land" in each.labels):
            made = [
                self._named(each.which.cards) for each in effect.actions if each.word == "create"
            ]
            yield min(set().union(*made).intersection(self._derived.lands), default=card), effect

    def _price(self, name: str, play: Effect[Expression]) -> list[Action[Expression]]:
        """What is paid to play the land, or to keep it as it enters."""
        price = [*play.costs]
        for effect in self._entering(name):
            kept = [a.blocks[0] for a in effect.actions if a.word == "may" and a.blocks[1:]]
            costs = [cost for each in (effect, *kept) for cost in each.costs]
            for step in (each for each in effect.actions if each.word == "repeat"):
                costs += (replace(cost, number=step.number) for cost in step.blocks[0].costs)
            price += (cost for cost in costs if effect.must and cost.which.scope != "self")
        return price

    def _entering(self, name: str) -> list[Effect[Expression]]:
        entering = (each for each in self._texts[name].effects if each.way is Way.ON_ENTER)
        return [each for each in entering if each.of.scope == "self"]

    def _sides(self, card: str) -> list[Side]:
        if card in self._described:
            return [*self._described[card].every_side]
        return [self._side(card, name, self._price(name, play)) for name, play in self._plays(card)]

    def _side(self, card: str, name: str, costs: Sequence[Action[Expression]]) -> Side:
        untapped = self._all_of(self._texts[name].untapped_if, None)
        for effect in self._entering(name):
            if [(a.word, a.which.scope) for a in effect.actions] == [("untap", "self")]:
                untapped += self._all_of(effect.needs, name) * (not effect.costs)
        if any(trait.word == "creature" for trait in self._texts[name].traits):
            untapped = ()
        ending = (each for each in self._texts[name].effects if each.way is Way.ON_END)
        is_brief = any(cost.word == "sacrifice" for each in ending for cost in each.costs)
        facts = self._data.find(card)
        snow = colours_of("S") if facts and "Snow" in facts.types else 0
        sources = tuple(
            source._replace(
                mana=tuple(unit | snow for unit in source.mana),
                when_new=source.when_new or is_brief,
            )
            for source in dict.fromkeys(self._sources(card, name))
        )
        match costs:
            case []:
                return Side(name, sources, untapped)
            case [*_, Action("sacrifice" | "move") as cost] if _is_of_one_land(costs):
                if isinstance(cost.number, int) and self._named(cost.which.cards) & self._lands:
                    return Side(name, sources, untapped, cost.number)
            case [cost] if not untapped and self._is_one_mana(cost):
                # An earlier land pays, and one more follows, since this one is tapped.
                free = (each for each in self._lands if self._texts[each].makes)
                names = {n for n in free if not any(self._price(*play) for play in self._plays(n))}
                need = Need(Asks.IN_PLAY, 2, frozenset(names))
                return Side(name, tuple(s._replace(needs=(*s.needs, need)) for s in sources), ())
        return Side(name, (), ())

    def _is_one_mana(self, cost: Action[Expression]) -> bool:
        if cost.cost:
            return cost.cost.value == cost.cost.generic == 1
        return (cost.word, cost.number) == ("tap", 1) and self._named(
            cost.which.cards
        ) >= self._lands

    def _sources(self, card: str, name: str) -> Iterator[Source]:
        for line in self._texts[name].makes:
            ways = self._ways(line.only_if, name) if line.only_if else ALWAYS
            yield from (Source(line.mana, (), needs) for needs in ways)
        for effect in (way for each in self._texts[name].effects for way in _branches(each)):
            yield from self._sources_in(effect, name)
        for spells, written in self._derived.cards[card].restricted:
            (entry,) = read_lone_effect(written).effects or []
            is_its = entry.text and entry.target.text == name
            for effect in _branches(entry.text.effects[0]) if entry.text and is_its else ():
                yield from (s._replace(only_for=spells) for s in self._sources_in(effect, name))

    def _sources_in(self, effect: Effect[Expression], name: str) -> Iterator[Source]:
        added = (a.mana * a.number for a in effect.actions if isinstance(a.number, int))
        mana: Mana = sum(added, ())
        price: Mana = ()
        is_tapped = effect.way is Way.FROM_FIELD and not effect.no_tap
        for cost in effect.costs:
            if cost.cost and not cost.number:
                price += min(cost.cost.payments(), key=len)
            elif cost.word == "tap" and effect.way is Way.ON_ENTER:
                is_tapped = self._named(cost.which.cards) == {name}
            elif cost.which.scope != "self" and not self._comes_with(cost, name):
                return
        for needs in self._all_of(effect.needs, name) if mana and is_tapped else ():
            yield Source(mana, price, needs, when_new=effect.way is Way.ON_ENTER)
        match effect.actions:
            case [Action("add", Measure("count", which, "field")) as step] if is_tapped:
                for n in range(1, 1 if effect.needs else _MOST_COUNTED + 1):
                    ways = self._at_least(n + which.other, self._named(which.cards), name)
                    yield from (Source(step.mana * n, price, needs) for needs in ways)

    def _comes_with(self, cost: Action[Expression], name: str) -> bool:
        """Such as the counters that a land enters with."""
        steps = (step for each in self._entering(name) if not each.costs for step in each.actions)
        return cost.word == "lower" and any(step.name == cost.name for step in steps)

    def _fetched(self, own: Side) -> Iterator[Side]:
        """A search that costs mana is ramp, and is left out."""
        for effect in (way for each in self._texts[own.name].effects for way in _branches(each)):
            match effect.costs, effect.actions:
                case [Action("sacrifice") as cost], [Action("search", 1, to="field") as search]:
                    if cost.which.scope != "self" and self._named(cost.which.cards) != {own.name}:
                        continue
                case _:
                    continue
            for name in sorted(self._named(search.which.cards) & self._lands):
                for side in self._sides(name)[:1]:
                    # A search with needs untaps what it finds.
                    finds = () if search.tapped else ALWAYS if effect.needs else side.untapped
                    untapped = _joined([own.untapped, finds, self._all_of(effect.needs, None)])
                    # A tapped fetch of a tapped land would take two turns.
                    if own.untapped or finds == ALWAYS or effect.way is not Way.FROM_FIELD:
                        yield side._replace(untapped=untapped)

    def _all_of(self, tests: Sequence[object], itself: str | None) -> Ways:
        """The tests count `itself`, where it is already in play."""
        return _joined([self._ways(test, itself) for test in tests])

    def _ways(self, test: object, itself: str | None) -> Ways:
        match test:
            case Formula("-", Formula("+", int(turn), 1), Measure("turn")):
                return ((Need(Asks.BY_TURN, turn),),)
            case Also(operands):
                return self._all_of(operands, itself)
            case Chain(_, links) if all(link.operator == "OR" for link in links):
                return tuple(way for each in operands_of(test) for way in self._ways(each, itself))
            case Placed(Not(cards) | Count(None, 0, cards), "field") if not (
                self._named(cards) & self._lands - {itself}
            ):
                return ALWAYS
            case Placed(Not(Count(int(least), None, cards, at)), place):
                return self._ways(Placed(Count(None, least - 1, cards, at), place), itself)
            case Placed(Chain(_, links)) if any(link.operator != "OR" for link in links):
                return ()
            case Placed(Count(None, int(most), cards), "field"):
                return ((Need(Asks.FEW_LANDS, most - (itself in self._named(cards))),),)
            case Placed(Count(int(least), None, cards), "field"):
                return self._at_least(least, self._named(cards), itself)
            case Placed(Name() | Chain() as cards, "field"):
                return self._at_least(1, self._named(cards), itself)
            case Placed(Name() | Chain() as cards, "hand"):
                return ((Need(Asks.IN_HAND, 1, frozenset(self._named(cards))),),)
        return ()

    def _at_least(self, least: int, names: set[str], itself: str | None) -> Ways:
        others, lands = least - (itself in names), frozenset(names & self._lands)
        if not others:
            return ALWAYS
        return ((Need(Asks.IN_PLAY, others, lands),),) if lands else ()

    def _named(self, cards: Expression | None) -> set[str]:
        written = [cards] if cards else []
        groups = (self._derived.groups[group.text] for group in names_in(written, "scenario"))
        return {card.text for card in names_in(written, "card")}.union(*groups)

    def _basis(self, card: str, own: Sequence[Side], found: Sequence[Side]) -> str:
        if card in self._described:
            return self._described[card].basis
        read, facts = self._derived.cards[card], self._data.find(card)
        sources = [source for side in own for source in side.sources]
        is_unread = read.drawbacks or re.search(r"(?i)\badd |copy", " ".join(read.left_out))
        asked = {name for source in sources for need in source.needs for name in need.names}
        remarks = {
            "fetches": found,
            "only sometimes tapped": any(s.untapped not in ((), ALWAYS) for s in (*own, *found)),
            "filters": any(source.price for source in sources),
            "needs other lands": asked - self._granting or any(side.gives_up for side in own),
            "for some spells": read.restricted,
            "its mana is not all read": is_unread and not read.restricted,
        }
        plain = "basic" if facts and "Basic" in facts.types else "card data"
        return ", ".join(remark for remark, holds in remarks.items() if holds) or plain


def _is_of_one_land(costs: Sequence[Action[Expression]]) -> bool:
    """A land that must be untapped is first tapped."""
    return [cost.word for cost in costs[:-1]] in ([], ["tap"])


def _branches(effect: Effect[Expression]) -> list[Effect[Expression]]:
    """An effect that starts with a choice or a test, as one effect for each way through it."""
    if not effect.actions or effect.actions[0].word not in ("if", "choose"):
        return [effect]
    return [
        way
        for block in effect.actions[0].blocks
        for needs, costs in [(effect.needs + block.needs, effect.costs + block.costs)]
        for way in _branches(replace(effect, needs=needs, costs=costs, actions=block.actions))
    ]


def _joined(each: Sequence[Ways]) -> Ways:
    return tuple(sum(chosen, ()) for chosen in product(*each))
