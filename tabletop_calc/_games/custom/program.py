"""A whole program: its outputs, its aim, and what is given."""

import ast
import re
from collections import Counter
from collections.abc import Mapping

from tabletop_calc._games.custom import dice
from tabletop_calc._games.custom.blocks import Program
from tabletop_calc._games.custom.building import TRUE
from tabletop_calc._games.custom.caps import with_caps
from tabletop_calc._games.custom.events import see_only_measures, settle_events, told_apart_by_sight
from tabletop_calc._games.custom.kinds import with_kinds
from tabletop_calc._games.custom.lookup import COURTS
from tabletop_calc._games.custom.names import Binding
from tabletop_calc._games.custom.nodes import Quantity, Term
from tabletop_calc._games.custom.outline import Outline, names_in
from tabletop_calc._games.custom.places import NEVER_ENDS, TOO_DEEP, Place
from tabletop_calc._games.custom.reader import all_arguments
from tabletop_calc._games.custom.slips import Slips
from tabletop_calc._games.custom.statements import StatementReader
from tabletop_calc._games.custom.supplies import Token
from tabletop_calc._games.custom.syntax import DICE, ProgramText
from tabletop_calc._games.custom.views import with_views
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention

Values = Mapping[str, int | str]
_WORD = re.compile(r"[^\W\d][\w ]*")
_ANEW = (
    "this would roll, draw or choose anew; name that in the program, as in 'r = 3d6; r', "
    "and give a test of r"
)
_SIGNS = {"maximize": 1, "minimize": -1}


def read_program(outline: Outline, lets: Values, slips: Slips) -> tuple[Program, int]:
    """Also gives the terms that it took. A let takes the place of its name's first value."""
    reader = _ProgramReader(outline, lets, slips)
    try:
        program = reader.program()
    except RecursionError:
        raise outline.beginning.limit(TOO_DEEP) from None
    return program, reader.make.terms


class _ProgramReader(StatementReader):
    def __init__(self, outline: Outline, lets: Values, slips: Slips) -> None:
        super().__init__(outline, slips)
        self._outputs, self._times = dict[str, Quantity](), Counter[str]()
        self._not_yet_set = set(lets)
        self._aim: int | None = None
        self._sign = 1
        for name, value in lets.items():
            self.flow.path.names[self.name(name)] = self._let(value)._replace(is_let=True)

    def _let(self, value: int | str) -> Binding:
        if isinstance(value, int):
            return Binding(self.make.constant(value, self.outline.beginning))
        word = value.strip("\"'")
        is_a_name = DICE.fullmatch(word) or word in (*COURTS, "True", "False")
        if word != value or (_WORD.fullmatch(word) and not is_a_name):
            return Binding(self.outcome(word))
        script = ProgramText(value, mention("let"))
        match script.statements:
            case [ast.Expr(node)]:
                with self.within(script=script):
                    thing = self.whole(node)
                    is_rolled = isinstance(thing, Term) and thing.leaves
                    return Binding(thing, die=dice.source_of(self, node) if is_rolled else None)
        raise InputError(f"'{value}' is no number, dice or word", "let")

    def program(self) -> Program:
        for script in self.outline.scripts:
            with self.within(script=script):
                for statement in script.statements:
                    self._outside_blocks(statement, self.place(statement))
        if not self._outputs:
            raise InputError("the program has no output; end it with an expression, such as 3d6")
        choices = [block for block in self.flow.blocks if block.choice]
        if choices and self._aim is None:
            aim = "end the program with maximize(x) or minimize(x)"
            raise choices[0].place.error(f"this choice has no aim; {aim}")
        given: Quantity = TRUE
        for script in self.outline.givens:
            with self.within(script=script), self.forbidding(("roll", "draw", "choose"), _ANEW):
                given = self._with_condition(script, given)
        routine = self.flow.routine([*self._outputs.values(), given], self.outline.beginning)
        if self.outline.has_secrets:
            settle_events(routine, self.hidden, self.rolled_again)
        has_secrets = self.outline.has_secrets and bool(choices and self.hidden)
        routine, labels = self.judged(routine), dict[Token, str]()
        if len(routine.blocks) > 1:
            spared = told_apart_by_sight(routine, self.refills) if has_secrets else set()
            routine, labels = with_kinds(routine, self.make, spared)
        outcomes = {number: text for text, number in self.outcomes.items()}
        routine = with_views(routine, self.make)
        if has_secrets:
            see_only_measures(routine, self.make)
        names, caps = tuple(self._outputs), dict[Term, int]()
        if choices and self._aim is not None:
            routine, caps = with_caps(routine, routine.results[self._aim], self.make)
        labels = {Token(0, (word,)): word for word in self.make.words} | labels
        return Program(routine, names, self._aim, self._sign, outcomes, labels, caps, has_secrets)

    def _outside_blocks(self, statement: ast.stmt, place: Place) -> None:
        match statement:
            case ast.Assign([ast.Name() as target], value) if self._is_replaced(target, value):
                pass
            case ast.Expr(ast.Call(ast.Name(word))) if self.is_statement(word):
                self.run([statement])
            case ast.Expr(ast.Call(ast.Name(word)) as call) if word in _SIGNS and not self.function(
                word
            ):
                self._read_aim(word, call, place)
            case ast.Expr(node):
                self._add(self.script.text_of(statement), self.as_value(self.whole(node), place))
            case _:
                self.run([statement])
        if not self.flow.here:
            raise place.error(NEVER_ENDS)
        if self._not_yet_set and not isinstance(statement, ast.FunctionDef):
            self._not_yet_set -= {*names_in([statement], self.script, ast.Store)}

    def _is_replaced(self, target: ast.Name, value: ast.expr) -> bool:
        name = self.script.text_of(target)
        return name in self._not_yet_set and name not in names_in([value], self.script, ast.Load)

    def _read_aim(self, word: str, call: ast.Call, place: Place) -> None:
        node, *others = all_arguments(self, call, 1, f"{word}(x)")
        if others or self._aim is not None:
            raise place.error("a program has just one aim: one maximize(x), or one minimize(x)")
        self._aim, self._sign = len(self._outputs), _SIGNS[word]
        self._add(self.script.text_of(node), self.as_number(self.whole(node), self.place(node)))

    def _add(self, text: str, output: Quantity) -> None:
        self._times[text] += 1
        self._outputs[text if self._times[text] == 1 else f"{text} ({self._times[text]})"] = output

    def _with_condition(self, script: ProgramText, so_far: Quantity) -> Quantity:
        match script.statements:
            case [ast.Expr(node)]:
                place = self.place(node)
                test = self.as_number(self.whole(node), place)
            case _:
                raise InputError("give one test, such as 'r >= 8'; to compare, write ==", "given")
        if not test.is_test:
            raise place.error("this is a number, and no test; compare it, as in r >= 8")
        return test if so_far is TRUE else self.make.operation("and", [so_far, test], place)
