"""Frank Karsten's table of coloured sources, counted exactly, for any deck."""

from bisect import bisect_left
from fractions import Fraction
from functools import cache

from tabletop_calc._exact.budget import Budget
from tabletop_calc._exact.deck.mana import chances
from tabletop_calc._games.deck.costs import Cost, colours_of
from tabletop_calc._games.deck.mana.curve import HAND, PAID_MULLIGANS, Casting, attempts_of, bar_for
from tabletop_calc._games.deck.mana.lands import Land
from tabletop_calc._games.deck.play.rules import RULES, GameRules, Situation
from tabletop_calc._inputs.names import choose
from tabletop_calc._inputs.numbers import whole
from tabletop_calc._results.layout import CHANCE, Column, Layout
from tabletop_calc._results.table import Table
from tabletop_calc._results.values import Chance, Goal, Record
from tabletop_calc.deck.columns import GAME, TURN
from tabletop_calc.deck.keywords import Sources

MAX_DECK = 250
_MOST_GENERIC = {1: 5, 2: 5, 3: 4, 4: 1}
_LARGEST_VALUE = 7
_USUAL = {"magic": (60, 25), "commander": (99, 41)}


def fewest_sources(given: Sources) -> Table:
    game = choose(given["rules"], {name: RULES[name] for name in _USUAL}, "Magic format", "rules")
    deck_size, lands = given["deck_size"], given["lands"]
    usual_size, usual_lands = _USUAL[game.name]
    size = whole(
        usual_size if deck_size is None else deck_size, "deck_size", HAND + _LARGEST_VALUE, MAX_DECK
    )
    in_proportion = max(_LARGEST_VALUE, round(size * usual_lands / usual_size))
    count = in_proportion if lands is None else whole(lands, "lands", _LARGEST_VALUE, size)
    records = tuple(
        _record(generic, pips, size, count, game)
        for pips, most in _MOST_GENERIC.items()
        for generic in range(most + 1)
    )
    layout = Layout(
        f"Deck: coloured sources among {count} lands in {size} cards (exact)",
        (Column("cost", "Cost"),),
        columns=(TURN, Column("goal", "Wanted"), Column("sources", "Sources"), CHANCE),
    )
    footnote = (
        "C is one colour. The chance is that of paying on curve, going first, given enough lands. "
        "Mulligans follow Frank Karsten's study of 2022. Left out: tapped lands and ramp."
    )
    settings = {"deck_size": size, "lands": count, "rules": game.name}
    return Table(GAME, "sources", settings, records, layout, footnotes=(footnote,))


def _record(generic: int, pips: int, size: int, lands: int, rules: GameRules) -> Record:
    cost, turn = Cost(generic, (colours_of("W"),) * pips), generic + pips
    attempts = attempts_of(rules, PAID_MULLIGANS + rules.free)
    source, other = (Land(colour, colours_of(colour), False, "") for colour in "WC")

    @cache
    def chance(number: int) -> Fraction:
        base = (source,) * number + (other,) * (lands - number)
        casting = Casting(cost, base, size, attempts, turn, Situation(rules, HAND, turn).draws)
        castable, enough, _ = chances(casting, Budget())
        return castable / enough

    goal = Fraction(bar_for(cost), 100)
    fewest = bisect_left(range(lands), goal, key=chance)
    name = f"{generic or ''}{'C' * pips}"
    found = {"goal": Goal(goal), "sources": fewest, CHANCE.field: Chance(chance(fewest))}
    return {"cost": name, "turn": turn, **found}
