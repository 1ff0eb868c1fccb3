"""Blackjack21 at the terminal."""

import sys
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, TypedDict

import typer

from tabletop_calc._commands import console
from tabletop_calc._commands.call import Call, Quiet
from tabletop_calc._commands.keys import keys
from tabletop_calc._frame.keywords import Option, Seed, switch
from tabletop_calc._results.numbers import fixed
from tabletop_calc.blackjack import Duel

_WORDS = {"d": "draw", "h": "hold", "q": "quit"}
_HELP = """\
  d  Draw a card, face up.
  h  Hold for this turn. If the computer draws, you may draw again.
  q  Quit, and see the tally.
  A card in [ ] is hidden from the other player. Unseen lists the deck and the
  computer's hidden card. If both players are bust, it is a tie.
"""
_VERDICTS = {
    "win": ("You win!", "green"),
    "tie": ("A tie.", "yellow"),
    "loss": ("You lose.", "red"),
}


class Playing(TypedDict, total=False):
    opponent: Annotated[
        str, Option("POLICY", "median, improved, threshold:K, hold or optimal.", "median")
    ]
    seed: Seed
    hints: Annotated[bool, switch("Show what each move is worth.")]
    computer_first: Annotated[bool, switch("Let the computer start.")]
    quiet: Quiet


def play(call: Call) -> None:
    options = dict(call.options)
    with console.ProgressDisplay(options.pop("quiet", False)) as progress:
        duel = Duel(**call.keywords, **options, progress=progress)
    _say(duel.title, "bold")
    _say(f"Cards 1 to {duel.highest}, one of each. Higher wins; over {duel.target} is bust.")
    _say("Two holds in a row end a round.")
    try:
        with keys((*_WORDS.values(), "?")) as typed:
            while outcome := _play_round(duel, typed, call.own(Playing)["hints"]):
                _show_hands(duel)
                _say(*_VERDICTS[outcome])
                _say(f"Tally: {_tally_text(duel.tally)}.")
    except KeyboardInterrupt:
        _say("")  # The prompt's line is still open.
        raise
    finally:
        _say(f"\nFinal tally: {_tally_text(duel.tally)}.", "bold")


def _play_round(duel: Duel, typed: Iterator[str], hints: bool) -> str | None:
    """The outcome; None if the player leaves."""
    _say(f"\nRound {duel.tally.total() + 1}", "bold")
    events = duel.deal()
    while True:
        for event in events:
            _say(event)
        if duel.outcome:
            return duel.outcome
        _show_hands(duel)
        if hints:
            move, *worths = duel.advice()
            draw, hold = (fixed(worth, 2, signed=True) for worth in worths)
            _say(f"  Hint: {move} (wins minus losses: draw {draw}, hold {hold})", "cyan")
        word = _ask(typed)
        if word == "quit":
            return None
        events = duel.draw() if word == "draw" else duel.hold()


def _ask(typed: Iterator[str]) -> str:
    prompt = "[d]raw, [h]old or [q]uit? "
    sys.stdout.write(prompt)
    for key in typed:
        if key in _WORDS:
            _say(_WORDS[key])
            return _WORDS[key]
        if key in ("?", "help"):
            sys.stdout.write(f"?\n{_HELP}{prompt}")
        elif not key.isspace():
            sys.stdout.write(f"{key!r} is none of these; ? helps.\n{prompt}")
    _say("quit")
    return "quit"


def _show_hands(duel: Duel) -> None:
    if duel.hidden:
        _say(f"  Computer  {_hand([duel.hidden, *duel.shown], duel.target)}")
    else:
        _say(f"  Computer  [?] {_cards(duel.shown)} = {sum(duel.shown)} + ?")
    _say(f"  You       {_hand(duel.hand, duel.target)}")
    if not duel.outcome:
        unseen = set(range(1, duel.highest + 1)) - {*duel.hand, *duel.shown}
        _say(f"  Unseen    {_cards(sorted(unseen))}", "dim")


def _hand(cards: list[int], target: int) -> str:
    bust = ", bust" if sum(cards) > target else ""
    return f"[{cards[0]}] {_cards(cards[1:])} = {sum(cards)}{bust}"


def _cards(cards: list[int]) -> str:
    return " ".join(map(str, cards))


def _tally_text(tally: Counter[str]) -> str:
    return f"{tally['win']} won, {tally['tie']} tied, {tally['loss']} lost"


def _say(text: str, look: str | None = None) -> None:
    if look and console.has_colour(sys.stdout):
        colour = None if look in ("bold", "dim") else look
        text = typer.style(text, fg=colour, bold=look == "bold" or None, dim=look == "dim" or None)
    sys.stdout.write(text + "\n")
