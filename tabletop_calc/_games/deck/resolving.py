"""From scenarios as written to conditions on this deck, with a warning for each likely slip."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tabletop_calc._games.deck.card_names import CardNames, quoted
from tabletop_calc._games.deck.conditions import NEVER, Condition, Conditions
from tabletop_calc._games.deck.expressions import AnyOf, Chain, Count, Expression, Name, Not
from tabletop_calc._games.deck.scenario_file import Definition
from tabletop_calc._games.deck.source import Source
from tabletop_calc._inputs.names import hint
from tabletop_calc._runtime.recursion import Deep, each, unwind

_MOST_HINTS = 50


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    display: bool
    expression: Expression
    condition: Condition


class Resolver:
    """`cards` numbers the cards in the order in which the scenarios mention them."""

    def __init__(
        self, names: CardNames, groups: Mapping[str, Sequence[str]], exact_names: bool
    ) -> None:
        self.cards: dict[str, int] = {}
        self.scenarios: list[Scenario] = []
        self.dropped: list[str] = []
        self._names = names
        self._groups = groups
        self._group_names = CardNames(groups, exact_names, split=False)
        self._make = Conditions()
        self._known_cards: dict[str, Condition] = {}
        self._earlier: dict[str, Condition | None] = {}
        self._defined: set[str] = set()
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
            condition = unwind(self._condition(expression)) if expression else NEVER
            if expression and self._sound:
                self.scenarios.append(Scenario(name, definition.display, expression, condition))
                self._earlier[name] = condition
            else:
                self.dropped.append(name)
                self._earlier.setdefault(name, None)

    def _condition(self, expression: Expression) -> Deep[Condition]:
        match expression:
            case Name(kind="card"):
                return self._known_cards.get(expression.text) or self._card(expression)
            case Name():
                return self._reference(expression)
            case Not(operand):
                return self._make.lacking((yield self._condition(operand)))
            case Count():
                return (yield from self._counted(expression, []))
            case AnyOf(number, operands, at):
                if number > len(operands):
                    self._warn(f"ANY {number} OF only {len(operands)} never holds", at)
                return self._make.any_of(number, (yield each(map(self._condition, operands))))
            case Chain():
                return (yield from self._chain(expression))

    def _chain(self, chain: Chain) -> Deep[Condition]:
        used_up: list[Condition] = []
        run, joined_by = [(yield self._counted(chain.first, used_up))], chain.links[0].operator
        for link in chain.links:
            if link.operator != joined_by or link.operator == "XOR":
                if link.operator == "AND":
                    self._warn(
                        f"AND follows {joined_by} without parentheses; operators apply from left "
                        f"to right, so this is read as (... {joined_by} ...) AND ...",
                        link.at,
                    )
                run, joined_by = [self._join(run, joined_by)], link.operator
            if link.operator != "AND":
                used_up.clear()
            run.append((yield self._counted(link.operand, used_up)))
            if link.operator == "XOR" and run[0].uses & run[1].uses:
                self._warn(
                    "both sides of this XOR can match the same card, and one copy of it counts "
                    "for one side only, so XOR then holds",
                    link.at,
                )
        return self._join(run, joined_by)

    def _join(self, run: list[Condition], operator: str) -> Condition:
        if operator == "XOR" and len(run) == 2:
            return self._make.one_of(*run)
        return self._make.either(run) if operator == "OR" else self._make.all_of(run)

    def _counted(self, expression: Expression, used_up: list[Condition]) -> Deep[Condition]:
        """An operand of a chain. `used_up` holds what an earlier AT LEAST in it has taken."""
        if not isinstance(expression, Count):
            return (yield from self._condition(expression))
        part = yield self._condition(expression.operand)
        if expression.least is None and part in used_up and part is not NEVER:
            self._warn(
                "this AT MOST counts only the cards that AT LEAST left, so the two numbers add "
                "up; for a range, write BETWEEN m AND n",
                expression.at,
            )
        if expression.least and expression.most is None:
            used_up.append(part)
        return self._make.between(expression.least, expression.most, part)

    def _card(self, name: Name) -> Condition:
        found = self._names.matches(name.text)
        if len(found) > 1:
            return self._fault(f"[{name.text}] could be {quoted(found, ' or ')}", name.at)
        if not found and set(name.text) & set(";={}"):
            return self._fault(f"[{name.text}] is no card, and a name has no ; = {{ }}", name.at)
        if not found:
            nearest = self._names.hint(name.text)
            self._warn(f"[{name.text}] is not in the deck, so it is never drawn{nearest}", name.at)
        elif found != [name.text]:
            self._source.report(f"[{name.text}] is read as '{found[0]}'", name.at, "note")
        self._known_cards[name.text] = self._any_card_of(found)
        return self._known_cards[name.text]

    def _reference(self, name: Name) -> Condition:
        if name.text in self._earlier:
            earlier = self._earlier[name.text]
            self._sound &= earlier is not None  # Its own fault has been reported.
            return earlier or NEVER
        if name.text in self._defined:
            return self._fault(f"<{name.text}> is used before it is defined; move it up", name.at)
        found = self._group_names.matches(name.text)
        if len(found) > 1:
            return self._fault(f"<{name.text}> could be {quoted(found, ' or ')}", name.at)
        if not found:
            known = [*self._earlier, *self._groups] if len(self.dropped) < _MOST_HINTS else []
            groups = f"; the deck's groups: {', '.join(self._groups)}" if self._groups else ""
            advice = hint(name.text, known) or groups
            return self._fault(f"no scenario or group is named <{name.text}>{advice}", name.at)
        if found != [name.text]:
            self._source.report(f"<{name.text}> is read as <{found[0]}>", name.at, "note")
        return self._any_card_of(self._groups[found[0]])

    def _any_card_of(self, cards: Sequence[str]) -> Condition:
        numbers = {self.cards.setdefault(card, len(self.cards)) for card in cards}
        return self._make.take(sum(1 << number for number in numbers))

    def _warn(self, problem: str, at: int) -> None:
        self._source.report(problem, at, "warning")

    def _fault(self, problem: str, at: int) -> Condition:
        self._source.report(problem, at)
        self._sound = False
        return NEVER
