"""Checking another simulator's table against the exact one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Unpack

from tabletop_calc._frame import verbs
from tabletop_calc._frame.judging import judged
from tabletop_calc._frame.keywords import Alpha, Option, Watcher, public
from tabletop_calc._frame.question import Verb
from tabletop_calc._games.soleil_noir.draw import Deck, Draws
from tabletop_calc._games.soleil_noir.scoring import Strategy, read_strategies
from tabletop_calc._games.soleil_noir.sheet import SheetName, read_name, read_sheet
from tabletop_calc._inputs.documents import File, as_document
from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import counted
from tabletop_calc._inputs.numbers import Whole
from tabletop_calc._inputs.sampling import DEFAULT_ALPHA, read_alpha, read_trials
from tabletop_calc._results.layout import CHANCE, ESTIMATE
from tabletop_calc._results.numbers import fixed
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Chance, Estimate, Record
from tabletop_calc._runtime.progress import silent
from tabletop_calc.soleil_noir import keywords as takes
from tabletop_calc.soleil_noir.question import DrawQuestion
from tabletop_calc.soleil_noir.settings import PackSettings


@public
def against(
    file: Annotated[File, Option("FILE", "A path, a `Document`, bytes or an open file.")],
    strategy: Annotated[str | None, Option("NAME", "That of the table.")] = None,
    *,
    nb_try: Annotated[Whole | None, Option("N", "The draws behind the table.")] = None,
    alpha: Alpha = DEFAULT_ALPHA,
    progress: Watcher = silent,
    **deck: Unpack[takes.Counted],
) -> Table:
    """Check another simulator's table, allowing for its rounding and its sampling error.

    `strategy` and `nb_try` come from the file's name unless they are given. A row's `rounds_right`
    says whether the file shows the correctly rounded exact value.

    >>> against(b"Cards;1[J]\\n1;33,3%", "default", nb_try=10_000).summary["agrees"]
    True
    """
    risk, pack = read_alpha(alpha), PackSettings.read(deck)
    document = as_document(file, "file")
    text, source = document.text(), document.name
    name = read_name(Path(source).name)
    chosen, trials = _provenance(source, name, strategy, nb_try)
    notes = _check_deck(source, name, pack.deck)
    sheet = read_sheet(text, source)
    sizes, difficulties = (tuple(sorted(set(keys))) for keys in zip(*sheet.cells, strict=True))
    if sizes[-1] > (size := len(pack.deck.cards)):
        raise InputError(f"{source} has a row for {sizes[-1]} cards; the deck has {size}")
    draws = Draws(pack.deck, (chosen,), sizes, difficulties)
    draws.check_size()
    question = DrawQuestion(pack, draws)
    chances = question.exact(progress)
    slack = Fraction(1, 200 * 10**sheet.digits)
    tallies = [Tally(sheet.cells[n, goal], trials, trials, slack) for _, n, goal in draws.cells()]
    records = (
        {**key, CHANCE.field: Chance(chance), ESTIMATE.field: Estimate(tally)}
        for key, chance, tally in zip(question.keys(), chances, tallies, strict=True)
    )
    table = verbs.table_of(question, Verb.COMPARE, records)
    basis = f"from {counted(trials, 'draw')}" if trials else "which claims to be exact"
    footnotes = (
        f"Estimates: {Path(source).name}, {basis}, with {counted(sheet.digits, 'decimal')}.",
        *pack.footnotes(),
        *_rounding_footnotes(table.records, sheet.digits),
    )
    of_file = {"against": source, "nb_try": trials or None, "file_digits": sheet.digits}
    settings = {**question.reported(Verb.EXACT), **of_file}
    table = replace(table, settings=settings, footnotes=footnotes, notes=(*notes, *sheet.notes))
    table = judged(table, risk, {})
    marked = ({**r, "rounds_right": _rounds_right(r, sheet.digits)} for r in table.records)
    return replace(table, records=tuple(marked))


def _provenance(
    source: str, name: SheetName | None, strategy: str | None, nb_try: Whole | None
) -> tuple[Strategy, int]:
    """The table's strategy and its number of draws, which is 0 for an exact table."""
    if name and name.difference:
        raise InputError(f"{source} holds differences; give the table of chances", "against")
    strategy = name.strategy if name and strategy is None else strategy
    draws = name.source if name and nb_try is None else nb_try
    if strategy is None or draws is None:
        raise InputError(
            f"the name of {source} does not tell its strategy and draws, as "
            f"{SheetName('default', '1000')} does; give {mention('strategy')} and "
            f"{mention('nb_try')}",
            "against",
        )
    chosen, *others = read_strategies(strategy)
    if others:
        raise InputError("a file holds the table of one strategy; name just that", "strategy")
    return chosen, 0 if str(draws) == "exact" else read_trials(draws)


def _check_deck(source: str, name: SheetName | None, deck: Deck) -> list[Note]:
    if not name or name.deck == deck.fingerprint():
        return []
    if name.deck:
        settings = ", ".join(map(mention, ["jokers", "decks", "without", "holding"]))
        raise InputError(
            f"{source} is for a changed deck (deck-{name.deck}), which is not this one; give the "
            f"{settings} and {mention('suit')} that it was made with",
            "against",
        )
    return [Note(f"{source} is named as a table of the standard deck, not of this one", "warning")]


def _percentage(share: Fraction, digits: int) -> str:
    return f"{fixed(100 * share, digits)}%"


def _rounds_right(record: Record, digits: int) -> bool:
    truth, claim = CHANCE.value(record).number, ESTIMATE.value(record).number
    return _percentage(truth, digits) == _percentage(claim, digits)


def _rounding_footnotes(records: Sequence[Record], digits: int) -> Iterator[str]:
    wrong = [record for record in records if not _rounds_right(record, digits)]
    yield f"Cells that differ from the correctly rounded exact value: {len(wrong) or 'none'}."
    for record in wrong:
        truth, claim = CHANCE.value(record).number, ESTIMATE.value(record).number
        yield (
            f"{counted(record['cards'], 'card')}, {record['difficulty']}: "
            f"{_percentage(claim, digits)} in the file; "
            f"{_percentage(truth, digits + 3)} rounds to {_percentage(truth, digits)}."
        )
