"""How to play a program's choices."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, TypeAlias, Unpack

from tabletop_calc._exact.custom.games.best_play import Decision, OpenPlay, Play
from tabletop_calc._frame.keywords import public, repeatable, switch
from tabletop_calc._games.custom import MAX_VALUES
from tabletop_calc._games.custom.blocks import Block, Program
from tabletop_calc._games.custom.program import Values
from tabletop_calc._inputs import names
from tabletop_calc._inputs.errors import CalcError, InputError, LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._results.layout import Chart, Column, Layout
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Chance, Record, Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.custom.crib_sheet import MOVE, CribSheet
from tabletop_calc.custom.footnotes import (
    aim_in_words,
    aim_of,
    exploitability,
    never_used,
    not_exact,
    one_of_many,
    what_choices_know,
)
from tabletop_calc.custom.keywords import Source, Text
from tabletop_calc.custom.question import solvers_for
from tabletop_calc.custom.settings import MechanicSettings, with_values
from tabletop_calc.custom.situations import Heading, Situations, amount

if TYPE_CHECKING:
    from tabletop_calc.custom.strategies import SecretChoice

_REACHED = (
    "These are the situations that best play comes to, where there is more than one move. "
    "Name any one situation, or ask for the worths, to see what each move is worth."
)
_ON_OWN_PATH = (
    "These are the situations that a player's own strategy can come to, where there is more than "
    "one move; ask for the worths to see all. A worth is blank where the other never leads there. "
    "Where all that still matters can be worked out, a situation gives just that."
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
    With two players or secrets, a row also has the `player` and the move's `probability`, and
    `summary["unused"]` has the options that no situation uses.

    >>> table = policy("r = d6; maximize(d6 if choose('keep', 'again') == 'again' else r)")
    >>> table.summary["rules"][0]["rule"]
    'again while r is at most 3, and otherwise keep'
    """
    settings, asked = MechanicSettings.read(program, given), _read_situation(given["at"])
    if not any(each.has_choices for _, each in settings.variants):
        raise InputError("this program has no choice to make; those are choose(...) and pick(...)")
    has_worths = names.switch(given["worths"], "worths") or bool(asked)
    plays = list(_plays(settings, given["progress"]))
    choices = [choice for each in plays for choice in _choices(*each, asked)]
    choices = _narrowed(choices, asked) if asked else choices
    moves = [size for choice in choices for size in choice.sizes]
    if (sum(moves) if has_worths else len(moves)) > MAX_VALUES:
        raise _too_many()
    rules, sections, charts = list[Row](), list[Section](), list[Chart]()
    for choice in choices:
        keys, title = choice.heading.keys, choice.heading.title
        if not isinstance(choice, _OpenChoice):
            sections += [own for own in [choice.section(has_worths)] if own.records]
            charts += choice.charts()
        elif asked:
            sections.append(choice.with_worths())
        else:
            sheet = CribSheet(choice.situations)
            rules += [{**keys, "rule": rule} for rule in [sheet.rule()] if rule]
            sections += [choice.with_worths()] if has_worths else sheet.sections(title)
            charts += sheet.charts(title)
    solved, read = [play for play, _, _ in plays], plays[0][1]
    summary: dict[str, Any] = {"rules": rules, "unfinished": max(play.lost for play in solved)}
    shows_worths = has_worths or settings.has_secrets
    notes = [_worth_in_words(read, solved[0]) if shows_worths else _REACHED]
    notes += [_ON_OWN_PATH] * (settings.has_secrets and not has_worths)
    notes.append(what_choices_know(settings))
    notes += [one_of_many(read)] * any(play.is_mixed for play in solved)
    if shows_worths and not all(play.is_exact for play in solved):
        notes.append(not_exact(summary["unfinished"], solved))
    if settings.has_opponent or settings.has_secrets:
        summary |= {**exploitability(solved), "unused": None if asked else _unused(choices)}
        notes += [] if asked else [never_used(summary["unused"])]
    return Table(
        "custom",
        "policy",
        settings.reported,
        tuple(record for each in choices for record in each.records(sum(moves) <= MAX_VALUES)),
        Layout(
            f"Custom: the play that {aim_in_words(settings)}", charts=(*charts,), is_shown=False
        ),
        summary,
        tuple(notes),
        appendix=tuple(sections),
    )


def _read_situation(at: Any) -> dict[str, str]:
    if not isinstance(at, Mapping):
        at = [part for text in names.listed(at) for part in str(text).split(";") if part.strip()]
    return {name: str(value).strip() for name, value in names.pairs_in(at, "at", "you=16")}


def _plays(
    settings: MechanicSettings, progress: Progress
) -> Iterator[tuple[Play, Program, Values]]:
    for done, solver in enumerate(solvers_for(settings)):
        progress("Solving", done, len(settings.variants))
        values, program = settings.variants[done]
        try:
            yield from [(play, program, values)] if (play := solver.best_play) else []
        except CalcError as error:
            raise with_values(error, values) from None


class _OpenChoice:
    def __init__(
        self, decisions: list[Decision], play: OpenPlay, program: Program, heading: Heading
    ) -> None:
        self.situations, self._play, self.heading = Situations(decisions, program), play, heading

    @property
    def sizes(self) -> list[int]:
        return [len(each.moves) for each in self.situations.decisions]

    @property
    def example(self) -> str:
        own, last = self.situations, self.situations.decisions[-1].situation
        return "; ".join(f"{own.heading(term)}={own.label(term, last[term])}" for term in own.names)

    def narrow(self, asked: Mapping[str, str]) -> None:
        self.situations.decisions = self.situations.at(asked)

    def moves_used(self) -> Iterator[tuple[str, bool]]:
        for each in self.situations.decisions:
            yield from (
                (self.situations.move(m), at == each.best) for at, m in enumerate(each.moves)
            )

    def records(self, has_all_moves: bool) -> Iterator[Record]:
        own, keys = self.situations, self.heading.keys
        for each in own.decisions:
            start = {**keys, "situation": own.row(each)}
            for at in range(len(each.moves)) if has_all_moves else [each.best]:
                record = {**start, "move": own.move(each.moves[at])}
                record |= {"chance": Chance(Fraction(at == each.best))} if "player" in keys else {}
                worth = amount(self._play.worth_of(each, at))
                yield {**record, "worth": worth, "best": at == each.best}

    def with_worths(self) -> Section:
        """A line for each situation, or for each move of a pick or a range."""
        own = self.situations
        down = tuple(Column("situation", own.heading(t), entry=n) for t, n in own.names.items())
        options, lines = own.choice.options, list[Record]()
        for each in own.decisions:
            worths = [self._play.worth_of(each, at) for at in range(len(each.moves))]
            sign = own.program.sign * (-1) ** each.player
            moves = sorted(range(len(worths)), key=lambda at: sign * worths[at])
            for move in [each.best] if options else dict.fromkeys([each.best, *moves]):
                shown = enumerate(worths if options else [worths[move]])
                line = {"situation": own.row(each), "move": own.move(each.moves[move])}
                lines.append(line | {str(at): amount(worth) for at, worth in shown})
        first, headings = (MOVE, options) if options else (_RANKED, ("Worth",))
        columns = first, *(Column(str(at), text, digits=4) for at, text in enumerate(headings))
        title = f"{self.heading.title}: {own.choice.text}"
        return Section(lines, Layout(title, down, columns=columns))


_Choice: TypeAlias = "_OpenChoice | SecretChoice"


def _choices(
    play: Play, program: Program, lets: Values, asked: Mapping[str, str]
) -> Iterator[_Choice]:
    if not isinstance(play, OpenPlay):
        from tabletop_calc.custom.strategies import secret_choices

        yield from secret_choices(play, program, lets)
        return
    by_choice = defaultdict[tuple[Block, int], list[Decision]](list)
    for player in (1, 2) if program.has_opponent else (1,):
        for count, decision in enumerate(play.decisions(player, asked)):
            if count > MAX_VALUES and not asked:
                raise _too_many()
            by_choice[decision.block, player].append(decision)
    for heading, decisions in Heading.for_each(by_choice, program, lets):
        yield _OpenChoice(decisions, play, program, heading)


def _too_many() -> LimitError:
    problem = f"this policy is past the limit of {MAX_VALUES:,} moves to show"
    return LimitError(f"{problem}; ask for one situation with {mention('at')}")


def _narrowed(choices: list[_Choice], asked: Mapping[str, str]) -> list[_Choice]:
    example = next(filter(None, (each.example for each in choices)), "")
    for choice in choices:
        choice.narrow(asked)
    if not (found := [choice for choice in choices if choice.sizes]):
        raise InputError(f"no choice is ever made there; one is made at '{example}'", "at")
    return found


def _unused(choices: Sequence[_Choice]) -> list[Row]:
    """All calls of a function count as one."""
    rows, used = dict[object, Row](), set[object]()
    for choice in choices:
        for move, is_used in dict.fromkeys(choice.moves_used()):
            rows.setdefault(
                key := (choice.heading.source, move), {**choice.heading.keys, "move": move}
            )
            used.update([key] * is_used)
    return [row for key, row in rows.items() if key not in used]


def _worth_in_words(program: Program, play: Play) -> str:
    totals = " and ".join(play.totals)
    afresh = f" It counts {totals} from this round on, without the rounds before." * bool(totals)
    return f"A move's worth is {aim_of(program)}, with best play after it.{afresh}"
