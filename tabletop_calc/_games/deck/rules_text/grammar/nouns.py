"""Descriptions of cards, and the cards and players that a sentence is about."""

import re
from dataclasses import replace
from typing import Any

from tabletop_calc._games.deck.rules_text.descriptions import (
    BASIC_TYPES,
    CHOSEN,
    COLOUR_WORDS,
    PERMANENTS,
    SPELLS,
    singular,
)
from tabletop_calc._games.deck.rules_text.parsing import Ahead, Run, Symbols, Word, same
from tabletop_calc._games.deck.rules_text.terms import (
    IDLE,
    IT,
    SELF,
    TARGETS,
    UNKNOWN,
    WAITS,
    Cards,
    Scene,
    Steps,
    Whom,
    at_least,
    count,
    demand,
    given,
    needs,
)

ANY_NUMBER = 20
_STATES = "attacking|blocking|blocked|unblocked|tapped|untapped|equipped|enchanted|modified"
_QUALITIES = "basic|snow|legendary|historic|colorless|multicolored|monocolored"
_ADJECTIVES = f"{_QUALITIES}|{'|'.join(COLOUR_WORDS)}|{_STATES}|other"
_TYPES = "|".join(f"{each}s?" for each in (*PERMANENTS, *SPELLS))
_NOUNS = f"{_TYPES}|sorceries|permanents?|tokens?|commanders?|cards?|spells?|sources?|outlaws?"
_SUBTYPE = r"(?!.*(?:ed|[^lh]ing)$|Face-|Players?$)[A-Z][a-z][\w'-]*"
_COLLECTIVE = r".*(?:s|folk|kin|Equipment|Eldrazi|Samurai|Kor|Myr|Fish|Mice|Food|Djinn|Efreet)"
_ZONES = {"card": "anywhere", "spell": "stack"}


def _described(words: tuple[str, ...]) -> Cards:
    """In "basic Plains or Island card", the words at either end hold for the whole list."""
    text = " ".join(re.sub("^non-?", "non-", singular(word)) for word in words)
    text = re.sub(r"(non-\w+) , (?=non-)", r"\1 ", text)
    kinds = [each.split() for each in re.split(" or ", text)]
    every = {word for kind in kinds for word in kind}
    lead = [word for word in kinds[0] if _is_adjective(word) and not _ZONES.keys() & {*kinds[0]}]
    for kind in kinds[:-1]:
        is_open = all(map(_is_adjective, kind)) or (kind[-1][0] + kinds[-1][0][0]).isupper()
        kind += [w for w in kinds[-1][1:] if w.islower() and not _is_adjective(w)] * is_open
    for kind in kinds[1:]:
        kind[:0] = [] if any(map(_is_adjective, kind)) else lead
    zone = next((zone for word, zone in _ZONES.items() if word in every), "field")
    states = frozenset(_STATES.split("|")) & every
    plain = {*_ZONES, *states, "other", "source"}
    tags = tuple(tuple(word for word in kind if word not in plain) for kind in kinds)
    return Cards(tags, zone, other="other" in every, states=states)


def _sorted_as(words: tuple[str, ...]) -> Any:
    cards = _described(words)
    return given(not cards.states, cards.kinds)


def _is_adjective(word: str) -> bool:
    return word.startswith("non-") or word in _ADJECTIVES.split("|")


def _qualified(cards: Cards, qualifiers: tuple[Any, ...] | None) -> Cards:
    for each in qualifiers or ():
        if isinstance(each, dict):
            cards = replace(cards, **{**each, "states": cards.states | each.get("states", set())})
        else:
            kinds = tuple((*kind, *more) for kind in cards.kinds for more in each)
            cards = replace(cards, kinds=kinds)
    return cards


def _bounded(stat: str, number: Any, bound: str | None) -> Any:
    if isinstance(number, int):
        return ((f"{stat} {number}{bound or ''}",),)
    is_known = stat == "mana value" and bound != " or more"
    return {
        "states": {f"valued{' at most' * bool(bound)}" if is_known else "unknown"},
        "value": number,
    }


def _chosen(scene: Scene, what: str) -> Any:
    colours = [w for c in scene.context.colours for w in COLOUR_WORDS if COLOUR_WORDS[w] == c]
    choice = [scene.context.tribe] if what == "type" else colours[:1]
    return (tuple(CHOSEN + each for each in choice if each),)


def _their_own(zone: str, scene: Scene) -> Any:
    whose = {"each": "each", "you": "yours"}.get(given(scene.player, scene.player), "theirs")
    return {"zone": zone, "whose": whose}


def _so_many(quantity: Whom | None, cards: Cards, is_target: bool = False) -> Whom:
    quantity = quantity or Whom("exactly")
    cards = replace(cards, other=cards.other or quantity.cards.other)
    return replace(quantity, cards=cards, is_target=is_target)


def _target(quantity: Whom | None, other: str | None, cards: Cards) -> Whom:
    return _so_many(quantity, replace(cards, other=cards.other or bool(other)), is_target=True)


def _plural(words: tuple[str, ...], qualifiers: tuple[Any, ...] | None) -> Whom:
    demand(re.fullmatch(_COLLECTIVE, words[-1]))
    return Whom("all", _qualified(_described(words), qualifiers))


def _player(scene: Scene, player: str) -> str:
    demand(player)
    scene.player = player
    return player


def _controller(whom: Whom) -> str:
    if whom.is_theirs or whom.cards.zone == "stack":
        return "opponent"
    return "" if whom == UNKNOWN else "you"


def as_foe(whom: Whom, scene: Scene) -> Whom:
    """Where you choose a card to harm, it is the opponent's."""
    is_fighting = whom.scope == "all" and whom.cards.states & {"attacking", "blocking"}
    is_free = (whom.is_target or bool(is_fighting)) and not whom.cards.whose and not whom.again
    is_free = (is_free and whom.cards.zone != "discard") or whom.cards.whose == "either"
    scene.player = scene.player or "opponent" * (is_free or whom.is_theirs)
    return (
        scene.recall(replace(whom, cards=replace(whom.cards, whose="theirs"))) if is_free else whom
    )


def of_theirs(whom: Whom) -> Steps:
    """All that comes of doing something to the opponent's cards."""
    if not whom.is_target or whom.scope == "up to":
        return (IDLE,)
    is_reply = whom.cards.zone == "stack" or whom.cards.states & {"attacking", "blocking"}
    return (WAITS if is_reply else TARGETS,)


def present(whom: Whom) -> Steps:
    """What it needs to target your own cards."""
    is_needed = whom.is_target and whom.scope == "exactly" and not (whom.again or whom.is_theirs)
    there = count(whom.cards.whether(*whom.cards.states)) if is_needed else 0
    return (needs(at_least(there, whom.number if isinstance(whom.number, int) else 1)),) * is_needed


_YOURS, _THEIRS = {"whose": "yours"}, {"whose": "theirs"}
_GRAVEYARD = {"zone": "discard"}
NOUNS: Symbols = {
    "words": Run(r"[.•:]"),
    "phrase": Run(r"[.•:,]|and|then"),
    "aside": Run(r'[.•:,]|".*|gets?|has|gains?'),
    "rider": Run(r"[.•:]|draws?|scry|create|investigate|surveil|add|search|you|your|~|~'s"),
    "stop": Ahead(r"[.:]?"),
    "third": Ahead(r"\w+s|may"),
    "base": Ahead(r"\w*(?:[^s]|ss)"),
    "word": Word(rf"(?:non-?)?(?:{_ADJECTIVES}|{_NOUNS}|{_SUBTYPE})"),
    "noun": Word(rf"{_NOUNS}|{_SUBTYPE}"),
    "comma": {"(, [or|and|and/or] | or|and|and/or | [,] or a|an)": "or"},
    "list": {
        "$noun": lambda noun: (noun,),
        "$word $list": lambda word, rest: (word, *rest),
        "$word $comma $list": lambda word, comma, rest: (
            word,
            "," if word.startswith("non") and rest[0].startswith("non") else comma,
            *rest,
        ),
    },
    "kind": {"$list": _described},
    "cards": {"$kind [$qualifiers]": _qualified},
    "qualifiers": {
        "$qualifier [$qualifiers]": lambda first, rest: (first, *(rest or ())),
        "(that | that's | whose | with | without | blocking | dealt) $unknown [$qualifiers]": (
            lambda _, rest: ({"states": {"unknown"}}, *(rest or ()))
        ),
    },
    "qualifier": {
        "you control|own|cast": _YOURS,
        "under your control": _YOURS,
        "on the battlefield": {},
        "(you don't control|own | your opponents control|cast)": _THEIRS,
        "(an|target|that|each opponent | defending player) controls|casts": _THEIRS,
        "(that player or that planeswalker's controller controls | attacking you)": _THEIRS,
        "[that's | that are] attacking you or [a] planeswalkers? you control": _THEIRS,
        "(of an opponent's choice you don't control | that's attacking you)": _THEIRS,
        "(whose controller | controlled by a player who) was dealt combat damage $phrase": _THEIRS,
        "in|from their $pile $scene": _their_own,
        "that aren't|isn't of the chosen type $scene": lambda scene: (
            tuple(f"non-{each}" for each in _chosen(scene, "type")[0]),
        ),
        "that aren't|isn't [a|an] $noun": lambda word: ((f"non-{singular(word)}",),),
        "target player controls": {"whose": "either"},
        "under an opponent's control": _THEIRS,
        "(that player controls | they control) $scene": lambda scene: {
            "whose": {"each": "each", "you": "yours"}.get(scene.player, "theirs")
        },
        "in|from your graveyard": _GRAVEYARD | _YOURS,
        "in|from (a [single] graveyard | all graveyards | graveyards)": _GRAVEYARD,
        "in|from (an|target opponent's | target|that player's | your opponents') "
        "graveyards?": _GRAVEYARD | _THEIRS,
        "in|from your hand": {"zone": "hand"} | _YOURS,
        "other than ~": {"other": True},
        "with $quality": same,
        "without $tag": lambda tag: ((f"non-{tag}",),),
        "named ~ $scene": lambda scene: ((f"named {scene.face.name}",),),
        "named $names": lambda name: ((f"named {name}",),),
        "with mana cost {0} or {1}": (("mana value 1 or less", "colorless"),),
        "of (the chosen | that) $choice $scene": lambda what, scene: _chosen(scene, what),
        "of their choice": {},
        "(that's | that are) [a|an] $word": lambda word: _sorted_as((word,)),
        "that's a|an $list": _sorted_as,
        "that's one or more colors": (("non-colorless",),),
        "with [a] [+1/+1] counters? on it|them": {"states": {"grown"}},
        "attached to (~ | it)": {"states": {"attached"}},
    },
    "unknown": Run(
        r"[.•:,]|and|then|unless|if|gets?|gains?|has|have|deals?|can't|enters?|dies|onto|into|"
        r"from|you|your|costs?|instead|for|where|whose"
    ),
    "pile": {"hand": "hand", "graveyard": "discard"},
    "choice": {"type": "type", "color": "color"},
    "stat": {"power": "power", "toughness": "toughness", "mana value": "mana value"},
    "bound": {"or greater|more": " or more", "or less|fewer": " or less"},
    "tag": Word(
        "horsemanship|flying|defender|flash|haste|vigilance|trample|deathtouch|lifelink|infect|reach"
    ),
    "quality": {
        "$stat $n [$bound]": _bounded,
        "$stat equal to $amount": lambda stat, amount: _bounded(stat, amount, None),
        "$stat less than or equal to $amount": lambda stat, n: _bounded(stat, n, " or less"),
        "$tag": lambda tag: ((tag,),),
        "a basic land type": tuple((each,) for each in BASIC_TYPES),
    },
    "quantity": {
        "$n": lambda n: Whom("exactly", number=n),
        "up to $n": lambda n: Whom("up to", number=n),
        "(any number of | one or more)": Whom("up to", number=ANY_NUMBER),
        "one or two": Whom("up to", number=2),
        "one , two , or three": Whom("up to", number=3),
        "another": Whom("exactly", Cards(other=True)),
    },
    "other": {"other": "other"},
    "some": {"$quantity $cards": _so_many, "all|each $cards": lambda cards: Whom("all", cards)},
    "pronoun": {
        "(it | them | they | him | her | he | she) $scene": lambda scene: scene.it,
        "(that|those | each of those | the [chosen]) $noun $scene": lambda _, scene: scene.that,
        "each of them $scene": lambda scene: scene.it,
    },
    "object": {
        "~": SELF,
        "$pronoun": same,
        "equipped|enchanted $noun $scene": lambda _, scene: scene.attached,
        "[each of] [$quantity] [$other] target $cards": _target,
        "target $cards and all|each other $kind (with the same name as that $noun | that shares a "
        "color with it)": lambda cards, *_: Whom(
            "exactly", replace(cards, states=UNKNOWN.cards.states), is_target=True
        ),
        "$some": same,
        "$list [$qualifiers]": _plural,
    },
    "whom": {"$scene $object": Scene.recall},
    "foe": {"$whom $scene": as_foe},
    "possessor": Word(r"(?:creature|card|spell|permanent|artifact|enchantment|land|token)'s"),
    "whose": {
        "~'s": SELF,
        "its|his|her $scene": lambda scene: scene.it,
        "that|the $possessor $scene": lambda noun, scene: (
            IT if (noun, scene.player) == ("spell's", "you") else scene.that
        ),
        "equipped|enchanted $possessor $scene": lambda _, scene: scene.attached,
    },
    "player": {"$scene $person": _player},
    "person": {
        "(you | that attacking player $scene)": lambda scene: given(
            not scene or "enchanted player" in scene.face.text, "you"
        ),
        "(each|target|an|that opponent | defending|enchanted player)": "opponent",
        "(each other player | the chosen player | [each of] your opponents)": "opponent",
        "(target player | any number of target players)": "either",
        "each player": "each",
        "each player other than target player": "you",
        "(that player | the player | they) $scene": lambda scene: scene.player,
        "$whose controller|owner": _controller,
    },
}
