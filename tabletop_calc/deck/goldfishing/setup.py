"""From keywords to each list's game and its player. The report and the replay share them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self, cast

from tabletop_calc._frame.keywords import with_defaults
from tabletop_calc._games.deck.goldfish import Goldfish
from tabletop_calc._games.deck.mana.curve import PAID_MULLIGANS, Attempt, attempts_of
from tabletop_calc._games.deck.play.bags import MAX_CARDS
from tabletop_calc._games.deck.play.rules import MAGIC_RULES, Situation
from tabletop_calc._games.deck.study.auto import refuse_unknown_power
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import choose, keyword
from tabletop_calc._inputs.numbers import Whole, whole
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play import Dealer
from tabletop_calc._montecarlo.deck.play.goldfish import dealer_of
from tabletop_calc._montecarlo.deck.play.practice import LearnedPlayer, Lesson, practise
from tabletop_calc._montecarlo.deck.play.scoresheet import MOST_TURNS
from tabletop_calc._results.conditions import Condition
from tabletop_calc._results.values import Row
from tabletop_calc._runtime.progress import Progress
from tabletop_calc.deck import keywords
from tabletop_calc.deck.play.players import order_like
from tabletop_calc.deck.settings import DeckSettings
from tabletop_calc.deck.settings.play import PlaySettings, magic_rules_of

MOST_RIVALS = 8
BEST = "best"
_Asked = keywords.Goldfish | keywords.Replay | keywords.Tune


class _Race(NamedTuple):
    life: int
    turns: int


_RACES = {"magic": _Race(20, 10), "brawl": _Race(25, 10), "commander": _Race(40, 12)}
_TURNS_OF_DEVELOPMENT = 7


@dataclass(frozen=True)
class Setup:
    """With no `attempts`, hands are kept by the user's rule, or else as the player learns to."""

    settings: DeckSettings
    situation: Situation
    attempts: tuple[Attempt, ...]
    _lessons: list[Lesson] = field(default_factory=list, init=False)

    @classmethod
    def read(cls, given: _Asked) -> Self:
        aim, life, keep = given["aim"], given["life"], given["keep"]
        is_race = aim is None or choose(aim, {"win": True, "development": False}, "aim", "aim")
        if life is not None and not is_race:
            raise InputError("development takes no life", "life")
        last = cast(Whole | None, given["turn"])
        turn = None if last is None else whole(last, "turn", 1, MOST_TURNS)
        life = None if life is None else whole(life, "life", 1, MAX_CARDS)
        settings = _read_settings(given)
        situation, race = settings.situations[0], _RACES[settings.play.rules.name]
        situation = replace(
            situation,
            turn=turn or (race.turns if is_race else _TURNS_OF_DEVELOPMENT),
            life=(life or race.life) if is_race else None,
            soonest=is_race,
        )
        if keep is not None:
            return cls(settings, situation, ())
        most = situation.rules.free + PAID_MULLIGANS
        taken = most if given["mulligans"] is None else min(most, situation.mulligans or 0)
        attempts = attempts_of(situation.rules, taken)
        return cls(settings, replace(situation, mulligans=taken), attempts)

    def games(self) -> dict[str | None, Goldfish]:
        return {deck: self._game_of(deck) for deck in self.settings.decks}

    def pooled(self, most: Counter[str]) -> Goldfish:
        """One game for every list with the first one's commanders, and at `most` those cards."""
        with self.settings.explaining():
            return Goldfish(self.settings.pooled(None, most), self.situation, self.attempts)

    def trained(
        self, game: Goldfish, first: Goldfish, sampling: Sampling, progress: Progress
    ) -> tuple[Dealer, LearnedPlayer]:
        """Its deals are like those of the `first` deck."""
        dealer = dealer_of(game, order_like(game.playout, first.study.deck.elements()))
        games = self.settings.play.practice
        return dealer, practise([dealer], sampling, games, progress, lessons=self._lessons)

    def reported(self) -> Row:
        settings, situation = self.settings, self.situation
        return {
            **settings.reported(),
            **settings.reported_play(),
            "aim": "win" if situation.life else "development",
            "life": situation.life,
            "keep": None if self.attempts else settings.play.keep or BEST,
            "soonest": situation.soonest,
            "turn": situation.turn,
            "going": situation.going,
            "mulligans": situation.mulligans,
        }

    def conditions(self) -> Iterator[Condition]:
        situation = self.situation
        yield from (c for c in self.settings.conditions() if c.field not in ("effects", "play"))
        if situation.life:
            yield Condition("life", "Life", str(situation.life))
        yield Condition("turns", "Turns", str(situation.turn))
        yield Condition("going", "Going", situation.going)
        yield Condition("mulligans", "Mulligans", f"up to {situation.mulligans}")
        if situation.mulligans and not self.settings.play.keep:
            yield Condition("keep", "Keeping", "by lands" if self.attempts else "as learnt")

    def _game_of(self, deck: str | None) -> Goldfish:
        with self.settings.explaining(deck):
            game = Goldfish(self.settings.study(None, deck), self.situation, self.attempts)
            if game.is_race:
                refuse_unknown_power(game.derived)
            if not game.spells:
                problem = "no spell of this deck can be cast, so there is nothing to play for"
                raise InputError(f"{problem}; {mention('deck.effects')} shows what was read")
        return game


def _read_settings(asked: _Asked) -> DeckSettings:
    """Where no rules are named, the first list shows them."""
    given = with_defaults(keywords.Compare, {**asked, "turn": None, "play": "learned"})
    rules = given["rules"]
    first_guess = "commander" if rules is None else rules
    name = choose(first_guess, MAGIC_RULES, "game of Magic", "rules").name
    given["rules"], given["effects"] = name, keywords.AUTO
    if keyword(str(given["keep"])) == BEST:
        given["keep"] = None
    settings = DeckSettings.read(None, given)
    if rules is None:
        name = given["rules"] = magic_rules_of(settings.options.deck_list)
        settings = replace(settings, play=PlaySettings.read(given))
    for listed in (each.deck_list for each in settings.decks.values() if not each.commanders):
        if listed and name != "magic":
            problem = f"{listed.source} marks no commander; name it with {mention('commander')}"
            with settings.explaining():
                raise InputError(f"{problem}, or give {mention('rules')} magic")
    if not (settings.options.deck_list or settings.options.cards):
        raise InputError(f"there is no deck; give {mention('deck')} a list")
    if (rivals := len(settings.decks) - 1) > MOST_RIVALS:
        raise LimitError(f"{rivals} lists beside the first are past the limit of {MOST_RIVALS}")
    if len(settings.situations) > 1:
        raise InputError("a goldfish has one seat, and one limit on mulligans")
    return settings
