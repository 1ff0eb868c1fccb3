"""The plain search of a small game, which the other engines are held against."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from typing import get_args

from tabletop_calc import Document, InputError
from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.expectimax import Search
from tabletop_calc._games.deck.language.effects import Way, Word
from tabletop_calc._games.deck.play.amounts import Zone
from tabletop_calc._games.deck.play.loops import make_turns_end
from tabletop_calc._games.deck.play.machine import Machine
from tabletop_calc._games.deck.play.playout import compiled
from tabletop_calc._games.deck.play.referee import STOP
from tabletop_calc._games.deck.play.steps import Op
from tabletop_calc.deck.settings import DeckSettings
from tests.play_creature_games import creature_games
from tests.play_games import random_games
from tests.play_oracle.search import TooLargeError
from tests.play_text import file_text, keywords_of

LONGEST_GAME = 200


def playout_of(text, **keywords):
    document = Document(text)
    settings = DeckSettings.read(document, keywords)
    study = settings.study(document)
    return compiled(study, study.shown[0], {}, settings.situations[-1])


def every_kind_of_game(of_cards, of_creatures, cards):
    return [*random_games(of_cards, cards), *creature_games(of_creatures, cards)]


def playout_for(game):
    return playout_of(file_text(game), **keywords_of(game))


def is_endless(playout):
    try:
        make_turns_end(playout)
    except InputError:
        return True
    return False


def tally(check, games):
    """Counts what the check yields, once for each game. Some are endless, or too large."""
    counts = Counter()
    for game in games:
        playout = playout_for(game)
        try:
            with suppress(TooLargeError):
                counts.update(() if is_endless(playout) else {"games", *check(game, playout)})
        except Exception as error:
            error.add_note(f"{file_text(game)}\n{keywords_of(game)}")
            raise
    return counts


def rarer_than(least, wanted, counts):
    return {each: counts[each] for each in wanted if counts[each] < least}


def shares(payoff):
    return tuple(Fraction(each, payoff[-1]) for each in payoff[:-1])


class PlainMachine(Machine):
    """Every move is tried, even after a sure win; or else only that of the `rule`."""

    def __init__(self, playout, rule=None):
        super().__init__(playout)
        self.rule, self.best_payoff, self.worst_payoff = rule, None, None

    def moves(self, state):
        moves = super().moves(state)
        return [self.rule(state, moves)] if self.rule and len(moves) > 1 else moves


class PlainSearch(Search):
    """Its `known` values are those of all the states that a game can come to."""

    def __init__(self, machine, most_states):
        super().__init__(machine, Budget())
        self.most_states, self.depth = most_states, 0
        self.payoff = self.value(machine.start())

    def _solve(self, state, enough=None):
        self.depth += 1
        assert self.depth < LONGEST_GAME, "a turn that has no end was not refused"
        if len(self.known) > self.most_states:
            raise TooLargeError
        value = yield from super()._solve(state)
        self.depth -= 1
        return value


WORDS_OF_CARDS = {
    *(op.name for op in Op if op is not Op.END),
    *("mulligan", "swap", "redraw", "set aside", "on upkeep", "must"),
    *("add", "burn", "create", "dig", "discard", "discard hand", "draw", "pay", "put", "put back"),
    *("return", "sacrifice", "scry", "search", "shuffle hand", "stay", "tap"),
    *("to hand", "to field", "to field tapped", "to discard", "to top"),
    *("from hand", "from field", "from discard", "from outside", "on enter", "on discard"),
    *("needs", "labels", "first", "no_draws", "no_tap", "early tap", "thrifty", "wasteful"),
}
WORDS_OF_CREATURES = {
    *{*get_args(Word), *Way} - WORDS_OF_CARDS - {"poison", "win"},
    *("attack", "lose", "cast", "to free", "to exile", "to outside", "to bottom", "to deck"),
}
WORDS = WORDS_OF_CARDS | WORDS_OF_CREATURES
"""All that random games must reach. Only `goldfish` has the other ways to win."""


def words_of(step):
    words = {step.op.name, step.action.word if step.action else step.says}
    words |= {"attack" for option in step.options if "attack" in option.says}
    return words | {step.until and "redraw", step.target is Zone.PRIZES and "set aside"}


def words_of_move(playout, step, move):
    if move == STOP:
        return set()
    words = words_of(step)
    for effect in (
        u.effect for u in playout.uses if step.is_opponents and step in playout.script(u.start)
    ):
        traits = (each for each in ("must", "labels", "cast", "costs") if getattr(effect, each))
        words |= {f"stopped {each}" for each in (effect.way, *traits)}
    if step.op is Op.PAY:
        words.add("thrifty" if playout.mana.palette.is_thrifty else "wasteful")
    if step.op is Op.CHOOSE and step.action:
        words.add(f"to {step.action.to}" + " tapped" * step.tapped)
    for effect in (u.effect for u in playout.uses if u.option in step.options[move : move + 1]):
        words.add(str(effect.way) if effect else "early tap")
        switches = ("needs", "labels", "first", "no_draws", "no_tap", "must", "cast")
        words |= {switch for switch in switches if getattr(effect, switch, None)}
    return words
