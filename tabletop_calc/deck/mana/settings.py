"""The settings of lands on curve."""

from dataclasses import dataclass
from typing import Self

from tabletop_calc._games.deck.costs import read_cost
from tabletop_calc._games.deck.language.expression_parser import MAX_TURN
from tabletop_calc._games.deck.mana.base import Spell
from tabletop_calc._games.deck.mana.curve import PAID_MULLIGANS
from tabletop_calc._games.deck.mana.lands import Land, read_land
from tabletop_calc._games.deck.play.rules import MAGIC_RULES, GameRules
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import choose, listed, pairs_in
from tabletop_calc._inputs.numbers import wholes
from tabletop_calc.deck.keywords import ManaExact
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.play import magic_rules_of, read_going


@dataclass(frozen=True)
class ManaSettings:
    """With no `turns`, each spell has its own."""

    deck: DeckSettings
    costs: list[Spell]
    lands: list[Land]
    rules: GameRules
    turns: tuple[int, ...] | None
    going: tuple[str, ...]
    mulligans: tuple[int, ...]

    @classmethod
    def read(cls, given: ManaExact) -> Self:
        rules, turn, mulligans = given["rules"], given["turn"], given["mulligans"]
        # Only under the rules of Commander is a list's lone sideboard card taken for a commander.
        game = choose("commander" if rules is None else rules, MAGIC_RULES, "Magic format", "rules")
        of_deck: ManaExact = {**given, "rules": game.name, "turn": None, "mulligans": None}
        deck = DeckSettings.read(None, of_deck)
        game = MAGIC_RULES[magic_rules_of(deck.options.deck_list)] if rules is None else game
        most = PAID_MULLIGANS + game.free
        texts = dict.fromkeys(str(each).strip() for each in listed(given["cost"]))
        settings = cls(
            deck,
            [Spell(text, text, read_cost(text, "cost")) for text in texts],
            [
                read_land(name, str(text))
                for name, text in pairs_in(given["land"], "land", "Tundra=WU")
            ],
            game,
            None if turn is None else wholes(turn, "turn", 1, MAX_TURN),
            read_going(given["going"]),
            (most,) if mulligans is None else wholes(mulligans, "mulligans", 0, most),
        )
        if not (settings.costs or settings.deck.options.data):
            problem = (
                f"give {mention('card_data')} for the spells' costs, or ask for a {mention('cost')}"
            )
            raise InputError(f"{problem}; {mention('land')} describes a land")
        return settings
