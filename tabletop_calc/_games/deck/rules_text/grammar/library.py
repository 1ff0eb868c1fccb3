"""Searching and looking through the deck, and moving cards between zones."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from tabletop_calc._games.deck.rules_text.descriptions import BASIC_TYPES
from tabletop_calc._games.deck.rules_text.grammar.nouns import as_foe, of_theirs, present
from tabletop_calc._games.deck.rules_text.parsing import Symbols, same
from tabletop_calc._games.deck.rules_text.terms import (
    IDLE,
    ITSELF,
    LAND,
    SELF,
    UNKNOWN,
    Cards,
    Number,
    Scene,
    Steps,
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
    plus,
    provided,
    steps,
    swapped,
    term,
)

HAND, FIELD, GRAVEYARD, EXILE = "to hand", "to field", "to discard", "to exile"
_MOST_VALUE, _VALUED = 10, {"valued", "valued at most"}
_HIDDEN = own("hidden cards")
_BASIC = LAND.that_are("basic")


def bound_for(place: str, cards: Cards, zone: str = "deck") -> Cards:
    return (cards.that_are("arriving") if place.startswith(FIELD) else cards).at(zone)


def by_value(cards: Cards, write: Callable[[Cards], Steps]) -> Steps:
    """Cards "with mana value X" are one choice for each X."""
    bounds = cards.states & _VALUED
    if not bounds:
        return write(cards)
    blocks, plain = [], replace(cards.whether(*bounds), value=0)
    for n in range(_MOST_VALUE + 1):
        bound = " or less" * ("valued" not in bounds)
        is_capped = n < _MOST_VALUE or not bound
        tests = [at_least(cards.value, n), *[at_most(cards.value, n)] * is_capped]
        blocks.append((*map(needs, tests), *write(plain.that_are(f"mana value {n}{bound}"))))
    return either(*blocks)


def search(sought: tuple[Whom, ...], place: str, x: Number | None = None) -> Steps:
    found: Steps = ()
    for whom in sought:
        demand(whom.is_chosen and (whom.number == 1 or not whom.cards.states))
        cards = bound_for(place, whom.cards)
        found += by_value(cards, partial(steps, "search #0 #2 #1", whom.number, place))
    return found if x is None else swapped(found, X, x)


def _split_search(sought: tuple[Whom, ...], first: str, second: str) -> Steps:
    (whom, *others), number = sought, sought[0].number
    demand(isinstance(number, int) and not others)
    rest = replace(whom, number=number - 1)  # type: ignore[operator]
    return search((replace(whom, number=1),), first) + search((rest,), second)


def _search_and_untap(sought: tuple[Whom, ...], lands: int) -> Steps:
    test = at_least(count(LAND), lands - 1)
    return provided(test, search(sought, FIELD), search(sought, f"{FIELD} tapped"))


def dig(seen: Number, taking: tuple[Whom, str], rest: str) -> Steps:
    whom, place = taking
    number, cards = seen if whom.scope == "all" else whom.number, bound_for(place, whom.cards)
    return by_value(
        cards, partial(steps, "dig #0 take #1 #4 #2 rest #3", seen, number, place, rest)
    )


def _piles(taken: int, seen: int) -> Steps:
    form = "dig #0 take #0 rest discard; dig #1 take 0 rest discard; assumes #2"
    return steps(form, taken, seen - taken, "the opponent's choice is made at random")


def _top_card(cards: Cards, place: str, otherwise: str | None) -> Steps:
    if otherwise == HAND:
        before, there = own("before"), count(cards.at("field"))
        taking = dig(1, (Whom("up to", cards), given(FIELD in place, place)), "top")
        return (
            term("set # #", before, there),
            *taking,
            *provided(at_most(there, before), steps("dig 1 take 1")),
        )
    demand(otherwise in (None, GRAVEYARD, "to bottom"))
    return dig(1, (Whom("up to", cards), place), (otherwise or "to top").removeprefix("to "))


def moved(whom: Whom, place: str, scene: Scene, origin: str | None = None) -> Steps:
    """To send a permanent of your choice away is to send the opponent's."""
    is_named = whom.scope in ("self", "it")
    origin = origin or (scene.zone if is_named else whom.cards.zone)
    if origin in ("field", "stack") or place == EXILE:
        whom = as_foe(whom, scene)
    if whom.is_theirs:
        return of_theirs(whom)
    if whom == SELF and scene.zone == "stack":
        demand(place in (EXILE, "to deck", "to bottom"))
        return (term("vanishes"),)
    demand(origin in ("field", "hand", "discard") and not whom.again and origin not in place)
    scene.recall(whom if is_named and place.startswith(FIELD) else UNKNOWN)
    scene.zone = place.split()[1] if is_named else scene.zone

    is_anyone = not is_named and not whom.cards.whose

    def write(cards: Cards) -> Steps:
        some = whom if is_named else replace(whom, cards=bound_for(place, cards, origin))
        if whom.is_chosen and origin == "hand" and place.startswith(FIELD):
            return steps("put #0 #1 #2", whom.number, some.cards, place.removeprefix(FIELD))
        if whom.is_chosen and origin == "discard" and place.startswith((FIELD, HAND)):
            return present(some) + steps("return #0 #1 #2", whom.number, some.cards, place)
        return steps("move #0 from #1 #2", some, origin, place) + (IDLE,) * is_anyone

    return by_value(whom.cards, write)


def _both_moved(first: Whom, second: Whom, place: str, scene: Scene) -> Steps:
    """The zone is named once, at the end."""
    first = (
        replace(first, cards=first.cards.at(second.cards.zone))
        if first.cards.zone == "anywhere"
        else first
    )
    return moved(first, place, scene) + moved(second, place, scene)


def _cast_for_free(whom: Whom) -> Steps:
    zone = whom.cards.zone
    demand(whom.is_chosen and whom.number == 1 and zone == "hand")
    form = "move #0 from #1 #2"
    return by_value(
        whom.cards, lambda c: steps(form, Whom("up to", c.that_are("non-land")), zone, "to free")
    )


def exploring(growing: Steps) -> Steps:
    """A card that is no land waits outside for a moment, so that it can be counted."""
    shown = Cards((("non-land", "non-commander"),), "outside")
    placing = (
        steps("move #0 from #1 #2", Whom("all", shown), "outside", to)
        for to in ("to top", GRAVEYARD)
    )
    finding = dig(1, (Whom("up to", LAND), HAND), "top")
    return dig(1, (Whom("up to", shown), "to outside"), "top") + provided(
        at_least(term("count #", shown)), growing + either(*placing), finding
    )


def _blinked(whom: Whom, place: str) -> Steps:
    demand(whom.scope in ("self", "exactly", "up to") and not whom.is_theirs and not whom.again)
    cards = whom.cards.that_are("arriving", "non-token", "non-commander")
    away = whom if whom == SELF else replace(whom, cards=cards)
    back = whom if whom == SELF else Whom("all", replace(cards, other=False))
    return steps(
        "move #0 from #1 #2; move #3 from #4 #5",
        away,
        "field",
        "to outside",
        back,
        "outside",
        place,
    )


def _taking_the_hidden(scene: Scene) -> Steps:
    """Cards that were exiled unseen are as good as drawn now. Copies share them evenly."""
    demand("face down" in scene.face.text and scene.zone == "discard")
    share = term("# / #", _HIDDEN, plus(count(ITSELF), 1))
    return steps("draw #0; set #1 #2", share, _HIDDEN, minus(_HIDDEN, share))


def _impulse(number: Number | None, _: None, turns: int | None, cards: Cards, __: None) -> Steps:
    return given(turns is not None, steps("impulse #0 #1 #2", number or 1, turns, cards))


def _found(scene: Scene, found: Steps) -> Steps:
    scene.recall(UNKNOWN)
    return found


_SEARCH = "search|searches your|their library [and/or graveyard] for"
_LOOK = "(look at | reveal) the top"
LIBRARY: Symbols = {
    "then": {"(, [and|then] | . [then] | and [then] | then)": None},
    "them": {"(it | them | that|the $noun | those|the $noun)": None},
    "shown": {"$then [you may] reveals? $them": None},
    "order": {"in (any | a random) order": None},
    "owners": {"(your | their | its owner's | their owner's|owners')": None},
    "tapped": {"tapped": " tapped"},
    "place": {
        "to|into $owners hands?": HAND,
        "to|onto the battlefield [$tapped] [under ($owners | target player's) control] "
        "[$tapped]": lambda tapped, _: FIELD + (tapped or ""),
        "into $owners graveyards?": GRAVEYARD,
        "[back] on top [of $owners library|libraries] [$order]": "to top",
        "on the bottom [of $owners library|libraries] [$order]": "to bottom",
    },
    "sought": {
        "a|an $cards or a|an $cards2": lambda one, other: (
            Whom(
                given(one.zone == "anywhere", "up to"),
                replace(one, kinds=one.kinds + other.kinds, states=one.states | other.states),
            ),
        ),
        "$some [(, [and|and/or] | and|and/or) $sought]": lambda one, rest: (one, *(rest or ())),
    },
    "where": {", where X is $amount": same},
    "among": {
        "(from among (them | those cards | the milled|revealed cards | the cards milled this way) "
        "| (revealed | milled) this way)": None
    },
    "taking": {
        "[you may] put $quantity [[of] them | of those cards] $place": lambda n, place: (n, place),
        "[you may] (put|return $some $among | reveal $some $among $then put $them) $place": (
            lambda whom, *others: (whom, others[-1])
        ),
    },
    "others": {
        "(the rest [of the [revealed] cards] | the other | all other cards revealed "
        "this way)": None,
        "(the rest of the cards revealed this way | all cards revealed this way that "
        "weren't put onto the battlefield)": None,
    },
    "rest": {
        "[put] $others on the bottom [of your library] [$order]": "bottom",
        "[put] $others into your graveyard": "discard",
        "[put] $others [back] on top [of your library] [$order]": "top",
        "shuffle [$others into your library]": "shuffle",
    },
    "finding": {
        f"{_SEARCH} $sought [$where] [$shown] $then puts? "
        "$them $place": lambda sought, x, *others: search(sought, others[-1], x),
        f"{_SEARCH} $sought [$shown] $then shuffle $then put $them on top [of it] [$order]": (
            lambda sought, *_: search(sought, "to top")
        ),
        f"{_SEARCH} $sought [$shown] $then put one $place and the other|rest $place2": (
            lambda sought, *others: _split_search(sought, *others[-2:])
        ),
        f"{_SEARCH} up to two basic land cards that share a land type , put them $place": (
            lambda place: either(
                *(search((Whom("up to", _BASIC.that_are(w), 2),), place) for w in BASIC_TYPES)
            )
        ),
        f"{_SEARCH} $sought , put it onto the battlefield tapped , then shuffle . then if you "
        "control $numeral or more lands , untap that land": _search_and_untap,
        "(look at | reveal) (the top $n cards | $n cards from the top) of your library [$where] "
        "$then $taking $then $rest": (lambda n, x, _, taking, rest: dig(x or n, taking, rest)),
        "reveal the top $numeral cards of your library . an opponent separates those "
        "cards into two piles . put one pile into your hand and the other into your "
        "graveyard": lambda n: _piles((n + 1) // 2, n),
        "reveal the top $numeral cards of your library and separate them into two piles "
        ". an opponent chooses one [of those] piles? . put that pile into your hand and "
        "the other into your graveyard": lambda n: _piles(n // 2, n),
        "mill $n cards $then $taking": lambda n, _, taking: dig(n, taking, "discard"),
        f"{_LOOK} $n cards of your library , then put them back in any order . you "
        "may shuffle": lambda n: (
            *steps("dig #0 take 0 rest top", n),
            term("may # #", steps("dig 1 take 0 rest shuffle"), ()),
        ),
        "look at the top $n cards of your library , then put them back in any order": does(
            "dig #0 take 0 rest top"
        ),
        "look at the top card of your library . you may put $them into your graveyard": steps(
            "dig 1 take 1 to discard rest top"
        ),
        f"{_LOOK} card of your library . if it's a|an $cards , [you may] [reveal it and] put $them "
        "$place [. otherwise , put $them $place2]": lambda cards, _, place, otherwise: _top_card(
            cards, place, otherwise
        ),
        "reveal the top card of your library and put $them into your hand": steps("dig 1 take 1"),
        "reveal cards from the top of your library until you reveal a|an $cards $then put $them "
        "$place $then $rest": lambda cards, _, __, place, rest: steps(
            "dig until #0 #1 rest #2", bound_for(place, cards), place, rest
        ),
    },
    "play": {"play": Cards(zone="deck"), "cast": Cards((("non-land",),), "deck")},
    "playable": {
        "(this turn | until end of turn | until your next end step)": 0,
        "until the end of your next turn": 1,
    },
    "moving": {
        "$scene $finding": _found,
        "(shuffle | shuffles [their library] | if you search your library this way , "
        "shuffle [it])": (),
        "$visit": same,
        "return|puts? $whom $place $scene": moved,
        "return|put ~ from your graveyard $place $scene": lambda place, scene: moved(
            SELF, place, scene, "discard"
        ),
        "return|put $object and|and/or $object2 $place $scene": _both_moved,
        "return $place $whom $scene": lambda place, whom, scene: moved(whom, place, scene),
        "exile $whom [until ~ leaves the battlefield] $scene": lambda whom, scene: moved(
            whom, EXILE, scene
        ),
        "shuffle $whom into $owners library $scene": lambda whom, _, scene: moved(
            whom, "to deck", scene
        ),
        "exile $whom , then return $them $place": lambda whom, _, place: _blinked(whom, place),
        "cast $whom without paying its|their mana costs?": _cast_for_free,
        "put $n cards? from your hand on top of your library [$order]": does("put back #0"),
        "exile the top ($n cards | card) of your library": lambda n: steps("burn #0", n or 1),
        "exile (the top ($n cards | card) | $n cards from the top) of your library $then "
        "[$playable ,] you may $play ($them | cards exiled this way | nonland cards from among "
        "(them | those [exiled] cards)) [$playable]": _impulse,
        "exile the top card of your library face down $scene": lambda scene: given(
            "all cards exiled with" in scene.face.text, steps("raise #0 1", _HIDDEN)
        ),
        "put all cards exiled with ~ into their owners' hands $scene": _taking_the_hidden,
    },
}
