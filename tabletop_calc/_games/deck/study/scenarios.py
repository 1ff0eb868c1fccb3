"""From scenarios as written to conditions on this deck, with a fault for each likely slip."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from tabletop_calc._games.deck.cards.catalogue import Catalogue, misspelling_of
from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.language.conditions import (
    NEVER,
    ONE_DAMAGE,
    Condition,
    Conditions,
    Kind,
)
from tabletop_calc._games.deck.language.expressions import (
    PRIZES,
    Also,
    AnyOf,
    CanPay,
    Chain,
    Count,
    Damage,
    Expression,
    Given,
    Name,
    Not,
    Place,
    Placed,
    Timed,
    operands_of,
    written,
)
from tabletop_calc._games.deck.language.overlaps import Operand, Overlaps
from tabletop_calc._games.deck.language.scenario_file import Definition
from tabletop_calc._games.deck.language.source import Source
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import hint
from tabletop_calc._runtime.recursion import Deep, each, unwind

_MOST_HINTS = 50
_COPIES = "to count copies, write AT LEAST n (... OR ...)"


class Clause(NamedTuple):
    """A part of a scenario. It is judged after that turn, in `PRIZES`, or else at the row's."""

    condition: Condition
    turn: int | None = None


@dataclass(frozen=True, eq=False)
class Scenario:
    """It `is_timed` where it has a BY TURN, an IN PRIZES or a GIVEN."""

    name: str
    display: bool
    avoid: bool
    expression: Expression
    is_timed: bool
    goal: tuple[Clause, ...]
    given: tuple[Clause, ...]

    @property
    def condition(self) -> Condition | None:
        """None where the scenario is about more than one hand."""
        condition = self.goal[0].condition
        return None if self.is_timed or condition.needs_play else condition


class Resolver:
    """`cards` numbers the cards in the order in which the scenarios mention them."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.cards: dict[str, int] = {}
        self.scenarios: list[Scenario] = []
        self.dropped: list[str] = []
        self.doubts_empty_groups = True
        self.groups_used: set[str] = set()
        self.catalogue = catalogue
        self._make = Conditions()
        self._known_cards: dict[str, Condition] = {}
        self._earlier: dict[str, Scenario | None] = {}
        self._counted: dict[str, int] = {}
        self._named: dict[str, Expression] = {}
        self._defined: set[str] = set()
        self._noted_groups: set[str] = set()
        self._absent_cards: set[str] = set()
        self._source = Source("", "")
        self._sound = True

    def resolve(self, definitions: Sequence[Definition]) -> None:
        """Add the sound ones to `scenarios`, and the names of the others to `dropped`."""
        self._defined = {definition.name for definition in definitions}
        for definition in definitions:
            name, expression = definition.name, definition.expression
            self._source, self._sound = definition.source, True
            if name and name in self._earlier:
                self._fault(f"a second scenario named '{name}'; names are unique", definition.at)
            scenario = self._scenario(definition, expression) if expression else None
            if scenario and self._sound:
                self.scenarios.append(scenario)
                self._earlier[name] = scenario
                self._named[name] = scenario.expression
            else:
                self.dropped.append(name)
                self._earlier.setdefault(name, None)

    def condition(self, expression: Expression, source: Source) -> Condition | None:
        """Of an expression about one hand that is no scenario's. None if it is faulty."""
        self._source, self._sound = source, True
        condition = unwind(self._operand(expression)).condition
        return condition if self._sound else None

    def knows(self, name: Name) -> bool:
        if name.kind == "card":
            return bool(self.catalogue.cards.matches(name.text))
        return name.text in self._earlier or bool(self.catalogue.groups_meant(name.text))

    def number_of(self, card: str) -> int:
        return self.cards.setdefault(card, len(self.cards))

    def _scenario(self, definition: Definition, expression: Expression) -> Scenario:
        named, is_timed = self._named_by(expression), True
        if named and named.is_timed:
            goal, given = named.goal, named.given
        elif isinstance(expression, Given):
            goal, given = (unwind(self._clauses(side)) for side in operands_of(expression))
        elif any(map(self._has_a_time, [expression, *operands_of(expression)])):
            goal, given = unwind(self._clauses(expression)), ()
        else:
            _, condition, self._counted[definition.name] = unwind(self._operand(expression))
            goal, given, is_timed = (Clause(condition),), (), False
        name, display, avoid = definition.name, definition.display, definition.avoid
        return Scenario(name, display, avoid, expression, is_timed, goal, given)

    def _named_by(self, expression: Expression) -> Scenario | None:
        if isinstance(expression, Name) and expression.kind == "scenario":
            return self._earlier.get(expression.text)
        return None

    def _has_a_time(self, expression: Expression) -> bool:
        named = self._named_by(expression)
        return isinstance(expression, Timed) or (named is not None and named.is_timed)

    def _clauses(self, expression: Expression) -> Deep[tuple[Clause, ...]]:
        named = self._named_by(expression)
        if named and not named.given:
            return named.goal
        if isinstance(expression, Also):
            parts = yield each(map(self._clauses, expression.operands))
            return tuple(clause for part in parts for clause in part)
        if isinstance(expression, Timed):
            condition = (yield self._operand(expression.operand)).condition
            if expression.turn == PRIZES and condition.needs_play:
                self._fault("prizes are in no other zone, and pay for nothing", expression.at)
            return (Clause(condition, expression.turn),)
        return (Clause((yield self._operand(expression)).condition),)

    def _operand(self, expression: Expression) -> Deep[Operand]:
        make, counted = self._make, 0
        match expression:
            case Name(kind="card"):
                condition = self._known_cards.get(expression.text) or self._card(expression)
            case Name():
                condition, counted = self._reference(expression)
            case Not(operand):
                inner: Operand = yield self._operand(operand)
                condition, counted = make.lacking(inner.condition), inner.counted
            case Count(least, most, operand):
                inner = yield self._operand(operand)
                condition = make.between(least, most, inner.condition)
                counted = inner.condition.mentions
            case AnyOf(number, operands, at):
                if number > len(operands):
                    self._fault(f"ANY {number} OF only {len(operands)} never holds; {_COPIES}", at)
                parts: list[Operand] = yield each(map(self._operand, operands))
                condition = make.any_of(number, [part.condition for part in parts])
            case Also(operands):
                parts = yield each(map(self._operand, operands))
                condition = make.also([part.condition for part in parts])
                counted = parts[0].counted
            case Chain():
                condition, counted = yield self._chain(expression)
            case Placed(operand, place):
                condition = yield self._placed((yield self._operand(operand)).condition, place)
            case CanPay(cost):
                condition = make.can_pay(cost)
            case Damage():
                condition = ONE_DAMAGE
            case Timed() | Given():
                problem = f"{expression.words} can only stand at the top level of a scenario"
                condition = self._fault(problem, expression.at)
            case _:
                assert_never(expression)
        return Operand(expression, condition, counted)

    def _placed(self, condition: Condition, place: Place) -> Deep[Condition]:
        def leaf(each: Condition) -> Condition:
            is_unplaced = each.kind is Kind.TAKE and each.place is None
            return self._make.take(each.uses, place) if is_unplaced else each

        return self._make.rewritten(condition, leaf, {})

    def _chain(self, chain: Chain) -> Deep[tuple[Condition, int]]:
        first: Operand = yield self._operand(chain.first)
        run, joined_by, counted = [first.condition], chain.links[0].operator, first.counted
        overlaps = Overlaps(self._named)
        overlaps.add(first)
        for number, link in enumerate(chain.links):
            if link.operator != joined_by or link.operator == "XOR":
                if link.operator == "AND":
                    self._doubt_precedence(chain, number)
                run, joined_by = [self._join(run, joined_by)], link.operator
                if link.operator == "AND":
                    overlaps = Overlaps(self._named)
                    overlaps.add(Operand(Chain(chain.first, chain.links[:number]), run[0], 0))
            operand: Operand = yield self._operand(link.operand)
            run.append(operand.condition)
            counted = counted | operand.counted if link.operator == "AND" else 0
            if link.operator == "AND" and (overlap := overlaps.add(operand)):
                (self._fault if overlap.is_range else self._doubt)(overlap.problem, link.at)
            if link.operator == "XOR" and run[0].uses & run[1].uses:
                self._doubt_xor(chain, number, is_idiom=run[0] is run[1])
        return self._join(run, joined_by), counted

    def _doubt_precedence(self, chain: Chain, number: int) -> None:
        before, link = chain.links[number - 1 : number + 1]
        a, b, c = _up_to(chain, number - 1), written(before.operand), written(link.operand)
        left = f"({a} {before.operator} {b}) AND {c}"
        problem = f"AND follows {before.operator} without parentheses"
        if self._source.is_option:
            self._fault(f"{problem}; write {left}, or {a} {before.operator} ({b} AND {c})", link.at)
        else:
            self._warn(f"{problem}; a file is read from left to right, as {left}", link.at)

    def _doubt_xor(self, chain: Chain, number: int, is_idiom: bool) -> None:
        """`[x] XOR [x]` can only mean exactly one x."""
        link = chain.links[number]
        a, b = _up_to(chain, number), written(link.operand)
        problem = (
            "both sides of this XOR can match the same card, which counts for one side only; to "
            f"judge both on the whole hand, write ({a} ALSO NOT {b}) OR ({b} ALSO NOT {a})"
        )
        if not is_idiom:
            self._doubt(problem, link.at)

    def _join(self, run: list[Condition], operator: str) -> Condition:
        if operator == "XOR" and len(run) == 2:
            return self._make.one_of(*run)
        return self._make.either(run) if operator == "OR" else self._make.all_of(run)

    def _card(self, name: Name) -> Condition:
        catalogue, text = self.catalogue, name.text
        found = catalogue.cards.matches(text)
        if len(found) > 1:
            return self._fault(f"[{text}] could be {quoted(found, ' or ')}", name.at)
        if not found and set(text) & set(";={}"):
            return self._fault(f"[{text}] is no card, and a name has no ; = {{ }}", name.at)
        if not found:
            return self._absent(name)
        if found != [text]:
            self._source.report(f"[{text}] is read as '{found[0]}'", name.at, "note")
        self._known_cards[text] = self._any_card_of(catalogue.printings(found[0]))
        return self._known_cards[text]

    def _absent(self, name: Name) -> Condition:
        """A file may serve other decks too. An option is about the decks of this run."""
        catalogue, text, is_option = self.catalogue, name.text, self._source.is_option
        problem = f"[{text}] {catalogue.absence(text)}"
        if is_option and catalogue.is_beside_the_deck(text):
            advice = "with an effect 'from outside', it can come IN FIELD"
            return self._fault(f"{problem}, and is never drawn; {advice}", name.at)
        if not catalogue.is_elsewhere(text):
            advice = f"; for the scenario, write <{text}>" if text in self._earlier else ""
            if is_option:
                return self._fault(problem + (advice or catalogue.hint(text)), name.at)
            if meant := catalogue.mistaken_for(text):
                return self._fault(f"[{text}] {misspelling_of(meant)}", name.at)
            if not catalogue.is_exact and (advice or catalogue.groups_meant(text)):
                return self._fault(problem + (advice or catalogue.hint(text)), name.at)
        if text not in self._absent_cards:
            self._absent_cards.add(text)
            self._warn(f"{problem}, so it is never drawn", name.at)
        return NEVER

    def _reference(self, name: Name) -> tuple[Condition, int]:
        if name.text not in self._earlier:
            return self._group(name), 0
        earlier = self._earlier[name.text]
        self._sound &= earlier is not None  # Its own fault has been reported.
        if earlier and earlier.is_timed:
            problem = f"<{name.text}> has a time or a GIVEN, so it can only stand at the top level"
            return self._fault(problem, name.at), 0
        return earlier.goal[0].condition if earlier else NEVER, self._counted.get(name.text, 0)

    def _group(self, name: Name) -> Condition:
        catalogue, text = self.catalogue, name.text
        if text in self._defined:
            return self._fault(f"<{text}> is used before it is defined; move it up", name.at)
        found = catalogue.groups_meant(text)
        if len(found) > 1:
            return self._fault(f"<{text}> could be {quoted(found, ' or ')}", name.at)
        if not found:
            return self._fault(f"no scenario or group is named <{text}>{self._hint(text)}", name.at)
        if found != [text] and text not in self._noted_groups:
            self._noted_groups.add(text)
            self._source.report(f"<{text}> is read as <{found[0]}>", name.at, "note")
        if self.doubts_empty_groups and not catalogue.groups[found[0]]:
            self._warn(f"<{found[0]}> has no card in this deck, so it is never drawn", name.at)
        self.groups_used.add(found[0])
        return self._any_card_of(catalogue.groups[found[0]])

    def _hint(self, text: str) -> str:
        groups = self.catalogue.groups
        if cards := self.catalogue.cards.matches(text):
            return f"; for the card, write [{cards[0]}]"
        most = min(_MOST_HINTS, 20_000 // (1 + len(self._earlier) + len(groups)))
        known = [*self._earlier, *groups] if len(self.dropped) < most else []
        if not groups:
            return (
                hint(text, known) or f"; {mention('group')} and {mention('card_data')} make groups"
            )
        return hint(text, known) or f"; the deck's groups: {', '.join(groups)}"

    def _any_card_of(self, cards: Sequence[str]) -> Condition:
        numbers = set(map(self.number_of, cards))
        return self._make.take(sum(1 << number for number in numbers))

    def _warn(self, problem: str, at: int) -> None:
        self._source.report(problem, at, "warning")

    def _doubt(self, problem: str, at: int) -> None:
        """A file keeps the rules of the Hand Probability Calculator."""
        (self._fault if self._source.is_option else self._warn)(problem, at)

    def _fault(self, problem: str, at: int) -> Condition:
        self._source.report(problem, at)
        self._sound = False
        return NEVER


def _up_to(chain: Chain, links: int) -> str:
    return written(Chain(chain.first, chain.links[: min(links, 6)]) if links else chain.first)
