"""Blackjack21 at the terminal. The human moves first."""

import sys
from collections import Counter
from collections.abc import Iterator
from random import Random

import typer

from commands import console
from commands.keys import keys
from games.blackjack.game import HOLD, Game
from results.values import fixed
from tabletop_calc._blackjack_advice import Opponent, title

_WORDS = {"d": "draw", "h": "hold", "q": "quit"}
_VERDICTS = {
    "win": ("You win!", "green"),
    "tie": ("A tie.", "yellow"),
    "loss": ("You lose.", "red"),
}


def play_rounds(computer: Opponent, seed: int, hints: bool) -> None:
    rules, tally = computer.rules, Counter[str]()
    # Two generators, so that a seed deals the same cards however the rounds are played.
    dealer, whims = Random(seed), Random(f"computer {seed}")
    _say(title(rules, f"you against {computer.policy} (seed {seed})"), "bold")
    _say(f"Cards 1 to {rules.highest}, one of each. Higher wins; over {rules.target} is bust.")
    _say("Two holds in a row end a round.")
    with keys(tuple(_WORDS.values())) as typed:
        while True:
            _say(f"\nRound {tally.total() + 1}", "bold")
            game = Game(rules, dealer.sample(rules.cards, rules.highest))
            ended = _play_round(game, computer, whims, typed, hints)
            if ended is None:
                break
            tally[ended.outcome()] += 1
            _show_hands(ended)
            _say(*_VERDICTS[ended.outcome()])
            _say(f"Tally: {_tally_text(tally)}.")
    _say(f"\nFinal tally: {_tally_text(tally)}.", "bold")


def _play_round(
    game: Game, computer: Opponent, whims: Random, typed: Iterator[str], hints: bool
) -> Game | None:
    """None if the player leaves."""
    while not game.is_over:
        if not game.deck:
            _say("The deck is empty.")
            return game.after(False).after(False)
        if game.seat:
            game = game.after(whims.random() < computer.chance_of_drawing(game.position()))
            move = game.moves[-1]
            _say("The computer holds." if move == HOLD else f"The computer draws the {move}.")
            continue
        _show_hands(game)
        if hints:
            advice = computer.advice(game.position())
            draw, hold = (fixed(worth or 0, 2, signed=True) for worth in (advice.draw, advice.hold))
            _say(f"  Hint: {advice.move} (wins minus losses: draw {draw}, hold {hold})", "cyan")
        word = _ask(typed)
        if word == "quit":
            return None
        game = game.after(word == "draw")
        if word == "draw":
            _say(f"You draw the {game.moves[-1]}.")
    return game


def _ask(typed: Iterator[str]) -> str:
    prompt = "[d]raw, [h]old or [q]uit? "
    console.write(sys.stdout, prompt)
    for key in typed:
        if key in _WORDS:
            _say(_WORDS[key])
            return _WORDS[key]
        if not key.isspace():
            console.write(sys.stdout, f"{key!r} is none of these.\n{prompt}")
    _say("quit")
    return "quit"


def _show_hands(game: Game) -> None:
    hidden, *shown = game.hand(1)
    theirs = (
        f"[{hidden}] {_cards(shown)} = {_total(game, 1)}"
        if game.is_over
        else f"[?] {_cards(shown)} = {sum(shown)} + ?"
    )
    own, *own_shown = game.hand(0)
    _say(f"  Computer  {theirs}")
    _say(f"  You       [{own}] {_cards(own_shown)} = {_total(game, 0)}")
    if not game.is_over:
        _say(f"  Unseen    {_cards(game.position().view(game.rules).unseen)}", "dim")


def _cards(cards: list[int] | tuple[int, ...]) -> str:
    return " ".join(map(str, cards))


def _total(game: Game, seat: int) -> str:
    total = sum(game.hand(seat))
    return f"{total}" if total <= game.rules.target else f"{total}, bust"


def _tally_text(tally: Counter[str]) -> str:
    return f"{tally['win']} won, {tally['tie']} tied, {tally['loss']} lost"


def _say(text: str, look: str | None = None) -> None:
    if look and console.has_colour(sys.stdout):
        colour = None if look in ("bold", "dim") else look
        text = typer.style(text, fg=colour, bold=look == "bold" or None, dim=look == "dim" or None)
    console.write(sys.stdout, text + "\n")
