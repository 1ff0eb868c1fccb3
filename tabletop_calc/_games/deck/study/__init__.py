"""A study: one deck with its scenarios, put together from a file, a deck list and options."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING

from tabletop_calc._games.deck.cards.catalogue import Catalogue
from tabletop_calc._games.deck.cards.games import game_of_card
from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.language.conditions import Condition, Kind, members, walk
from tabletop_calc._games.deck.language.effects import CardText, Limit, Way
from tabletop_calc._games.deck.language.expressions import (
    PRIZES,
    CanPay,
    Damage,
    Name,
    Placed,
    names_in,
    parts_of,
)
from tabletop_calc._games.deck.language.scenario_file import (
    Definition,
    ScenarioFile,
    read_effects_file,
    read_lone_answer,
    read_lone_effect,
    read_lone_expression,
)
from tabletop_calc._games.deck.language.source import Source
from tabletop_calc._games.deck.lists.games import MAGIC
from tabletop_calc._games.deck.study.answers import with_answers
from tabletop_calc._games.deck.study.deck_builder import DeckBuilder, StandIn
from tabletop_calc._games.deck.study.entries import Assigner
from tabletop_calc._games.deck.study.options import DeckOptions
from tabletop_calc._games.deck.study.scenarios import Resolver, Scenario
from tabletop_calc._inputs.errors import FaultsError, InputError, Note, has_faults
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import fold

if TYPE_CHECKING:
    from tabletop_calc._games.deck.rules_text.derived import Derived

Mix = Mapping[str, int]
"""The copies of each card that is varied."""


@dataclass(frozen=True)
class Study:
    """`mentioned` holds the cards that the question names, in the order of their numbers.

    `effects`, `outside`, `holding` and `gone` go by those numbers, and None is a card that is not
    mentioned. `answers` are the opponent's, as they were written.
    """

    file: str | None
    deck: Counter[str]
    catalogue: Catalogue
    mentioned: tuple[str, ...]
    scenarios: tuple[Scenario, ...]
    varied: Mapping[str, Sequence[int]]
    notes: tuple[Note, ...]
    effects: Mapping[int, CardText[Condition]]
    limits: Mapping[Limit, int]
    answers: tuple[str, ...]
    outside: Counter[int]
    keep: Condition | None
    holding: Counter[int | None]
    gone: Counter[int | None]
    stand_ins: Mapping[str, StandIn]
    derived: "Derived | None"
    has_own_deck: bool

    @property
    def size(self) -> int:
        return self.deck.total()

    @property
    def label(self) -> str:
        """What a message about this study starts with."""
        return f"{self.file}: " if self.file else ""

    @property
    def shown(self) -> list[Scenario]:
        return [scenario for scenario in self.scenarios if scenario.display]

    @property
    def hand_conditions(self) -> list[Condition]:
        """Of the shown scenarios that are about one hand."""
        return [scenario.condition for scenario in self.shown if scenario.condition]

    @property
    def needs_play(self) -> bool:
        is_mid_game = self.holding or self.gone
        return bool(self.effects or is_mid_game) or len(self.hand_conditions) < len(self.shown)

    def check_is_asked(self) -> None:
        if self.shown:
            return
        problem = f"there is no scenario; give a 'scenarios:' section or {mention('scenario')}"
        if self.scenarios:
            problem = "every scenario has display = false; show at least one"
        raise FaultsError([*self.notes, Note(self.label + problem, "error")])

    def mixes(self) -> list[Mix]:
        """Every mix of the varied cards; one empty mix where nothing is varied."""
        return mixes_of(self.varied)

    def copies(self, mix: Mix) -> list[int]:
        """Of each mentioned card. The rest of the deck's size is cards that do not matter."""
        varied = cards_of(mix, self.stand_ins)
        return [varied.get(card, self.deck[card]) for card in self.mentioned]

    def copies_and_blanks(self, mix: Mix) -> dict[int | None, int]:
        copies = self.copies(mix)
        return {**dict(enumerate(copies)), None: self.size - sum(copies)}

    def check_held(self, mix: Mix) -> None:
        copies = self.copies_and_blanks(mix)
        for card, taken in (self.holding + self.gone).items():
            if taken > copies[card]:
                name = "the blank cards" if card is None else f"'{self.mentioned[card]}'"
                problem = f"{taken} of {name} are held or gone, but the deck has {copies[card]}"
                raise InputError(problem, "holding" if self.holding[card] else "gone")


def mixes_of(varied: Mapping[str, Sequence[int]]) -> list[Mix]:
    return [dict(zip(varied, mix, strict=True)) for mix in product(*varied.values())]


def cards_of(mix: Mix, stand_ins: Mapping[str, StandIn]) -> dict[str, int]:
    """The mix, with each group as the card that stands in for it."""
    pairs = ((stand_ins.get(name, (name, 0)), count) for name, count in mix.items())
    return {card: count - others for (card, others), count in pairs}


def assemble(file: ScenarioFile | None, options: DeckOptions) -> Study:
    """Raises `FaultsError` with every fault, unless asked to keep going."""
    label = f"{file.source.name}: " if file else ""
    lone = [read_lone_expression(text, "scenario") for text in dict.fromkeys(options.scenarios)]
    lone += [read_lone_expression(text, "avoid") for text in dict.fromkeys(options.avoided)]
    if options.counted is not None:
        lone.append(read_lone_expression(_with_brackets(options.counted, file, options), "of"))
    definitions = [*((file.definitions or []) if file else []), *lone]
    keep = [] if options.keep is None else [read_lone_expression(options.keep, "keep")]
    files = list(filter(None, [file, *map(read_lone_effect, options.effects)]))
    files += map(read_lone_answer, options.answers)
    written, derived = options.library, None
    if options.derives_effects or _lacks_effects([*definitions, *keep], files, options):
        from tabletop_calc._games.deck.study.auto import derived_library, refuse_unknown_power

        written, derived = derived_library(file, options, _card_names([*definitions, *keep], files))
        parts = parts_of([each.expression for each in definitions if each.expression])
        if any(isinstance(part, Damage) for part in parts):
            refuse_unknown_power(derived)
    library = written and read_effects_file(written.text(), written.name)
    files = [library, *files] if library else files
    asked = _card_names([*definitions, *keep], files)
    built = DeckBuilder(file, options, asked, label, [each for each in files if each is not file])
    holding, gone = built.located(options.holding, "holding"), built.located(options.gone, "gone")
    deck, varied, notes = built.deck, built.varied, built.notes
    catalogue = built.catalogue(split=bool(options.deck_list or options.cards))
    resolver = Resolver(catalogue)
    resolver.resolve(definitions)
    kept = _keep_rule(keep, resolver, options.needs_basics)
    assigner, asked_groups = Assigner(resolver), resolver.groups_used & catalogue.data_groups
    for each in files:
        assigner.assign(each, is_library=each is library)
        if derived and each is library:
            assigner.let_the_rest_win()
    texts, answers = with_answers(assigner.texts(), [a for f in files for a in f.answers], resolver)
    sources = [each.source for each in files] + [each.source for each in (*lone, *keep)]
    notes += [note for source in sources for note in source.notes()]
    notes += assigner.notes
    _check_faults(notes, deck, label, options.keep_going and (kept is not None or not keep))
    if derived or resolver.groups_used & catalogue.data_groups:
        _check_data(built, derived, assigner.described(), asked_groups, options)
    dropped = [
        *(name for each in files for name in each.dropped),
        *resolver.dropped,
        *assigner.dropped,
    ]
    if dropped:
        notes.append(Note(f"{label}dropped for their faults: {quoted(dropped, ', ')}", "warning"))
    for card in (card for card in built.varied_cards() if card not in resolver.cards):
        notes.append(Note(f"{label}no scenario mentions '{card}', which is varied", "warning"))
    held, lost = _numbered(holding, resolver), _numbered(gone, resolver)
    built.check_room(resolver.cards)
    outside = Counter[int]()
    for name, copies in built.outside.items():
        for card in (card for card in catalogue.meant(name)[:1] if card in resolver.cards):
            outside[resolver.cards[card]] += copies
    study = Study(
        file.source.name if file else None,
        deck,
        catalogue,
        tuple(resolver.cards),
        tuple(resolver.scenarios),
        varied,
        tuple(notes),
        texts,
        {limit: number for each in files for limit, number in each.limits},
        answers,
        outside,
        kept,
        held,
        lost,
        built.stand_ins,
        derived and derived.corrected({c for c, of in assigner.described().items() if of.effects}),
        bool(file and file.cards and not options.deck_list),
    )
    return replace(study, notes=(*notes, *_doubts_on_zones(study)))


def _lacks_effects(
    definitions: Sequence[Definition], files: Sequence[ScenarioFile], options: DeckOptions
) -> bool:
    """Whether a question needs effects and has none. Raises unless card data can give them."""
    is_written = any(file.effects or has_faults(file.source.notes()) for file in files)
    if not options.is_played or options.library or is_written:
        return False
    for definition in definitions:
        parts = parts_of([definition.expression] if definition.expression else [])
        asked = (part for part in parts if isinstance(part, CanPay | Damage | Placed))
        if part := next((part for part in asked if part.words != "IN HAND"), None):
            if options.data and MAGIC in map(game_of_card, options.data.cards.values()):
                return True
            raise InputError(
                f"'{definition.name}' asks for {part.words}, but no card does anything; write what "
                f"they do with {mention('effect')} or {mention('effects')}, or give Magic's "
                f"{mention('card_data')}"
            )
    return False


def _check_data(
    built: DeckBuilder,
    derived: "Derived | None",
    described: Mapping[str, CardText[Condition]],
    asked_groups: Collection[str],
    options: DeckOptions,
) -> None:
    """An entry describes a card, but does not make it one of the lands that are counted."""
    labels = {c: {fold(n) for e in text.effects for n in e.labels} for c, text in described.items()}
    known = {card for card, of in labels.items() if not ("land" in of and "Land" in asked_groups)}
    built.check_data(known if derived else {*known, *options.commanders})
    if derived:
        from tabletop_calc._games.deck.study.auto import lack_of_colours

        if problem := lack_of_colours(derived, described):
            raise InputError(problem)


def _doubts_on_zones(study: Study) -> Iterator[Note]:
    def counts(scenario: Scenario, cards: list[int]) -> str:
        names = quoted([study.mentioned[card] for card in cards[:3]], ", ")
        more = f" and {len(cards) - 3} more" if len(cards) > 3 else ""
        return f"{study.label}'{scenario.name}' counts {names}{more}"

    uses = [(card, effect) for card, text in study.effects.items() for effect in text.effects]
    costly = {c for c, use in uses if use.way is Way.FROM_HAND and use.costs and use.stays}
    callable_ = {card for card, use in uses if use.way is Way.FROM_OUTSIDE}
    stuck = {c for c in study.outside.keys() - callable_ if not study.deck[study.mentioned[c]]}
    for scenario in study.shown if costly or stuck else ():
        clauses = (c for c in (*scenario.goal, *scenario.given) if c.turn not in (PRIZES, 0))
        takes = [c for c in walk(each.condition for each in clauses) if c.kind is Kind.TAKE]
        if cards := sorted(costly & {c for t in takes if not t.place for c in members(t.uses)}):
            advice = "write IN FIELD for a card that was paid for, or IN HAND"
            problem = f"{counts(scenario, cards)} in the hand too, where it costs nothing"
            yield Note(f"{problem}; {advice}", "warning")
        if cards := sorted(
            stuck & {t.uses.bit_length() - 1 for t in takes if t.uses.bit_count() == 1}
        ):
            problem = f"{counts(scenario, cards)}, which is outside the deck, and never comes"
            raise InputError(f"{problem}; give it an entry 'from outside'")


def _with_brackets(text: str, file: ScenarioFile | None, options: DeckOptions) -> str:
    """A name on its own is a group's or a scenario's where there is one, and else a card's."""
    if "[" in text or "<" in text:
        return text
    name, definitions = text.strip(), (file.definitions or []) if file else []
    is_group = DeckBuilder(file, options, [name], "").catalogue().groups_meant(name)
    return f"<{name}>" if is_group or any(d.name == name for d in definitions) else f"[{name}]"


def _keep_rule(
    given: Sequence[Definition], resolver: Resolver, needs_basics: bool
) -> Condition | None:
    if given or not needs_basics:
        rule = given[0] if given else None
        return (
            resolver.condition(rule.expression, rule.source) if rule and rule.expression else None
        )
    basics = Name("scenario", "Basic", 0)
    if not resolver.knows(basics):
        raise InputError(
            "Pokémon redraws until the hand has a Basic, but no scenario or group is named "
            "<Basic>; name them, such as '[Pidgey] OR [Mew ex]'",
            "keep",
        )
    return resolver.condition(basics, Source("<Basic>", mention("keep")))


def _card_names(definitions: Sequence[Definition], files: Sequence[ScenarioFile]) -> list[str]:
    expressions = [definition.expression for definition in definitions]
    expressions += (answer.cards for file in files for answer in file.answers)
    for entry in (entry for file in files for entry in file.effects or []):
        text = entry.text or CardText()
        expressions += [entry.target, *text.named(), *text.tests()]
    return [name.text for name in names_in(list(filter(None, expressions)), "card")]


def _numbered(cards: Counter[str | None], resolver: Resolver) -> Counter[int | None]:
    return Counter({None if c is None else resolver.number_of(c): n for c, n in cards.items()})


def _check_faults(notes: list[Note], deck: Counter[str], label: str, keep_going: bool) -> None:
    faulty = has_faults(notes)
    if not deck.total() and not faulty:
        others = f"{mention('deck')} or {mention('card')}"
        problem = f"there is no deck; give a 'deck list:' section, {others}"
        notes.append(Note(label + problem, "error"))
    if not deck.total() or (faulty and not keep_going):
        raise FaultsError(notes)
