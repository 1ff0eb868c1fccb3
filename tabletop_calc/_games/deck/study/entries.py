"""Which entries of the `effects:` sections hold for each card."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tabletop_calc._games.deck.cards.catalogue import misspelling_of
from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.language.conditions import NEVER, Condition, Kind, members, walk
from tabletop_calc._games.deck.language.effects import CardText, Effect, Entry
from tabletop_calc._games.deck.language.expressions import CanPay, Expression, Name, parts_of
from tabletop_calc._games.deck.language.scenario_file import ScenarioFile
from tabletop_calc._games.deck.language.source import Source
from tabletop_calc._games.deck.study.scenarios import Resolver
from tabletop_calc._inputs.errors import Note
from tabletop_calc._inputs.mentions import mention


class Assigner:
    """For one way to use a card, its own entry wins over its group's, and a later one over an
    earlier one. Entries with `also`, and the lines that say what a card is, all add up."""

    def __init__(self, resolver: Resolver) -> None:
        self.notes: list[Note] = []
        self.dropped: list[str] = []
        self._resolver = resolver
        self._added: defaultdict[int, CardText[Condition]] = defaultdict(CardText)
        self._winners: dict[tuple[int, object], tuple[Entry, Effect[Condition]]] = {}
        self._beneath: dict[int, CardText[Condition]] = {}
        self._with_own_lines: set[int] = set()

    def let_the_rest_win(self) -> None:
        """What is assigned so far gives way to any later entry without `also`: all its ways for
        that zone or event, and its lines if the entry has lines."""
        self._beneath = self.texts()
        self._added.clear()
        self._winners.clear()
        self._with_own_lines.clear()

    def texts(self) -> dict[int, CardText[Condition]]:
        texts = self._own_texts()
        for card, under in self._beneath.items():
            own = texts.get(card, CardText())
            lines = CardText[Condition]() if card in self._with_own_lines else under
            effects = [e for e in under.effects if (card, e.occasion) not in self._winners]
            texts[card] = replace(lines, effects=effects).plus(own)
        return texts

    def _own_texts(self) -> dict[int, CardText[Condition]]:
        effects: defaultdict[int, list[Effect[Condition]]] = defaultdict(list)
        for (card, _), (_, effect) in self._winners.items():
            effects[card].append(effect)
        return {card: CardText(effects[card]).plus(added) for card, added in self._added.items()}

    def described(self) -> dict[str, CardText[Condition]]:
        """What the user's own entries say, by the names of their cards."""
        names = list(self._resolver.cards)
        return {names[card]: text for card, text in self._own_texts().items()}

    def assign(self, file: ScenarioFile, is_library: bool = False) -> None:
        """A library may well describe cards that this deck does not have."""
        unused = []
        self._resolver.doubts_empty_groups = not is_library
        for entry in sorted(file.effects or [], key=lambda each: each.target.kind):
            if is_library and not self._resolver.knows(entry.target):
                unused.append(entry.target)
            elif not self._assign(entry):
                self.dropped.append(entry.target.text)
        if unused:
            names = quoted(dict.fromkeys(target.text for target in unused), ", ")
            self.notes.append(Note(f"{file.source.name}: not in this deck: {names}"))
            self._check_unused(file, unused)

    def _check_unused(self, file: ScenarioFile, targets: Sequence[Name]) -> None:
        """A name is no slip for a card that has an entry of its own."""
        catalogue = self._resolver.catalogue
        described = {c for entry in file.effects or [] for c in catalogue.meant(entry.target.text)}
        for target in targets:
            if target.kind == "scenario":
                self._check_group(file, target)
                continue
            near = catalogue.mistaken_for(target.text, may_be_short=False)
            if meant := [card for card in near if card not in described]:
                file.source.report(f"[{target.text}] {misspelling_of(meant)}", target.at)

    def _check_group(self, file: ScenarioFile, group: Name) -> None:
        """Card data gives every type that the deck has, so with that, others are rightly empty."""
        catalogue = self._resolver.catalogue
        problem = f"no scenario or group is named <{group.text}>"
        if meant := catalogue.group_names.mistaken_for(group.text, may_be_short=False):
            file.source.report(f"{problem}; did you mean <{meant[0]}>?", group.at)
        elif catalogue.data_groups or catalogue.is_exact:
            file.source.report(f"{problem}, so no card has this effect", group.at, "warning")
        else:
            advice = f"give {mention('group')} or {mention('card_data')}"
            otherwise = f"{mention('exact_names')} if the deck has no such card"
            file.source.report(f"{problem}; {advice}, or {otherwise}", group.at)

    def _assign(self, entry: Entry) -> bool:
        cards, text = self._cards(entry.target, entry), self._resolved(entry)
        if cards is None or text is None:
            return False
        rivals, lines = dict[str, list[int]](), replace(text, effects=[])
        for card in members(cards.uses):
            self._added[card] = self._added[card].plus(text if entry.is_extra else lines)
            if not entry.is_extra and text.has_lines:
                self._with_own_lines.add(card)
            competes = text.effects and not entry.is_extra
            if competes and (rival := self._compete(card, entry, text.effects[0])):
                rivals.setdefault(rival.target.text, []).append(card)
        for rival_name, shared in rivals.items():
            self._refuse_two_entries(entry, rival_name, shared)
        return True

    def _compete(self, card: int, entry: Entry, effect: Effect[Condition]) -> Entry | None:
        """Returns the entry that lost, where that was probably not meant."""
        earlier, _ = self._winners.get((card, effect.occasion), (None, None))
        if earlier and (earlier.target.kind, entry.target.kind) == ("card", "scenario"):
            return None
        self._winners[card, effect.occasion] = entry, effect
        if earlier is None or earlier.target.kind != entry.target.kind:
            return None
        two_groups = entry.target.kind == "scenario" and earlier.target.text != entry.target.text
        return earlier if two_groups or earlier.source.name == entry.source.name else None

    def _refuse_two_entries(self, entry: Entry, earlier: str, cards: Sequence[int]) -> None:
        name = list(self._resolver.cards)[cards[0]]
        others = f" (and {len(cards) - 1} more)" if len(cards) > 1 else ""
        entry.source.report(
            f"'{name}'{others} has an effect already, from '{earlier}'; to keep both, start "
            "this entry with 'also'",
            entry.target.at,
        )

    def _resolved(self, entry: Entry) -> CardText[Condition] | None:
        if entry.text is None:
            return None
        found = {cards: self._cards(cards, entry) for cards in entry.text.named()}
        found |= {test: self._resolver.condition(test, entry.source) for test in entry.text.tests()}
        for test in (line.only_if for line in entry.text.makes if line.only_if):
            if _asks_to_pay(found[test]):
                at = next((p.at for p in parts_of([test]) if isinstance(p, CanPay)), None)
                entry.source.report(
                    "what a card makes cannot hang on CAN PAY", at or entry.target.at
                )
                return None
        return None if None in found.values() else entry.text.mapped(lambda e: found[e] or NEVER)

    def _cards(self, expression: Expression, entry: Entry) -> Condition | None:
        return cards_meant(expression, self._resolver, entry.source, entry.target.at)


def cards_meant(
    expression: Expression, resolver: Resolver, source: Source, at: int
) -> Condition | None:
    condition = resolver.condition(expression, source)
    if condition is not None and (condition.kind is not Kind.TAKE or condition.place):
        places = (part.at for part in parts_of([expression]) if isinstance(part, Name))
        source.report("expected a card, a group, or an OR of them in parentheses", next(places, at))
        return None
    return condition


def _asks_to_pay(condition: Condition | None) -> bool:
    return any(each.kind is Kind.CAN_PAY for each in walk([condition or NEVER]))
