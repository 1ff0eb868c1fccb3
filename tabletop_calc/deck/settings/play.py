"""The settings of a deck that is played out: the game, its turns and mulligans, and the player."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple, Self

from tabletop_calc._games.deck.language.expression_parser import MAX_TURN
from tabletop_calc._games.deck.lists.deck_list import DeckList
from tabletop_calc._games.deck.lists.vocabulary import COMMANDER
from tabletop_calc._games.deck.play.bags import MAX_CARDS
from tabletop_calc._games.deck.play.rules import ONE_TURN, RULES, GameRules, Mulligan, Situation
from tabletop_calc._games.deck.study import Study
from tabletop_calc._inputs.errors import InputError, Note
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import choose, counted, keyword, switch
from tabletop_calc._inputs.numbers import Wholes, whole, wholes
from tabletop_calc._results.values import Row
from tabletop_calc.deck.keywords import Compare

Play = Literal["best", "learned", "none"]

_PLAYS: dict[str, Play] = {"best": "best", "learned": "learned", "none": "none"}
_GOING = {"first": ("first",), "second": ("second",), "both": ("first", "second")}
_BRAWL_SIZES, _COMMANDER_SIZES = (58, 59, 60), (98, 99, 100)
_MOST_PRACTICE = 10**9


class HowPlayed(NamedTuple):
    """A learned player had so many games of `practice`."""

    play: Play
    practice: int | None = None

    def fields(self) -> Row:
        return {"play": self.play, "practice": self.practice}


@dataclass(frozen=True)
class PlaySettings:
    """Where `mulligans` is (None,), the game has none, or no limit on them.

    If it `may_learn`, best play gives way to learned play where it is out of reach.
    """

    rules: GameRules
    turns: tuple[int, ...]
    going: tuple[str, ...]
    mulligans: tuple[int | None, ...]
    set_aside: int
    keep: str | None
    play: Play
    may_learn: bool
    practice: int | None
    soonest: bool

    @classmethod
    def read(cls, given: Compare) -> Self:
        rules, turn, going = given["rules"], given["turn"], given["going"]
        mulligans, set_aside, keep = given["mulligans"], given["set_aside"], given["keep"]
        of_rules = {"turn": turn, "going": going, "mulligans": mulligans, "keep": keep}
        play, practice, soonest = (
            given["play"],
            given["practice"],
            switch(given["soonest"], "soonest"),
        )
        for setting, value in (of_rules | {"soonest": soonest or None}).items():
            if value is not None and rules is None:
                raise needs_rules(setting)
        game = ONE_TURN if rules is None else choose(rules, RULES, "game", "rules")
        if keep is not None and game.mulligan is Mulligan.NONE:
            raise InputError(f"{game.name} has no mulligan, so every hand is kept", "keep")
        turns = (1,) if turn is None else wholes(turn, "turn", int(soonest), MAX_TURN)
        return cls(
            game,
            tuple(range(1, max(turns) + 1)) if soonest else turns,
            read_going(going),
            _read_mulligans(mulligans, game),
            game.set_aside if set_aside is None else whole(set_aside, "set_aside", 0, MAX_CARDS),
            None if keep is None else str(keep),
            _read_play(play),
            play is None,
            None if practice is None else whole(practice, "practice", 0, _MOST_PRACTICE),
            soonest,
        )

    @property
    def has_rules(self) -> bool:
        return self.rules is not ONE_TURN

    def notes(self) -> list[Note]:
        is_idle = (
            self.keep and not any(self.mulligans) and self.rules.mulligan is not Mulligan.UNTIL_KEPT
        )
        return (
            [Note(f"{mention('keep')} does nothing, since no mulligan is taken", "warning")]
            if is_idle
            else []
        )

    def situations(self, hand_sizes: Sequence[int] | None) -> list[Situation]:
        found = []
        for going, turn, mulligans in product(self.going, self.turns, self.mulligans):
            for cards in hand_sizes or [self.rules.hands[going == "second"]]:
                most = self.rules.most_mulligans(cards)
                if (mulligans or 0) > most:
                    problem = f"{self.rules.name} allows at most {most} with a hand of {cards}"
                    raise InputError(problem, "mulligans")
                found.append(
                    Situation(
                        self.rules, cards, turn, going, mulligans, self.set_aside, self.soonest
                    )
                )
        return found

    def keys(self, situation: Situation) -> Row:
        of_rules = {
            "turn": situation.turn,
            "going": situation.going,
            "mulligans": situation.mulligans,
        }
        return {"cards": situation.cards, **(of_rules if self.has_rules else {})}

    def reported(self, ways: Sequence[HowPlayed] = ()) -> Row:
        return {
            "rules": self.rules.name or None,
            "set_aside": self.set_aside,
            "keep": self.keep,
            "play": "learned" if any(how.play == "learned" for how in ways) else self.play,
            "practice": self.practice,
            "soonest": self.soonest,
        }


def footnotes(
    settings: PlaySettings,
    studies: Sequence[Study],
    is_simulated: bool = False,
    ways: Sequence[HowPlayed] = (),
) -> Iterator[str]:
    """Who plays how, and what the model leaves out."""
    has_effects = any(study.effects for study in studies)
    shown = [scenario for study in studies for scenario in study.shown]
    has_choices = any(settings.mulligans) or (has_effects and settings.play != "none")
    bound = ", though with GIVEN that bounds nothing" if any(each.given for each in shown) else ""
    answers = dict.fromkeys(s.answers for s in studies if s.answers and settings.play != "none")
    games = sorted({how.practice for how in ways if how.practice is not None})
    if has_choices and (not ways or any(how.play != "learned" for how in ways)):
        yield "Best play: each scenario is played for on its own, knowing only what has been seen."
    if games:
        practice = (f"{games[0]:,} to " if games[1:] else "") + counted(games[-1], "game")
        margins = " Margins cover the luck of practice too." * is_simulated
        bearing = (
            "The opponent learnt too, so best play's figure may lie on either side."
            if answers
            else f"Best play does at least as well{bound}."
        )
        yield (
            f"Learned play: for each scenario on its own, a player practised for {practice}, "
            f"seeing only what you would. {bearing}{margins}"
        )
    if answers:
        yield _on_interruptions(settings, studies)
    if settings.soonest:
        last = max(settings.turns)
        yield (
            "Soonest: one way of playing makes the mean of the first turn as low as it can be. A "
            f"game that has not got there by turn {last} counts as turn {last + 1}."
        )
    if has_effects and settings.play == "none":
        yield "No card is played."
    if avoided := dict.fromkeys(scenario.name for scenario in shown if scenario.avoid):
        yield f"To be avoided, so the lower the better: {', '.join(avoided)}."
    if is_simulated and any(scenario.given for scenario in shown):
        yield "With GIVEN, only the games that meet it count as trials."
    if not settings.has_rules and any(study.holding or study.gone for study in studies):
        yield "Cards: those that are still to be drawn, besides the ones held."
    yield from dict.fromkeys(study.derived.coverage for study in studies if study.derived)
    if settings.has_rules or has_effects:
        opponent = "all else that the opponent does" if answers else "the opponent"
        yield f"Left out: {opponent}, and every cost or effect that is not written down."


def _on_interruptions(settings: PlaySettings, studies: Sequence[Study]) -> str:
    def uses(answers: Sequence[str]) -> str:
        return " and ".join(
            f"{counted(number, 'use')} {'of ' * (not text.lower().startswith('with'))}{text}"
            for text, number in Counter(answers).items()
        )

    differ = len({study.answers for study in studies}) > 1
    held = (uses(s.answers) + f" in {s.file}" * differ for s in studies if s.answers)
    shown = [scenario for study in studies for scenario in study.shown]
    bound = "the figure is a floor: the chance that you get there whatever they do"
    if settings.soonest:
        bound = "the mean turn is a ceiling, whatever they do"
    elif any(each.avoid for each in shown):
        bound += ". For what is avoided, it is a ceiling"
    if any(each.given for each in shown):
        bound += ". If they can stop what is GIVEN, they do that first, and it is no bound"
    return (
        f"Interrupted: you know that the opponent can stop {'; '.join(dict.fromkeys(held))}. They "
        f"see your hand but not the deck's order, and pick the worst moment for you, so {bound}."
    )


def notes_on(settings: PlaySettings, ways: Sequence[HowPlayed]) -> Iterator[Note]:
    learned = [how for how in ways if how.play == "learned"]
    if learned and settings.may_learn:
        rows = "" if len(learned) == len(ways) else f" for {len(learned)} of the {len(ways)} rows"
        yield Note(f"best play is out of reach{rows}, so a player has learnt the deck")
    if ways and not learned and settings.practice is not None:
        yield Note(f"{mention('practice')} does nothing, since no player has to learn", "warning")


def magic_rules_of(listed: DeckList | None) -> str:
    """The format of Magic that a list is for, by its size and its commander."""
    size = listed.cards.total() if listed else 0
    if listed and listed.zones.get(COMMANDER):
        return "brawl" if size in _BRAWL_SIZES else "commander"
    return "commander" if size in _COMMANDER_SIZES else "magic"


def read_going(going: str | None) -> tuple[str, ...]:
    return ("first",) if going is None else choose(going, _GOING, "seat", "going")


def needs_rules(setting: str) -> InputError:
    return InputError(f"this takes a game's {mention('rules')}: {', '.join(RULES)}", setting)


def _read_play(play: str | None) -> Play:
    if play is not None and keyword(play) == "simple":
        raise InputError("there is no simple play; use learned", "play")
    return "best" if play is None else choose(play, _PLAYS, "way to play", "play")


def _read_mulligans(mulligans: Wholes | None, rules: GameRules) -> tuple[int | None, ...]:
    if mulligans is None:
        return (rules.usual_mulligans,)
    if rules.mulligan is Mulligan.UNTIL_KEPT:
        problem = f"{rules.name} redraws without limit, until the hand meets {mention('keep')}"
        raise InputError(problem, "mulligans")
    counts = wholes(mulligans, "mulligans", 0, MAX_CARDS)
    if rules.mulligan is Mulligan.NONE and counts != (0,):
        raise InputError(f"{rules.name} has no mulligan", "mulligans")
    return (None,) if rules.mulligan is Mulligan.NONE else counts
