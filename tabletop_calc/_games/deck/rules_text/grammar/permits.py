"""Sentences about what may be played, and at what cost."""

import re

from tabletop_calc._games.deck.rules_text.descriptions import PERMANENTS
from tabletop_calc._games.deck.rules_text.grammar.library import FIELD, bound_for
from tabletop_calc._games.deck.rules_text.grammar.statics import Abilities, line
from tabletop_calc._games.deck.rules_text.parsing import Symbols
from tabletop_calc._games.deck.rules_text.terms import (
    CAST_FOR,
    CAST_WITH,
    DISCOUNT,
    FROM_FIELD,
    IDLE,
    LAND,
    PLAY_COST,
    Ability,
    Cards,
    Number,
    Steps,
    Term,
    Whom,
    at_most,
    count,
    demand,
    either,
    minus,
    needs,
    steps,
    term,
    times,
)

_A_LAND = Whom("exactly", bound_for(FIELD, LAND, "discard"))


def _discount(cards: Cards, amount: Number, each: Number | None) -> Abilities:
    amount = amount if each is None else times(amount, each)
    return line(
        IDLE if cards.whose == "theirs" else term("discount # #", cards.at("spell"), amount)
    )


def _own_discount(amount: Number, each: Number | None = None) -> Abilities:
    return (Ability(DISCOUNT, steps("less #0", amount if each is None else times(amount, each))),)


def _playing_lands(source: Steps) -> Abilities:
    return (Ability(FROM_FIELD, (Term("once Land"), *source)),)


def _first_discount(cards: Cards, amount: Number) -> Abilities:
    is_first = at_most(term("times cast #", cards.at("cast")), 0)
    return line(needs(is_first), term("discount # #", cards.at("spell"), amount))


def _letting(cards: Cards, label: str = "discard") -> Abilities:
    demand(cards.zone == "discard")
    return line(term("lets # #", cards if label == "land" else cards.that_are("non-land"), label))


PERMITS: Symbols = {
    "permit": {
        "~ costs $generic less to cast if it targets $words": line(term("beyond #", "")),
        "as an additional cost to cast ~ , you may $costs": lambda costs: (
            Ability(CAST_WITH, (*costs, Term("kicks")), zone="hand"),
        ),
        "cast ~ only if $condition": lambda test: (Ability(PLAY_COST, (needs(test),)),),
        "if ~ would enter , [you may] $costs instead . if you do , put ~ onto the battlefield . if "
        "you don't , put it into its owner's graveyard": lambda costs: (
            Ability(PLAY_COST, (*costs, Term("to enter"))),
        ),
        "as an additional cost to cast ~ , $costs [or $costs2]": lambda costs, others: (
            Ability(PLAY_COST, either(costs, *[others] * (others is not None))),
        ),
        "you may $costs rather than pay ~'s mana cost": lambda costs: (
            Ability(CAST_FOR, costs, zone="hand"),
        ),
        "if $phrase , you may pay $price rather than pay ~'s mana cost": lambda test, _: line(
            IDLE if re.search("an opponent(?! lost| was| has)", test) else term("beyond #", "")
        ),
        "you may cast ~ without paying its mana cost": (Ability(CAST_FOR, zone="hand"),),
        "you may cast ~ from your graveyard [or from exile] $scene": lambda scene: (
            Ability(CAST_FOR, steps("pay #0", scene.face.cost), zone="discard"),
        ),
        "~ costs $generic less to cast [for each $counted]": _own_discount,
        "$cards costs? $generic less to cast [for each $counted]": _discount,
        "$cards costs? $generic more to cast": lambda cards, n: _discount(cards, minus(0, n), None),
        "you may play $n additional lands? on each of your turns": lambda n: line(
            term("extra lands #", n)
        ),
        "each player may play $n additional lands? on|during each of their turns": lambda n: line(
            term("extra lands #", n)
        ),
        "you may play (lands | land cards) from your graveyard": _playing_lands(
            steps("move #0 from #1 #2", _A_LAND, "discard", FIELD)
        ),
        "you may play (lands from the top of your library | the top card of your library if it's a "
        "land card)": _playing_lands(
            steps("dig 1 take 1 #0 to field rest top", _A_LAND.cards.at("deck"))
        ),
        "you can't cast ~ unless $condition": lambda test: (Ability(PLAY_COST, (needs(test),)),),
        "the first $cards (each turn | during each of your turns) costs $generic less to "
        "cast": _first_discount,
        "$cards have affinity for $cards2": lambda cards, each: _discount(cards, count(each), None),
        "[once] during each of your turns , you may cast a|an|one $cards [. if a card|spell cast "
        "this way would be put into your graveyard , exile it instead]": _letting,
        "during each of your turns , you may play a land and cast a permanent spell of each "
        "permanent type from your graveyard": sum(
            (_letting(Cards(((kind,),), "discard"), kind) for kind in sorted(PERMANENTS)), ()
        ),
    }
}
