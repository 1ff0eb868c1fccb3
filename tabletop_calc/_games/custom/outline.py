"""What the text of a whole program shows at a glance, before any of it is worked out."""

import ast
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from tabletop_calc._games.custom.mistakes import foreign_spelling
from tabletop_calc._games.custom.places import Place
from tabletop_calc._games.custom.syntax import DICE, ProgramText
from tabletop_calc._inputs.names import hint

CHOICES = frozenset(["choose", "pick"])
STATEMENTS = frozenset(["shuffle", "put_back", "show"])
_CHANCE = frozenset(["roll", "draw", "roll_until", "draw_until", "die", "explode", "reroll"])
_BLOCKS = (ast.If, ast.While, ast.For, ast.FunctionDef)
_LINES = (ast.Assign, ast.AugAssign, ast.Expr, ast.Break, ast.Continue, ast.Return, ast.Pass)
_EXPRESSIONS = (
    *(ast.Constant, ast.Name, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare),
    *(ast.IfExp, ast.Call, ast.List, ast.Tuple, ast.Dict),
)
NO_STATEMENT = "a statement is 'name = ...', an expression to show, or an if, while, for or def"


class Outline:
    """A program `is_straight` if it has no block, choice or word that is a statement.

    It `has_secrets` only if it also has choices. `targets` are the names that the rolls, draws and
    choices at some places are given.
    """

    def __init__(
        self, scripts: Sequence[ProgramText], givens: Sequence[ProgramText], words: Collection[str]
    ) -> None:
        self.scripts, self.givens, self._words = scripts, givens, words
        statements = [(script, each) for script in scripts for each in script.statements]
        self.beginning = Place(scripts[0].name, 1, "", 1)
        if statements:
            self.beginning = statements[0][0].place(statements[0][1])
        self.functions = [(s, each) for s, each in statements if isinstance(each, ast.FunctionDef)]
        self.function_names = {function.name for _, function in self.functions}
        self.parameters = {s.text_of(a) for s, each in self.functions for a in each.args.args}
        nodes = list(_walk(each for _, each in statements))
        on_cards = set(_walk(node for node in nodes if word_called(node) in ("card", "deck")))
        self.tags = set(map(quoted, on_cards))
        compared = {e for n in nodes if isinstance(n, ast.Compare) for e in ast.iter_child_nodes(n)}
        compared |= {e for n in compared if isinstance(n, ast.Tuple | ast.List) for e in n.elts}
        tests = _walk(each for script in givens for each in script.statements)
        self.asked_tags = set(map(quoted, {*nodes, *tests} - on_cards))
        self.outcomes = {quoted(node) for node in nodes if node not in compared}
        self.set_names, self.read_names = set[str](), set[str]()
        for script in (*scripts, *givens):
            self.set_names.update(names_in(script.statements, script, ast.Store))
            self.read_names.update(names_in(script.statements, script, ast.Load))
            augmented = (n for n in _walk(script.statements) if isinstance(n, ast.AugAssign))
            self.read_names.update(script.text_of(each.target) for each in augmented)
        blocks = [(script, each) for script, each in statements if isinstance(each, _BLOCKS)]
        self.called = {name for _, each in statements for name in calls_in(each)}
        self.is_straight = not blocks and self.called.isdisjoint(CHOICES | STATEMENTS)
        words_called = self.called - self.function_names
        self.has_secrets = "secret" in words_called and not words_called.isdisjoint(CHOICES)
        self.targets = dict(_targets(statements if self.has_secrets else ()))
        for script, block in blocks:
            self._check(block, script)

    def is_lazy(self, node: ast.expr) -> bool:
        """Elsewhere, working out a side that is not taken leaves no trace."""
        traces = {*CHOICES, "draw", "draw_until", *self.function_names}
        return self.has_secrets or bool(calls_in(node) & traces)

    def has_chance(self, node: ast.AST, script: ProgramText) -> bool:
        """Or a choice, a deck or a `while`: anything but plain arithmetic of a known length."""
        waiting, seen = [(script, node)], set[str]()
        while waiting:
            script, node = waiting.pop()
            names, called = names_in([node], script, ast.Load), calls_in(node)
            if (
                (called - self.function_names) & (_CHANCE | CHOICES | STATEMENTS)
                or any(map(DICE.fullmatch, names))
                or any(isinstance(each, ast.While) for each in ast.walk(node))
            ):
                return True
            waiting += [each for each in self.functions if each[1].name in called - seen]
            seen |= called
        return False

    def unknown_word(self, name: str) -> str:
        known = [*self._words, *self.function_names]
        advice = hint(name.lower(), known) or f"; the words are {', '.join(self._words)}"
        return f"unknown word '{name}'{advice}"

    def _check(self, block: ast.stmt, script: ProgramText) -> None:
        """Lines that never run are never worked out, and must not pass in silence."""
        for node in list(ast.walk(block))[1:]:
            match node:
                case ast.FunctionDef():
                    problem = "a def stands outside all blocks"
                case ast.Expr(ast.Call(ast.Name(name))) if name in STATEMENTS:
                    continue
                case ast.Expr(ast.Name(name)) if name not in self.set_names | self.parameters and (
                    meant := hint(name, ("break", "continue", "pass"))
                ):
                    problem = f"unknown word '{name}'{meant}"
                case ast.Expr():
                    problem = "an output stands outside all blocks; here, give this a name"
                case ast.Call(ast.Name(name)):
                    if name in self._words or name in self.function_names:
                        continue
                    problem = self.unknown_word(script.text_of(node.func))
                case ast.stmt() if not isinstance(node, _LINES + _BLOCKS):
                    problem = NO_STATEMENT
                case ast.expr() if not isinstance(node, _EXPRESSIONS):
                    problem = foreign(node, script)
                case _:
                    continue
            raise script.place(node).error(problem)


def _targets(statements: Iterable[tuple[ProgramText, ast.stmt]]) -> Iterator[tuple[Place, str]]:
    for script, statement in statements:
        for node in (each for each in ast.walk(statement) if isinstance(each, ast.Assign)):
            value = node.value
            while isinstance(value, ast.Call) and word_called(value) in ("secret", "sum"):
                value = next(iter(value.args), value.func)
            if isinstance(value, ast.Call | ast.Name):
                yield script.place(value), script.text_of(node.targets[0])


def foreign(node: ast.expr, script: ProgramText) -> str:
    text = script.text_of(node)
    advice = "; for the kth highest, write nth(hand, k)" * isinstance(node, ast.Subscript)
    return foreign_spelling(text) or f"'{text[:40]}' is not part of the language{advice}"


def _walk(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (each for node in nodes for each in ast.walk(node))


def names_in(nodes: Iterable[ast.AST], script: ProgramText, use: type) -> list[str]:
    names = (each for each in _walk(nodes) if isinstance(each, ast.Name))
    return [script.text_of(name) for name in names if isinstance(name.ctx, use)]


def calls_in(node: ast.AST) -> set[str]:
    return set(filter(None, map(word_called, ast.walk(node))))


def word_called(node: ast.AST) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def quoted(node: ast.AST) -> str:
    """A word in quotes, and else none."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


@lru_cache(maxsize=32)
def last_lines(node: ast.AST, script: ProgramText) -> dict[str, int]:
    """The last line on which each name is read."""
    names = [n for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
    return {script.text_of(name): name.lineno for name in sorted(names, key=lambda n: n.lineno)}
