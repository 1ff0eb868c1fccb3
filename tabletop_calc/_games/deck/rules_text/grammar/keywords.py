"""Keywords. Most are read by way of a sentence that says the same."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tabletop_calc._games.deck.rules_text.descriptions import COLOUR_WORDS, mana_value, singular
from tabletop_calc._games.deck.rules_text.grammar.boosts import (
    animated,
    copy_of,
    keyword,
)
from tabletop_calc._games.deck.rules_text.grammar.library import FIELD, HAND, search
from tabletop_calc._games.deck.rules_text.grammar.numbers import (
    DAMAGE_THIS_TURN,
    KICKED,
    SPELLS_CAST,
)
from tabletop_calc._games.deck.rules_text.grammar.statics import HOSTILE, Abilities, line
from tabletop_calc._games.deck.rules_text.parsing import Symbols, Word, same
from tabletop_calc._games.deck.rules_text.terms import (
    ANY_CARD,
    ARRIVAL,
    CAST_FOR,
    CAST_WITH,
    CREATURE,
    DISCOUNT,
    ENCHANT,
    FROM_DISCARD,
    FROM_FIELD,
    FROM_HAND,
    IDLE,
    LAND,
    ON_ENTER,
    SELF,
    SUSPEND,
    Ability,
    Cards,
    Scene,
    Steps,
    Term,
    Whom,
    X,
    at_least,
    count,
    demand,
    given,
    needs,
    own,
    steps,
    swapped,
    term,
    terms_in,
)

_PLAIN = (
    "flying|trample|vigilance|haste|flash|reach|defender|deathtouch|lifelink|menace|infect|fear"
    "|indestructible|hexproof|shroud|shadow|intimidate|horsemanship|skulk|wither|changeling|devoid"
    r"|banding|flanking|partner|ascend|provoke|ingest|assist|\w+walk"
)
_ATTACKS, _HITS = "Whenever ~ attacks, ", "Whenever ~ deals combat damage to a player, "
_UPKEEP, _EOT = "At the beginning of your upkeep, ", "until end of turn."
_DEVOURS = "When ~ enters, sacrifice any number of other creatures. Put"
_SAYINGS = {
    "prowess": f"Whenever you cast a noncreature spell, ~ gets +1/+1 {_EOT}",
    "exalted": f"Whenever a creature you control attacks alone, it gets +1/+1 {_EOT}",
    "battle cry": f"{_ATTACKS}each other attacking creature gets +1/+0 {_EOT}",
    "melee": f"{_ATTACKS}it gets +1/+1 {_EOT}",
    "devour 1": f"{_DEVOURS} that many +1/+1 counters on ~.",
    "devour 2": f"{_DEVOURS} twice that many +1/+1 counters on ~.",
    "graft $digits": "~ enters with {} +1/+1 counters on it.\nWhenever another creature enters, "
    "you may remove a +1/+1 counter from ~. If you do, put a +1/+1 counter on that creature.",
    "undaunted": "~ costs {{1}} less to cast for each opponent.",
    "extort": "Whenever you cast a spell, you may pay {{W/B}}. If you do, each opponent loses 1 "
    "life and you gain 1 life.",
    "unleash": "~ enters with a +1/+1 counter on it.",
    "riot": f"When ~ enters, choose one —\n• Put a +1/+1 counter on ~.\n• ~ gains haste {_EOT}",
    "exploit": "When ~ enters, you may sacrifice a creature. If you do, exploit it.",
    "evolve": "Whenever another creature you control enters, "
    "if its power is greater than ~'s power "
    "or its toughness is greater than ~'s toughness, put a +1/+1 counter on ~.",
    "training": "Whenever another creature you control attacks, if its power is greater than ~'s "
    "power and ~ attacked this turn, put a +1/+1 counter on ~. Do this only once each turn.",
    "firebending $digits": _ATTACKS + "add {} {{R}}.",
    "partner with $names": "When ~ enters, you may search your library for a card named {}, "
    "put it into your hand, then shuffle.",
    "for Mirrodin !": "When ~ enters, create a 2/2 red Rebel creature token, then attach ~ to it.",
    "living weapon": "When ~ enters, create a 0/0 black Phyrexian Germ creature token, "
    "then attach ~ to it.",
    "job select": "When ~ enters, create a 1/1 colorless Hero creature token, then attach ~ to it.",
    "decayed": f"{_HITS}sacrifice it.",
    "toxic|poisonous $digits": _HITS + "that player gets {} poison counters.",
    "renown $digits": _HITS + "monstrosity {}.",
    "bloodthirst $digits": "If an opponent lost life this turn, "
    "~ enters with {} +1/+1 counters on it.",
    "fabricate $digits": "When ~ enters, choose one —\n• Put {0} +1/+1 counters on ~.\n"
    "• Create {0} 1/1 colorless Servo artifact creature tokens.",
    "afterlife $digits": "When ~ dies, create {} 1/1 white and black "
    "Spirit creature tokens with flying.",
    "soulshift $digits": "When ~ dies, you may return target Spirit card with mana value {} "
    "or less from your graveyard to your hand.",
    "mobilize $digits": _ATTACKS + "create {} 1/1 red Warrior creature tokens that are tapped and "
    "attacking. Sacrifice them at the beginning of the next end step.",
    "fading $digits": "~ enters with {} fade counters on it.\n" + _UPKEEP + "remove a fade counter "
    "from ~. If you can't, sacrifice ~.",
    "vanishing $digits": "~ enters with {} time counters on it.\n" + _UPKEEP + "remove a time "
    "counter from ~. If there are no time counters on ~, sacrifice ~.",
    "outlast $price": "{}, {{T}}: Put a +1/+1 counter on ~.",
    "reinforce $digits — $price": "{1}, Discard ~: Put {0} +1/+1 counters on target creature.",
}
_HASTE = term("pump # # #", SELF, 0, "haste")
_ONE_CARD, _ONE_LAND = Whom("exactly", ANY_CARD), Whom("exactly", LAND.at("hand"))


def _saying(text: str) -> Callable[..., Abilities]:
    return lambda *values: values[-1].read(text.format(*values[:-1]))


def _equip(cards: Cards | None, costs: Steps) -> Abilities:
    host = (cards or CREATURE).that_are("creature", "non-shroud")
    return (Ability(FROM_FIELD, (*costs, term("attach #", host))),)


def _enchant(cards: Cards) -> Abilities:
    demand(cards.zone == "field")
    return (
        line(HOSTILE)
        if cards.whose == "theirs"
        else (Ability(ENCHANT, of=Whom("all", cards.that_are("non-shroud"))),)
    )


def _crew(power: int, scene: Scene) -> Abilities:
    """Crews of equals, or of two that add up."""

    def crew(*powers: int) -> Steps:
        able = {p: CREATURE.that_are(f"power {p} or more", "non-stand-in") for p in powers}
        return tuple(term("tap #", Whom("exactly", able[p], powers.count(p))) for p in able)

    face = scene.face
    demand(face.power.isdigit() and face.toughness.isdigit())
    teams = {
        (-(-power // n),) * n
        for n in range(1, power + 1)
        if n == 1 or -(-power // n) < -(-power // (n - 1))
    }
    teams |= {(power - 1, 1)} if power > 2 else set()
    types = tuple(word for word in face.types if word not in ("Artifact", "Vehicle", "Legendary"))
    body = animated([int(face.power), int(face.toughness)], types, (), scene)
    return tuple(Ability(FROM_FIELD, (*crew(*team), *body)) for team in sorted(teams))


def _cycling(kind: Cards | None, costs: Steps) -> Abilities:
    finding = search((Whom("up to", kind),), HAND) if kind else steps("draw 1")
    return (Ability(FROM_HAND, (*costs, Term("cycles"), *finding)),)


def _cycled(word: str) -> Cards:
    kind = word.removesuffix("cycling").lower()
    return Cards(((kind if kind == "land" else kind.capitalize(),),))


def _of_equal_value(scene: Scene, cards: Cards, place: str) -> Steps:
    return search(
        (Whom("up to", cards.that_are(f"mana value {mana_value(scene.face.cost)}")),), place
    )


def _cast(zone: str, *after: Term, test: Any = True) -> Callable[[Steps], Abilities]:
    return lambda costs: (Ability(CAST_FOR, (needs(test), *costs), zone=zone, after=after),)


def _for_a_turn(zone: str, leaving: str) -> Callable[[Steps], Abilities]:
    """It comes with haste, and goes as the turn ends."""
    due = own("guests")
    going = Ability("on end", steps("lower #0 1; move #1 from #2 #3", due, SELF, "field", leaving))
    if zone == "hand":
        return lambda costs: (*_cast(zone, _HASTE, term("raise # 1", due))(costs), going)
    coming = (Term("stay"), _HASTE, term("raise # 1", due))
    dying = Ability("on die", swapped(going.steps, "field", "discard"))
    return lambda costs: (Ability(FROM_DISCARD, costs + coming), going, dying)


def _returning(counter: Steps) -> Abilities:
    """Each copy that is cast may come back once."""
    lives = own("lives")
    back = steps("lower #0 1; move #1 from #2 #3", lives, SELF, "discard", FIELD)
    return Ability(CAST_WITH, zone="always", after=steps("raise #0 1", lives)), Ability(
        "on die", back + counter
    )


def _echo(costs: Steps) -> Abilities:
    owed, giving_up = own("echoes"), steps("sacrifice #0", SELF)
    paying = (term("lower # 1", owed), term("may # #", costs, giving_up))
    return Ability(ON_ENTER, steps("raise #0 1", owed)), Ability("on upkeep", paying)


def _cumulative_upkeep(costs: Steps) -> Abilities:
    age, giving_up = own("age counters"), steps("sacrifice #0", SELF)
    demand(not terms_in(costs, "life"))
    paying = term("repeat # #", age, (term("may # #", costs, giving_up),))
    return (Ability("on upkeep", (term("raise # 1", age), paying)),)


def _helped_by(step: str, cards: Cards, *more: str) -> Abilities:
    """Each card that is used pays for one generic mana."""
    return (
        Ability(
            CAST_WITH,
            (term(step, Whom("exactly", cards, X), *more), term("less #", X)),
            zone="hand",
        ),
    )


def _convoke(scene: Scene) -> Abilities:
    """Creatures of a colour also pay for its symbols."""
    ways = list(_helped_by("tap #", CREATURE))
    for word, letter in COLOUR_WORDS.items():
        for n in range(1, scene.face.cost.count(f"{{{letter}}}") + 1):
            rest = scene.face.cost.replace(f"{{{letter}}}", "", n)
            helpers = term("tap #", Whom("exactly", CREATURE.that_are(word), n))
            ways.append(
                Ability(
                    CAST_FOR, (helpers, *ways[0].steps, term("pay #", rest or "{0}")), zone="hand"
                )
            )
    return tuple(ways)


def _cascade(scene: Scene) -> Abilities:
    cheaper = Cards(
        (("non-land", f"non-mana value {mana_value(scene.face.cost)} or more"),), "deck"
    )
    return (Ability("on cast", steps("dig until #0 #1 rest #2", cheaper, "to free", "bottom")),)


def _embalm(sizes: dict[str, str], costs: Steps, scene: Scene) -> Abilities:
    face = scene.face._replace(cost="", type_line=f"Zombie {scene.face.type_line}", **sizes)
    making = steps("create #0 #1 #2", 1, copy_of(face), "")
    return (Ability(FROM_DISCARD, costs + making),) * ("Token" not in face.types)


def _scavenge(costs: Steps, scene: Scene) -> Abilities:
    demand(scene.face.power.isdecimal())
    growing = steps("counters #0 #1", Whom("exactly", CREATURE), int(scene.face.power))
    return (Ability(FROM_DISCARD, costs + growing),)


def _kicker(costs: Steps, often: int = 1) -> Abilities:
    return (Ability(CAST_WITH, costs * often + (Term("kicks"),) * often, zone="hand"),)


def _buyback(costs: Steps) -> Abilities:
    bought = own("bought back")
    back = steps("lower #0 1; move #1 from #2 #3", bought, SELF, "discard", HAND)
    return Ability(CAST_WITH, costs, zone="hand", after=steps("raise #0 1", bought)), Ability(
        "on cast", back
    )


def _offspring(costs: Steps, scene: Scene) -> Abilities:
    child = steps("create #0 #1 #2", 1, copy_of(scene.face._replace(power="1", toughness="1")), "")
    is_card = "Token" not in scene.face.types
    return (*_kicker(costs), Ability(ON_ENTER, (needs(at_least(KICKED)), *child))) * is_card


def _mentor(scene: Scene) -> Abilities:
    demand(scene.face.power.isdecimal())
    pupil = Whom("exactly", CREATURE.that_are(f"non-power {scene.face.power} or more"))
    attacks = at_least(term("times attack #", pupil.cards))
    return (Ability("on attack", steps("needs #0; counters #1 #2", attacks, pupil, 1)),)


def _modular(number: int) -> Abilities:
    heir = Whom("up to", Cards((("artifact", "creature"),)))
    passing = steps("counters #0 #1", heir, term("counters #", SELF))
    return Ability(ARRIVAL, steps("counters #0 #1", SELF, number)), Ability("on die", passing)


def _protection(*sources: str) -> Abilities:
    return sum((keyword(f"protection from {singular(each).lower()}") for each in sources), ())


KEYWORDS: Symbols = {
    "plain": Word(f"(?i){_PLAIN}", str.lower),
    "cycler": Word(r"(?i)\w+cycling", _cycled),
    "paid": {
        "($price | — $costs)": lambda price, costs: steps("pay #0", price) if price else costs
    },
    "keywords": {"$keyword [,|; $keywords] [.]": lambda first, rest: first + (rest or ())},
    "keyword": {
        **{f"{pattern} $scene": _saying(text) for pattern, text in _SAYINGS.items()},
        "$plain": keyword,
        "(snow | legendary | nonbasic) $plain": keyword,
        "all creature types": keyword("changeling"),
        "double strike": keyword("double strike"),
        "(first strike | split second | totem|umbra armor | friends forever | choose a "
        "Background)": (),
        "protection $shields": same,
        "hexproof $shields": (),
        "~ can't be the targets? of $list": lambda words: _protection(
            *given(not any(word.startswith("non") for word in words), words)
        ),
        "ward ($price | — $words)": (),
        "(bushido | rampage | afflict | annihilator | absorb) $digits": line(IDLE),
        "enchant player|opponent": (),
        "enchant $cards": _enchant,
        "equip [$kind] $paid": _equip,
        "crew $digits $scene": _crew,
        "cycling $paid": lambda costs: _cycling(None, costs),
        "$cycler $paid": _cycling,
        "basic landcycling $paid": lambda costs: _cycling(LAND.that_are("basic"), costs),
        "transmute $paid $scene": lambda costs, scene: (
            Ability(FROM_HAND, costs + _of_equal_value(scene, Cards(), HAND)),
        ),
        "transfigure $paid $scene": lambda costs, scene: (
            Ability(
                FROM_FIELD,
                (*costs, term("sacrifice #", SELF), *_of_equal_value(scene, CREATURE, FIELD)),
            ),
        ),
        "flashback $paid": _cast("discard"),
        "escape $paid": _cast("discard"),
        "jump-start": (Ability(CAST_WITH, steps("discard #0", _ONE_CARD), zone="discard"),),
        "retrace": (
            Ability(
                CAST_WITH,
                steps("discard #0", _ONE_LAND),
                zone="discard",
                after=steps("move #0 from #1 #2", SELF, "discard", "to discard"),
            ),
        ),
        "aftermath": line(Term("aftermath")),
        "evoke $paid": _cast("hand", term("sacrifice #", SELF)),
        "spectacle $paid": _cast("hand", test=at_least(DAMAGE_THIS_TURN)),
        "surge $paid": _cast("hand", test=at_least(SPELLS_CAST)),
        "dash $paid": _for_a_turn("hand", HAND),
        "unearth $paid": _for_a_turn("discard", "to exile"),
        "embalm $paid $scene": partial(_embalm, {}),
        "eternalize $paid $scene": partial(_embalm, {"power": "4", "toughness": "4"}),
        "scavenge $paid $scene": _scavenge,
        "kicker|entwine $paid": _kicker,
        "multikicker $paid": lambda costs: sum((_kicker(costs, n) for n in range(1, 5)), ()),
        "buyback $paid": _buyback,
        "rebound": line(Term("rebound")),
        "suspend $digits — $price": lambda turns, price: (
            Ability(SUSPEND, steps("pay #0; turns #1", price, turns)),
        ),
        "bargain": _kicker(
            steps(
                "sacrifice #0",
                Whom("exactly", Cards((("artifact",), ("enchantment",), ("token",)))),
            )
        ),
        "gift a|an $phrase": _kicker((IDLE,)),
        "offspring $paid $scene": _offspring,
        "Sunburst $scene": lambda scene: scene.read(
            f"~ enters with a {'+1/+1' if 'Creature' in scene.face.types else 'charge'} counter "
            "on it for each color of mana spent to cast it."
        ),
        "mentor $scene": _mentor,
        "myriad": line(term("assumes #", "you have one opponent")),
        "(overload | escalate | replicate | splice onto Arcane) $paid": line(term("beyond #", "")),
        "(fuse | conspire | cipher)": line(term("beyond #", "")),
        "affinity for $cards": lambda cards: (Ability(DISCOUNT, steps("less #0", count(cards))),),
        "convoke $scene": _convoke,
        "improvise": _helped_by("tap #", Cards((("artifact",),))),
        "delve": _helped_by("move # from # #", Cards(zone="discard"), "discard", "to exile"),
        "storm": line(Term("storm")),
        "cascade $scene": _cascade,
        "undying": _returning(steps("counters #0 #1", SELF, 1)),
        "persist": _returning(steps("raise #0 1", own("-1/-1 counters"))),
        "modular $digits": _modular,
        "echo $paid": _echo,
        "cumulative upkeep $paid": _cumulative_upkeep,
    },
    "shields": {"from $shield [[,] [and] $shields]": lambda first, rest: first + (rest or ())},
    "shield": {
        "$word": _protection,
        "$list": lambda words: _protection(*words),
        "everything": keyword("shroud"),
        "(all colors | each color)": _protection("monocolored", "multicolored"),
        "(the chosen color|player | the (color | card type) of your choice)": (),
    },
}
