"""The table of the best mixes."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.cards.names import CardNames
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.deck_builder import BLANK
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import counted, hint, pairs_in
from tabletop_calc._inputs.numbers import decimal, wholes
from tabletop_calc._results.conditions import conditions_among
from tabletop_calc._results.layout import CHANCE, Chart, Column, Layout
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Chance, Record
from tabletop_calc.deck.columns import GAME, SCENARIO, mix_columns
from tabletop_calc.deck.keywords import Best, Weights
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.inputs import read_file
from tabletop_calc.deck.settings.play import footnotes
from tabletop_calc.deck.studies import deck_caption

if TYPE_CHECKING:
    from tabletop_calc._exact.deck.mixes.pool import Choice
    from tabletop_calc.deck.mixes.search import MixSearch

_MOST_WEIGHT = 1_000_000
_MOST_COLUMNS = 8
_RANK, _SIZE = Column("rank", "Rank"), Column("deck_size", "Deck size")


def best_mixes(file: File | None, given: Best) -> Table:
    from tabletop_calc.deck.mixes.search import MixSearch  # It loads numpy.

    size = given["deck_size"]
    sizes = None if size is None else wholes(size, "deck_size", 1, MAX_CARDS)
    of_the_largest: Best = {**given, "deck_size": max(sizes) if sizes else None}
    settings = DeckSettings.read(read_file(file), of_the_largest).for_exact()
    settings = settings.changed(lambda each: replace(each, is_pool=True))
    if not settings.options.vary:
        raise InputError("give the counts to choose from, such as Starter=9..18", "vary")
    with settings.explaining():
        study = settings.one_study()
        settings, weights = settings.fitted_to(study), _read_weights(given["weight"], study)
        parts = [each / sum(weights.values()) for each in weights.values()]
        search = MixSearch(study, settings, sizes or [study.size], parts)
        choices, proved = search.best(given["progress"])
    records = tuple(
        _record(rank, each, search, study) for rank, each in enumerate(choices, start=1)
    )
    asked = {
        "file": study.file,
        **settings.reported(),
        **settings.reported_play(),
        "hand_sizes": sorted({situation.cards for situation in settings.situations}),
        "deck_sizes": list(sizes or [study.size]),
        "weights": {name: float(each) for name, each in weights.items()},
    }
    weighed = {"weights": "Weights"} if len(set(weights.values())) > 1 else {}
    is_mixed = len(study.shown) * len(settings.situations) > 1 or study.shown[0].avoid
    return Table(
        GAME,
        "best",
        asked,
        records,
        _layout(study, settings, records[0], is_mixed),
        {"proved": proved, "mixes": search.fitting},
        (*_remarks(proved, search.fitting, is_mixed), *footnotes(settings.play, [study])),
        (*settings.list_notes(), *settings.play.notes(), *study.notes),
        (_changes(records), *([_scenarios(choices, search, study)] if is_mixed else [])),
        conditions=(*settings.conditions(), *conditions_among(asked, weighed)),
    )


def _read_weights(given: Weights, study: Study) -> Mapping[str, Fraction]:
    weights = {scenario.name: Fraction(1) for scenario in study.shown}
    for name, text in pairs_in(given, "weight", "Combo=2"):
        found = CardNames(weights, exact=False, split=False).matches(name)
        if len(found) != 1:
            raise InputError(f"no shown scenario is named '{name}'{hint(name, weights)}", "weight")
        weights[found[0]] = decimal(text, "weight", _MOST_WEIGHT)
    if min(weights.values()) < 0 or not any(weights.values()):
        problem = "no weight can be negative, and one must be more than 0"
        raise InputError(f"{problem}; an avoided scenario already counts against", "weight")
    return weights


def _record(rank: int, choice: "Choice", search: "MixSearch", study: Study) -> Record:
    deck, names = search.deck_of(choice), [scenario.name for scenario in study.shown]
    changes = {card: n - study.deck[card] for card, n in deck.items() if card != BLANK}
    return {
        "rank": rank,
        "mix": dict(zip(study.varied, choice, strict=False)),
        "deck_size": choice[-1],
        "blanks": deck[BLANK],
        CHANCE.field: Chance(search.score(choice)),
        "changes": {card: change for card, change in changes.items() if change},
        "chances": dict(zip(names, map(float, search.chances(choice)), strict=True)),
    }


def _layout(study: Study, settings: DeckSettings, best: Record, is_mixed: bool) -> Layout:
    value = Column(CHANCE.field, "Score") if is_mixed else CHANCE
    mix = mix_columns(study.varied) if len(study.varied) <= _MOST_COLUMNS else ()
    columns = (value, *mix, Column("blanks", "Blanks"), _SIZE)
    listed = settings.options.deck_list
    caption = deck_caption([study.file, listed.source if listed else None], best["deck_size"])
    label = Column("rank", "Mix", show=_named if mix else _RANK.label)
    chart = Chart("bars", label, value=value, caption=caption, best=_is_first)
    return Layout("Deck: the best mixes (exact)", (_RANK,), columns=columns, charts=(chart,))


def _named(record: Record) -> str:
    mix = ", ".join(f"{copies} {card}" for card, copies in record["mix"].items())
    return f"{record['rank']}. {mix} in {record['deck_size']}"


def _is_first(record: Record) -> bool:
    return bool(record["rank"] == 1)


def _changes_in_words(record: Record) -> str:
    return "; ".join(f"{n:+} {card}" for card, n in record["changes"].items()) or "none"


def _changes(records: tuple[Record, ...]) -> Section:
    column = Column("changes", "Changes to the list", show=_changes_in_words)
    return Section(records, Layout("", (_RANK,), columns=(_SIZE, column)))


def _scenarios(choices: list["Choice"], search: "MixSearch", study: Study) -> Section:
    rows = [
        {"rank": rank, "scenario": scenario.name, CHANCE.field: Chance(chance)}
        for rank, choice in enumerate(choices, start=1)
        for scenario, chance in zip(study.shown, search.chances(choice), strict=True)
    ]
    return Section(
        rows, Layout("The chance of each scenario", (_RANK,), SCENARIO, columns=(CHANCE,))
    )


def _remarks(proved: bool, fitting: int, is_mixed: bool) -> list[str]:
    mixes = counted(fitting, "mix", "mixes")
    remarks = [
        f"Proved: of the {mixes} that fit, none is better than the first."
        if proved
        else f"Not proved: {mixes} fit, too many to try. These are the best that were found."
    ]
    if is_mixed:
        remarks.append(
            "The score is the weighted mean of the scenarios' chances, over all hands and turns "
            "that were asked for. An avoided scenario counts as the chance of avoiding it."
        )
    return remarks
