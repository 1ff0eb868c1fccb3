"""From what the page holds to the question that the library is asked."""

from collections.abc import Iterator
from typing import Any

from bridge.decks.entries import own_effects
from bridge.decks.groups import LAND
from bridge.decks.questions import ROWS, Row, alone, keywords_of, rows_of
from bridge.decks.reading import Request, deck_of
from tabletop_calc import InputError, Note
from tabletop_calc._games.deck.cards.catalogue import misspelling_of
from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._games.deck.language.expression_parser import MAX_TURN
from tabletop_calc._games.deck.play.rules import RULES
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import fold, pairs_in
from tabletop_calc._inputs.numbers import wholes
from tabletop_calc.deck.keywords import AUTO
from tabletop_calc.deck.settings.inputs import read_counts

_OF_RULES = ("rules", "turn", "going", "mulligans", "keep")
_NOT_PLAYED = ("deck.count_exact", "deck.mana_exact")


class Asking:
    """`rows` are the sound questions. `notes` and `conditions` tell what was chosen unasked."""

    def __init__(self, request: Request) -> None:
        self._request, self.function, self.deck = request, request["function"], deck_of(request)
        self.keywords: dict[str, Any] = dict(request["keywords"])
        self._files, self._chosen = dict(request["files"]), request["own"].get("chosen", "")
        self.notes, self.conditions = list[Note](), list[str]()
        self._written = rows_of(request)
        self.rows = [row for row in self._written if row.scenario]
        if self._written and not (self.rows or self.deck.study.scenarios):
            raise InputError("every question has a fault; each is told under its row")
        self._settle_groups()
        self._refuse_idle_settings()
        is_for_the_win = not (self.rows or self.deck.study.scenarios)
        must_play = is_for_the_win or any(row.needs_play for row in self.rows)
        self.plays_text = self.function not in _NOT_PLAYED and (
            self.deck.is_played_from_text or (must_play and self.deck.has_rules_text)
        )
        match self.function:
            case "deck.mana_exact":
                self._describe_lands()
            case "deck.best":
                self._ask_for_a_mix()
            case "deck.replay" if self.rows:
                self._ask_only(self._chosen_row() or max(self.rows, key=self.last_turn))
            case "deck.tune" if row := self._chosen_row() or next(reversed(self.rows), None):
                self._ask_only(row)
        if self.plays_text:
            self._add_effects()

    def question(self, rows: list[Row] | None = None) -> Request:
        """For those of the rows."""
        asked = (
            self.rows if rows in (None, self.rows) else [alone(r, self.rows) for r in rows or []]
        )
        keywords = {name: value for name, value in self.keywords.items() if name not in ROWS}
        keywords |= keywords_of(asked)
        question = {name: self._request.get(name) for name in ("function", "facts", "fractions")}
        filled = {name: value for name, value in keywords.items() if value != []}
        return question | {"task": "answer", "keywords": filled, "files": self._files}

    def last_turn(self, row: Row) -> int:
        return row.last_turn(max(wholes(self.keywords.get("turn", 1), "turn", 0, MAX_TURN)))

    def _refuse_idle_settings(self) -> None:
        played = quoted(row.name for row in self.rows if row.needs_play)
        if played and self.keywords.get("play") == "none":
            raise InputError(f"{played} never holds unless cards are played", "play")
        if self.function == "deck.goldfish" and "deck_size" in self.keywords:
            raise InputError("the report is of a whole list, so leave this empty", "deck_size")

    def _settle_groups(self) -> None:
        groups, keywords = self.deck.groups, self.keywords
        for name, card in ((name, card) for name, cards in groups.absent.items() for card in cards):
            if meant := self.deck.study.catalogue.mistaken_for(card):
                raise InputError(f"<{name}>: '{card}' {misspelling_of(meant)}", "group")
        texts = [keywords.get("of", ""), keywords.get("keep", ""), *(row.text for row in self.rows)]
        for name in groups.emptied:
            if fold(f"<{name}".removesuffix("s")) in fold(" ".join(texts)):
                raise InputError(f"every card of <{name}> is unticked; tick at least one", "group")
        keywords["group"] = groups.lines
        if self.deck.rules == "pokemon" and not (groups.members("Basic") or "keep" in keywords):
            for name in _OF_RULES:
                keywords.pop(name, None)
            keywords.setdefault("hand_size", str(RULES["pokemon"].hands[0]))

    def _describe_lands(self) -> None:
        groups, catalogue = self.deck.groups, self.deck.study.catalogue
        for name, _ in pairs_in(self._request["own"]["land"], "land", "Tundra=WU"):
            if not catalogue.meant(name) and (meant := catalogue.mistaken_for(name)):
                raise InputError(f"'{name}' {misspelling_of(meant)}", "land")
        if names := quoted(groups.undescribed_lands, ", "):
            advice = f"give each its colours, or give {mention('card_data')}"
            raise InputError(f"nothing says which mana these lands make: {names}; {advice}", "land")
        self.keywords["land"] = groups.land_lines

    def _add_effects(self) -> None:
        own = own_effects(self.deck, self._request)
        if own.faults:
            problem = f"the entry of {quoted(own.faults)} has a fault"
            raise InputError(f"{problem}; {mention('deck.effects')} shows it")
        self._files.pop("effects", None)
        self.notes += own.notes
        more = {"effect": own.entries, "group": own.groups, "interrupt": own.answers}
        self.keywords |= {
            name: [*self.keywords.get(name, []), *each] for name, each in more.items()
        }
        if own.answers and self.function == "deck.goldfish":
            raise InputError("a goldfish has no opponent, so take the interruption out", "effects")
        if self.function != "deck.goldfish":
            self.keywords["effects"] = AUTO

    def _chosen_row(self) -> Row | None:
        """The choice is the place of a row, or `<Name>` for a scenario of the file."""
        if self._chosen.startswith("<"):
            return Row("scenario", self._chosen, [])
        if not (self._chosen.isdecimal() and int(self._chosen) < len(self._written)):
            return None
        if not (row := self._written[int(self._chosen)]).scenario:
            raise InputError("the chosen question has a fault, which is told under its row")
        return row

    def _ask_only(self, row: Row) -> None:
        self.rows = [alone(row, self.rows) if row in self.rows else row]

    def _ask_for_a_mix(self) -> None:
        catalogue = self.deck.study.catalogue
        pool = dict(pairs_in(self.keywords.get("vary", []), "vary", "Mountain=16..22"))
        ticked = {card for name in pool for card in catalogue.meant(name)}
        of_file = [scenario.name for scenario in self.deck.study.shown]
        about_them = [row for row in self.rows if row.cards & ticked] or self.rows
        row = self._chosen_row() or (about_them[-1] if about_them else None)
        if row and self._chosen != "all":
            name = row.name if row.scenario else row.name[1:-1]
            self.rows = [alone(row, self.rows)] if row.scenario else []
            self.keywords["weight"] = [f"{each}=0" for each in of_file if each != name]
            self.conditions.append(f"Best for: {name}")
        self._leave_cards_unplayed()
        if self._request["own"].get("givesWay") != "ticked" and "deck_size" not in self.keywords:
            counts = {
                c: max(read_counts(n)) for name, n in pool.items() for c in catalogue.meant(name)
            }
            self._make_room(sum(max(0, n - self.deck.cards[c]) for c, n in counts.items()), ticked)

    def _leave_cards_unplayed(self) -> None:
        """Each mix is counted exactly, which for a whole list that is played takes hours."""
        if not self.plays_text or self.keywords.get("play") == "best":
            return
        if played := [r.name for r in self.rows if r.needs_play or "interrupt" in self.keywords]:
            problem = f"{quoted(played)} needs the cards played, which is too much for every mix"
            raise InputError(f"{problem}; {mention('deck.tune')} estimates what to change for it")
        self.plays_text = False
        self._files.pop("effects", None)
        if any(map(self.last_turn, self.rows)):
            self.conditions.append("Counted as drawn, with no card played")
            self.notes.append(Note(f"{mention('deck.tune')} also plays the cards"))

    def _make_room(self, wanted: int, ticked: set[str]) -> None:
        """The library fills a mix up with blanks, so spare cards are turned into those."""
        taken: dict[str, int] = {}
        for card in self._spare_cards(ticked):
            if copies := min(self.deck.cards[card], wanted - sum(taken.values())):
                taken[card] = copies
        if taken:
            changes = (f"{card}=-{copies}" for card, copies in taken.items())
            self.keywords["card"] = [*self.keywords.get("card", []), *changes]
            self.keywords["deck_size"] = str(self.deck.study.size)
            cards = "; ".join(f"{copies} {card}" for card, copies in taken.items())
            blanks = "Those of them that stay are a mix's blanks."
            self.notes.append(Note(f"What gives way, in this order: {cards}. {blanks}"))

    def _spare_cards(self, ticked: set[str]) -> Iterator[str]:
        """Those that nothing asks about or plays. Spells go before lands, and dear ones first."""
        deck, needed = self.deck, {card for row in self.rows for card in row.cards}
        needed |= {*deck.study.mentioned, *ticked, *deck.groups.members("Basic")}
        effects = fold(
            self._files.get("effects", {}).get("text", "") + self.keywords.get("keep", "")
        )
        read, lands = deck.derived.cards if deck.has_rules_text else {}, deck.groups.members(LAND)

        def place(card: str) -> tuple[bool, int]:
            return card in lands, -read[card].mana_value if card in read else 0

        spare = (c for c in reversed(deck.cards) if c not in needed and fold(c) not in effects)
        yield from sorted(spare, key=place)
