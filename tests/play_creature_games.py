"""Random small games of creatures, triggers and numbers, most of which ask for damage.

Cards are letters: c and d are creatures, e is a spell, f stays, l is a land, o starts outside the
deck, and t is a token. Nearly the whole deck is drawn, so that the cards meet.
"""

from tests.play_games import LAND, MUST, ONCE, SACRIFICE, STAY, Dice, random_game
from tests.play_oracle.game import Entry, Game

CAST, NO_TAP, X = ("cast",), ("no tap",), ("x",)
PLACES = "hand", "field", "discard", "outside", "free", "bottom"
SIGNS = "+", "-", "*", "/", "min", "max", "+"
GIFTS = ["haste", "haste", "double strike", "vigilance", "infect"]


class CreatureDice(Dice):
    """The steps speak mostly of the cards that are `named` for the deck."""

    def __init__(self, seed, round_):
        super().__init__(seed)
        self.round = round_

    def in_turn(self, *choices):
        """So that few games reach them all."""
        return choices[self.round % len(choices)]

    def choose_deck(self, *decks):
        self.named = self.choice(decks)

    def creatures(self):
        there = "".join(sorted({*self.named} & {*"cd"}))
        return self.one("c", there or "c", there + "t", "cdt")

    def others(self):
        return self.one("", "~") + self.creatures()

    def measures(self):
        stat = self.one("power", "power", "toughness", "counters")
        event = self.one("cast", "cast", "enter", "die", "attack", "hit", "draw", "damage")
        return (
            ("count", self.one(self.others(), "l", None), "field"),
            ("count", self.among(self.named), self.one("hand", "discard", "outside")),
            ("times", event, None if event in ("draw", "damage") else self.among(self.named)),
            *((word, stat, self.others()) for word in ("total", "greatest")),
            *(("$", "n"), ("turn",), ("so far",)),
        )

    def amount(self, chance=0.3):
        measure, sign = self.choice(self.measures()), self.choice(SIGNS)
        worked = self.one(measure, (sign, measure, self.one(1, 2)))
        return worked if self.random() < chance else self.one(1, 1, 2)

    def comparison(self):
        return (self.one(">=", ">=", "<="), self.choice(self.measures()), self.one(1, 1, 2))

    def creature(self, frail=0.0):
        toughness = 0 if self.random() < frail else self.one(1, 1, 2)
        keyword = self.choice([*GIFTS, "haste", "defender"])
        return (("creature", self.one(0, 1, 1, 2, 3), toughness), *self.maybe(0.45, (keyword,)))

    def gives(self, whom):
        sizes = self.one((1, 1), (1, 0), (2, 0), (0, 0), (0, 0), (1, -1), (("turn",), 0))
        keywords = self.maybe(0.3 if any(sizes) else 1, self.choice([*GIFTS, "defender"]))
        test = self.one(None, None, None, (">=", ("count", self.one("l", "t", "~"), "field"), 1))
        return ("gives", whom, *sizes, keywords, test)

    def some_creatures(self, *known):
        """`known` are the cards of the field that a step may call by a word."""
        return self.one(
            *[(1, each) for each in known] * 2, (1, self.others()), ("all", self.others())
        )

    def boost(self, *known):
        pump = ("pump", *self.some_creatures(*known), self.one(self.amount(), self.amount(), -1))
        pump += self.maybe(0.3, self.choice(GIFTS))
        return self.one(pump, ("counters", *self.some_creatures(*known), self.amount(0.15)))

    def payoff(self, *known):
        sizes = [("damage", ("total", self.one("power", "counters"), each)) for each in known]
        return self.one(
            *[("damage", self.amount(0.6))] * 3,
            *[self.boost(*known)] * 3,
            *sizes,
            ("create", 1, "t", self.one("field", "field", "field tapped")),
            ("draw", 1),
            ("raise", "n", 1),
            ("add", "G"),
            ("untap", *self.one((1, "l"), ("all", None), self.some_creatures(*known))),
        )

    def drawback(self, *known):
        to = self.in_turn("hand", "exile", "top", "bottom", "deck")
        return self.one(
            ("sacrifice", *self.some_creatures(*known)),
            *[("move", *self.some_creatures(*known), "field", to)] * 2,
            ("tap", *self.one(self.some_creatures(*known), (("up to", 1), None))),
            ("discard", self.one(1, "all", ("up to", 2)), self.among(self.named)),
        )

    def price(self):
        return self.one(
            ("pay", self.one("G", "1", "2")),
            ("sacrifice", 1, self.creatures()),
            ("discard", 1, None),
            ("tap", 1, self.creatures()),
            ("lower", "n", 1),
            ("move", 1, self.among(self.named), self.one("discard", "hand"), "exile"),
            ("needs", self.comparison()),
        )

    def block(self, *known):
        def steps():
            return (*self.maybe(0.4, self.price()), self.payoff(*known))

        test = self.one(self.comparison(), self.count(self.named))
        return self.one(
            ("if", test, steps(), self.one((), steps())),
            ("may", steps(), self.one((), steps(), (self.drawback(*known),))),
            ("choose", steps(), steps()),
            ("repeat", ("min", self.amount(0.7), 3), steps()),
        )

    def body(self, *known):
        step = self.one(*[self.payoff(*known)] * 3, self.block(*known), self.drawback(*known))
        return (step, *self.maybe(0.25, self.payoff()))

    def trigger(self, card, event, of="self", zone="field"):
        known = ["self"] * (card in "cdt") + ["attached"] * (of == "attached")
        known += ["it"] * (of != "self")
        may_loop = event in ("enter", "draw", "leave", "die", "discard", "signal s")
        limits = self.maybe(0.75, MUST) + self.maybe(0.3 if may_loop else 0.05, ONCE)
        steps = (*limits, *self.maybe(0.15, self.price()), *self.body(*known))
        steps += self.maybe(0.4, ("damage", 1))
        return Entry(card, steps, f"on {event}", True, of, zone)

    def spell(self, card, *steps):
        cost = self.maybe(0.4 * ("l" in self.named), ("pay", self.one("G", "1")))
        return Entry(card, (*self.maybe(0.85, CAST), *cost, *steps))

    def table(self, frail=0.0):
        """The entries of the land, the creatures and the token."""
        return [
            Entry("l", (LAND, STAY, ("makes", self.one("G", "G G"), None))),
            self.spell("c", STAY, *self.creature(frail), *self.maybe(0.25, ("makes", "G", None))),
            self.spell("d", STAY, *self.creature()),
            Entry("t", (*self.creature(), *self.maybe(0.9, ("token",)))),
        ]

    def race(self, cards, effects, outside="", turns=(2, 2, 2, 3)):
        damage, count = ("DAMAGE", self.one(2, 3, 4, 5, 6, 8, 12, 20)), self.count(self.named)
        goal = self.one(*[damage] * 6, ("AND", damage, count), count)
        deck = self.deck(self.named, max(len(self.named), cards - 2), self.named + "cx")
        game = Game(deck, tuple(effects), ((goal, None),), outside=outside, turn=self.choice(turns))
        return game._replace(going=self.one("first", "second"), soonest=self.random() < 0.1)


def combat_game(dice, cards):
    """Lords, pumps and triggers of combat."""
    dice.choose_deck("cde", "cde", "cdl", "cdel", "cce", "ccd")
    event, card = dice.in_turn("attack", "hit", "combat"), dice.choice(dice.named[:2])
    of = "self" if event == "combat" else dice.one("self", "self", dice.others())
    raid = Entry(card, (MUST, ("create", 1, "t", "field tapped attacking")), "on attack", True)
    limits = dice.one((ONCE, NO_TAP), (("tap", 1, dice.others()), NO_TAP), ())
    effects = [
        *dice.table(),
        dice.spell("e", dice.one(dice.boost(), dice.boost(), ("create", 2, "t", "field"))),
        *dice.maybe(0.5, Entry(dice.named[1], (dice.gives(dice.one("self", dice.others())),))),
        *dice.maybe(0.6, dice.trigger(card, event, of)),
        *dice.maybe(0.15, raid),
        *dice.maybe(0.3, Entry(card, (*limits, dice.payoff("self")), "from field")),
    ]
    return dice.race(cards, effects)


def equipment_game(dice, cards):
    """An f is an aura or is equipped."""
    dice.choose_deck("cfd", "cfd", "cfe", "cfl", "cfc", "cff")
    attach, gift = ("attach", dice.creatures()), dice.gives("attached")
    effects = dice.one(
        [dice.spell("f", STAY, attach, ("aura",), gift)],
        [dice.spell("f", STAY, gift), Entry("f", (ONCE, NO_TAP, attach), "from field")],
        [dice.spell("f", STAY, gift), Entry("f", (("attach", "it"),), "on enter", of="cd")],
    )
    effects += dice.maybe(0.6, dice.trigger("f", dice.one("attack", "hit", "die"), "attached"))
    effects += dice.maybe(
        0.2, Entry("c", (("gives", "self", ("count", "f", "attached"), 0, (), None),))
    )
    return dice.race(
        cards, [*effects, *dice.table(), dice.spell("e", dice.drawback(), dice.payoff())]
    )


def death_game(dice, cards):
    """Cards that leave the field, some of which come back."""
    dice.choose_deck("cde", "cde", "cdl", "cce", "ccd", "cll")
    event = dice.in_turn("die", "leave", "sacrifice", "discard")
    back = ("move", 1, "self", "discard", dice.one("field", "hand", "field tapped"))
    outlet = dice.one(SACRIFICE, ("sacrifice", 1, dice.others()), ("remove counters", 1))
    effects = [
        *dice.table(0.3),
        *dice.maybe(0.6, Entry("c", (MUST, ("counters", 1, "self", 2)), "on enter")),
        Entry(dice.one("c", "c", "d"), (ONCE, NO_TAP, outlet, dice.payoff("self")), "from field"),
        dice.trigger("c", event, dice.one("self", "cdt", dice.others())),
        *dice.maybe(0.25, Entry("c", (ONCE, back), "on die", True)),
        dice.spell("e", dice.drawback(), dice.one(dice.drawback(), ("return", 1, "cd", "field"))),
    ]
    if dice.named != "cll":
        return dice.race(cards, effects, turns=(1, 2, 2))
    commander = (*dice.maybe(0.5, CAST), ("pay", "G"), STAY, ("commander",), ("creature", 2, 2))
    effects[0] = Entry("l", (LAND, STAY, ("makes", "G G G", None)))
    effects.append(Entry("o", commander, "from outside"))
    effects.append(Entry("o", (NO_TAP, SACRIFICE, ("damage", 2)), "from field"))
    return dice.race(cards - 1, effects, "o", turns=(1, 2))


def listener_game(dice, cards):
    """Something hears an event, or a part of the turn."""

    def listener(card, event):
        zone = dice.one(*["field"] * 4, "hand", "discard")
        of = dice.one("self", None, dice.choice(dice.named), dice.others(), dice.others())
        is_of_cards = event in ("enter", "cast")
        zone = "field" if is_of_cards and of == "self" else zone
        return dice.trigger(card, event, of if is_of_cards else "self", zone)

    events = "enter", "cast", "upkeep", "main", "end", "draw", "signal s"
    dice.choose_deck("dce", "dce", "del", "dcl", "dde", "cce")
    amulet = ("gives", "lt", 0, 0, ("untapped",), None)
    effects = [
        *dice.table(),
        dice.spell("e", *dice.body(), ("signal", "s")),
        listener(dice.named[0], dice.in_turn(*events)),
        *dice.maybe(0.4, listener(dice.choice(dice.named), dice.choice(events))),
        *dice.maybe(0.3, Entry("l", (("enters tapped", None),)), Entry("d", (amulet,))),
        *dice.maybe(0.2, Entry("c", (("no hand limit",),))),
    ]
    game = dice.race(cards + (dice.in_turn(*events) == "draw"), effects, turns=(1, 2, 2, 2))
    return game._replace(hand_limit=dice.one(None, None, 0, 1, 2))


def number_game(dice, cards):
    """Costs that change, x, and spells that are cast for free."""
    dice.choose_deck("elfc", "elfc", "elfl", "elfe")
    xs = ("pay", dice.one("X", "X", "X G", "X X"))
    to = dice.one("free", "free", "hand", "exile", "outside")
    rest = dice.one("bottom", "shuffle", "discard", "top")
    finding = dice.in_turn(
        ("dig until", dice.one("c", "ce", "e"), to, rest),
        ("dig", dice.amount(), 1, "ce", to, rest),
        ("search", ("min", dice.amount(), 2), "ce", dice.one(to, "outside")),
        ("move", 1, "ce", dice.one("hand", "discard"), to.replace("hand", "free")),
    )
    spell = dice.one(
        (xs, ("damage", X)),
        (xs, dice.one(("draw", X), ("create", X, "t", "field"), ("repeat", X, dice.body()))),
        (("pay", dice.one("2", "3", "1 G"), dice.amount(0.8)), ("damage", 3)),
        (("pay", dice.one("2", "3", "1 G")), *dice.body()),
        (("pay", "1"), ("repeat", ("times", "cast", None), (("damage", 2),))),
        (dice.one(("lower", "n", X), ("sacrifice", X, None)), ("damage", X)),
    )
    helper = dice.one(
        *[(STAY, ("discount", dice.one("e", "ce", None), 1, None))] * 2,
        *[(finding,)] * 4,
        (("add", "G", dice.amount(0.8)),),
        (("set", "n", dice.amount()), dice.block()),
        (("raise", "n", 2), STAY),
    )
    effects = [*dice.table(), Entry("e", (CAST, *spell)), dice.spell("f", *helper)]
    if dice.random() < 0.3:
        effects[1] = Entry("c", (CAST, xs, STAY, ("counters", 1, "self", X), ("creature", 0, 0)))
    return dice.race(cards, effects, turns=(1, 2, 2))


def amount_game(dice, cards):
    """An amount is dealt as damage, and a creature has a use for being untapped."""
    dice.choose_deck("cex", "cex", "cec")
    amount = dice.in_turn(*SIGNS), dice.in_turn(*dice.measures()), 2
    before = dice.in_turn(
        [("set", "n", 3), ("damage", ("$", "n"))],
        [("untap", 1, "c")],
        [("create", 2, "t", "field"), ("sacrifice", 1, "t")],
        [("if", dice.comparison(), (("damage", 1),), (("raise", "n", 2),))],
        [("counters", 1, "c", 3)],
        [("raise", "n", 3), ("lower", "n", 1), ("damage", ("$", "n"))],
        [("signal", "s")],
        [("dig until", "x", "free", "bottom")],
        [("move", 1, "c", "field", "exile")],
    )
    effects = [
        Entry(
            "c", (STAY, ("creature", 2, 3), *dice.maybe(0.4, ("vigilance",)), ("no hand limit",))
        ),
        Entry("c", (("damage", 1),), "from field"),
        Entry("c", (MUST, ("damage", ("turn",))), "on signal s"),
        Entry("x", (CAST, ("pay", "G"), ("damage", 4))),
        Entry("e", (CAST, *before, ("damage", amount))),
        Entry("t", (("creature", 1, 1), ("token",))),
    ]
    game = Game(dice.named, tuple(effects), ((("DAMAGE", 20), None),), turn=2)
    return game._replace(hand=2, hand_limit=dice.one(None, None, 0))


def creature_game(seed, cards):
    kinds = combat_game, listener_game, death_game, number_game, equipment_game, amount_game
    return kinds[seed % len(kinds)](CreatureDice(seed, seed // len(kinds)), cards)


def spliced_game(seed, cards):
    """A game of cards and mana with one thing of a creature game, which a cut may not foresee."""
    game, dice = random_game(seed, cards), CreatureDice(seed, seed // 6)
    dice.choose_deck("".join(sorted(set(game.deck) - {"x"})))
    card, whom = dice.choice(dice.named), dice.among(dice.named)
    origin, zone = dice.one("hand", "field", "discard"), dice.one("field", "hand", "discard")
    to = dice.choice([each for each in PLACES if each != origin])
    step = dice.in_turn(
        ("move", dice.one(1, "all", ("up to", 1)), whom, origin, to),
        ("discard", dice.one("all", ("up to", 2)), whom),
        ("dig", 2, dice.one(0, 1), whom, dice.one("hand", "outside", "exile"), "top"),
        ("search", 1, whom, dice.one("outside", "exile", "free")),
        ("draw", ("min", 2, ("count", dice.one(card, whom), zone))),
        ("if", dice.count(dice.named), (("draw", 1),), (("discard", 1, None),)),
        (dice.one("tap", "untap", "sacrifice"), "all", whom),
    )
    needs = dice.maybe(0.2, ("needs", (dice.one(">=", "<="), ("count", card, zone), 1)))
    event = dice.one("on upkeep", "on main", "on end")
    entry = dice.one(
        *[Entry(card, (*needs, step), also=True)] * 3,
        Entry(card, (*needs, step), dice.one("from outside", "from discard"), also=True),
        Entry(card, (*dice.maybe(0.5, MUST), step), event, also=True, zone=zone),
    )
    return game._replace(effects=(*game.effects, entry), hand_limit=dice.one(None, None, 2, 3))


def burn_game(seed, cards):
    """Lands, creatures and burn over three turns, where many a plan is outdone by another."""
    dice = CreatureDice(seed, seed)
    dice.choose_deck("lcel", "lced", "lcef")
    price, listener = ("pay", dice.one("G", "1", "2")), dice.one("l", "d", "f")
    time = dice.one("upkeep", "main", "attack", "enter", "cast")
    effects = [
        *dice.table(0.1),
        Entry("e", (CAST, *dice.maybe(0.7, price), ("damage", dice.amount(0.2)))),
        dice.spell("f", STAY, dice.gives(dice.others())),
        *dice.maybe(0.5, dice.trigger(listener, time, "self", "field")),
    ]
    game = dice.race(cards + 1, effects, turns=(3,))
    early = dice.maybe(0.2, (dice.one(("DAMAGE", 1), ("NOT", ("DAMAGE", 2)), "e"), 1))
    game = game._replace(hand=2, hand_limit=dice.one(None, None, 1))
    return game if game.soonest else game._replace(given=early, avoid=dice.random() < 0.1)


def creature_games(games, cards):
    return [creature_game(seed, cards) for seed in range(games)]
