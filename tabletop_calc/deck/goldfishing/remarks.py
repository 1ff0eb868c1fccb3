"""The sentences under the report."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tabletop_calc._games.deck.cards.names import quoted
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.names import counted
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._results.numbers import points
from tabletop_calc.deck.goldfishing.figures import Figures, median_turn
from tabletop_calc.deck.goldfishing.sections import MOST_IN_DETAIL, lettered
from tabletop_calc.deck.goldfishing.setup import Setup


def remarks_on(decks: Sequence[Figures], setup: Setup, sampling: Sampling) -> Iterator[str]:
    is_race = decks[0].game.is_race
    yield from _on_the_race(decks) if is_race else _on_development(decks)
    yield from _on_the_reading(decks)
    if not decks[MOST_IN_DETAIL:]:
        yield (
            "Lands, mana and cards are those of the games that are not yet won. "
            * is_race
            + "Stuck: in the hand on or after the turn of its mana value, when all of that turn's "
            "mana could not have cast it."
        )
    if setup.attempts[1:]:
        first = setup.attempts[0].lands
        yield f"Hands are kept by their lands alone: the first with {first[0]} to {first[-1]}."
    practice = sorted({deck.practice for deck in decks})
    yield (
        "Learned play: a player practised for "
        + f"{practice[0]:,} to " * (len(practice) > 1)
        + f"{counted(practice[-1], 'game')}, seeing only what you would. Best play "
        + ("wins at least as soon." if is_race else "develops at least as much.")
        + " Margins cover the luck of practice too."
    )
    yield "Left out: all that the opponent could do, blocks too, and all text that was not read."
    shares = (share for deck in decks for share in (*deck.won, deck.mulligan))
    margin = points(max(share.chance.margin for share in shares))
    yield (
        f"Estimates from {counted(sampling.trials, 'game')}"
        + " on the same shuffles" * (len(decks) > 1)
        + f", seed {sampling.seed}. Margins of error are for 99%: about ±{margin} points for a "
        "share of all games, and more for a share of fewer."
    )


def _on_the_race(decks: Sequence[Figures]) -> Iterator[str]:
    last = len(decks[0].won)
    if lost := [letter for letter, deck in lettered(decks) if deck.won_seldom]:
        which = ", ".join(lost) if decks[1:] else "this deck"
        yield f"Practice seldom or never won with {which}, so the player may miss a way to win."
    if slow := [letter for letter, deck in lettered(decks) if not median_turn(deck.won)]:
        which = ", ".join(slow) if decks[1:] else "this deck"
        yield (
            f"Under half of the games are won by turn {last}, so {mention('aim')} development "
            f"suits {which} better."
        )
    yield f"In the mean turn, a game that is not won by turn {last} counts as turn {last + 1}."


def _on_development(decks: Sequence[Figures]) -> Iterator[str]:
    yield (
        "Development: the mana value of the spells cast so far, added up over the ends of all "
        "turns. Ramp, which makes mana or puts lands on the field, does not count."
    )
    spells = (spell for deck in decks for spell in deck.game.spells.values())
    for name in dict.fromkeys(each.commander for each in spells if each.commander and each.is_ramp):
        yield f"{name} is ramp, and so does not count, but is cast as if it did."


def _on_the_reading(decks: Sequence[Figures]) -> Iterator[str]:
    yield f"Spells read: the copies whose whole text was read; see {mention('deck.effects')}."
    letters, assumed = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
    for letter, deck in lettered(decks):
        letters[deck.game.derived.coverage].append(letter)
        for card in deck.game.derived.cards.values():
            for text in card.assumes:
                assumed[text].append(card.name)
    for coverage, of_decks in letters.items():
        yield f"{', '.join(of_decks)}: " * (len(letters) > 1) + coverage
    for text, names in assumed.items():
        yield f"Assumed for {quoted(dict.fromkeys(names), ', ')}: {text}."
