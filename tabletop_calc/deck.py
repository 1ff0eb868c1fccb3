"""Any deck: the chance that a hand meets each of your scenarios.

Every function takes scenario files, or these settings in their place or on top of them:
`deck` (a deck list's path, "-" or a ydke link), `names`, `card` ({"Bolt": 4}), `deck_size`,
`scenario` (expressions), `vary` ({"Bolt": "0..4"}), `exact_names` and `keep_going`.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar, Unpack

from exact import deck as counting
from games.deck import MAX_CARDS
from games.deck.card_names import quoted
from games.deck.graph import dot, with_its_parts
from games.deck.matching import leftover
from games.deck.study import BLANK, Extras, Study
from inputs.errors import CalcError, FaultsError, InputError, LimitError, Note
from inputs.names import counted
from inputs.numbers import Number, Whole, Wholes, wholes
from inputs.sampling import DEFAULT_ALPHA, Sampling, read_alpha, read_sampling
from inputs.text import FilePath, tidy
from results.layout import Column, Layout
from results.odds import Question
from results.table import Table
from results.tally import Tally
from results.values import Row
from runtime.progress import Progress, silent
from tabletop_calc import _deck_tables as tables
from tabletop_calc._deck_reading import (
    Files,
    Inputs,
    OnError,
    describe,
    list_notes,
    paths_of,
    read_extras,
    read_study,
)

__all__ = ["check", "compare", "exact", "graph", "hand", "simulate"]

DEFAULT_HANDS = 1_500_000
MAX_ROWS = 1_000_000

Answer = TypeVar("Answer")


def exact(
    files: Files = (),
    *,
    hand_size: Wholes = 5,
    sort: bool = False,
    on_error: OnError | None = None,
    progress: Progress = silent,
    **inputs: Unpack[Inputs],
) -> Table:
    """The exact chance, by `file`, `scenario` and `cards`, and by `mix` where cards are varied.

    A folder stands for the files in it. Given `on_error`, a bad file's error goes to it, and the
    other files are still answered.
    """

    def answer(study: Study, sizes: Sequence[int]) -> list[Fraction]:
        return counting.chances(study, sizes, progress)

    question, chances = _ask(answer, files, hand_size, on_error, inputs)
    return _finished(question.exact(chances), sort)


def simulate(
    files: Files = (),
    *,
    hand_size: Wholes = 5,
    sort: bool = False,
    nb_try: Whole = DEFAULT_HANDS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    on_error: OnError | None = None,
    progress: Progress = silent,
    **inputs: Unpack[Inputs],
) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` dealt hands."""
    sampling = read_sampling(nb_try, seed, threads)

    def answer(study: Study, sizes: Sequence[int]) -> list[Tally]:
        return _tallies(study, sizes, sampling, progress)

    question, tallies = _ask(answer, files, hand_size, on_error, inputs)
    return _finished(question.simulated(tallies, sampling), sort)


def compare(
    files: Files = (),
    *,
    hand_size: Wholes = 5,
    sort: bool = False,
    nb_try: Whole = DEFAULT_HANDS,
    seed: Whole | None = None,
    threads: Whole | None = None,
    alpha: Number = DEFAULT_ALPHA,
    on_error: OnError | None = None,
    progress: Progress = silent,
    **inputs: Unpack[Inputs],
) -> Table:
    """`exact` and `simulate` side by side, with one verdict for all files: `summary["agrees"]`."""
    sampling, risk = read_sampling(nb_try, seed, threads), read_alpha(alpha)

    def answer(study: Study, sizes: Sequence[int]) -> list[tuple[Fraction, Tally]]:
        chances = counting.chances(study, sizes, progress)
        return list(zip(chances, _tallies(study, sizes, sampling, progress), strict=True))

    question, pairs = _ask(answer, files, hand_size, on_error, inputs)
    chances, tallies = zip(*pairs, strict=True)
    return _finished(question.compared(chances, tallies, sampling, risk), sort)


def check(file: FilePath | None = None, **inputs: Unpack[Inputs]) -> Table:
    """The deck as it was read: `card`, `copies` and `groups`. Warnings are in the table's notes."""
    study, settings, notes = _one_study(file, inputs)
    groups: dict[str, list[str]] = {}
    for group, cards in study.groups.items():
        for card in dict.fromkeys(cards):
            groups.setdefault(card, []).append(group)
    rows = tuple(
        {"card": card, "copies": copies, "groups": groups.get(card, [])}
        for card, copies in study.deck.items()
    )
    columns = (Column("copies", "Copies"), *([Column("groups", "Groups")] if groups else []))
    layout = Layout("Deck: as it was read", (Column("card", "Card"),), columns=columns)
    summary = {"deck_size": study.size, "scenarios": [s.name for s in study.scenarios]}
    remark = (
        f"{counted(study.size, 'card')} of {counted(len(+study.deck), 'name')}; "
        f"{counted(len(study.scenarios), 'scenario')}, {len(study.shown)} shown."
    )
    return Table(tables.GAME, "check", settings, rows, layout, summary, (remark,), notes)


def hand(file: FilePath | None, cards: Iterable[str], **inputs: Unpack[Inputs]) -> Table:
    """Which scenarios those cards meet (`holds`), and with which of them (`uses`)."""
    study, settings, notes = _one_study(file, inputs, needs_scenarios=True)
    typed = [cards] if isinstance(cards, str) else list(cards)
    held = [_card_of(study, tidy(name).strip()) for name in typed]
    for card, copies in Counter(held).items():
        if copies > study.deck[card]:
            raise InputError(f"the hand has {copies} of '{card}', but the deck {study.deck[card]}")
    numbers = Counter(study.mentioned.index(card) for card in held if card in study.mentioned)
    rows = []
    for scenario in study.shown:
        left = leftover(scenario.condition, tuple(sorted(numbers.elements())))
        used = [] if left is None else sorted((numbers - Counter(left)).elements())
        uses = [study.mentioned[number] for number in used]
        rows.append({"scenario": scenario.name, "holds": left is not None, "uses": uses})
    columns = (Column("holds", "Met"), Column("uses", "With"))
    layout = Layout(f"Deck: the hand {quoted(held, ', ')}", (tables.SCENARIO,), columns=columns)
    return Table(tables.GAME, "hand", {**settings, "hand": held}, tuple(rows), layout, notes=notes)


def graph(file: FilePath | None = None, *, each: bool = False, **inputs: Unpack[Inputs]) -> Table:
    """The scenarios in Graphviz's language: `summary["dot"]`.

    With `each`, every row also has the `dot` of its scenario alone.
    """
    study, settings, notes = _one_study(file, inputs, needs_scenarios=True)
    rows = tuple(
        {"scenario": scenario.name, "display": scenario.display}
        | ({"dot": dot(with_its_parts(scenario, study.scenarios))} if each else {})
        for scenario in study.scenarios
    )
    layout = Layout("Deck: scenarios", (tables.SCENARIO,), columns=(Column("display", "Shown"),))
    summary = {"dot": dot(study.scenarios)}
    return Table(tables.GAME, "graph", settings, rows, layout, summary, notes=notes)


def _one_study(
    file: FilePath | None, inputs: Inputs, needs_scenarios: bool = False
) -> tuple[Study, Row, tuple[Note, ...]]:
    extras = read_extras(**inputs)
    try:
        study = read_study(file, extras)
    except CalcError as error:
        raise _explained(error, extras) from None
    notes = list_notes(extras) + study.notes
    if not study.scenarios and (needs_scenarios or not (extras.deck_list or extras.cards)):
        raise FaultsError([*notes, _no_scenarios(study)])
    return study, {"file": study.file, **describe(extras)}, notes


def _explained(error: CalcError, extras: Extras) -> CalcError:
    """How the deck list was read is often the reason for an error, so it goes with it."""
    error.notes = list_notes(extras) + error.notes
    return error


def _no_scenarios(study: Study) -> Note:
    label = f"{study.file}: " if study.file else ""
    if study.scenarios:
        return Note(f"{label}every scenario has display = false; show at least one", "error")
    return Note(f"{label}there is no scenario; give a 'scenarios:' section or --scenario", "error")


def _card_of(study: Study, name: str) -> str:
    found = study.names.matches(name) or ([BLANK] if name.lower() == "blank" else [])
    if len(found) > 1:
        raise InputError(f"'{name}' could be {quoted(found, ' or ')}")
    if not found:
        raise InputError(f"'{name}' is not in the deck{study.names.hint(name)}")
    return found[0]


def _ask(
    answer: Callable[[Study, Sequence[int]], list[Answer]],
    files: Files,
    hand_size: Wholes,
    on_error: OnError | None,
    inputs: Inputs,
) -> tuple[Question, list[Answer]]:
    """Put one question to every file."""
    sizes, extras = wholes(hand_size, "hand_size", 1, MAX_CARDS), read_extras(**inputs)
    notes, paths = list(list_notes(extras)), paths_of(files, on_error)
    keys: list[Row] = []
    answers: list[Answer] = []
    for path in paths:
        try:
            study = read_study(path, extras)
            answers += _answer_study(answer, study, sizes)
        except CalcError as error:
            if len(paths) == 1 or on_error is None:
                raise _explained(error, extras) from None
            on_error(error)
        else:
            keys += tables.keys_of(study, sizes)
            notes += study.notes
    if not keys:
        raise InputError("no file could be answered")
    varied = list(dict.fromkeys(card for key in keys for card in key.get("mix", ())))
    settings = {"files": [path for path in paths if path], "hand_sizes": list(sizes)}
    layout = tables.layout_for(varied, sizes)
    return Question(
        tables.GAME, settings | describe(extras), keys, layout, "hand", (*notes,)
    ), answers


def _answer_study(
    answer: Callable[[Study, Sequence[int]], list[Answer]], study: Study, sizes: Sequence[int]
) -> list[Answer]:
    label = f"{study.file}: " if study.file else ""
    if not study.shown:
        raise FaultsError([*study.notes, _no_scenarios(study)])
    if sizes[-1] > study.size:
        problem = f"{label}a hand of {sizes[-1]} is larger than the deck of {study.size} cards"
        raise InputError(problem, "hand_size")
    try:
        if (rows := len(study.mixes()) * len(study.shown) * len(sizes)) > MAX_ROWS:
            raise LimitError(f"a table of {rows:,} rows is past the limit of {MAX_ROWS:,}")
        return answer(study, sizes)
    except LimitError as error:
        raise LimitError(label + error.problem) from None


def _tallies(
    study: Study, sizes: Sequence[int], sampling: Sampling, progress: Progress
) -> list[Tally]:
    from montecarlo.deck import hits

    return [Tally.of(count, sampling.trials) for count in hits(study, sizes, sampling, progress)]


def _finished(table: Table, sort: bool) -> Table:
    table = replace(table, settings={**table.settings, "sort": sort})
    table = tables.sorted_by_chance(table) if sort else table
    varied = [column.heading for column in table.layout.down if column.field.startswith("mix.")]
    return tables.with_tuning(table, varied) if varied else table
