"""The advice as a table, with the sentences under it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import PurePath
from statistics import median

from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._inputs.documents import File
from tabletop_calc._inputs.errors import LimitError, Note
from tabletop_calc._inputs.mentions import as_flag, mention, spelt
from tabletop_calc._inputs.names import counted
from tabletop_calc._inputs.sampling import read_sampling
from tabletop_calc._results.conditions import statement
from tabletop_calc._results.layout import Column, Layout
from tabletop_calc._results.poster import Poster
from tabletop_calc._results.report import Section
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Mean, Record, Row, plain_fields
from tabletop_calc.deck.columns import GAME
from tabletop_calc.deck.keywords import Tune
from tabletop_calc.deck.settings.inputs import read_file
from tabletop_calc.deck.tuning.advice import MORE_OR_FEWER_LANDS, Advice, LandCount
from tabletop_calc.deck.tuning.pool import Pool
from tabletop_calc.deck.tuning.poster import tiles_of
from tabletop_calc.deck.tuning.subject import KILL_TURN, MEASURES, Measure, Subject, read_subject
from tabletop_calc.deck.tuning.writing import list_text

MOST_SHUFFLES = 200_000
_CARD, _COPIES = Column("card", "Card"), Column("copies", "Copies")


def tuning_report(file: File | None, given: Tune) -> Table:
    asked = given["nb_try"]
    sampling = read_sampling(1 if asked is None else asked, given["seed"], given["threads"])
    if sampling.trials > MOST_SHUFFLES:
        raise LimitError(f"{sampling.trials:,} is past the limit of {MOST_SHUFFLES:,}", "nb_try")
    subject = read_subject(read_file(file), given)
    settings, measure = subject.settings, subject.measure
    with settings.explaining():
        pool = Pool(subject, given)
        advice = Advice(subject, pool, sampling, asked is None, given["progress"])
    title, options = f"Tuning for {subject.title}", settings.options
    source = options.deck_list.source if options.deck_list else subject.study.file
    name = " & ".join(options.commanders) or PurePath(source or "The deck").stem
    about = f"{title}, simulated. {statement(subject.conditions)}"
    footnotes = tuple(_remarks(subject, pool, advice, sampling.seed))
    in_words = spelt(" ".join(footnotes), as_flag)
    columns = _COPIES, Column("rated", "Rated"), Column("worth", "Worth", digits=4)
    return Table(
        GAME,
        "tune",
        {
            **subject.reported,
            "play": "learned",
            "lock": sorted(pool.locked),
            "try_card": list(options.tried or ()),
            "nb_try": None if asked is None else sampling.trials,
            "seed": sampling.seed,
        },
        tuple(_card(card, pool, advice) for card in (*advice.worths, *pool.unrated)),
        Layout(f"{title} (simulated)", (_CARD,), columns=columns, is_shown=False),
        totals=_totals(subject, pool, advice),
        footnotes=footnotes,
        notes=(*settings.list_notes(), *settings.play.notes(), *_notes(subject), *pool.notes),
        appendix=tuple(_sections(measure, pool, advice)),
        conditions=subject.conditions,
        poster=Poster(tiles_of(name, about, measure, pool, advice), in_words),
    )


def _notes(subject: Subject) -> Iterator[Note]:
    yield from subject.study.notes
    if subject.study.shown[1:] and not subject.settings.options.scenarios:
        other = f"{mention('scenario')} '<Name>' chooses another"
        yield Note(f"the list is tuned for {subject.title}; {other}")


def _card(card: str, pool: Pool, advice: Advice) -> Record:
    worth = advice.worths.get(card)
    return {
        "card": card,
        "copies": pool.deck[card],
        "rated": worth is not None,
        **({"worth": worth} if worth else {"worth": None, "worth_error": None}),
        "locked": card in pool.locked,
        "reason": pool.unrated.get(card),
    }


def _totals(subject: Subject, pool: Pool, advice: Advice) -> Record:
    def scored(score: Mean) -> Row:
        names = (each.field + ending for each in MEASURES for ending in ("", "_error"))
        return {**dict.fromkeys(names), **score.fields(subject.measure.field)}

    lands = [
        {
            "lands": count.lands,
            **scored(count.score),
            **count.behind.fields("behind"),
            "best": count.is_best,
            "near_best": count.is_near_best,
            "changes": _changes(pool, count),
            "legal": count.is_legal,
        }
        for count in advice.lands
    ]
    swaps = [{"out": out, "in": new, "gain": gain} for (out, new), gain in advice.swaps]
    copies = Counter(advice.cards)
    tuned = {card: copies[card] for card in (*pool.deck, *copies)}
    return {
        **scored(advice.score),
        "lands": lands,
        "swaps": list(map(plain_fields, swaps)),
        "total_gain": advice.gain,
        "list": list_text(tuned, pool.zones, subject.settings.options.data),
        "shuffles_by_part": advice.shuffles,
        "practice": advice.practice,
    }


def _changes(pool: Pool, count: LandCount) -> dict[str, int]:
    changes = Counter(count.cards)
    changes.subtract(pool.deck)
    return {card: more for card, more in changes.most_common() if more}


def _in_words(changes: Mapping[str, int]) -> str:
    return ", ".join(f"{more:+} {card}" for card, more in changes.items())


def _sections(measure: Measure, pool: Pool, advice: Advice) -> Iterator[Section]:
    def shown(name: str, figure: Mean) -> Row:
        return {k: n and n * measure.scale for k, n in figure.fields(name).items()}

    def columns(name: str, heading: str) -> tuple[Column, Column]:
        digits = measure.digits
        return Column(name, heading, digits=digits), Column(f"{name}_error", "±", digits=digits)

    cards = [
        {"card": card + " (locked)" * (card in pool.locked), "copies": pool.deck[card]}
        | {**shown("worth", worth)}
        for card, worth in advice.worths.items()
    ]
    title = f"What one copy is worth, in {measure.unit}"
    yield Section(cards, Layout(title, (_CARD,), columns=(_COPIES, *columns("worth", "Worth"))))
    lands = [
        {
            "lands": count.lands,
            **shown("score", count.score),
            **shown("behind", count.behind),
            "mark": "best" if count.is_best else "near" * count.is_near_best,
        }
        for count in advice.lands
    ]
    figures = *columns("score", measure.heading), *columns("behind", "Behind"), Column("mark", "")
    yield Section(lands, Layout("The land count", (Column("lands", "Lands"),), columns=figures))
    swaps = [
        {"number": number, "out": out, "in": new, **shown("gain", gain)}
        for number, ((out, new), gain) in enumerate(advice.swaps, 1)
    ]
    swaps += [{"number": "All", "out": "", "in": "", **shown("gain", advice.gain)}] * (
        len(swaps) > 1
    )
    down = Column("number", ""), Column("out", "Out"), Column("in", "In")
    title = f"Swaps that gain, in {measure.unit}"
    yield Section(swaps, Layout(title, down, columns=columns("gain", "Gain")))


def _remarks(subject: Subject, pool: Pool, advice: Advice, seed: int) -> Iterator[str]:
    measure, playout = subject.measure, pool.game.dealer.rulebook.playout
    yield (
        f"{measure.heading} of the list as it is: {measure.in_words(advice.score)}. A card's "
        "worth is what is lost where one copy is blank."
    )
    if measure is KILL_TURN:
        last = playout.goal.last_turn
        yield f"A game that has not got there by turn {last} counts as turn {last + 1}."
    if advice.met_it_seldom:
        yield f"Practice seldom got there, so play may be poor; try more {mention('practice')}."
    by_reason = defaultdict[str, list[str]](list)
    for card, reason in pool.unrated.items():
        by_reason[reason].append(card)
    for reason, cards in by_reason.items():
        yield f"Not rated, as {reason}: {quoted(cards, ', ')}."
    if by_reason:
        yield f"Those are never cut, unless {mention('cut')} names them."
    yield from _on_lands(pool, advice)
    if advice.swaps:
        yield (
            "Each swap is on top of those before it, and was confirmed on fresh games, with a "
            "second player. No ban list is known, and no limit on single cards."
        )
    else:
        yield (
            f"No swap gains beyond its margin. {mention('try_card')} offers other cards, and "
            f"{mention('nb_try')} narrows the margins."
        )
    yield "Left out: the opponent, blocks too, and every effect that was not read or written down."
    shuffles = ", ".join(f"{games:,} for the {stage}" for stage, games in advice.shuffles.items())
    learnt = f", after {counted(advice.practice, 'game')} of practice" * bool(advice.practice)
    yield (
        f"Estimates from the same shuffles for all lists ({shuffles}), seed {seed}{learnt}. "
        "Margins of error are for 99%"
        + ", and widen where two players disagree" * bool(advice.practice)
        + "."
    )


def _on_lands(pool: Pool, advice: Advice) -> Iterator[str]:
    for best in (count for count in advice.lands if count.is_best):
        changes = _in_words(_changes(pool, best)) or "the list as it is"
        yield (
            f"The best count, {best.lands}, is {changes}. A count that is near cannot be told "
            "from it."
        )
        if not best.is_legal:
            yield f"Name the spells that you would add with {mention('try_card')}."
        cut = [card for card, more in _changes(pool, best).items() if more < 0]
        little = median(worth.number for worth in advice.worths.values()) / 4
        if cut and all(c not in pool.lands and advice.worths[c].number < little for c in cut):
            yield "Those spells do next to nothing here, so better ones may gain as much as lands."
        if abs(best.lands - sum(card in pool.lands for card in pool.cards)) == MORE_OR_FEWER_LANDS:
            yield "No count beyond it was tried."
    if stand_ins := [count.lands for count in advice.lands if not count.is_legal]:
        yield (
            f"With {max(stand_ins)} lands or fewer, no more copies are allowed, so a copy of a "
            "middling spell stands in for a like card."
        )
