"""How to play a program's choices."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Unpack

from tabletop_calc._exact.custom.games.best_play import BestPlay, Decision
from tabletop_calc._exact.custom.games.worths import Worth
from tabletop_calc._frame.keywords import public, repeatable, switch
from tabletop_calc._games.custom import MAX_VALUES
from tabletop_calc._games.custom.blocks import Block, Program
from tabletop_calc._games.custom.program import Values
from tabletop_calc._inputs import names
from tabletop_calc._inputs.errors import CalcError, InputError, LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Amount, ApproximateAmount, Record
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.custom.crib_sheet import MOVE, CribSheet
from tabletop_calc.custom.keywords import Source, Text
from tabletop_calc.custom.question import aim_in_words, not_exact, solvers_for, what_choices_know
from tabletop_calc.custom.settings import MechanicSettings, with_values
from tabletop_calc.custom.situations import Situations

_REACHED = (
    "These are the situations that best play comes to, where there is more than one move. "
    "Name any one situation, or ask for the worths, to see what each move is worth."
)
_RANKED = Column("move", "Move, the best first")


class Policy(Source, total=False):
    at: Annotated[
        Mapping[str, Any] | names.Names,
        repeatable("NAME=VALUE", "One situation, such as 'you=16; up=10'."),
    ]
    worths: Annotated[bool, switch("Show every move, with its worth.")]


@public
def policy(program: Text = None, **given: Unpack[Policy]) -> Table:
    """Best play: for each `choice`, each `situation` that it reaches, and each `move` there.

    A row has the move's `worth`, and says whether it is the `best`. Past 100,000 moves, only the
    best have rows. `summary["rules"]` has a sentence for each choice that turns on one number.

    >>> table = policy("r = d6; maximize(d6 if choose('keep', 'again') == 'again' else r)")
    >>> table.summary["rules"][0]["rule"]
    'again while r is at most 3, and otherwise keep'
    """
    settings, asked = MechanicSettings.read(program, given), _read_situation(given["at"])
    if not any(each.has_choices for _, each in settings.variants):
        raise InputError("this program has no choice to make; those are choose(...) and pick(...)")
    has_worths = names.switch(given["worths"], "worths") or bool(asked)
    plays = list(_plays(settings, given["progress"]))
    choices = [choice for each in plays for choice in _choices(*each, everywhere=bool(asked))]
    choices = _narrowed(choices, asked) if asked else choices
    moves = [len(each.moves) for choice in choices for each in choice.decisions]
    if (sum(moves) if has_worths else len(moves)) > MAX_VALUES:
        problem = f"this policy is past the limit of {MAX_VALUES:,} moves to show"
        raise LimitError(f"{problem}; ask for one situation with {mention('at')}")
    sheets = [] if asked else [(choice, CribSheet(choice)) for choice in choices]
    rules = [{**each.keys, "rule": rule} for each, sheet in sheets if (rule := sheet.rule())]
    sections = [section for each, sheet in sheets for section in sheet.sections(each.title)]
    charts = tuple(chart for each, sheet in sheets for chart in sheet.charts(each.title))
    (first, read, _), lost = plays[0], max(play.lost for play, _, _ in plays)
    is_rough = has_worths and not all(play.is_exact for play, _, _ in plays)
    return Table(
        "custom",
        "policy",
        settings.reported,
        tuple(record for each in choices for record in each.records(sum(moves) <= MAX_VALUES)),
        Layout(f"Custom: the play that {aim_in_words(read)}", charts=charts, is_shown=False),
        {"rules": rules, "unfinished": lost},
        (
            _worth_in_words(read, first) if has_worths else _REACHED,
            what_choices_know(settings),
            *[not_exact(lost)] * is_rough,
        ),
        appendix=tuple(map(_Choice.with_worths, choices) if has_worths else sections),
    )


def _read_situation(at: Any) -> dict[str, str]:
    if not isinstance(at, Mapping):
        at = [part for text in names.listed(at) for part in str(text).split(";") if part.strip()]
    return {name: str(value).strip() for name, value in names.pairs_in(at, "at", "you=16")}


def _plays(
    settings: MechanicSettings, progress: Progress
) -> Iterator[tuple[BestPlay, Program, Values]]:
    for done, solver in enumerate(solvers_for(settings)):
        progress("Solving", done, len(settings.variants))
        values, program = settings.variants[done]
        try:
            yield from [(play, program, values)] if (play := solver.best_play) else []
        except CalcError as error:
            raise with_values(error, values) from None


class _Choice(Situations):
    """A function's choice is a new one at each call: its `time`."""

    def __init__(
        self, decisions: list[Decision], play: BestPlay, program: Program, lets: Values, time: int
    ) -> None:
        super().__init__(decisions, program)
        self._play, line = play, decisions[0].block.place.line
        text = self.choice.text + f" ({time})" * (time > 1)
        self.keys = {**({"let": lets} if lets else {}), "line": line, "choice": text}
        where = "".join(f", {name}={value}" for name, value in lets.items())
        self.title = f"Line {line}{f' (call {time})' * (time > 1)}{where}"

    def records(self, has_all_moves: bool) -> Iterator[Record]:
        for each in self.decisions:
            start = {**self.keys, "situation": self.row(each)}
            for at in range(len(each.moves)) if has_all_moves else [each.best]:
                move, worth = self.move(each.moves[at]), _amount(self._play.worth_of(each, at))
                yield {**start, "move": move, "worth": worth, "best": at == each.best}

    def with_worths(self) -> Section:
        """A line for each situation, or for each move of a pick."""
        down = tuple(Column("situation", self.heading(t), entry=n) for t, n in self.names.items())
        options, lines = self.choice.options, list[Record]()
        for each in self.decisions:
            worths = [self._play.worth_of(each, at) for at in range(len(each.moves))]
            moves = sorted(range(len(worths)), key=lambda at: -self.program.sign * worths[at])
            for move in [each.best] if options else dict.fromkeys([each.best, *moves]):
                shown = enumerate(worths if options else [worths[move]])
                line = {"situation": self.row(each), "move": self.move(each.moves[move])}
                lines.append(line | {str(at): _amount(worth) for at, worth in shown})
        first, headings = (MOVE, options) if options else (_RANKED, ("Worth",))
        columns = first, *(Column(str(at), text, digits=4) for at, text in enumerate(headings))
        return Section(lines, Layout(f"{self.title}: {self.choice.text}", down, columns=columns))


def _choices(play: BestPlay, program: Program, lets: Values, everywhere: bool) -> Iterator[_Choice]:
    by_block, times = defaultdict[Block, list[Decision]](list), Counter[object]()
    for decision in play.decisions(everywhere):
        by_block[decision.block].append(decision)
    for block in sorted(by_block, key=lambda block: block.number):
        times[block.place] += 1
        yield _Choice(by_block[block], play, program, lets, times[block.place])


def _narrowed(choices: list[_Choice], asked: Mapping[str, str]) -> list[_Choice]:
    example = "; ".join(
        f"{each.heading(term)}={each.label(term, each.decisions[-1].situation[term])}"
        for each in choices[:1]
        for term in each.names
    )
    for choice in choices:
        choice.decisions = choice.at(asked)
    if not (found := [choice for choice in choices if choice.decisions]):
        raise InputError(f"no choice is ever made there; one is made at '{example}'", "at")
    return found


def _amount(worth: Worth) -> Amount:
    return ApproximateAmount(worth) if isinstance(worth, float) else Amount(worth)


def _worth_in_words(program: Program, play: BestPlay) -> str:
    assert program.aim is not None
    measure = "chance" if program.outputs[program.aim].is_test else "mean"
    aim, totals = program.names[program.aim], " and ".join(play.totals)
    afresh = f" It counts {totals} from this round on, without the rounds before." * bool(totals)
    return f"A move's worth is the {measure} of {aim}, with best play after it.{afresh}"
