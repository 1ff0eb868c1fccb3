"""Random small games in which the steps matter.

Cards are letters: a and b are wanted, e and f are spells, l and m make mana, o starts outside the
deck, t is a token, and x is a blank.
"""

from random import Random

from tests.play_oracle.game import GAMES, Entry, Game
from tests.play_oracle.reading import Reading
from tests.play_oracle.table import costs_first

CARD_GOALS = [
    ("AND", "a", "b"),
    ("AND", "a", "b"),
    ("OR", ("AT LEAST", 2, "a"), "b"),
    ("AND", "a", ("AND", "b", "e")),
    ("AND", "a", ("NOT", "b")),
    ("OR", ("NOT", "a"), ("NOT", "b")),
    ("AND", ("EXACTLY", 1, "a"), ("OR", "b", "f")),
]
SIDES = ["a", "b", ("NOT", "a"), ("OR", "a", "e")]
MANA = ["G", "G", "W", "C", "G/W", "G/W", "W/U", "any", "C C", "G W", "G G", "G/W G/W", "G/U C"]
CHEAP = ["1", "1", "G", "G", "W", "G/W", "2/G", "1 W/P"]
DEAR = ["2", "3", "1 G", "G W", "G G", "1 W", "G/W U", "2/W G", "1 G W", "C G", "G/W W/U", "2 G"]
LIMITS = [("once", ""), ("once", ""), ("once", "Supporter"), ("first",), ("no draws",)]
WAYS = ["", "from field", "from field", "from discard", *["on enter", "on discard"] * 2]
STAY, ONCE, LAND, MUST = ("stay",), ("once", ""), ("once", "Land"), ("must",)
SACRIFICE = ("sacrifice", 1, "self")


class Dice(Random):
    def one(self, *choices):
        return self.choice(choices)

    def maybe(self, chance, *items):
        return items if self.random() < chance else ()

    def among(self, cards):
        return self.one(None, self.choice(cards), "".join(sorted(set(self.choices(cards, k=2)))))

    def count(self, cards):
        card, zone = self.choice(cards), self.one("HAND", "FIELD", "FIELD", "DISCARD", None)
        tree = self.one(card, card, card, ("AT LEAST", 2, card), ("OR", card, self.choice(cards)))
        return ("IN", zone, tree) if zone else tree

    def test(self, cards, can_pay=True):
        is_cost = can_pay and self.random() < 0.2
        tree = ("CAN PAY", self.choice(CHEAP + DEAR)) if is_cost else self.count(cards)
        return ("NOT", tree) if self.random() < 0.3 else tree

    def deck_step(self, cards, places=("hand",)):
        number, among, to = self.one(1, 1, 2), self.among(cards), self.choice(places)
        rest = self.one("bottom", "bottom", "shuffle", "discard")
        return self.one(
            *[("draw", number), ("dig", number + 1, self.one(1, 1, 2), among, to, rest)] * 3,
            *[("search", number, among, to)] * 3,
            *[("discard", number, among)] * 2,
            ("burn", number),
            ("scry", number),
            ("put back", number),
            ("discard hand",),
            ("shuffle hand",),
        )

    def step(self, cards):
        number, to = self.one(1, 1, 2), self.one("field", "field", "field tapped")
        return self.one(
            *[self.deck_step(cards, ["hand", "hand", to, to, "discard", "top"])] * 6,
            ("put", number, self.among(cards), to),
            ("return", number, self.among(cards), self.one("hand", to)),
            ("create", number, self.one("t", "t", "t", self.choice(cards)), to),
            ("add", self.choice(MANA)),
        )

    def cost(self, cards, way):
        number = self.one(1, 1, 1, 2)
        return self.one(
            ("pay", self.choice(CHEAP)),
            ("sacrifice", number, self.among(cards)),
            ("discard", number, self.among(cards)),
            ("tap", number, self.among(cards)),
            ("needs", self.test(cards)),
            *[SACRIFICE] * 3 * (way == "from field"),
        )

    def lines(self, cards):
        return (
            ("makes", self.choice(MANA), self.one(*[None] * 4, self.test(cards, False))),
            *self.maybe(0.3, ("makes", self.choice(MANA), self.one(None, self.test(cards, False)))),
            *self.maybe(0.3, ("enters tapped", self.one(None, self.test(cards), self.test(cards)))),
        )

    def entry(self, card, way, cards, chance_of_once=0.5):
        moves = way in ("", "from discard", "from outside")
        steps = [self.step(cards) for _ in range(self.one(1, 1, 2))]
        steps += self.maybe(0.4 * moves, self.one(STAY, STAY, ("stay", "tapped")))
        self.shuffle(steps)
        limits = (
            *self.maybe(0.15, self.choice(LIMITS)),
            *self.maybe(chance_of_once * bool(way), ONCE),
            *self.maybe(0.3 * (way == "from field"), ("no tap",)),
        )
        costs = [self.cost(cards, way) for _ in range(self.one(0, 0, 0, 1, 1, 2))]
        return Entry(card, (*limits, *costs, *steps), way)

    def game(self, deck, effects, goal, outside="", sides=SIDES, mulligans=0.5, prizes=0.4):
        rules, aside = self.choice(list(GAMES)), self.one(1, 2) * (self.random() < prizes)
        mulligan, turn = GAMES[rules][1], self.one(1, 2)
        hand = min(self.one(2, 3) + (turn == 1 and bool(outside or "l" in deck)), len(deck) - aside)
        is_soonest = self.random() < 0.12

        def side():
            time = self.one(0, 1, 1, None, None, *["prizes"] * bool(aside))
            tree = self.choice(SIDES if time in (0, "prizes") else sides)
            return self.maybe(0 if is_soonest else 0.15, (tree, time))

        most = {"london": 2, "swap": 1, "redraw": 1}.get(mulligan, 0)
        has_rule = mulligan == "until" or self.random() < 0.15
        return Game(
            deck,
            _without_twins(effects),
            ((goal, None), *side()),
            side(),
            not is_soonest and self.random() < 0.15,
            rules,
            hand,
            self.one(2, 2, 3) if is_soonest else turn,
            self.one("first", "second"),
            self.randint(min(1, most), most) * (self.random() < mulligans),
            aside,
            self.one("a", ("OR", "a", "b")) if has_rule else None,
            outside,
            is_soonest,
        )

    def deck(self, named, cards, more):
        return named + "".join(self.choices(more, k=cards - len(named)))


def _without_twins(effects):
    """A second entry for one card and way, or a second group's, takes an `also`."""
    heads = [(entry.way, entry.cards if len(entry.cards) == 1 else "group") for entry in effects]
    return tuple(
        entry._replace(also=True) if heads[place] in heads[:place] else entry
        for place, entry in enumerate(effects)
    )


def card_game(dice, cards):
    """With no mana, and no zones in the goal."""

    def spell(card):
        steps = [dice.deck_step("aabbef") for _ in range(dice.one(1, 1, 2))]
        steps += dice.maybe(0.2, STAY) + dice.maybe(0.3, dice.choice(LIMITS))
        steps += dice.maybe(0.5 * has_lands, ("tap", 1, dice.one(None, "a")))
        dice.shuffle(steps)
        return Entry(card, tuple(steps))

    has_lands = dice.random() < 0.35
    lands = [Entry("a", (STAY, *dice.maybe(0.5, ONCE)))] * has_lands
    effects = dice.maybe(0.9, spell("e"), spell("f"), *lands)
    return dice.game(dice.deck("abef", cards, "aabefxxx"), effects, dice.choice(CARD_GOALS))


def mana_game(dice, cards):
    """Lands, and spells that compete for them. Those outside the deck are always at hand."""
    named = "lmlmoae"

    def pay(costs=CHEAP):
        return ("pay", dice.choice(costs))

    def ramp(card):
        mana, own = dice.choice(MANA), dice.one(SACRIFICE, pay(), ONCE)
        return dice.one(
            [Entry(card, (pay(), STAY, *dice.lines(named)))],
            [Entry(card, (pay(), ("add", mana), ("add", dice.choice(MANA))))],
            [Entry(card, (STAY,)), Entry(card, (own, ("add", mana)), "from field")],
            [Entry(card, (pay(), ("search", 1, "lm", dice.one("field", "field tapped", "hand"))))],
            [Entry(card, (*dice.sample([pay(), ("sacrifice", 1, "lmo")], 2), ("add", mana)))],
            [Entry(card, (("tap", 1, dice.among("lmo")), STAY, ("draw", 1)))],
            [Entry(card, (pay(), ("create", 2, "t", "field"))), Entry("t", dice.lines(named))],
            [Entry(card, (pay(), dice.step(named), *dice.maybe(0.5, STAY)))],
            [Entry(card, (pay(), ("put", 2, dice.among("lm"), "field")))],
        )

    effects = [
        Entry("lm", (*dice.maybe(0.4, LAND), STAY)),
        Entry("l", dice.lines(named)),
        Entry("m", dice.lines(named)),
        Entry("o", (*dice.maybe(0.3, pay()), STAY, *dice.lines(named)), "from outside"),
        Entry("a", (*dice.maybe(0.2, dice.cost(named, "")), pay(CHEAP + DEAR), STAY)),
        *ramp("e"),
        *dice.maybe(0.3, dice.entry(dice.choice("lmo"), "from field", named, 0.8)),
    ]
    cast, can, other = ("IN", "FIELD", "a"), *(("CAN PAY", c) for c in dice.sample(DEAR, 2))
    cheap = ("CAN PAY", dice.choice(CHEAP))
    goal = dice.one(
        cast,
        can,
        ("AND", can, other),
        ("AND", cast, cheap),
        ("AND", cast, can),
        ("AND", cast, dice.count("elm")),
        ("AND", dice.one(can, cheap), ("NOT", dice.one(other, ("CAN PAY", dice.choice(CHEAP))))),
        ("AND", cast, ("NOT", cheap)),
    )
    deck, outside = dice.deck("alme", cards, "allmex"), dice.one("o", "o", "oo", "")
    return dice.game(deck, effects, goal, outside, [cast, cheap, "a"], 0.05, 0.1)


def search_game(dice, cards):
    """Tutors and digs, often for cards that may be among the prizes."""

    def finding():
        to, among = (
            dice.one("hand", "hand", "hand", "field", "discard", "top", "top"),
            dice.among("aabbf"),
        )
        rest = dice.one("bottom", "shuffle", "shuffle", "discard")
        search = ("search", dice.one(1, 1, 2), among, to)
        return dice.one(search, search, ("dig", 2, dice.one(1, 1, 1, 2), among, to, rest))

    def spell(card):
        cost = dice.maybe(0.25, ("discard", 1, dice.among("abx")))
        more = dice.maybe(0.25, dice.one(finding(), dice.deck_step("abf")))
        return Entry(card, (*dice.maybe(0.3, dice.choice(LIMITS)), *cost, finding(), *more))

    effects = [spell("e"), dice.one(spell("f"), spell("f"), dice.entry("f", "", "abef"))]
    effects += dice.maybe(0.25, dice.entry(dice.choice("aabef"), dice.choice(WAYS), "abef"))
    goal = dice.one(*CARD_GOALS, ("AND", dice.count("a"), dice.count("b")), ("AT LEAST", 2, "a"))
    return dice.game(dice.deck("aabef", cards, "aabex"), effects, goal, mulligans=0.15, prizes=0.7)


def trade_game(dice, cards):
    """A card is given up for a tutor, among blanks and spare copies."""
    stacking = Entry("f", (("dig", 2, 1, None, "top", "shuffle"), ("draw", 1)))
    flashback = Entry("e", (("draw", 1),), "from discard")
    effects = [
        Entry("e", (("discard", 1, None), ("search", 1, dice.one("a", "a", "ab"), "hand"))),
        *dice.maybe(0.5, dice.one(stacking, flashback)),
    ]
    goal = dice.one("a", ("AND", "a", "b"), ("AND", "a", "b"))
    return dice.game(dice.deck("aaabe", cards, "efxx"), effects, goal, mulligans=0.1, prizes=0.7)


def zone_game(dice, cards):
    """Cards with several ways to use them, and triggers. An e is spent, and an f stays."""
    named = "aabeef"
    effects = [
        dice.entry("e", "", named),
        Entry(dice.one("f", "af", "ef"), (*dice.maybe(0.3, dice.choice(LIMITS)), STAY)),
        *dice.maybe(0.6, Entry(dice.one("f", "f", "t", "af"), dice.lines(named))),
    ]
    for way in dice.choices(WAYS, k=dice.one(1, 2, 2, 3)):
        card = dice.choice("ffffft" if way in ("from field", "on enter") else "eeeeafb")
        effects.append(dice.entry(dice.one(card, card, card, "ef"), way, named, 0.7))
    outside = dice.one("", "", "o")
    effects += [dice.entry("o", "from outside", named)] * len(outside)
    counted = "aaabbbeft" + outside
    goal = dice.one(
        dice.choice(CARD_GOALS),
        ("AND", dice.count("a"), dice.count("b")),
        ("AND", dice.count(counted), dice.test(counted)),
        ("OR", dice.count(counted), ("AND", dice.count(counted), dice.test(counted))),
    )
    deck = dice.deck("abef", cards, "abeffxx")
    return dice.game(deck, effects, goal, outside, [*SIDES, dice.test(counted)], 0.1, 0.25)


def forced_game(dice, cards):
    """Triggers that must be done, some in the upkeep, and often to the player's harm."""
    named = "aabeff"

    def trigger(card, way):
        entry = dice.entry(card, way, named, 0.2 if way == "on upkeep" else 0.8)
        harm = dice.one(("sacrifice", 1, dice.among("af")), ("discard", 1, None), ("burn", 1))
        steps = dice.one(entry.steps, entry.steps, (harm,))
        return entry._replace(steps=(*dice.maybe(0.75, MUST), *steps))

    effects = [Entry("af", (*dice.maybe(0.3, ONCE), STAY)), trigger("f", "on upkeep")]
    effects += dice.maybe(0.5, Entry("f", dice.lines(named)))
    effects += dice.maybe(0.5, dice.entry("e", "", named))
    effects += dice.maybe(0.7, trigger(dice.choice("affe"), dice.one("on enter", "on discard")))
    fielded = ("IN", "FIELD", dice.choice("af"))
    goal = dice.one(("AND", fielded, "b"), ("AND", dice.count("a"), dice.count("bf")), "b")
    game = dice.game(dice.deck("abef", cards, "afx"), effects, goal, "", [fielded], 0.05, 0.1)
    return game._replace(turn=2)


def bait_game(dice, cards):
    """More ways to the goal than one answer can stop, so their order matters."""

    def finding(card, way=""):
        among = dice.one("a", "b", "ab", "abf")
        step = dice.one(
            ("search", 1, among, "hand"), ("draw", 1), ("dig", 2, 1, None, "hand", "bottom")
        )
        limits = *dice.maybe(0.4, ONCE), *dice.maybe(0.15, ("discard", 1, None))
        return Entry(card, (*limits, step), way)

    effects = [finding("e"), finding("o", "from outside")]
    effects += dice.one([finding("f")], [Entry("f", (STAY,)), finding("f", "on enter")])
    effects += dice.maybe(0.3, finding("e", dice.one("on discard", "from discard")))
    goal, outside = dice.one("a", ("AND", "a", "b")), dice.one("", "o", "oo")
    game = dice.game(dice.deck("abef", cards, "eefx"), effects, goal, outside, mulligans=0.1)
    return game._replace(turn=dice.one(1, 1, 2), going="first", hand=2)


def opposed(games):
    """Those that have a use to stop, each with an answer or two for the opponent."""

    def answer(dice, uses):
        names = sorted({name for name, _ in uses})
        cards = "".join(dice.sample(names, dice.one(len(names), dice.randint(1, len(names)))))
        word = dice.choice([word for name, word in uses if name in cards])
        return dice.one(*[(cards, ())] * 4, (cards, (word,)), ("", (word,)))

    found = []
    for seed, game in enumerate(games):
        dice, reading = Dice(seed), Reading(game)
        uses = [
            (name, step[0])
            for name in sorted(set(game.deck + game.outside))
            for way in sorted({entry.way for entry in game.effects})
            for entry in reading.entries(name, way)
            for step in costs_first(entry.steps)[1]
            if step[0] != "stay" or not way
        ]
        answers = tuple(answer(dice, uses) for _ in range(dice.one(1, 1, 2) * bool(uses)))
        found += [game._replace(answers=answers)] * bool(answers)
    return found


def random_game(seed, cards):
    """With so many cards in the deck, or one more."""
    dice, kinds = Dice(seed), (card_game, mana_game, zone_game, search_game, zone_game, trade_game)
    return kinds[seed % len(kinds)](dice, cards + dice.one(0, 1))


def random_games(games, cards):
    """And an eighth as many more, in which something is forced."""
    forced = [forced_game(Dice(seed), cards) for seed in range(games // 8)]
    return [random_game(seed, cards) for seed in range(games)] + forced
