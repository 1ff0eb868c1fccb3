"""Sentences that do something, as steps."""

from dataclasses import replace
from typing import NamedTuple

from tabletop_calc._games.deck.rules_text.grammar.boosts import (
    amassed,
    boosted,
    killed,
    known_token,
    with_counters,
)
from tabletop_calc._games.deck.rules_text.grammar.costs import ENERGY, discarding, removing
from tabletop_calc._games.deck.rules_text.grammar.library import bound_for
from tabletop_calc._games.deck.rules_text.grammar.nouns import of_theirs, present
from tabletop_calc._games.deck.rules_text.parsing import Run, Symbols, same
from tabletop_calc._games.deck.rules_text.terms import (
    ANY_CARD,
    CREATURE,
    IDLE,
    ITSELF,
    LAND,
    SELF,
    UNKNOWN,
    WAITS,
    Cards,
    Number,
    Scene,
    Steps,
    Term,
    Test,
    Whom,
    X,
    at_least,
    count,
    demand,
    does,
    either,
    given,
    has_x,
    is_idle,
    minus,
    needs,
    negated,
    own,
    provided,
    remarks,
    steps,
    swapped,
    term,
    times,
    walk,
)

_NUMBER_AT = dict.fromkeys(["draw", "damage", "poison", "add", "create", "scry", "gain"], 0)
_NUMBER_AT |= dict.fromkeys(["pump", "counters", "raise"], 1)


class Deed(NamedTuple):
    """What comes of it where you do it, and where the opponent does. None is not understood."""

    yours: Steps | None
    theirs: Steps | None = (IDLE,)

    def then(self, _: None, other: "Deed | None") -> "Deed":
        pairs = zip(self, other or ((), ()), strict=True)
        return Deed(*(None if None in pair else pair[0] + pair[1] for pair in pairs))  # type: ignore[operator]


def _done_by(player: str, deed: Deed) -> Steps:
    yours, theirs = deed
    if player == "either":
        helps = [each for each in (yours, theirs) if each and _helps(each)]
        demand(helps or theirs is not None)
        return either(*helps) if helps else theirs or ()
    parts = {"you": [yours], "opponent": [theirs], "each": [yours, theirs]}[player]
    demand(None not in parts)
    return tuple(step for each in parts for step in each or ())


def _helps(block: Steps) -> bool:
    """To mill yourself is taken as no help."""
    return any(
        s.word in ("draw", "damage", "poison", "create", "add", "gain", "search") for s in block
    )


def scaled(block: Steps, amount: Number) -> Steps:
    """The steps, so many times over."""
    if len(block) != 1 or block[0].word not in _NUMBER_AT:
        return block if is_idle(block) else (term("repeat # #", amount, block),)
    parts, at = list(block[0].parts), _NUMBER_AT[block[0].word]
    parts[at] = times(parts[at], amount)
    return (Term(block[0].form, tuple(parts)),)


def optional(block: Steps, otherwise: Steps = ()) -> Steps:
    """A step that moves "up to" some cards is a choice already."""
    is_free = [step.word for step in block] in (["put"], ["last"]) and not otherwise
    return block if is_free else (term("may # #", block, otherwise),)


def _losing(amount: Number, scene: Scene) -> Deed:
    scene.much = amount
    return Deed((), steps("damage #0", amount))


def _losing_half(scene: Scene) -> Deed:
    life = scene.context.life
    half = term("# / #", minus(life + 1, Term("damage")), 2)
    return Deed((), steps("damage #0; assumes #1", half, f"the opponent starts with {life} life"))


def _damage(amount: Number, victims: tuple[str | Whom, ...], scene: Scene) -> Steps:
    done: Steps = ()
    scene.much = amount
    for each in victims:
        if isinstance(each, str):
            done += steps("damage #0", amount) * (each != "you")
        else:
            done += of_theirs(each) if each.is_theirs else killed(each, amount)
    return done


def _dealt_by(source: Whom, damage: Steps) -> Steps:
    demand(source.scope != "all" or source == UNKNOWN or is_idle(damage))
    return of_theirs(source) if source.is_theirs else present(source) + damage


def _the_opponent(scene: Scene) -> str:
    scene.player = "opponent"
    scene.recall(Whom("all", Cards(whose="theirs")))
    return "opponent"


def _harmless(whom: Whom) -> Steps:
    """Something that only matters on the opponent's cards."""
    return of_theirs(whom) if whom.is_theirs else (IDLE,)


def _hostile(whom: Whom) -> Steps:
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
    return Deed(None if whom.again else steps("sacrifice #0", whom))


def _attaching(what: Whom, host: Whom) -> Steps:
    demand(what == SELF and not host.again and host.scope in ("exactly", "up to", "it"))
    return steps("attach #0", host if host.scope == "it" else host.cards)


def _extra_lands(number: Number) -> Steps:
    return (term("last #", steps("put #0 #1 #2", number, bound_for("to field", LAND, "hand"), "")),)


def _growing(number: Number) -> Steps:
    """Monstrosity and renown happen once for each copy."""
    is_new = at_least(minus(count(ITSELF), own("grown")))
    return (
        needs(is_new),
        *steps("raise #0 1; counters #1 #2; signal #3", own("grown"), SELF, number, "grown"),
    )


def _with_x(block: Steps, amount: Number) -> Steps:
    demand(not has_x(swapped(block, X, 0)))
    return swapped(block, X, amount)


def _without_x(block: Steps, _: str) -> Steps:
    block = swapped(block, term("gain #", X), term("misses #", "life"))
    demand(not has_x(block))
    return block


def _instead(test: Test, block: Steps) -> Steps:
    return (term("instead # #", test, block),)


def _unless(block: Steps, way_out: Steps) -> Steps:
    return optional(way_out, block)


def joined(before: Steps, after: Steps | None) -> Steps:
    """A later step cannot ask for the card that an earlier one chose, unless both are pumps."""
    for step in after or ():
        whom = next((part for part in walk(step) if isinstance(part, Whom) and part.again), None)
        earlier = [each for each in before if each.word in ("pump", "counters", "untap", "attach")]
        if whom is None or not earlier or step.word == "instead":
            before += (step,)
        elif (step.word, earlier[-1].word) == ("pump", "pump"):
            (target, power, words), (_, more, others) = earlier[-1].parts, step.parts
            sums = term("# + #", power, more), ", ".join(filter(None, (words, others)))
            before = swapped(before, earlier[-1], Term(step.form, (target, *sums)))
        elif step.word != "untap" and step.parts[-1] != "vigilance":
            before += (term("partly #", "only the first step reaches the chosen card"),)
    return before


_IDLE, _MILL = (IDLE,), "dig #0 take 0 rest discard"
EFFECTS: Symbols = {
    "theirs": Run(
        r"[.•:]|you|your|~|~'s|life|damage|poison|wins?|gains?|draw|scry|create|investigate|add"
    ),
    "victims": {"$victim [(and | , [and]) $victims]": lambda one, rest: (one, *(rest or ()))},
    "victim": {
        "$anyone $scene": lambda _, scene: _the_opponent(scene),
        "(any other target | each of up to $n other targets)": Whom("all", Cards(whose="theirs")),
        "$player": same,
        "$foe": same,
    },
    "anyone": {
        "(any target | target|that creature|permanent or player | each of (them | up to $n "
        "targets))": None,
        "target|that player|opponent or planeswalker|battle": None,
        "(the player or planeswalker (it's | that creature is) attacking | $quantity "
        "targets)": None,
        "$quantity target creatures or|and/or players": None,
    },
    "blow": {
        "$n damage [divided as you choose] (to | among) $victims $scene": _damage,
        "damage equal to $amount [divided as you choose] (to | among) $victims $scene": _damage,
        "damage to $victims equal to $amount $scene": lambda to, n, scene: _damage(n, to, scene),
        "damage (equal to $phrase to $foe | to $foe equal to $phrase)": lambda _, foe: _hostile(
            foe
        ),
    },
    "blows": {"$blow [(and | , [and]) $blows]": joined},
    "deeds": {"$deed [$joint $third $deeds]": lambda first, _, __, rest: first.then(None, rest)},
    "deed": {
        "draws? $n [additional] cards?": lambda n: Deed(steps("draw #0", n)),
        "draws? cards equal to $amount": lambda n: Deed(steps("draw #0", n)),
        "discards? $some": lambda whom: Deed(discarding(whom)),
        "discards? $n cards? at random": Deed(None),
        "discards? (your|their hands? | all the cards in your|their hand)": Deed(
            steps("discard hand")
        ),
        "shuffles? your|their hand [and graveyard] into your|their library": Deed(
            steps("shuffle hand")
        ),
        "gains 1 life": Deed(
            steps("gain #0", 1), steps("assumes #0", "the opponent gains no life")
        ),
        "gains? ($n life [for each $counted] | life equal to $amount)": lambda n, each, amount: (
            Deed(steps("gain #0", amount or times(n, each or 1)), None)
        ),
        "gains? (life equal to | $n life for each) $phrase": Deed(steps("misses #0", "life"), None),
        "loses? $n life $scene": _losing,
        "loses? life equal to $amount $scene": _losing,
        "loses? (life equal to | $n life for each) $phrase": Deed((), None),
        "loses? half your|their life , rounded up $scene": _losing_half,
        "gets? $energy": lambda n: Deed(steps("raise #0 #1", ENERGY, n)),
        "gets? $n poison counters?": lambda n: Deed((), steps("poison #0", n)),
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
        "$action": Deed,
    },
    "action": {
        "$moving": same,
        "$shielding": _IDLE,
        "scry $n": does("scry #0"),
        "surveil $n": does("dig #0 take #0 to top rest discard"),
        "investigate": lambda: steps("create #0 #1 #2", 1, known_token("Clue"), ""),
        "amass [$noun] $n": amassed,
        "monstrosity $n": _growing,
        "adapt $n": lambda n: provided(
            at_least(term("counters #", SELF)), (), steps("counters #0 #1", SELF, n)
        ),
        "support $n $scene": lambda n, scene: with_counters(
            1, "+1/+1", Whom("up to", replace(CREATURE, other=True), n), scene
        ),
        "put $n [additional] $counter counters? on $whom $scene": with_counters,
        "put a number of $counter counters on $whom equal to "
        "$amount $scene": lambda kind, whom, n, scene: with_counters(n, kind, whom, scene),
        "distribute $n +1/+1 counters among $whom $scene": lambda n, whom, scene: with_counters(
            n, "+1/+1", replace(whom, number=1), scene
        ),
        "remove $n $counter counters? from $whom": removing,
        "pay $costs": same,
        "$cost": lambda cost: given(cost[0].word in ("pay", "life", "lower", "needs"), cost),
        "destroy $foe": lambda whom: of_theirs(whom) if whom.is_theirs else killed(whom),
        "destroy|exile $foe and $foe2": lambda first, second: _hostile(first) + _hostile(second),
        "tap $foe": lambda whom: _tapping("tap", whom),
        "[tap or] untap $whom": lambda whom: _tapping("untap", whom),
        "attach $object to $whom": _attaching,
        "play [up to] $n additional lands? this turn": _extra_lands,
        "have $clause": same,
        "(regenerate | goad | detain) $foe": _harmless,
        "gain control of $foe [$turn | for as long as $phrase]": lambda whom, *_: _harmless(whom),
        "choose $whom": lambda whom: given(whom.is_target, ()),
        "choose a creature type": steps(
            "assumes #0", "the deck's commonest creature type is chosen"
        ),
        "choose $phrase from (it | among them) [$theirs]": _IDLE,
        "(counter | change (the | a) targets? of | choose new targets for) [up to $n] "
        "target $words": (WAITS,),
        "(look at | exile) [all cards from] (target|that|each player's|opponent's) "
        "hand|graveyard $scene": lambda scene: _the_opponent(scene) and _IDLE,
    },
    "shielding": {
        "prevent (the next $n | all [combat|noncombat] | that) damage [that would be dealt (this "
        "turn | to $phrase)]": None,
        "prevent all [combat] damage (a source of your choice | target creature) would "
        "deal $phrase": None,
        "the next time $phrase would deal damage to $phrase , prevent that damage": None,
        "(damage can't be prevented | (players | your opponents) can't gain life) "
        "[this turn]": None,
    },
    "joint": {"(, [and|then] | and [then] | then)": None},
    "clause": {
        "[you] $base $deed": lambda _, deed: _done_by("you", deed),
        "$player [each] $third $deeds": lambda player, _, deed: _done_by(player, deed),
        "$player $theirs": lambda player, _: _done_by(player, Deed(None)),
        "$whose controller gains ($n life | life equal to $phrase)": lambda whom, *_: _hostile(
            whom
        ),
        "$whom deals? $blows": _dealt_by,
        "$whom $boosts [$turn] $scene": lambda whom, boost, _, scene: boosted(whom, boost, scene),
        "$animation": same,
        "$whom (fights? | deals damage equal to its power to) $foe": lambda own, foe: (
            present(own) + _hostile(foe)
        ),
        "$foe (doesn't|don't untap | "
        "loses?|becomes?|has|gets?|can't|attacks|blocks|phases|deals) $theirs": lambda foe, _: (
            _hostile(foe)
        ),
        "$whom connives": lambda whom: steps(
            "draw 1; discard #0; partly #1", Whom("exactly", ANY_CARD), "it gets no counter"
        ),
        "until end of turn , you don't lose this mana as steps and phases end": steps(
            "partly #0", "the mana is lost with the phase"
        ),
    },
    "part": {
        "$clause": same,
        "$clause for each $counted": scaled,
        "$clause if $condition": lambda block, test: provided(test, block),
        "$clause unless $condition": lambda block, test: provided(negated(test), block),
        "$clause unless you $costs": _unless,
        "$clause unless ($whose controller | that player | they | an|any "
        "opponent|player) $words": _IDLE,
        "$clause (if | unless | for each | for as long as | at the beginning of | "
        "during) $phrase": lambda block, _: remarks(block),
    },
    "parts": {"$part [$joint $parts]": lambda first, _, rest: joined(first, rest)},
    "effect": {
        "$parts": same,
        "$parts $where": _with_x,
        "$parts , where X is $words": _without_x,
        "(then | $turn ,) $effect": lambda _, block: block,
        "you may $parts [$where]": lambda block, x: optional(
            block if x is None else _with_x(block, x)
        ),
        "for each $counted , $effect": lambda amount, block: scaled(block, amount),
        "if $condition , $effect": provided,
        "if $condition , (instead $effect | $effect instead)": _instead,
        "$parts instead if $condition": lambda block, test: _instead(test, block),
        "if|when (you do | you pay | they do) , $effect": lambda block: (term("if done #", block),),
        "(if you don't|can't | otherwise) , $effect": lambda block: (term("if not #", block),),
        "if $phrase , [instead] $effect [instead]": lambda _, block: remarks(block),
        "at the beginning of the next turn's upkeep , $effect": lambda block: (
            term("later #", block),
        ),
        "$parts at the beginning of the next turn's upkeep": lambda block: (
            term("later #", block),
        ),
        "activate $limits": same,
        "cast ~ only (before | during your turn) [$words]": (),
        "(do this | this ability triggers) only once each turn": (Term("once"),),
        "spend this mana only to cast [a|an] $cards [(, | or | and) $words]": lambda cards, _: (
            steps("only for #0", cards.at("cast"))
        ),
        "if that mana is spent on $words can't be countered": (),
        "~ doesn't untap during your next untap step": steps("raise #0 1", own("exerted")),
        "(it | they | ~ | $pronoun) can't be regenerated [this turn]": (),
        "if $foe would die this turn , exile it instead": _hostile,
    },
}
