"""What creatures get, gain and become, and the tokens that are created."""

import re
from dataclasses import replace
from typing import NamedTuple

from tabletop_calc._games.deck.cards.facts import Face
from tabletop_calc._games.deck.rules_text.grammar.library import by_value
from tabletop_calc._games.deck.rules_text.grammar.nouns import (
    ANY_NUMBER,
    as_foe,
    of_theirs,
    present,
)
from tabletop_calc._games.deck.rules_text.grammar.numbers import counters_on
from tabletop_calc._games.deck.rules_text.parsing import Symbols, Word, same
from tabletop_calc._games.deck.rules_text.terms import (
    IDLE,
    ITSELF,
    LINE,
    ON_ENTER,
    SELF,
    UNKNOWN,
    Ability,
    Cards,
    Number,
    Scene,
    Steps,
    Term,
    Token,
    Whom,
    X,
    at_least,
    at_most,
    count,
    demand,
    given,
    is_idle,
    minus,
    needs,
    negated,
    own,
    plus,
    provided,
    steps,
    swapped,
    term,
    terms_in,
    times,
)

PLAYED_KEYWORDS = ("haste", "defender", "vigilance", "double strike", "infect")
_SACRIFICE = "Sacrifice ~:"
_KNOWN_TOKENS = {
    "Treasure": f"{{T}}, {_SACRIFICE} Add one mana of any color.",
    "Gold": f"{_SACRIFICE} Add one mana of any color.",
    "Clue": f"{{2}}, {_SACRIFICE} Draw a card.",
    "Food": f"{{2}}, {{T}}, {_SACRIFICE} You gain 3 life.",
    "Blood": f"{{1}}, {{T}}, Discard a card, {_SACRIFICE} Draw a card.",
    "Powerstone": "{T}: Add {C}. Spend this mana only to cast artifact spells.",
    "Map": f"{{1}}, {{T}}, {_SACRIFICE} Target creature you control explores.",
    "Mutagen": f"{{1}}, {{T}}, {_SACRIFICE} Put a +1/+1 counter on target creature.",
    "Lander": f"{{2}}, {{T}}, {_SACRIFICE} Search your library for a basic land card, put it onto "
    "the battlefield tapped, then shuffle.",
}
_SIZE, _TOUGHEST = r"(?:\d\d?|X)", 12
_VANISHING = steps("move #0 from #1 #2", SELF, "field", "to exile")


class Boost(NamedTuple):
    """One that `harms` is meant for the opponent's cards."""

    power: Number = 0
    toughness: Number = 0
    abilities: tuple[Ability, ...] = ()
    harms: bool = False

    @property
    def keywords(self) -> list[str]:
        return keywords_in(self.abilities)

    @property
    def played(self) -> str:
        return ", ".join(each for each in self.keywords if each in PLAYED_KEYWORDS)

    @property
    def others(self) -> list[Ability]:
        """The abilities that are more than a word."""
        rest = (a for a in self.abilities if not terms_in(a.steps, "keyword"))
        return [each for each in rest if each.after or not is_idle(each.steps)]

    @property
    def notes(self) -> Steps:
        gains_life = "lifelink" in self.keywords
        inner = terms_in(tuple(each.steps for each in self.abilities), "idle", "partly")
        return (*inner, *[term("misses #", "life")] * gains_life)

    def plus(self, other: "Boost | None") -> "Boost":
        other = other or Boost()
        sizes = plus(self.power, other.power), plus(self.toughness, other.toughness)
        return Boost(*sizes, self.abilities + other.abilities, self.harms or other.harms)


def keyword(word: str) -> tuple[Ability, ...]:
    return (Ability(LINE, (term("keyword #", word),)),)


def keywords_in(abilities: tuple[Ability, ...]) -> list[str]:
    own = (a.steps for a in abilities if a.way == LINE and len(a.steps) == 1 and not a.holder)
    return [step.parts[0] for (step,) in own if step.word == "keyword"]


def is_negative(number: Number) -> bool:
    if isinstance(number, int):
        return number < 0
    return (number.form, number.parts[:1]) == ("# - #", (0,)) or (
        number.form == "# * #" and is_negative(number.parts[0])
    )


def _sizes(text: str) -> list[Number]:
    sizes = [(X if "X" in each else abs(int(each)), each[0]) for each in text.split("/")]
    return [minus(0, size) if sign == "-" else size for size, sign in sizes]


def _changed(sizes: list[Number], each: Number | None) -> Boost:
    power, toughness = (size if each is None else times(size, each) for size in sizes)
    harms = all(size == 0 or is_negative(size) for size in sizes)
    return Boost(power, toughness, harms=harms)


def killed(whom: Whom, toughness: Number | None = None) -> Steps:
    """Of your own cards: those with so much toughness at most."""
    cards = whom.cards.whether("attacking")
    if whom.scope == "all" and cards.states & {"valued", "valued at most"}:
        return by_value(cards, lambda some: killed(replace(whom, cards=some), toughness))
    if isinstance(toughness, Term) and whom.scope == "all":
        found = steps("set #0 #1", own("harm"), toughness)  # It may count those that die.
        for n in range(1, _TOUGHEST + 1):
            some = replace(whom, cards=cards.that_are(f"toughness {n}") if n > 1 else cards)
            found += provided(at_least(own("harm"), n), killed(some, n))
        return found
    if isinstance(toughness, int) and whom.scope == "all":
        cards = cards.that_are(f"non-toughness {toughness + 1} or more")
    demand(not whom.again and not (whom.is_chosen and toughness is not None))
    dying = (
        replace(whom, cards=cards.that_are("non-indestructible")) if whom.scope == "all" else whom
    )
    return steps("move #0 from #1 #2", dying, "field", "to discard") + (IDLE,) * (not cards.whose)


def _each_of(whom: Whom, form: str, *values: object) -> Steps:
    """The language boosts one card or all, and two steps could choose the same card."""
    cards = whom.cards.whether("attacking", "unblocked")
    one = steps(form, replace(whom, cards=cards, number=1), *values)
    if not whom.is_chosen or whom.number == 1:
        return one
    every = steps(form, replace(whom, scope="all", cards=cards, number=1), *values)
    if whom.number == ANY_NUMBER:
        return every
    demand(isinstance(whom.number, int))
    lack = steps("partly #0", "with more creatures than targets, it reaches only one")
    return provided(at_most(count(cards), whom.number), every, one) + lack


def seen_by(whom: Whom, amount: Number) -> Number:
    """In what a card gets "for each other" one, that card is the one that does not count."""
    for each in terms_in(amount, "count") if whom != SELF else ():
        if each.parts[0].other:
            others = minus(term(each.form, replace(each.parts[0], other=False)), 1)
            amount = swapped(amount, each, term("max(#, #)", 0, others))
    return amount


def boosted(whom: Whom, boost: Boost, scene: Scene) -> Steps:
    """Until the turn ends."""
    whom = as_foe(whom, scene) if boost.harms or whom.cards.states == {"blocking"} else whom
    if whom.is_theirs:
        return of_theirs(whom)
    if "attacking" in whom.cards.states:
        whom = replace(whom, cards=whom.cards.whether("blocking"))
    demand(not boost.others and "defender" not in boost.keywords)
    if is_negative(boost.toughness):
        if whom.scope == "all":
            weakened = boosted(whom, Boost(boost.power), scene)
            return weakened + killed(whom, minus(0, boost.toughness))
        demand(whom.is_chosen and isinstance(boost.toughness, int))
        whom = replace(whom, cards=whom.cards.that_are(f"toughness {1 - boost.toughness} or more"))  # type: ignore[operator]
    if not (boost.power or boost.played):
        return present(whom) + boost.notes + (IDLE,) * boost.harms
    pump = _each_of(whom, "pump #0 #1 #2", seen_by(whom, boost.power), boost.played)
    return present(whom) + pump + boost.notes


def with_counters(number: Number, kind: str, whom: Whom, scene: Scene) -> Steps:
    whom = whom if re.match(r"\+|charge|loyalty|lore|haste", kind) else as_foe(whom, scene)
    if whom.is_theirs:
        return of_theirs(whom)
    if kind == "+1/+1" and "attacking" in whom.cards.states:
        demand(whom.is_chosen)
        return provided(at_least(count(whom.cards)), _each_of(whom, "counters #0 #1", number))
    if kind == "+1/+1":
        return present(whom) + _each_of(whom, "counters #0 #1", number)
    demand(kind == "-1/-1" or (kind.isalpha() and kind not in ("stun", "haste", "loyalty", "lore")))
    return steps("raise #0 #1", counters_on(kind, whom), number)


def known_token(name: str) -> Token:
    demand(name in _KNOWN_TOKENS)
    title = f"{name} token" if name in ("Blood", "Gold") else name  # Split cards have such halves.
    return Token(Face(title, "", f"Token Artifact — {name}", _KNOWN_TOKENS[name]))


def creature_token(
    sizes: list[Number], words: tuple[str, ...], abilities: tuple[Ability, ...] | None
) -> Token:
    types = [word for word in words if word not in ("or", "token", "tokens")]
    name = " ".join(word for word in types if word[0].isupper()) or "Creature"
    name = name if name.startswith("Eldrazi S") else f"{name} token"
    abilities = abilities or ()
    if X in sizes:
        demand(sizes == [X, X])
        grown = Ability(ON_ENTER, steps("counters #0 #1", SELF, Term("$token_size")))
        sizes, abilities = [0, 0], (grown, *abilities)
    return Token(Face(name, "", " ".join(["Token", *types]), "", *map(str, sizes)), abilities)


def created(
    number: Number, tapped: str | None, token: Token, how: str | None, scene: Scene
) -> Steps:
    kinds = (tuple(word for word in token.face.types if word[0].isupper()),)
    scene.it = Whom("exactly", Cards(kinds)) if number == 1 and not token.original else UNKNOWN
    scene.that = scene.that if scene.that.is_theirs and number == X else scene.it
    scene.token = token
    is_sized = any(
        Term("$token_size") in step.parts for a in token.abilities or () for step in a.steps
    )
    sizing = steps("set #0 #1", Term("$token_size"), X) * is_sized
    lacks = terms_in(tuple(each.steps for each in token.abilities or ()), "partly")
    making = steps("create #0 #1 #2", number, token, (how or tapped or "").strip())
    if whom := token.original:
        remark = "it copies no legend on the field, no Aura and no card with named counters"
        copying = present(whom) + steps("pick #0 #1; assumes #2", whom, making, remark)
        making = of_theirs(whom) if whom.is_theirs else copying
    return (*sizing, *making, *lacks)


def _also(token: Token, more: tuple[Ability, ...] | None, scene: Scene) -> Token:
    if not more:
        return token
    abilities = scene.read(token.face.text) if token.abilities is None else token.abilities
    return replace(token, abilities=abilities + more)


def copy_of(face: Face) -> Token:
    if "Token" in face.types:
        return Token(face)
    text = face.text.replace(face.name, "~")
    return Token(
        face._replace(name=f"{face.name} token", type_line=f"Token {face.type_line}", text=text)
    )


def animated(
    sizes: list[Number], types: tuple[str, ...], abilities: tuple[Ability, ...] | None, scene: Scene
) -> Steps:
    """The card taps, and a stand-in attacks for it and is gone at the turn's end."""
    demand(X not in sizes and "Equipment" not in scene.face.types)
    counted = {"or", *map(str.lower, scene.face.types)} & {"or", "artifact", "land", "enchantment"}
    line = " ".join(["stand-in creature", *(word for word in types if word not in counted)])
    face = Face(f"{scene.face.name} (creature)", "", line, "", *map(str, sizes))
    token = Token(face, (*keyword("haste"), *(abilities or ()), Ability("on end", _VANISHING)))
    is_settled = at_least(minus(count(ITSELF), term("times enter #", ITSELF)))
    is_hasty = "haste" in keywords_in(abilities or ()) or re.search(
        r"\b[Hh]aste\b", scene.face.text
    )
    return (
        needs(bool(is_hasty) or is_settled),
        Term("tapping"),
        term("create # # #", 1, token, ""),
        *terms_in(tuple(each.steps for each in abilities or ()), "partly"),
    )


def amassed(kind: str | None, number: Number) -> Steps:
    army = creature_token([0, 0], ("black", (kind or "Zombie").rstrip("s"), "Army", "creature"), ())
    armies = Cards((("Army",),))
    creating = provided(negated(at_least(count(armies))), steps("create #0 #1 #2", 1, army, ""))
    return creating + steps("counters #0 #1", Whom("exactly", armies), number)


def _quoted(text: str, scene: Scene) -> tuple[Ability, ...]:
    """In what an Aura or an Equipment gives, its own name could not be told from the host."""
    is_worn = {"Aura", "Equipment"} & {*scene.face.types}
    demand(not (is_worn and scene.face.name in "".join(scene.face.text.split('"')[1::2])))
    return scene.read(text)


def _parting(way: str, block: Steps, _: None) -> tuple[Ability, ...]:
    return tuple(Ability(each, block) for each in dict.fromkeys([way, "on end"]))


def _all(first: tuple[Ability, ...], rest: tuple[Ability, ...] | None) -> tuple[Ability, ...]:
    return first + (rest or ())


_HARM, _HALT, _IDLE = Boost(harms=True), Boost(abilities=keyword("defender"), harms=True), Boost()
BOOSTS: Symbols = {
    "change": Word(rf"[+-]{_SIZE}/[+-]{_SIZE}", _sizes),
    "size": Word(rf"{_SIZE}/{_SIZE}", _sizes),
    "quote": Word(r'"[^"]*"', lambda text: text.strip('"').rstrip(",")),
    "name": Word(r"[A-Z][\w'-]*|of|the|~"),
    "names": {
        "$name [$names | , $names2]": lambda name, rest, epithet: (
            name + (f" {rest}" if rest else f", {epithet}" if epithet else "")
        )
    },
    "grant": {"$keyword": same, "$quote $scene": _quoted},
    "grants": {"$grant [(, [and] | and) $grants]": _all},
    "turn": {
        "(until end of turn | this turn | until your next turn | until end of combat | "
        "this combat)": True
    },
    "boosts": {
        "[also|each] $boost [[$turn] (, [and] | and) $boosts]": lambda one, _, rest: one.plus(rest)
    },
    "boost": {
        "gets? [an additional] $change [$turn] [for each $counted]": lambda sizes, _, each: (
            _changed(sizes, each)
        ),
        "(gains? | has|have) $grants": lambda abilities: Boost(abilities=abilities),
        "(can't be (blocked | regenerated | countered) | can block | must be "
        "blocked) [$phrase]": _IDLE,
        "can't be the targets? of $rider": lambda source: Boost(
            abilities=keyword("shroud") * ("opponent" not in source)
        ),
        "can't be the targets? of $phrase your opponents control": _IDLE,
        "can't be blocked except by $rider": _IDLE,
        "gains? your choice of $plain [, $plain2 ,] or $plain3": lambda *words: given(
            not {*words} & {*PLAYED_KEYWORDS, "lifelink"}, _IDLE
        ),
        "attacks? [that player] (each | this) combat|turn if able": _IDLE,
        "(can't block [$phrase] | blocks? [$phrase] if able)": _HARM,
        "(loses? flying | is|are goaded | can't attack you [or [a] planeswalkers? you "
        "control])": _HARM,
        "(can't attack [or block] | loses? all [other] abilities)": _HALT,
        "(is|are | becomes?) a|an $list in addition to its|their other [creature] types": Boost(
            abilities=(Ability(LINE, steps("partly #0", "other cards do not see the type")),)
        ),
        "(is|are | becomes?) (legendary | $colour | the color [or colors] of your choice)": _IDLE,
    },
    "going": {
        "$parting $them at $next": lambda block, them, way: _parting(way, block, them),
        "at $next , $parting $them": _parting,
        "(it | they | that|the token|creature | those tokens) (has|have | gains?) $grants "
        "[until end of turn]": same,
    },
    "parting": {"sacrifice": steps("sacrifice #0", SELF), "exile": _VANISHING},
    "goings": {". $going $stop [$goings]": lambda first, _, rest: _all(first, rest)},
    "token": {
        "[colorless] $noun [artifact] tokens? [(with | . it|they "
        "has|have) $quote]": lambda name, _: known_token(name),
        "[$legendary] $size $list [named $names] [with $grants] "
        "[named $names]": lambda legendary, sizes, words, _, abilities: creature_token(
            sizes, (legendary or ()) + words, abilities
        ),
        "$list (with | . it has) $grants": lambda words, abilities: given(
            terms_in(tuple(each.steps for each in abilities), "creature"),
            creature_token([0, 0], words, abilities),
        ),
        "tokens? (that's a copy | that are copies) of ~ $scene": lambda scene: copy_of(scene.face),
        "$likeness": same,
        "colorless artifact tokens? named $names (with | . it has) $grants": lambda name, able: (
            Token(Face(f"{name} token", "", "Token Artifact"), able)
        ),
    },
    "legendary": {"legendary": ("legendary",)},
    "attacking": {"(that's | that are) [tapped and] attacking": "tapped attacking"},
    "made": {
        "[$names ,] $n [$tapped] $token [$attacking] "
        "[$goings] $scene": lambda _, n, tapped, token, how, more, scene: created(
            n, tapped, _also(token, more, scene), how, scene
        ),
        "$n of those tokens $scene": lambda n, scene: created(
            n, None, given(scene.token, scene.token), None, scene
        ),
        "a number of [$tapped] $token equal to $amount $scene": lambda tapped, token, n, scene: (
            created(n, tapped, token, None, scene)
        ),
    },
    "creation": {"$made [(, [and] | and) $creation]": lambda first, rest: first + (rest or ())},
    "animation": {
        "[until end of turn ,] ~|he|she becomes a|an [legendary] $size $list [with $grants] [until "
        "end of turn] "
        "[and can't be blocked this turn] [. it's still a land | that's still a "
        "land|planeswalker] $scene": animated,
    },
}
