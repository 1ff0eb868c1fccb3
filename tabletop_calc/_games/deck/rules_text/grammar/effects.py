"""Clauses that do something, and how they join into sentences."""

import re

from tabletop_calc._games.deck.rules_text.descriptions import COLOUR_WORDS
from tabletop_calc._games.deck.rules_text.grammar.boosts import (
    boosted,
    creature_token,
    killed,
    with_counters,
)
from tabletop_calc._games.deck.rules_text.grammar.costs import discarding
from tabletop_calc._games.deck.rules_text.grammar.deeds import Deed, hostile, optional, the_opponent
from tabletop_calc._games.deck.rules_text.grammar.library import exploring
from tabletop_calc._games.deck.rules_text.grammar.nouns import of_theirs, present
from tabletop_calc._games.deck.rules_text.grammar.triggers import NEVER
from tabletop_calc._games.deck.rules_text.parsing import Run, Symbols, same
from tabletop_calc._games.deck.rules_text.terms import (
    IDLE,
    IT,
    SELF,
    TARGETS,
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
    either,
    given,
    has_x,
    is_idle,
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

_AGAINST = re.compile("discards|sacrifices|exiles|reveals their|can't|skips|chooses|mills|shuffles")
_FAVOUR = re.compile(r"\+|[1-9X]/[1-9X]|copy|haste|double strike|infect|\"|land|Forest|Island")
_DEALS_AGAIN = re.compile(
    r"(?s) deals (?!damage equal to its).*, (?:instead )?it (?:also )?deals \w+ damage"
)
_NUMBER_AT = dict.fromkeys(["draw", "damage", "poison", "add", "create", "scry", "gain"], 0)
_NUMBER_AT |= dict.fromkeys(["pump", "counters", "raise"], 1)


def _done_by(player: str, deed: Deed) -> Steps:
    yours, theirs = deed
    if player == "either":
        helps = [each for each in (yours, theirs) if each and _helps(each)]
        demand(helps or theirs is not None)
        if not helps and yours and [step.word for step in yours] == ["dig"]:
            return optional(yours) + _IDLE
        return either(*helps) if helps else theirs or ()
    parts = {"you": [yours], "opponent": [theirs], "each": [yours, theirs]}[player]
    demand(None not in parts)
    return tuple(step for each in parts for step in each or ())


def _done_by_another(player: str, _: str, deed: Deed, scene: Scene) -> Steps:
    block = _done_by(player, deed)
    if player in ("opponent", "either") and block == _IDLE:
        the_opponent(scene)
    return block


def _helps(block: Steps) -> bool:
    words = "draw", "damage", "poison", "create", "add", "gain", "search", "pick"
    return any(step.word in words for step in block)


def scaled(block: Steps, amount: Number) -> Steps:
    """The steps, so many times over."""
    if [step.word for step in block] == ["may"]:
        return optional(scaled(block[0].parts[0], amount), block[0].parts[1])
    if len(block) != 1 or block[0].word not in _NUMBER_AT:
        return block if is_idle(block) else (term("repeat # #", amount, block),)
    parts, at = list(block[0].parts), _NUMBER_AT[block[0].word]
    parts[at] = times(parts[at], amount)
    return (Term(block[0].form, tuple(parts)),)


def _damage(amount: Number, victims: tuple[str | Whom, ...], scene: Scene) -> Steps:
    done: Steps = ()
    scene.much, scene.victims = amount, given(victims, victims)
    for each in victims:
        if isinstance(each, str):
            done += steps("damage #0", amount) * (each != "you")
            done += _IDLE * any(getattr(part, "whose", "") == "each" for part in walk(amount))
        else:
            done += of_theirs(each) if each.is_theirs else killed(each, amount)
    return done


def _striking(source: Whom, victims: tuple[str | Whom, ...], scene: Scene) -> Steps:
    demand(source.is_chosen and not (source.again or source.is_theirs))
    return present(source) + _damage(term("greatest power #", source.cards), victims, scene)


def _grown(whom: Whom, scene: Scene) -> Steps:
    return with_counters(1, "+1/+1", given(whom.number == 1 and whom.scope != "all", whom), scene)


def _conniving(whom: Whom, scene: Scene) -> Steps:
    spell, land = (discarding(Whom("exactly", Cards(((w,),)))) for w in ("non-land", "land"))
    return present(whom) + steps("draw 1") + either(spell + _grown(whom, scene), land)


def _dealt_by(source: Whom, damage: Steps) -> Steps:
    demand(source.scope != "all" or source == UNKNOWN or is_idle(damage))
    return of_theirs(source) if source.is_theirs else present(source) + damage


def _with_x(block: Steps, amount: Number) -> Steps:
    demand(not has_x(swapped(block, X, 0)))
    return swapped(block, X, amount)


def _where(block: Steps, amount: Number, scene: Scene) -> Steps:
    scene.much = swapped(scene.much, X, amount)
    return _with_x(block, amount)


def _without_x(block: Steps, _: str) -> Steps:
    block = swapped(block, term("gain #", X), term("misses #", "life"))
    demand(not has_x(block))
    return block


def _instead(test: Test, block: Steps) -> Steps:
    return (term("instead # #", test, block),)


def _later(block: Steps, way: str) -> Steps:
    """By then, the card of an event is forgotten."""
    demand(not any(each == IT or (isinstance(each, Whom) and each.again) for each in walk(block)))
    return (
        remarks(block)
        if is_idle(block)
        else (term("later # #", way, given(X not in walk(block), block)),)
    )


def _unless(block: Steps, way_out: Steps) -> Steps:
    return optional(way_out, block)


def _feeding(whom: Whom, kind: Cards, block: Steps) -> Steps:
    """The card of that kind comes from your own graveyard."""
    demand(whom.cards == Cards(zone="discard") and whom.is_target and whom.number == 1)
    food = Whom("exactly", kind.at("discard"))
    return provided(True, steps("move #0 from #1 #2", food, "discard", "to exile") + block) + _IDLE


def joined(before: Steps, after: Steps | None) -> Steps:
    """A later step cannot ask for the card that an earlier one chose, unless both are pumps."""
    for step in after or ():
        whom = next((part for part in walk(step) if isinstance(part, Whom) and part.again), None)
        earlier = [each for each in before if each.word in ("pump", "counters", "untap", "attach")]
        if (
            earlier
            and step.word in ("pump", "counters")
            and step.parts[0].is_target
            and step.parts[0].cards.other
        ):
            before += steps("partly #0", "it has no second target")
        elif whom is None or not earlier or step.word == "instead":
            before += (step,)
        elif (step.word, earlier[-1].word) == ("pump", "pump"):
            (target, power, words), (_, more, others) = earlier[-1].parts, step.parts
            sums = term("# + #", power, more), ", ".join(filter(None, (words, others)))
            before = swapped(before, earlier[-1], Term(step.form, (target, *sums)))
        elif step.word != "untap" and step.parts[-1] != "vigilance":
            before += (term("partly #", "only the first step reaches the chosen card"),)
    return before


_IDLE, _SPIRIT = (IDLE,), ("white", "Spirit", "creature")
_SWEEPING = (needs(False), IDLE, *steps("misses #0; beyond #1", "deaths", "it is not cast"))
"""Of cards whose description is not understood, and may be your own."""
EFFECTS: Symbols = {
    "theirs": Run(
        r"[.•:]|you|your|~|~'s|life|damage|poison|wins?|gains?|draw|scry|create|investigate|add"
    ),
    "swept": Run(
        r"[.•:]|then|your|~|draws?|creates?|gains?|life|search|add|deals?|graveyards?|"
        r"library|battlefield|control|cards?"
    ),
    "victims": {"$victim [(and | , [and]) $victims]": lambda one, rest: (one, *(rest or ()))},
    "victim": {
        "$anyone $scene": lambda _, scene: the_opponent(scene),
        "(any other target | each of up to $n other targets)": Whom("all", Cards(whose="theirs")),
        "each other opponent": Whom("all", Cards(whose="theirs")),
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
        "$n damage $scene": lambda amount, scene: _damage(amount, scene.victims, scene),
        "damage to $victims equal to $amount $scene": lambda to, n, scene: _damage(n, to, scene),
        "damage (equal to $phrase to $foe | to $foe equal to $phrase)": lambda _, foe: hostile(foe),
    },
    "blows": {"$blow [(and | , [and]) $blows]": joined},
    "joint": {"(, [and|then] | and [then] | then)": None},
    "clause": {
        "[you] $base $deed": lambda _, deed: _done_by("you", deed),
        "$player [each] $third $deeds $scene": _done_by_another,
        "$player $theirs": lambda player, words: _done_by(
            player, Deed(None, _IDLE if player != "either" or _AGAINST.match(words) else None)
        ),
        "the owner of $foe $theirs $scene": lambda whom, _, scene: given(
            the_opponent(scene), hostile(whom)
        ),
        "$whose controller gains ($n life | life equal to $phrase)": lambda whom, *_: hostile(whom),
        "it [also] deals $blows $scene": lambda damage, scene: given(
            scene.zone == "stack" and _DEALS_AGAIN.search(scene.face.text), damage
        ),
        "$whom [also] deals? $blows": _dealt_by,
        "$whom $boosts [$turn] $scene": lambda whom, boost, _, scene: boosted(whom, boost, scene),
        "~ $boost and deals $blows $scene": lambda boost, damage, scene: (
            boosted(SELF, boost, scene) + damage
        ),
        "$foe loses? all abilities and becomes?|has|have $theirs": lambda foe, words: given(
            not re.search(r"[2-9X]/", words), hostile(foe)
        ),
        "each opponent who $theirs": _IDLE,
        "$animation": same,
        "$whom (fights? | deals damage equal to its power to) $foe": lambda own, foe: (
            present(own) + hostile(foe)
        ),
        "$foe (doesn't|don't untap | "
        "loses?|becomes?|has|gets?|can't|attacks|blocks|phases|deals) $theirs": lambda foe, words: (
            given(not _FAVOUR.search(words), hostile(foe))
        ),
        "$whom connives $scene": _conniving,
        "$whom explores [again] $scene": lambda whom, scene: (
            present(whom) + exploring(_grown(whom, scene))
        ),
        "$whom deals damage equal to its power to $victims $scene": _striking,
        "$shielding": _IDLE,
        "they $base $deed $scene": lambda _, deed, scene: _done_by(
            given(scene.player, scene.player), deed
        ),
        "you and $player each $base $deed": lambda player, _, deed: _done_by(
            given(player == "opponent", "each"), deed
        ),
        "have $player $base $deed": lambda player, _, deed: _done_by(player, deed),
        "$whom endures $n $scene": lambda whom, n, scene: either(
            with_counters(given(n != X, n), "+1/+1", whom, scene),
            steps("create #0 #1 #2", 1, creature_token([n, n], _SPIRIT, ()), ""),
        ),
        "you and $cards gain (hexproof | indestructible | protection) [$rider]": _IDLE,
        "all creatures able to block $phrase do so": _IDLE,
        "target $possessor owner (puts | shuffles) $theirs": (TARGETS,),
        "they $base $theirs $scene": lambda _, __, scene: given(scene.player == "opponent", _IDLE),
        "until end of turn , you don't lose this mana as steps and phases end": steps(
            "partly #0", "the mana is lost with the phase"
        ),
    },
    "part": {
        "$clause": same,
        "$clause for each $counted": scaled,
        "destroy each|all $kind with|without a|an $counter counter on it|them": (WAITS,),
        "exile $object . if it was a|an $kind , $parts": _feeding,
        "$clause at $next": _later,
        "$clause if $condition": lambda block, test: provided(test, block),
        "$clause unless $condition": lambda block, test: provided(negated(test), block),
        "$clause unless you $costs": _unless,
        "$clause unless ($whose controller | that player | they | an|any "
        "opponent|player) $words": _IDLE,
        "$clause (if | unless | for each | for as long as | at the beginning of | "
        "during) $phrase": lambda block, _: remarks(block),
        "(destroy|exile|return (all | each | the rest) | each player chooses|sacrifices) "
        "[$swept [(they | you don't) control [$swept2]]] "
        "[your choice $swept3] $scene": lambda *parts: given(parts[-1].zone == "stack", _SWEEPING),
    },
    "next": {
        "the beginning of (the | your) next end|cleanup step": "on end",
        "end of combat": "on hit",
        "the beginning of (the next turn's | your next) upkeep": "on upkeep",
    },
    "parts": {"$part [$joint $parts]": lambda first, _, rest: joined(first, rest)},
    "effect": {
        "$parts": same,
        "$parts $where $scene": _where,
        "$parts , where X is $words": _without_x,
        "(then | $turn ,) $effect": lambda _, block: block,
        "you may $parts [$where]": lambda block, x: optional(
            block if x is None else _with_x(block, x)
        ),
        "for each $every , create $creation": lambda whom, block: given(whom in walk(block), block),
        "for any number of opponents , $effect": remarks,
        "when|whenever $events , $words": lambda events, _: given({*events} == {NEVER}, _IDLE),
        "if damage [from $phrase] is prevented this way , $words": _IDLE,
        "for each $counted , $effect": lambda amount, block: scaled(block, amount),
        "if $condition , $effect": provided,
        "if $condition , (instead $effect | $effect instead)": _instead,
        "$parts instead if $condition": lambda block, test: _instead(test, block),
        "if|when (you do | you pay | they do | the player does) , $effect": lambda block: (
            term("if done #", block),
        ),
        "(if you don't|can't | otherwise) , $effect": lambda block: (term("if not #", block),),
        "if $phrase , [instead] $effect [instead]": lambda _, block: remarks(block),
        "at $next , $effect": lambda way, block: _later(block, way),
        "each player who can't $deeds": lambda deed: (term("if not #", _done_by("you", deed)),),
        "for each color among $cards , add one mana of that color": lambda cards: tuple(
            provided(at_least(count(cards.that_are(word))), steps("add #0 #1", 1, f"{{{colour}}}"))[
                0
            ]
            for word, colour in COLOUR_WORDS.items()
        ),
        "activate $limits": same,
        "cast ~ only (before | during your turn) [$words]": (),
        "cast ~ only during $phrase (on an opponent's turn | and only if you've been "
        "attacked this step)": (WAITS,),
        "(cast ~ only during|after $words | ~ costs $price more to cast for each target "
        "beyond the first)": (needs(False), term("beyond #", "it is not cast")),
        "(any player may activate this ability [but only as a sorcery] | you can't "
        "activate this ability during combat)": (),
        "(do this | this ability triggers) only once each turn": (Term("once"),),
        "spend this mana only to cast [a|an] $cards [(, | or | and) $words]": lambda cards, _: (
            steps("only for #0", cards.at("cast"))
        ),
        "if that mana is spent on $words can't be countered": (),
        "(~ | it) doesn't untap during (your | its controller's) next untap step": steps(
            "raise #0 1", own("exerted")
        ),
        "[until your next turn ,] you may cast $phrase as though they had flash": (),
        "this ability costs $generic less to activate for each $counted": lambda n, each: steps(
            "less #0", times(n, each)
        ),
        "this ability costs $generic more to activate for each $counted": lambda n, each: steps(
            "more #0", times(n, each)
        ),
        "[then] each player who searched (a | their) library this way shuffles [it]": (),
        "(it | they | ~ | $pronoun | $noun destroyed this way) can't be regenerated "
        "[this turn]": (),
        "if $foe would die this turn , exile it instead": hostile,
    },
}
