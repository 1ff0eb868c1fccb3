"""What the written cards come to at one moment: their entries, sizes, amounts and tests."""

import operator
from functools import cache
from itertools import product

from tests.deck_oracle import leftovers
from tests.play_oracle.game import words_in
from tests.play_oracle.letters import plus
from tests.play_oracle.seen import Use

KEYWORDS = ("haste", "defender", "vigilance", "double strike", "infect")
LINES = ("makes", "enters tapped", "creature", "gives", "discount", *KEYWORDS)
LINES += ("token", "aura", "commander", "no hand limit", "no draw step")
STATS = ("power", "toughness", "counters")
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}
SIGNS |= {"min": min, "max": max, ">=": operator.ge, "<=": operator.le}


@cache
def made(mana):
    """Every lot of mana that these symbols can give."""
    choices = ["WUBRG" if symbol == "any" else symbol.split("/") for symbol in mana.split()]
    return sorted({plus("".join(each), "") for each in product(*choices)})


@cache
def needed(cost, more):
    """Each way to pay, as the colours that each mana may have. Life pays a Phyrexian symbol."""
    symbols = (s.split("/") for s in cost.split() if not s.endswith("/P") and s != "X")
    return [
        [half for half in halves if not half.isdigit()]
        + ["WUBRGC"] * (more + sum(int(half) for half in halves if half.isdigit()))
        for halves in product(*symbols)
    ]


def marked(cards, zone):
    """Gives a card another letter in each zone."""
    shift = 100 * ["HAND", "FIELD", "DISCARD"].index(zone)
    return "".join(chr(ord(card) + shift) for card in cards)


def is_meant(card, whom, use):
    """Off the field a card has no tag, and any of its name is as good."""
    if whom in ("self", "it"):
        one = use.card if whom == "self" else use.it
        return card.name == one.name and card.tag in (0, one.tag)
    if whom == "attached":
        return card.tag == use.card.host != 0
    names, is_other = (whom or "").removeprefix("~"), "~" in (whom or "")
    return (not names or card.name in names) and not (is_other and card.tag == use.card.tag != 0)


class Reading:
    """`rough` names each thing that has come up of which the manual says that less may be found."""

    def __init__(self, game):
        self.game, self.words, self.rough = game, words_in(game.effects), set()
        for method in ("entries", "lines", "matches", "can_pay", "tappings", "spending"):
            setattr(self, method, cache(getattr(self, method)))

    def entries(self, name, way):
        """For each occasion, the card's own entry or else its group's, and those with `also`."""
        entries = [
            entry._replace(steps=tuple(step for step in entry.steps if step[0] not in LINES))
            for entry in self.game.effects
            if name in entry.cards and entry.way == way
        ]
        entries = [entry for entry in entries if entry.steps]
        by_rank = sorted((e for e in entries if not e.also), key=lambda e: e.cards == name)
        return [*{(e.of, e.zone): e for e in by_rank}.values(), *(e for e in entries if e.also)]

    def lines(self, name, word):
        entries = [entry for entry in self.game.effects if name in entry.cards]
        return [step[1:] for entry in entries for step in entry.steps if step[0] == word]

    def given(self, seen, card):
        """Each `gives` that holds for the card, with the card that gives."""
        for use in map(Use, seen.field):
            for whom, power, toughness, keywords, test in self.lines(use.card.name, "gives"):
                if is_meant(card, whom, use) and (not test or self.holds(test, seen, use)):
                    yield use, {"power": power, "toughness": toughness}, keywords

    def has(self, seen, card, keyword):
        is_given = any(keyword in keywords for _, _, keywords in self.given(seen, card))
        return is_given or keyword in card.keywords or bool(self.lines(card.name, keyword))

    def is_ready(self, seen, card):
        return not card.tapped and (not card.sick or self.has(seen, card, "haste"))

    def is_sized(self, card):
        return any(self.lines(card.name, "creature"))

    def size(self, seen, card, stat):
        if stat == "counters" or not self.is_sized(card):
            return card.counters * (stat == "counters")
        (printed,) = self.lines(card.name, "creature")
        own = self.amount(printed[stat == "toughness"], seen, Use(card)) + card.counters
        given = (self.amount(sizes[stat], seen, use) for use, sizes, _ in self.given(seen, card))
        return own + sum(given) + card.pump * (stat == "power")

    def amount(self, number, seen, use):
        match number:
            case int():
                return number
            case ("x",):
                return use.x
            case ("turn",) | ("so far",):
                return seen.turn if number == ("turn",) else seen.damage
            case ("$", name):
                return seen.numbers.count(name)
            case ("count", whom, "attached"):
                return sum(is_meant(c, whom, use) and c.host == use.card.tag for c in seen.field)
            case ("count", whom, zone):
                return sum(is_meant(card, whom, use) for card in seen.cards_in(zone))
            case ("times", event, names):
                return sum(e == event and (not names or n in names) for e, n in seen.events)
            case ("greatest", stat, whom):
                return max([0, *self.sizes(seen, stat, whom, use)])
            case ("total", stat, whom):
                return sum(self.sizes(seen, stat, whom, use))
            case (sign, left, right):
                return SIGNS[sign](self.amount(left, seen, use), self.amount(right, seen, use))

    def sizes(self, seen, stat, whom, use):
        """A card that has left has the size that it had last."""
        use = use._replace(card=seen.find(use.card.tag) or use.card)
        sizes = [self.size(seen, card, stat) for card in seen.field if is_meant(card, whom, use)]
        last = [each[STATS.index(stat)] for card, each in seen.gone if is_meant(card, whom, use)]
        return sizes or (last[-1:] if whom in ("self", "it") else [])

    def holds(self, test, seen, use=None):
        return self.amount(test, seen, use) if test[0] in SIGNS else self.matches(test, seen)

    def matches(self, tree, seen):
        def plain(tree, zones):
            match tree:
                case str():
                    return ("OR", *(marked(tree, zone) for zone in zones))
                case ("IN", zone, part):
                    return plain(part, [zone])
                case ("CAN PAY", cost):
                    return ("AND",) if self.can_pay(cost, seen) else ("OR",)
                case ("DAMAGE", number):
                    return ("AND",) if seen.damage >= number else ("OR",)
                case (word, *parts):
                    return (word, *(p if isinstance(p, int) else plain(p, zones) for p in parts))

        cards = seen.hand + marked(seen.fielded, "FIELD") + marked(seen.discard, "DISCARD")
        return bool(leftovers(plain(tree, ["HAND", "FIELD"]), cards))

    def can_pay(self, cost, seen):
        return any(self.payments(seen, cost, 0))

    def payments(self, seen, cost, more):
        for way in needed(cost, more):
            tables = {seen}
            for colours in way:
                tables = {paid for each in tables for paid in self.spending(each, colours)}
            yield from tables

    def spending(self, seen, colours):
        """One mana, which is unspent or is made just now."""
        sources = [(seen, seen.mana), *self.taps(seen)]
        return {after.losing(mana=one) for after, lot in sources for one in lot if one in colours}

    def taps(self, seen):
        """Every way to tap one card for mana, with that mana."""
        for card in seen.field:
            for mana, test in self.lines(card.name, "makes"):
                if self.is_ready(seen, card) and (test is None or self.holds(test, seen)):
                    tapped = seen.changing([card], tapped=True)
                    yield from ((tapped.gaining(mana=lot), lot) for lot in made(mana))

    def tappings(self, seen):
        return {seen}.union(*(self.tappings(after) for after, _ in self.taps(seen)))
