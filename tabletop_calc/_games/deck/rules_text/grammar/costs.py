"""Mana that is made, and costs that are paid."""

import re
from itertools import chain, product

from tabletop_calc._games.deck.costs import read_cost
from tabletop_calc._games.deck.rules_text.descriptions import COLOUR_WORDS
from tabletop_calc._games.deck.rules_text.grammar.numbers import commonest, counters_on
from tabletop_calc._games.deck.rules_text.parsing import NotUnderstoodError, Symbols, Word, same
from tabletop_calc._games.deck.rules_text.terms import (
    ONCE,
    SELF,
    TAPPING,
    Cards,
    Number,
    Scene,
    Steps,
    Term,
    Whom,
    X,
    at_least,
    at_most,
    count,
    demand,
    does,
    either,
    given,
    minus,
    needs,
    own,
    steps,
    term,
)
from tabletop_calc._inputs.errors import CalcError

ENERGY, LIFE_PAID = Term("$energy"), Term("$life_paid")
FROM_THE_HAND, FROM_THE_GRAVEYARD = Term("from the hand"), Term("from the graveyard")
"""Marks of a cost that uses up the card itself in that zone."""


def payable(symbols: str) -> str:
    try:
        read_cost(symbols)
    except CalcError:
        raise NotUnderstoodError from None
    return symbols


def _one_of(colours: str) -> str:
    demand(colours)
    return "{any}" if {*colours} == {*"WUBRG"} else f"{{{'/'.join(colours)}}}"


def _listed(choices: tuple[str, ...]) -> Steps:
    """`{W} or {U}` is `{W/U}`, and a filter land's three pairs are `{W/U}{W/U}`."""
    letters = [re.findall("[WUBRGC]", each) for each in choices]
    colours, size = "".join(dict.fromkeys(chain(*letters))), len(letters[0])
    every = {tuple(sorted(each)) for each in product(colours, repeat=min(size, 2))}
    if every == {tuple(sorted(each)) for each in letters}:
        return steps("add #0 #1", 1, _one_of(colours) * size)
    return either(*(steps("add #0 #1", 1, each) for each in choices))


def _of_one_colour(number: Number) -> Steps:
    return either(*(steps("add #0 #1", number, f"{{{colour}}}") for colour in "WUBRG"))


def _like(cards: Cards, colours: str, scene: Scene) -> Steps:
    """Mana that one of those cards could make."""
    if cards.whose == "theirs":
        remark = "the opponent's lands make the colours of your own deck"
        return steps("add #0 #1; assumes #2", 1, _one_of(scene.context.colours or "C"), remark)
    return _if_any({colour: cards.that_are(f"making {colour}") for colour in colours})


def _if_any(sources: dict[str, Cards]) -> Steps:
    form = "needs #0; add #1 #2"
    return either(*(steps(form, at_least(count(of)), 1, f"{{{c}}}") for c, of in sources.items()))


def _life(amount: Number, scene: Scene) -> Steps:
    """It only counts in an ability that nothing else limits."""
    if amount == X:
        is_left = at_least(minus(scene.context.life - 1, LIFE_PAID), X)
        return needs(is_left), term("raise # #", LIFE_PAID, X)
    left = at_most(LIFE_PAID, scene.context.life - 1 - amount) if isinstance(amount, int) else False
    is_too_much = isinstance(amount, int) and amount >= scene.context.life
    lack = steps("partly #0", "life that you gain cannot be spent") * is_too_much
    return (term("life #", (needs(left), term("raise # #", LIFE_PAID, amount))), *lack)


def _giving_up(form: str, whom: Whom, *others: str) -> Steps:
    demand(whom.scope in ("exactly", "self") and not (whom.is_target or whom.again))
    is_untapped = "untapped" in whom.cards.states
    # The card that is tapped need not be the one that goes, which only lands make harmless.
    demand(form == "tap #" or not is_untapped or "creature" not in whom.cards.kinds[0])
    some = Whom(whom.scope, whom.cards.whether("untapped"), whom.number)
    return steps("tap #0", some) * (is_untapped and form != "tap #") + (term(form, some, *others),)


def _exiling(whom: Whom) -> Steps:
    demand(whom.scope in ("exactly", "self") and whom.cards.zone in ("field", "hand", "discard"))
    return steps("move #0 from #1 #2", whom, whom.cards.zone, "to exile")


def discarding(whom: Whom) -> Steps:
    return steps("discard #0", Whom(whom.scope, whom.cards.at("hand"), whom.number))


def removing(number: Number, kind: str, whom: Whom) -> Steps:
    demand(whom == SELF)
    if kind == "+1/+1":
        return steps("remove counters #0", number)
    return steps("lower #0 #1", counters_on(kind, whom), number)


def _removing_any(kind: str, whom: Whom, scene: Scene) -> Steps:
    scene.much = X
    return removing(X, kind, whom)


def _loyalty(change: str) -> Steps:
    number = X if "X" in change else abs(int(change))
    word = "lower" if change[0] == "-" else "raise"
    return (TAPPING, term(f"{word} # #", own("loyalty"), number))


COSTS: Symbols = {
    "symbols": Word(r"(?:\{[WUBRGC]\}){1,12}"),
    "price": Word(r"(?:\{(?:\d\d?|X|[WUBRGCS2](?:/[WUBRGP]){0,2})\})+", payable),
    "generic": Word(r"\{(?:\d\d?|X)\}", lambda text: X if "X" in text else int(text[1:-1])),
    "energy": Word(r"(?:\{E\})+", lambda text: text.count("E")),
    "loyalty": Word(r"[+-](?:\d\d?|X)|0", _loyalty),
    "alternatives": {
        "$symbols [[,] [or|and/or] $alternatives]": lambda one, rest: (one, *(rest or ()))
    },
    "hue": {
        "(of any color | in any combination of colors)": "{any}",
        "of any color in your commander's color identity $scene": lambda scene: _one_of(
            scene.context.identity
        ),
        "of that color $scene": lambda scene: f"{{{COLOUR_WORDS[commonest(scene)]}}}",
        "of (the chosen | that) color": "{chosen}",
        "in any combination of $alternatives": lambda each: _one_of("".join(s[1] for s in each)),
    },
    "mana": {
        "$alternatives": _listed,
        "$symbols or one mana of the chosen color": lambda symbols: either(
            steps("add #0 #1", 1, symbols), steps("add #0 #1", 1, "{chosen}")
        ),
        "$n [additional] (mana $hue | $symbols)": lambda n, *mana: steps(
            "add #0 #1", n, same(*mana)
        ),
        "$n mana of any one color": _of_one_colour,
        "an amount of $symbols equal to $amount": does("add #1 #0"),
        "an amount of mana $hue equal to $amount": does("add #1 #0"),
        "one mana of any color that a|an $cards could produce $scene": lambda cards, scene: _like(
            cards, "WUBRG", scene
        ),
        "one mana of any type that a|an $cards could produce $scene": lambda cards, scene: _like(
            cards, "WUBRGC", scene
        ),
        "one mana of any color among $cards": lambda cards: _if_any(
            {colour: cards.that_are(word) for word, colour in COLOUR_WORDS.items()}
        ),
    },
    "costs": {"$cost [(, | and | , and) $costs]": lambda first, rest: first + (rest or ())},
    "cost": {
        "{T}": (TAPPING,),
        "[pay] $price": does("pay #0"),
        "pay $energy": lambda number: steps("lower #0 #1", ENERGY, number),
        "pay $n life $scene": _life,
        "sacrifice $whom": lambda whom: _giving_up("sacrifice #", whom),
        "sacrifice $some and $some2": lambda *both: sum(
            (_giving_up("sacrifice #", each) for each in both), ()
        ),
        "put a $counter counter on ~": lambda kind: given(
            kind.isalpha(), steps("raise #0 1", counters_on(kind, SELF))
        ),
        "tap $whom": lambda whom: _giving_up("tap #", whom),
        "(discard ~ | exile ~ from your hand)": (FROM_THE_HAND,),
        "exile ~ from your graveyard": (FROM_THE_GRAVEYARD,),
        "exile $whom": _exiling,
        "discard $some": discarding,
        "discard your hand": steps("discard hand"),
        "return $whom to (its|their owner's|owners') hands?": lambda whom: _giving_up(
            "move # from # #", whom, "field", "to hand"
        ),
        "reveal a|an $cards": lambda cards: (needs(at_least(count(cards.at("hand")))),),
        "remove $n $counter counters? from $object": removing,
        "remove a +1/+1 counter from a $cards $stop": lambda cards, _: given(
            cards.whose == "yours", steps("remove counters #0; held by #1", 1, cards)
        ),
        "remove any number of $counter counters from $object $scene": _removing_any,
        "mill $n cards?": does("dig #0 take 0 rest discard"),
        "exert ~": steps("raise #0 1", own("exerted")),
    },
    "limit": {
        "(as a sorcery | as an instant | any time you could cast an instant | during your turn"
        " [, before attackers are declared])": (),
        "once each turn": (ONCE,),
        "once": (needs(at_most(own("uses"), 0)), term("raise # 1", own("uses"))),
        "if $condition": does("needs #0"),
    },
    "limits": {"only $limit [[,] and $limits]": lambda first, rest: first + (rest or ())},
}
