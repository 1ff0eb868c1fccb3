"""The page's one deck, which every tab starts from."""

import json
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from bridge.arguments import arguments_of
from bridge.decks.groups import Groups
from tabletop_calc import Document
from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._games.deck.lists.games import MAGIC
from tabletop_calc._games.deck.play.rules import MAGIC_RULES
from tabletop_calc._games.deck.study import Study
from tabletop_calc._games.deck.study.deck_builder import BLANK
from tabletop_calc._games.deck.study.options import DeckOptions
from tabletop_calc.deck.keywords import Compare
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.inputs import read_groups

if TYPE_CHECKING:
    from tabletop_calc._games.deck.rules_text.derived import Derived

Request = dict[str, Any]


@dataclass
class Deck:
    """Its `settings` and its `study` have the groups as they are ticked, and no question."""

    rules: str
    file: Document | None
    settings: DeckSettings
    study: Study
    groups: Groups

    @property
    def options(self) -> DeckOptions:
        return self.settings.options

    @property
    def cards(self) -> dict[str, int]:
        return {card: copies for card, copies in self.study.deck.items() if card != BLANK}

    @property
    def has_rules_text(self) -> bool:
        return bool(self.options.data) and self.options.game == MAGIC

    @property
    def is_played_from_text(self) -> bool:
        return self.has_rules_text and self.rules in MAGIC_RULES

    @cached_property
    def derived(self) -> "Derived":
        # A deck with no card data does not wait for the grammar.
        from tabletop_calc._games.deck.study.auto import built_with_data, derived_for

        return derived_for(built_with_data(None, self.options, []), self.options)

    def studied(self, **changes: Any) -> Study:
        return self.settings.changed(lambda each: replace(each, **changes)).study(self.file)


def deck_of(request: Request) -> Deck:
    keywords, own = request["keywords"], request["own"]
    of_deck = {name: keywords[name] for name in ("card", "commander", "rules") if name in keywords}
    files = {name: file for name, file in request["files"].items() if name != "effects"}
    ticks = [keywords.get("group", []), own["unticked"], own["land"]]
    return _deck(json.dumps([of_deck, files, request.get("facts"), ticks]))


@lru_cache(maxsize=4)
def _deck(question: str) -> Deck:
    keywords, files, facts, ticks = json.loads(question)
    given = arguments_of({"keywords": keywords, "files": files, "facts": facts})
    file, rules = given.pop("file", None) or given.pop("files", None), given.pop("rules", "")
    if rules in MAGIC_RULES:  # They may tell the commander.
        given["rules"] = rules
    lenient: Any = {**given, "keep_going": True, "unknown": "blank"}
    bare = DeckSettings.read(file, with_defaults(Compare, lenient))
    bare = bare.changed(lambda each: replace(each, is_played=False))
    with bare.explaining():
        groups = Groups(bare.study(file), bare.options, rules, *ticks)
        settings = bare.changed(lambda each: replace(each, groups=read_groups(groups.lines)))
        return Deck(rules, file, settings, settings.study(file), groups)
