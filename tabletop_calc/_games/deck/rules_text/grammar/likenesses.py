"""Copies, and cards that come for one turn."""

from dataclasses import replace

from tabletop_calc._games.deck.cards.facts import Face
from tabletop_calc._games.deck.rules_text.descriptions import mana_value
from tabletop_calc._games.deck.rules_text.grammar.boosts import Boost, created, keyword
from tabletop_calc._games.deck.rules_text.grammar.library import FIELD, bound_for
from tabletop_calc._games.deck.rules_text.grammar.nouns import present
from tabletop_calc._games.deck.rules_text.grammar.statics import Abilities
from tabletop_calc._games.deck.rules_text.parsing import Symbols
from tabletop_calc._games.deck.rules_text.terms import (
    FROM_HAND,
    IT,
    PICKED,
    SELF,
    UNKNOWN,
    Ability,
    Cards,
    Scene,
    Steps,
    Token,
    Whom,
    demand,
    given,
    own,
    steps,
    term,
)

Added = tuple[tuple[str, ...], Abilities]
"""The types and the abilities that a copy has besides."""


def _likeness(whom: Whom, added: Added | None, kind: str = "Token") -> Token:
    demand(whom == IT or whom.scope == "all" or (whom.is_chosen and whom.number == 1))
    types, abilities = added or ((), ())
    return Token(Face("", "", " ".join([kind, *types])), abilities, original=whom)


def _cloning(whom: Whom, added: Added | None, scene: Scene) -> Abilities:
    """A token is played for the card, which must not stay in the discard pile."""
    away = own("away")
    cost, token = scene.face.cost, _likeness(whom, added, "Copy")
    demand(cost and "X" not in cost and whom.is_chosen and not whom.is_theirs)
    block = steps("cast #0; pay #1; raise #2 1", mana_value(cost), cost, away)
    block += created(1, None, token, None, scene)
    leaving = steps("lower #0 1; move #1 from #2 #3", away, SELF, "discard", "to exile")
    return Ability(FROM_HAND, block), Ability("on discard", leaving)


def _visiting(whom: Whom, place: str, abilities: Abilities, scene: Scene) -> Steps:
    gift, zone = Boost(abilities=abilities), whom.cards.zone
    demand(whom.is_chosen and whom.number == 1 and not (whom.is_theirs or whom.again))
    demand(zone in ("hand", "discard") and place.startswith(FIELD))
    demand(all(each.way == "on end" for each in gift.others) and "defender" not in gift.keywords)
    one, there = (Whom("exactly", Cards(((PICKED,),), each)) for each in (zone, "field"))
    block = steps("move #0 from #1 #2; pump #3 #4 #5", one, zone, place, there, 0, gift.played)
    block += tuple(term("goes #", each) for each in gift.others)
    scene.recall(UNKNOWN)
    some = replace(whom, cards=bound_for(place, replace(whom.cards, other=zone == "discard"), zone))
    return (*present(some), term("pick # #", some, block), *gift.notes)


LIKENESSES: Symbols = {
    "except": {
        ", except it's a|an $list in addition to its other types": lambda words: (words, ()),
        ", except it has $plain": lambda word: ((), keyword(word)),
    },
    "every": {"$cards $scene": lambda cards, scene: scene.recall(Whom("all", cards))},
    "likeness": {
        "tokens? (that's a copy | that are copies) of $object [$except]": lambda whom, added: (
            _likeness(given(whom != UNKNOWN, whom), added)
        )
    },
    "clone": {
        "you may have ~ enter as a copy of a|an|any $cards [$except] $stop $scene": (
            lambda cards, added, _, scene: _cloning(Whom("exactly", cards), added, scene)
        )
    },
    "visit": {"return|put $object $place $goings $scene": _visiting},
}
