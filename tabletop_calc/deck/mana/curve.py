"""Lands on curve: two rows for each spell. Spells of one cost share the work."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck import mana as counting
from tabletop_calc._frame.question import Question, Verb
from tabletop_calc._games.deck.mana.base import LandsAndSpells, Spell
from tabletop_calc._games.deck.mana.curve import (
    EVENTS,
    HAND,
    Casting,
    Outcomes,
    attempts_of,
    bar_for,
    suspects,
)
from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._inputs.errors import InputError, LimitError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.conditions import Condition, conditions_among
from tabletop_calc._results.layout import Chart, Column, Layout, grouped, joined, varying
from tabletop_calc._results.paths import path_column
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.tally import Tally
from tabletop_calc._results.values import Record, Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.deck.columns import GAME, GOING, MULLIGANS, TURN, mix_columns
from tabletop_calc.deck.mana.settings import ManaSettings
from tabletop_calc.deck.rows import measure_of, with_changes
from tabletop_calc.deck.settings import notes_of_decks
from tabletop_calc.deck.studies import deck_caption

MAX_CASTINGS = 20_000
MAX_LANDS = 2_000_000
_CARD, _EVENT = Column("card", "Card"), Column("event", "Event")


class ManaQuestion(Question):
    game = GAME
    trial = "game"

    def __init__(self, settings: ManaSettings) -> None:
        self._settings = settings
        self._bases: dict[str | None, LandsAndSpells] = {}
        self._asked: list[tuple[Row, Casting]] = []
        for deck, options in settings.deck.decks.items():
            with settings.deck.explaining(deck):
                self._bases[deck] = LandsAndSpells(
                    options, settings.lands, settings.rules.name == "commander"
                )
                self._asked += self._castings(deck, self._bases[deck])
        names = list(filter(None, self._bases))
        self._decks = (path_column("deck", "Deck", names),) if names else ()
        self._mixes = mix_columns(
            dict.fromkeys(c for b in self._bases.values() for c in b.mixes[0])
        )
        advice = f"ask for fewer costs, turns or mixes, or use {mention('deck.mana_simulate')}"
        self._budget = Budget(advice)
        self._count = counting.counter(self._budget)

    def keys(self) -> list[Row]:
        return [{**keys, "event": event} for keys, _ in self._asked for event in EVENTS]

    def exact(self, progress: Progress) -> list[Fraction]:
        chances = []
        for done, (keys, casting) in enumerate(self._budget.paced(self._asked)):
            progress("Counting", done, len(self._asked))
            castable, enough, both = self._count(casting)
            chances += [castable, both / (enough or _never_enough(keys))]
        return chances

    def simulated(self, sampling: Sampling, progress: Progress) -> list[Tally]:
        found, tallies = _dealt([casting for _, casting in self._asked], sampling, progress), []
        for keys, casting in self._asked:
            paid, enough, both = found(casting)
            tallies += [
                Tally.of(paid, sampling.trials),
                Tally.of(both, enough or _never_enough(keys)),
            ]
        return tallies

    def reported(self, verb: Verb) -> Row:
        settings = self._settings
        lands = {land.name: land.makes + " tapped" * land.tapped for land in settings.lands}
        costs = [spell.text for spell in settings.costs]
        return {
            **settings.deck.reported(),
            "rules": settings.rules.name,
            "costs": costs,
            "land": lands,
        }

    def conditions(self) -> tuple[Condition, ...]:
        headings = {"rules": "Rules", "land": "Lands"}
        own = conditions_among(self.reported(Verb.EXACT), headings, rules="magic")
        of_deck = (each for each in self._settings.deck.conditions() if each.field != "rules")
        return (*of_deck, *own)

    def layout(self, verb: Verb) -> Layout:
        cost = () if self._settings.costs else (Column("cost", "Cost"),)
        short = () if verb is Verb.COMPARE else (Column("short", "Short of"),)
        down = (_CARD, *cost, TURN, *self._mixes, *self._decks, *short)
        listed, size = self._settings.deck.options.deck_list, self._asked[0][1].deck_size
        name = "" if self._decks else deck_caption([listed.source if listed else None], size)
        panels = (GOING, MULLIGANS)
        bar = joined(
            _CARD,
            *varying(
                self.keys(), *([TURN] if self._settings.turns else []), *self._mixes, *self._decks
            ),
        )
        chart = Chart("bars", bar, _EVENT, panels, caption=name)
        if len(self._mixes) == 1:
            series = joined(_CARD, *self._decks, *([TURN] if self._settings.turns else []))
            chart = Chart("curves", self._mixes[0], series, (*panels, _EVENT), caption=name)
        return Layout("Deck: lands on curve", down, _EVENT, panels, charts=(chart,))

    def footnotes(self, verb: Verb) -> list[str]:
        return [
            "castable: the lands pay for it on that turn, whether or not it is drawn. given-lands: "
            "the same, among the games that have enough lands.",
            "Short of: the weakest part of the cost, where given-lands is under 89% plus the mana "
            "value in points.",
            "Mulligans follow Frank Karsten's study of 2022, and lands are played with hindsight. "
            "Left out: ramp, card draw, and mana that needs more than lands.",
        ]

    def notes(self) -> list[Note]:
        of_decks = notes_of_decks({deck: base.notes for deck, base in self._bases.items()})
        return [*self._settings.deck.list_notes(), *of_decks]

    def finished(self, table: Table, sampling: Sampling | None, progress: Progress) -> Table:
        pairs = list(zip(table.records[::2], table.records[1::2], strict=True))
        measure = measure_of(table.records[0])
        weak = {
            casting: suspects(casting)
            for (_, casting), (_, given) in zip(self._asked, pairs, strict=True)
            if 100 * measure.value(given).number < bar_for(casting.cost)
        }
        parts = [part for each in weak.values() for part in each.values()]
        is_dealt = sampling and parts and table.method == Verb.SIMULATE
        found = _dealt(parts, sampling, progress) if sampling and is_dealt else self._count
        records: list[Record] = []
        for (_, casting), pair in zip(self._asked, pairs, strict=True):
            paid = {name: found(part)[0] for name, part in weak.get(casting, {}).items()}
            records += [
                {**each, "short": min(paid, key=paid.__getitem__, default=None)} for each in pair
            ]
        spells = sorted(
            grouped(records, _CARD), key=lambda rows: min(map(measure.number, rows[1::2]))
        )
        table = replace(table, records=tuple(record for rows in spells for record in rows))
        if self._decks:
            keys = tuple(each for each in table.layout.down if each.field != "short")
            changed = with_changes(
                replace(table, layout=replace(table.layout, down=keys)), self._decks[0]
            )
            table = replace(changed, layout=table.layout)
        return self._with_lands(table)

    def _with_lands(self, table: Table) -> Table:
        lands = [
            ({"deck": deck} if deck else {})
            | {"card": land.name, "copies": copies[land.name], "makes": land.makes}
            | {"tapped": land.tapped, "basis": land.basis}
            for deck, base in self._bases.items()
            for copies in [base.copies({})]
            for land in base.lands({} if base.mixes == [{}] else base.mixes[-1])
        ]
        headings = {
            "copies": "Copies",
            "makes": "Makes",
            "tapped": "Enters tapped",
            "basis": "Basis",
        }
        columns = tuple(Column(*named) for named in headings.items())
        layout = Layout("How each land was taken", (_CARD,), None, self._decks, columns)
        appendix = (*table.appendix, Section(lands, layout))
        return replace(table, totals={**table.totals, "land_cards": lands}, appendix=appendix)

    def _castings(self, deck: str | None, base: LandsAndSpells) -> Iterator[tuple[Row, Casting]]:
        settings, data = self._settings, self._settings.deck.options.data
        spells = settings.costs or (base.spells(data) if data else [])
        if not spells:
            raise InputError(f"no spell of this deck has a known cost; give a {mention('cost')}")
        openings = list(product(settings.going, settings.mulligans))
        castings = len(base.mixes) * len(spells) * len(openings) * len(settings.turns or [0])
        if castings > MAX_CASTINGS:
            raise LimitError(f"this is past the limit of {MAX_CASTINGS:,} spells, over all mixes")
        most_copies = base.copies(base.mixes[-1])
        if (
            castings * sum(most_copies[land.name] for land in base.lands(base.mixes[-1]))
            > MAX_LANDS
        ):
            raise LimitError(
                f"this is past the limit of {MAX_LANDS:,} lands, over all spells and mixes"
            )
        for mix in base.mixes:
            copies = base.copies(mix)
            lands = tuple(land for land in base.lands(mix) for _ in range(copies[land.name]))
            for (going, most), spell in product(openings, spells):
                for turn in settings.turns or [max(1, spell.cost.value)]:
                    draws = Situation(settings.rules, HAND, turn, going).draws
                    _check_size(base.size, draws, spell)
                    keys = {"card": spell.name, "cost": spell.text, "turn": turn, "going": going}
                    more = {"mulligans": most, "mix": mix or None, "deck": deck}
                    attempts = attempts_of(settings.rules, most)
                    casting = Casting(spell.cost, lands, base.size, attempts, turn, draws)
                    yield (
                        keys | {k: v for k, v in more.items() if v is not None},
                        casting.settled(spell.fits),
                    )


def _check_size(size: int, draws: int, spell: Spell) -> None:
    if HAND + draws > size:
        raise InputError(f"a deck of {size} cards runs out before the turn of '{spell.name}'")


def _never_enough(keys: Row) -> int:
    raise InputError(f"no game has enough lands for '{keys['card']}' by turn {keys['turn']}")


def _dealt(
    castings: Sequence[Casting], sampling: Sampling, progress: Progress
) -> Callable[[Casting], Outcomes[int]]:
    from tabletop_calc._montecarlo.deck.mana import hits

    different = list(dict.fromkeys(castings))
    counts = (Outcomes(*map(int, each)) for each in hits(different, sampling, progress))
    return dict(zip(different, counts, strict=True)).__getitem__
