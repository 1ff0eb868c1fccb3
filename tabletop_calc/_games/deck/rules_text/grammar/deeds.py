"""What a player does, as steps."""

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tabletop_calc._games.deck.cards.facts import Face
from tabletop_calc._games.deck.rules_text.grammar.boosts import (
    amassed,
    killed,
    known_token,
    with_counters,
)
from tabletop_calc._games.deck.rules_text.grammar.costs import ENERGY, discarding, removing
from tabletop_calc._games.deck.rules_text.grammar.library import bound_for, moved
from tabletop_calc._games.deck.rules_text.grammar.nouns import of_theirs, present
from tabletop_calc._games.deck.rules_text.grammar.numbers import counters_on
from tabletop_calc._games.deck.rules_text.parsing import Run, Symbols, same
from tabletop_calc._games.deck.rules_text.terms import (
    ANY_CARD,
    ATTACHED,
    CREATURE,
    EXPERIENCE,
    IDLE,
    IT,
    ITSELF,
    LAND,
    LINE,
    SELF,
    WAITS,
    Ability,
    Cards,
    Number,
    Scene,
    Steps,
    Term,
    Token,
    Whom,
    at_least,
    count,
    demand,
    does,
    given,
    minus,
    needs,
    negated,
    own,
    provided,
    steps,
    term,
    times,
)


class Deed(NamedTuple):
    """What comes of it where you do it, and where the opponent does. None is not understood."""

    yours: Steps | None
    theirs: Steps | None = (IDLE,)

    def then(self, _: None, other: "Deed | None") -> "Deed":
        pairs = zip(self, other or ((), ()), strict=True)
        return Deed(*(None if None in pair else pair[0] + pair[1] for pair in pairs))  # type: ignore[operator]


def optional(block: Steps, otherwise: Steps = ()) -> Steps:
    """A step that moves "up to" some cards is a choice already."""
    counted = (step.parts[0] for step in block[:1] if step.word == "set")
    otherwise += tuple(term("set # 0", number) for number in counted)  # "That many" is then none.
    is_free = [step.word for step in block] in (["put"], ["last"]) and not otherwise
    return block if is_free else (term("may # #", block, otherwise),)


def _losing(amount: Number, scene: Scene) -> Deed:
    scene.much = amount
    return Deed((), steps("damage #0 lost", amount))


def _losing_half(rounding: int, scene: Scene) -> Deed:
    life = scene.context.life
    half = term("# / #", minus(life + rounding, Term("damage")), 2)
    return Deed(
        (), steps("damage #0 lost; assumes #1", half, f"the opponent starts with {life} life")
    )


def the_opponent(scene: Scene) -> str:
    scene.player = "opponent"
    scene.recall(Whom("all", Cards(whose="theirs")))
    return "opponent"


def _harmless(whom: Whom) -> Steps:
    """Something that only matters on the opponent's cards."""
    return of_theirs(whom) if whom.is_theirs else (IDLE,)


def hostile(whom: Whom) -> Steps:
    demand(whom.is_theirs)
    return of_theirs(whom)


def _tapping(word: str, whom: Whom) -> Steps:
    if whom.is_theirs:
        return of_theirs(whom)
    if word == "untap" and "attacking" in whom.cards.states:
        return (IDLE,)
    cards = whom.cards.whether("tapped", "untapped")
    if word == "untap" and not whom.again and whom.scope in ("exactly", "up to", "all"):
        cards = cards.that_are("tapping")
    return present(whom) + steps(f"{word} #0", replace(whom, cards=cards))


def _sacrificing(whom: Whom, scene: Scene) -> Deed:
    if whom.is_theirs:
        return Deed((IDLE,))
    scene.zone = "discard" if whom.scope in ("self", "it") else scene.zone
    if whom.scope == "up to":
        before, scene.much = own("before"), minus(own("before"), count(whom.cards))
        return Deed(steps("set #0 #1; sacrifice #2", before, count(whom.cards), whom))
    return Deed(None if whom.again else steps("sacrifice #0", whom))


def _attaching(what: Whom, host: Whom) -> Steps:
    demand(what in (SELF, IT) and not host.again and host.scope in ("exactly", "up to", "it"))
    form = "attach #0" if what == SELF else "attach it #0"
    return steps(form, host if host.scope == "it" else host.cards)


def _emblem(name: str, abilities: tuple[Ability, ...]) -> Steps:
    return steps("create #0 #1 #2", 1, Token(Face(name, "", f"Emblem — {name}"), abilities), "")


def _crowned() -> Steps:
    crowning = _emblem("Monarch", (Ability("on end", steps("draw 1")),))
    return provided(negated(at_least(count(Cards((("emblem", "Monarch"),))))), crowning)


def _emptying(word: str, scene: Scene) -> Deed:
    scene.much = own("hand")
    return Deed(steps(f"set #0 #1; {word}", scene.much, count(ANY_CARD)))


def _discarding(whom: Whom, scene: Scene) -> Deed:
    """How many went is the hand before, less the hand afterwards."""
    before, held = own("hand"), count(ANY_CARD)
    scene.much = whom.number if whom.scope == "exactly" else minus(before, held)
    return Deed(steps("set #0 #1", before, held) * (whom.scope != "exactly") + discarding(whom))


def _choosing(whom: Whom, scene: Scene) -> Steps:
    """The next step about it makes the choice."""
    scene.it = scene.that = given(whom.is_target and not whom.cards.other, whom)
    return ()


def _removing_all(kind: str, whom: Whom, scene: Scene) -> Steps:
    there, scene.much = counters_on(given(kind.isalpha(), kind), whom), own("removed")
    return steps("set #0 #1; set #2 0", scene.much, there, given(whom == SELF, there))


def _destroying(whom: Whom, scene: Scene) -> Steps:
    if whom.is_theirs:
        return of_theirs(whom)
    if whom.scope != "all" or not re.search(r"each \w+ destroyed this way", scene.face.text):
        return killed(whom)
    scene.destroyed = whom.cards.kinds
    doomed = whom.cards.that_are("non-indestructible", "non-stand-in")
    return steps("set #0 #1", own("destroyed"), count(doomed)) + killed(whom)


def _bolstering(number: Number, toughness: int = 0) -> Steps:
    weakest = CREATURE.that_are(*[f"toughness {toughness} or less"] * (toughness < 7))
    growing = steps("counters #0 #1", Whom("exactly", weakest), number)
    otherwise = _bolstering(number, toughness + 1) if toughness < 7 else ()
    return provided(at_least(count(weakest)), growing, otherwise)


def _extra_lands(number: Number) -> Steps:
    return (term("last #", steps("put #0 #1 #2", number, bound_for("to field", LAND, "hand"), "")),)


def _growing(number: Number) -> Steps:
    """Monstrosity and renown happen once for each copy."""
    is_new = at_least(minus(count(ITSELF), own("grown")))
    return (
        needs(is_new),
        *steps("raise #0 1; counters #1 #2; signal #3", own("grown"), SELF, number, "grown"),
    )


_RESHUFFLING = steps("move #0 from #1 #2", Whom("all", Cards(zone="discard")), "discard", "to deck")
_IDLE, _MILL = (IDLE,), "dig #0 take 0 rest discard"
DEEDS: Symbols = {
    "deeds": {"$deed [$joint $third $deeds]": lambda first, _, __, rest: first.then(None, rest)},
    "deed": {
        "draws? $n [additional] cards?": lambda n: Deed(steps("draw #0", n)),
        "draws? up to $n cards": lambda n: Deed(
            steps("repeat #0 #1", n, optional(steps("draw 1")))
        ),
        "draws? cards equal to $amount": lambda n: Deed(steps("draw #0", n)),
        "discards? $some $scene": _discarding,
        "discards? $n cards? at random": Deed(None),
        "discards? (your|their hands? | all the cards in your|their hand) $scene": partial(
            _emptying, "discard hand"
        ),
        "shuffles? [the cards from] your|their hand into your|their library $scene": partial(
            _emptying, "shuffle hand"
        ),
        "shuffles? your|their (hand and graveyard | graveyard and hand) into your|their "
        "library": Deed(steps("shuffle hand") + _RESHUFFLING),
        "gains 1 life": Deed(
            steps("gain #0", 1), steps("assumes #0", "the opponent gains no life")
        ),
        "gains? ($n life [for each $counted] | life equal to $amount)": lambda n, each, amount: (
            Deed(steps("gain #0", amount or times(n, each or 1)), None)
        ),
        "gains? ((life equal to | $n life for each) $phrase | that much life)": Deed(
            steps("misses #0", "life"), None
        ),
        "loses? $n life $scene": _losing,
        "loses? life equal to $amount $scene": _losing,
        "loses? (life equal to | $n life for each) $phrase": Deed((), None),
        "loses? half your|their life , rounded $rounding $scene": _losing_half,
        "gets? [$n] $energy": lambda often, n: Deed(steps("raise #0 #1", ENERGY, often or n)),
        "gets? $n poison counters?": lambda n: Deed((), steps("poison #0", n)),
        "gets? $n experience counters?": lambda n: Deed(steps("raise #0 #1", EXPERIENCE, n)),
        "shuffles? your|their graveyard into your|their library": Deed(_RESHUFFLING),
        "wins? the game": Deed(steps("win"), None),
        "loses? the game": Deed(None, steps("win")),
        "mills? $n cards?": lambda n: Deed(steps(_MILL, n)),
        "puts? the top ($n cards | card) of your|their library into your|their graveyard": (
            lambda n: Deed(steps(_MILL, n or 1))
        ),
        "sacrifices? $whom $scene": _sacrificing,
        "creates? $creation": Deed,
        "adds? [an additional] $mana": Deed,
        "(reveals? your|their hand | (gains? | have|has) (hexproof | shroud | protection $phrase) "
        "[$turn])": Deed(_IDLE),
        "may $deed": lambda deed: Deed(None if deed.yours is None else optional(deed.yours)),
        "returns $whom $place $scene": lambda whom, place, scene: Deed(moved(whom, place, scene)),
        "have no maximum hand size for the rest of the game $scene": lambda scene: Deed(
            _emblem(f"{scene.face.name} emblem", (Ability(LINE, steps("no hand limit")),))
        ),
        "becomes? the monarch": lambda: Deed(_crowned()),
        "gets? an emblem with $grants $scene": lambda abilities, scene: Deed(
            _emblem(f"{scene.face.name} emblem", abilities)
        ),
        "$base $action": lambda _, block: Deed(block),
        "$third $moving": lambda _, block: Deed(block),
    },
    "action": {
        "$moving": same,
        "scry $n": does("scry #0"),
        "surveil $n": does("dig #0 take #0 to top rest discard"),
        "investigate": lambda: steps("create #0 #1 #2", 1, known_token("Clue"), ""),
        "amass [$noun] $n": amassed,
        "flip a coin": (),
        "bolster $n": _bolstering,
        "clash with an opponent $scene": lambda scene: given(
            the_opponent(scene), steps("scry #0; idle; assumes #1", 1, "you lose each clash")
        ),
        "exchange control of [two] target $words": (WAITS,),
        "choose (which creatures attack|block | how those creatures block) [$theirs]": _IDLE,
        "choose (any target | target creature or player) , then choose another $phrase": (),
        "choose $phrase from target|an|that opponent's graveyard $scene": lambda _, scene: given(
            the_opponent(scene), _IDLE
        ),
        "exploit it": steps("signal #0", "grown"),
        "monstrosity $n": _growing,
        "adapt $n": lambda n: provided(
            at_least(term("counters #", SELF)), (), steps("counters #0 #1", SELF, n)
        ),
        "support $n $scene": lambda n, scene: with_counters(
            1, "+1/+1", Whom("up to", replace(CREATURE, other=True), n), scene
        ),
        "put $placings": same,
        "put a number of $counter counters on $whom equal to "
        "$amount $scene": lambda kind, whom, n, scene: with_counters(n, kind, whom, scene),
        "distribute $n +1/+1 counters among $whom $scene": lambda n, whom, scene: with_counters(
            n, "+1/+1", replace(whom, number=1), scene
        ),
        "remove $n $counter counters? from $whom": removing,
        "pay $costs": same,
        "$cost": lambda cost: given(cost[0].word in ("pay", "life", "lower", "needs"), cost),
        "destroy $foe $scene": _destroying,
        "untap $foe and gain control of it|them [$turn]": lambda whom, _: hostile(whom),
        "double the number of +1/+1 counters on $object": lambda whom: (
            steps("counters #0 #1", whom, term("counters #", whom))
            if whom in (SELF, IT)
            else given(whom.scope == "all", steps("double counters #0", whom.cards))
        ),
        "double $whose power [and toughness] $turn": lambda whom, _: given(
            whom in (SELF, IT, ATTACHED), steps("pump #0 #1 #2", whom, term("power #", whom), "")
        ),
        "proliferate [again]": steps(
            "proliferate; misses #0; assumes #1",
            "poison",
            "proliferating reaches one copy of a name",
        ),
        "discover $digits": lambda n: steps(
            "dig until #0 #1 rest #2",
            Cards((("non-land", f"mana value {n} or less"),), "deck"),
            "to free",
            "bottom",
        ),
        "remove all $counter counters from $object $scene": _removing_all,
        "put $foe into its owner's library ($ordinal from the top | just "
        "beneath $words)": lambda whom, *_: hostile(whom),
        "(return | put) (the exiled cards? | all cards exiled with ~) to "
        "$theirs $scene": lambda _, scene: given(
            re.search("[Ee]xile (?!target [^.,]* you control)[^.]*target", scene.face.text),
            _IDLE,
        ),
        "[look at and] cast|play $foe [$words]": lambda whom, _: hostile(whom),
        "(look at | exile) the top ($n cards | card) of (target|that|each player's|opponent's) "
        "library [face down] $scene": lambda _, scene: given(the_opponent(scene), _IDLE),
        "search (target|that opponent's | target player's | its controller's) "
        "$words $scene": lambda _, scene: given(the_opponent(scene), _IDLE),
        "switch $whose power and toughness [$turn]": lambda whom, _: hostile(whom),
        "remove (all $counter counters from all permanents | $foe from combat)": _IDLE,
        "destroy|exile $foe (, [and] | and) $foes": lambda first, rest: hostile(first) + rest,
        "tap $foe": lambda whom: _tapping("tap", whom),
        "[tap or] untap $whom": lambda whom: _tapping("untap", whom),
        "attach $object to $whom": _attaching,
        "play [up to] $n additional lands? this turn": _extra_lands,
        "have $clause": same,
        "(regenerate | goad | detain) $foe": _harmless,
        "gain control of $foe [$turn | for as long as $phrase [and $phrase2]]": lambda whom, *_: (
            given(not whom.again or whom.is_theirs, _harmless(whom))
        ),
        "choose $object $scene": _choosing,
        "choose (an | target) opponent [at random] $scene": lambda scene: given(
            the_opponent(scene), ()
        ),
        "choose a color": steps("assumes #0", "the deck's commonest colour is chosen"),
        "populate": steps("populate"),
        "choose a creature type": steps(
            "assumes #0", "the deck's commonest creature type is chosen"
        ),
        "choose $phrase from (it | among them) [$theirs]": _IDLE,
        "(counter | change (the | a) targets? of | choose new targets for) [up to $n] "
        "target $words": (WAITS,),
        "(look at | exile) [all cards from] (target|that|each player's|opponent's) "
        "hand|graveyard $scene": lambda scene: the_opponent(scene) and _IDLE,
    },
    "rounding": {"up": 1, "down": 0},
    "placings": {"$placing [(, [and] | and) $placings]": lambda first, rest: first + (rest or ())},
    "placing": {"$n [additional] $counter counters? on $whom $scene": with_counters},
    "foes": {"$foe [(, [and] | and) $foes]": lambda first, rest: hostile(first) + (rest or ())},
    "unharmed": Run(r"[.•:,]|and|then|~|you"),
    "shielding": {
        "prevent (the next $n | all [combat|noncombat] | that) damage [that would be dealt (this "
        "turn | to $phrase)]": None,
        "prevent (the next $n | all) [$unharmed] this turn [$unharmed2] [, divided as "
        "you choose]": None,
        "prevent all [combat] damage (a source of your choice | target creature) would "
        "deal $phrase": None,
        "(the next $n | all) damage that would be dealt [this turn] to $phrase [and $phrase2] "
        "is dealt to $phrase3 instead": None,
        "prevent all [combat] damage that would be dealt to you and $cards [this turn] "
        "[by $cards2]": None,
        "damage that would reduce your life total $words": None,
        "the next time $phrase would deal damage to $phrase , prevent that damage": None,
        "([the] damage can't be prevented | (players | your opponents) can't gain life) "
        "[this turn]": None,
    },
}
