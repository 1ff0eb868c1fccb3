"""How to play a program's choices."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any, Unpack

from tabletop_calc._exact.custom.games.best_play import BestPlay, Decision
from tabletop_calc._exact.custom.games.worths import Worth
from tabletop_calc._frame.keywords import public
from tabletop_calc._games.custom import MAX_VALUES
from tabletop_calc._games.custom.blocks import Block, Move, Program
from tabletop_calc._games.custom.nodes import Leaf, Quantity, Term
from tabletop_calc._games.custom.spelling import spelt
from tabletop_calc._inputs.errors import CalcError, InputError, LimitError
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.numbers import fixed
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Amount, ApproximateAmount, Record, Row
from tabletop_calc.custom.keywords import Source, Text
from tabletop_calc.custom.question import aim_in_words, not_exact, solvers_for, what_choices_know
from tabletop_calc.custom.settings import MechanicSettings, with_values

_DIGITS, _LONGEST_RULE = 4, 4


@public
def policy(program: Text = None, **keywords: Unpack[Source]) -> Table:
    """Best play: for each `choice`, each `situation` that it reaches, and each `move` there.

    A row has the move's `worth`, and says whether it is the `best`. `summary["rules"]` has a
    sentence for each choice that turns on one number.

    >>> table = policy("r = d6; maximize(d6 if choose('keep', 'again') == 'again' else r)")
    >>> table.summary["rules"][0]["rule"]
    'again while r is at most 3, and otherwise keep'
    """
    settings = MechanicSettings.read(program, keywords)
    if not any(each.has_choices for _, each in settings.variants):
        raise InputError("this program has no choice to make; those are choose(...) and pick(...)")
    progress, choices, plays = (
        keywords["progress"],
        list[_Choice](),
        list[BestPlay](),
    )
    for (values, read), solver in zip(settings.variants, solvers_for(settings), strict=True):
        progress("Solving", len(plays), len(settings.variants))
        try:
            plays += [play] if (play := solver.best_play) else []
        except CalcError as error:
            raise with_values(error, values) from None
        choices += _choices(play, read, values) if play else []
        if sum(len(each.moves) for choice in choices for each in choice.decisions) > MAX_VALUES:
            raise LimitError(f"this policy is past the limit of {MAX_VALUES:,} moves to show")
    ruled = [(choice, rule) for choice in choices if (rule := choice.rule())]
    lost = max(play.lost for play in plays)
    return Table(
        "custom",
        "policy",
        settings.reported,
        tuple(record for choice in choices for record in choice.records()),
        Layout(f"Custom: the play that {aim_in_words(settings.variants[0][1])}", is_shown=False),
        {"rules": [{**each.keys, "rule": rule} for each, rule in ruled], "unfinished": lost},
        (
            *(f"{choice.title}: {rule}." for choice, rule in ruled),
            _worth_in_words(settings.variants[0][1], plays[0]),
            what_choices_know(settings),
            *([] if all(play.is_exact for play in plays) else [not_exact(lost)]),
        ),
        appendix=tuple(choice.section() for choice in choices),
    )


def _choices(play: BestPlay, program: Program, lets: Any) -> list["_Choice"]:
    by_block = defaultdict[Block, list[Decision]](list)
    for decision in play.decisions():
        by_block[decision.block].append(decision)
    times, found = Counter[object](), []
    for block in sorted(by_block, key=lambda block: block.number):
        times[block.place] += 1
        found.append(_Choice(by_block[block], program, lets, times[block.place]))
    return found


class _Choice:
    """One choice with its situations. A function's choice is a new one at each call: its `time`."""

    def __init__(
        self, decisions: Sequence[Decision], program: Program, lets: Any, time: int
    ) -> None:
        block = decisions[0].block
        assert block.choice
        self._choice, self._program = block.choice, program
        self.decisions = sorted(
            decisions, key=lambda each: list(map(_rank, each.situation.values()))
        )
        self._names = self._names_that_matter()
        text = block.choice.text + f" ({time})" * (time > 1)
        self.keys = {**({"let": lets} if lets else {}), "line": block.place.line, "choice": text}
        where = "".join(f", {name}={value}" for name, value in lets.items())
        self.title = f"Line {block.place.line}{f' (call {time})' * (time > 1)}{where}"

    def records(self) -> list[Record]:
        return [
            {
                **self.keys,
                "situation": situation,
                "move": self._move(move),
                "worth": _amount(worth),
                "best": at == each.best,
            }
            for each, situation in zip(
                self.decisions, map(self._situation, self.decisions), strict=True
            )
            for at, (move, worth) in enumerate(zip(each.moves, each.worths, strict=True))
        ]

    def section(self) -> Section:
        """A line for each situation."""
        down = [Column("situation", name, entry=name) for name in self._names.values()]
        options = self._choice.options
        worths = [Column(str(at), option, digits=_DIGITS) for at, option in enumerate(options)]
        of_a_pick = [Column("worth", "Worth", digits=_DIGITS), Column("others", "Other moves")]
        columns = (Column("move", "Best move"), *(worths or of_a_pick))
        layout = Layout(f"{self.title}: {self._choice.text}", tuple(down), columns=columns)
        return Section(list(map(self._line, self.decisions)), layout)

    def rule(self) -> str | None:
        moves = [self._move(each.moves[each.best]) for each in self.decisions]
        if len(set(moves)) == 1:
            return f"always {moves[0]}"
        for term, name in self._names.items():
            pairs = {
                (each.situation[term], move)
                for each, move in zip(self.decisions, moves, strict=True)
            }
            is_number = isinstance(term, Quantity) and term.outcomes == {None}
            if is_number and len(pairs) == len(dict(pairs)) and None not in dict(pairs):
                runs = [
                    (move, [v for v, _ in run])
                    for move, run in groupby(sorted(pairs), lambda p: p[1])
                ]
                if isinstance(term, Quantity) and term.is_test:
                    return f"{runs[1][0]} where {name} holds, and otherwise {runs[0][0]}"
                if len(runs) <= _LONGEST_RULE:
                    return _in_words(name, runs)
        return None

    def _line(self, decision: Decision) -> Record:
        line = {
            "situation": self._situation(decision),
            "move": self._move(decision.moves[decision.best]),
        }
        if self._choice.options:
            return line | {str(at): _amount(worth) for at, worth in enumerate(decision.worths)}
        others = [at for at in range(len(decision.moves)) if at != decision.best]
        others.sort(key=lambda at: -self._program.sign * decision.worths[at])
        listed = (
            f"{self._move(decision.moves[at])} {fixed(decision.worths[at], _DIGITS)}"
            for at in others
        )
        return line | {
            "worth": _amount(decision.worths[decision.best]),
            "others": "; ".join(listed),
        }

    def _names_that_matter(self) -> dict[Term, str]:
        """Of terms that always have the same value, the first stands for all."""
        names, columns = self._choice.names, dict[tuple[object, ...], Term]()
        by_rank = {term: rank for rank, term in enumerate(names)}
        for term in sorted(self.decisions[0].situation, key=lambda t: by_rank.get(t, len(names))):
            values = tuple(each.situation[term] for each in self.decisions)
            columns.setdefault(values if len(set(values)) > 1 else (term,), term)
        found: dict[Term, str] = {}
        for term in columns.values():
            name = spelt(term, names)
            is_replaced = isinstance(term, Leaf) and term not in names
            while name in found.values() or (is_replaced and name in names.values()):
                name = f"earlier {name}"
            found[term] = name
        return found

    def _situation(self, decision: Decision) -> Row:
        return {
            name: self._value(term, decision.situation[term]) for term, name in self._names.items()
        }

    def _value(self, term: Term, value: Any) -> object:
        if not isinstance(term, Quantity):
            return self._move(value)
        if value is None or value in self._program.outcomes:
            return self._program.outcomes.get(value)
        return bool(value) if term.is_test else int(value)

    def _move(self, move: Move) -> str:
        if isinstance(move, int):
            return self._choice.options[move]
        cards = []
        for card, copies in move:
            label = self._program.labels.get(card) or " ".join([str(card.value), *card.tags])
            cards += (
                [f"{copies}×{label}"] if copies > 2 and not label.isdigit() else [label] * copies
            )
        return f"[{', '.join(cards)}]"


def _rank(value: Any) -> tuple[Any, ...]:
    if isinstance(value, tuple):
        return sum(copies for _, copies in value), [card for card, n in value for _ in range(n)]
    return (value or 0,)


def _amount(worth: Worth) -> Amount:
    return ApproximateAmount(worth) if isinstance(worth, float) else Amount(worth)


def _in_words(name: str, runs: Sequence[tuple[str, Sequence[Any]]]) -> str:
    """The runs are moves, each with the values at which it is made."""
    (first, low), *middle, (last, _) = runs
    between = (
        f", {move} {f'from {own[0]} to {own[-1]}' if len(own) > 1 else f'at {own[0]}'}"
        for move, own in middle
    )
    return f"{first} while {name} is at most {low[-1]}{''.join(between)}, and otherwise {last}"


def _worth_in_words(program: Program, play: BestPlay) -> str:
    assert program.aim is not None
    measure = "chance" if program.outputs[program.aim].is_test else "mean"
    words = (
        f"A move's worth is the {measure} of {program.names[program.aim]}, with best play after it."
    )
    if not play.totals:
        return words
    totals = " and ".join(play.totals)
    return f"{words} It leaves out what {totals} had when the loop's present pass began."
