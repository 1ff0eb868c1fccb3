"""Rounds against the computer, a move at a time."""

from collections import Counter
from fractions import Fraction
from random import Random

from tabletop_calc._frame.keywords import read_progress
from tabletop_calc._games.blackjack.game import HIGHEST, HOLD, TARGET, Game
from tabletop_calc._inputs.errors import InputError
from tabletop_calc._inputs.names import switch
from tabletop_calc._inputs.numbers import Number, Whole
from tabletop_calc._inputs.sampling import read_seed
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.blackjack.keywords import TOLERANCE, Variant
from tabletop_calc.blackjack.opponent import Opponent
from tabletop_calc.blackjack.settings import GameSettings


class Duel:
    """You against a policy. You move first, unless `computer_first`. The computer moves at once.

    `deal()` starts a round, and `draw()` and `hold()` play it until it has an `outcome`. `tally`
    counts the outcomes so far. With `hints`, a game too large for `advice()` is refused at once.

    Arguments, besides those of `exact`:
        opponent: The other player's policy.
        seed: Repeats an earlier run. By default, a new one is made and reported.
        hints: Whether `advice()` will be wanted.
        computer_first: Whether the computer starts each round.

    >>> duel = Duel("median", seed=3)
    >>> duel.deal(), duel.hand, duel.draw()[0]
    ([], [4, 9], 'You draw the 8.')
    """

    def __init__(
        self,
        opponent: str = "median",
        *,
        highest: Whole = HIGHEST,
        target: Whole = TARGET,
        tolerance: Number = TOLERANCE,
        cache: bool = True,
        seed: Whole | None = None,
        hints: bool = False,
        computer_first: bool = False,
        progress: Progress = silent,
    ) -> None:
        settings = GameSettings.read(
            Variant(highest=highest, target=target, tolerance=tolerance, cache=cache)
        )
        self._computer = Opponent(opponent, settings, read_progress(progress))
        self.highest, self.target = self._rules = settings.rules
        self.seed = read_seed(seed)
        self._seat = int(switch(computer_first, "computer_first"))
        self.title = settings.title(f"you against {self._computer.policy} (seed {self.seed})")
        self.tally: Counter[str] = Counter()
        self._computer.check_size(with_advice=switch(hints, "hints"))
        # Two generators, so that a seed deals the same cards however the rounds are played.
        self._dealer, self._whims = Random(self.seed), Random(f"computer {self.seed}")
        self._game = Game(self._rules, self._rules.cards, (HOLD, HOLD))
        self._is_dealt = False

    def deal(self) -> list[str]:
        """Start a round. Like a move, this returns what happened, in sentences."""
        self._game = Game(self._rules, self._dealer.sample(self._rules.cards, self.highest))
        self._is_dealt = True
        return self._go_on()

    def draw(self) -> list[str]:
        self._game = self._in_play().after(True)
        return [f"You draw the {self._game.moves[-1]}.", *self._go_on()]

    def hold(self) -> list[str]:
        self._game = self._in_play().after(False)
        return self._go_on()

    def advice(self) -> tuple[str, Fraction | float, Fraction | float]:
        """The better move, and what drawing and holding are worth in wins minus losses."""
        found = self._computer.advice(self._in_play().position())
        return found.move, found.draw or 0, found.hold

    @property
    def outcome(self) -> str | None:
        """`win`, `tie` or `loss`, once the round is over."""
        return self._game.outcome(self._seat) if self._is_dealt and self._game.is_over else None

    @property
    def hand(self) -> list[int]:
        """Your cards, the hidden one first."""
        return self._game.hand(self._seat) if self._is_dealt else []

    @property
    def shown(self) -> list[int]:
        """The computer's face-up cards."""
        return self._game.hand(1 - self._seat)[1:] if self._is_dealt else []

    @property
    def hidden(self) -> int | None:
        """The computer's hidden card, once the round is over."""
        return self._game.hand(1 - self._seat)[0] if self.outcome else None

    def _in_play(self) -> Game:
        if self._game.is_over:
            raise InputError("no round is being played; deal first")
        return self._game

    def _go_on(self) -> list[str]:
        """Play until it is your turn, or the round is over."""
        game, events = self._game, []
        if game.seat != self._seat and game.deck and not game.is_over:
            chance = self._computer.chance_of_drawing(game.position())
            game = game.after(self._whims.random() < chance)
            move = game.moves[-1]
            events.append(
                "The computer holds." if move == HOLD else f"The computer draws the {move}."
            )
        if not game.deck and not game.is_over:
            game = game.after(False).after(False)
            events.append("The deck is empty.")
        self._game = game
        if game.is_over:
            self.tally[game.outcome(self._seat)] += 1
        return events
