"""The events that abilities wait for. Each is an ability without its steps."""

from dataclasses import replace

from tabletop_calc._games.deck.rules_text.parsing import Symbols, same
from tabletop_calc._games.deck.rules_text.terms import (
    ATTACHED,
    CREATURE,
    IDLE,
    IT,
    ITSELF,
    LIFE_GAINED,
    LINE,
    ON_ENTER,
    ONCE,
    SELF,
    UNKNOWN,
    Ability,
    Cards,
    Number,
    Scene,
    Steps,
    Term,
    Whom,
    at_least,
    at_most,
    demand,
    needs,
    steps,
    term,
)

Events = tuple[Ability, ...]

NEVER = Ability(LINE, (IDLE,))
"""An event that only the opponent brings about."""
_ATTACKERS = term("times attack #", CREATURE)
_ANY_CREATURE = Whom("all", CREATURE)


def _on(event: str, *limits: Term, of: Whom = SELF) -> Events:
    return (Ability(f"on {event}", limits, of),)


def _befalling(whom: Whom, events: Events, scene: Scene) -> Events:
    """With "one or more", it is heard once a turn."""
    demand(not whom.is_target)
    if whom.is_theirs:
        return (NEVER,)
    if whom != SELF and _on("discard")[0] in events:
        whom = replace(whom, cards=whom.cards.at("deck"))
    is_named = whom.scope in ("self", "attached")
    ways = {each.way for each in events}
    known = ["grown", *["attacking"] * (ways <= {"on hit", "on attack"})]
    of = whom if is_named else Whom("all", whom.cards.whether(*known))
    subject = SELF if whom == SELF else IT if whom.number == 1 else UNKNOWN
    scene.it = scene.that = subject
    scene.attached = IT if whom == ATTACHED else ATTACHED
    scene.zone = (
        "discard" if ways & {"on die", "on leave", "on sacrifice", "on discard"} else scene.zone
    )
    scene.player = "opponent" if ways <= {"on hit", "on attack"} else ""
    scene.much = term("power #", subject) if ways == {"on hit"} else None
    if ways == {"on attack"} and whom.number != 1:
        scene.much = term("times attack #", of.cards)
    limits = (ONCE,) * (whom.number != 1)
    if limits and not ways <= {"on hit", "on attack"} and "only once" not in scene.face.text:
        limits += steps("partly #0", "it triggers only once a turn")
    limits += (needs(at_least(term("counters #", IT))),) * ("grown" in whom.cards.states)
    return tuple(e if e == NEVER else replace(e, of=of, steps=e.steps + limits) for e in events)


def _bringing(whom: Whom, scene: Scene) -> Events:
    events = _befalling(whom, _on("enter"), scene)
    scene.player = "you"
    return events


def _or_itself(whom: Whom) -> Whom:
    demand(whom.is_chosen and not whom.is_theirs)
    return replace(
        whom, cards=replace(whom.cards, kinds=whom.cards.kinds + ITSELF.kinds, other=False)
    )


def _casting(whom: Whom, scene: Scene, *limits: Term) -> Events:
    scene.recall(SELF if whom == SELF else IT)
    scene.player = "you"
    return _on("cast", *limits, of=whom if whom == SELF else Whom("all", whom.cards.at("cast")))


def _exactly(amount: Number, number: int) -> Steps:
    return needs(at_least(amount, number)), needs(at_most(amount, number))


def _nth_spell(number: int, cards: Cards, scene: Scene) -> Events:
    so_far = term("times cast #", cards.at("cast"))
    return _casting(Whom("all", cards), scene, *_exactly(so_far, number))


def _nth_draw(number: int) -> Events:
    """Cards that are drawn together are all counted at once, so the count may be past it."""
    drawn, is_new = Term("times draw"), at_least(term("times enter #", ITSELF))
    in_time = term("# or #", term("not #", is_new), at_most(drawn, number))
    return _on("draw", ONCE, needs(at_least(drawn, number)), needs(in_time))


def _drawing(scene: Scene) -> Events:
    scene.player = "you"
    return (*_on("draw"), NEVER)


def _gaining(scene: Scene) -> Events:
    scene.much = LIFE_GAINED
    return _on("signal life")


def _each_turn(events: Events, scene: Scene) -> Events:
    """The opponent's turn is played just before your own."""
    scene.player = "each"
    return tuple(replace(each, steps=(Term("both turns"),)) for each in events)


def _their_turn(events: Events, scene: Scene) -> Events:
    scene.player = "opponent"
    return _on("upkeep")


def _spoken_of(events: Events, scene: Scene) -> Events:
    scene.recall(UNKNOWN if scene.it == SELF and events[0].of.scope == "all" else scene.it)
    return events


TRIGGERS: Symbols = {
    "trigger": {
        "when|whenever $events ,": same,
        "at the beginning of $phase ,": same,
    },
    "events": {
        "$event for the first time (each turn | during each of your turns)": lambda events: tuple(
            each if each == NEVER else replace(each, steps=(ONCE, *each.steps)) for each in events
        ),
        "$event (while $condition | during your turn)": lambda events, test: tuple(
            each
            if each == NEVER or test is None
            else replace(each, steps=(*each.steps, needs(test)))
            for each in events
        ),
        "$event [and|or when|whenever $events | or $events | and at the beginning "
        "of $phase]": lambda one, *others: one + (same(*others) or ()),
    },
    "subject": {"$object": same, "~ or $object": _or_itself},
    "event": {
        "$subject $happenings $scene": _befalling,
        "(you | a player) casts? $object [from your hand] $scene": _casting,
        "you cast or copy $object $scene": _casting,
        "you cast your $ordinal $cards (each | in a | during each of your) "
        "turns? $scene": _nth_spell,
        "(you | a player) (plays? | creates? | puts?) $object [onto the "
        "battlefield] $scene": _bringing,
        "(you | a player) sacrifices? $subject $scene": lambda whom, scene: _befalling(
            whom, _on("sacrifice"), scene
        ),
        "you attack [with one or more creatures] $scene": lambda scene: _spoken_of(
            _on("attack", ONCE, of=_ANY_CREATURE), scene
        ),
        "(you attack | a player attacks) with $n or more $cards $scene": lambda n, cards, scene: (
            _spoken_of(
                _on(
                    "attack",
                    ONCE,
                    needs(at_least(term("times attack #", cards), n)),
                    of=Whom("all", cards),
                ),
                scene,
            )
        ),
        "~ and at least $numeral other creatures? attack": lambda n: _on(
            "attack", needs(at_least(_ATTACKERS, n + 1))
        ),
        "(enchanted player is attacked | a player attacks enchanted player with one or more "
        "creatures) $scene": lambda scene: _spoken_of(_on("attack", ONCE, of=_ANY_CREATURE), scene),
        "you draw a card": _on("draw"),
        "a player draws a card $scene": _drawing,
        "you draw your $ordinal card each turn": _nth_draw,
        "you gain life $scene": _gaining,
        "you [cycle or] discard (a|another card | one or more cards)": _on("signal discard"),
        "(you | a player) cycles? a card": _on("signal cycle"),
        "you cycle ~": _on("cycling"),
        "damage that would be dealt to you is prevented": (NEVER,),
        "you scry": _on("signal scry"),
        "~ (becomes monstrous|renowned | exploits a creature)": _on("signal grown", ONCE),
        "(an opponent | enchanted player | a spell or ability an opponent controls) $deedless": (
            NEVER,
        ),
        "($phrase is|are put into an opponent's graveyard [$phrase2] | a player loses the game)": (
            NEVER,
        ),
        "you become the target of $unpunctuated": (NEVER,),
        "$unpunctuated an opponent controls": (NEVER,),
        "a spell or ability you control counters a spell": (NEVER,),
        "you're (dealt | attacked) [$phrase]": (NEVER,),
        "$phrase (attacks? | deals? [combat] damage to) you [$phrase2 | and aren't blocked]": (
            NEVER,
        ),
        "$phrase (dealt damage by $phrase2 | blocking $phrase2 | blocked by $phrase2) dies": (
            NEVER,
        ),
        "you cast $phrase during an|each opponent's turn": (NEVER,),
    },
    "deedless": {
        "(casts | draws | discards | plays | activates | searches | shuffles | sacrifices | attacks"
        " | gains | taps | causes | cycles | mills) [$unpunctuated]": None,
    },
    "unpunctuated": {"$phrase [(, [or] | and) $unpunctuated]": None},
    "happenings": {"$happening [or $happenings]": lambda one, rest: one + (rest or ())},
    "happening": {
        "enters? [under your control]": (Ability(ON_ENTER),),
        "(dies? | is|are put into a|your graveyard from the battlefield)": _on("die"),
        "leaves? the battlefield": _on("leave"),
        "is|are put into a|your graveyard from anywhere": _on("discard"),
        "attacks? [$struck [or a planeswalker an opponent controls] | and isn't blocked]": _on(
            "attack"
        ),
        "attacks alone": _on("attack", needs(at_most(_ATTACKERS, 1))),
        "deals? [combat] damage [to $struck [or planeswalker|battle]]": _on("hit"),
        "deals? [combat] damage to a [blocking] creature": (NEVER,),
        "(blocks? | becomes? blocked | is dealt [combat] damage | fights) [a creature | by "
        "$object]": (NEVER,),
        "becomes? the target of (a spell [or ability] | an ability) an opponent controls [for "
        "the first time each turn]": (NEVER,),
        "enters? under an opponent's control": (NEVER,),
    },
    "struck": {
        "(a player | an opponent | one of your opponents | one or more players | "
        "enchanted player)": None
    },
    "step": {
        "upkeeps?": _on("upkeep"),
        "(draw step | (first | precombat) main phase)": _on("main"),
        "end steps?": _on("end"),
    },
    "phase": {
        "(your | each of your | the) $step": same,
        "(combat on your turn | each combat)": _on("combat"),
        "combat on each opponent's turn": (NEVER,),
        "the upkeep of enchanted $possessor controller": (Ability(LINE, (Term("hostile"), IDLE)),),
        "each [player's] $step $scene": _each_turn,
        "(each opponent's | each other player's | enchanted player's) $step $scene": _their_turn,
    },
}
