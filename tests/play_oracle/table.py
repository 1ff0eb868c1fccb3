"""The cards that the player sees, and what they can pay for and play."""

from functools import cache
from itertools import product
from typing import NamedTuple

from tests.deck_oracle import leftovers
from tests.play_oracle.letters import minus, picks, plus

LINES = ("makes", "enters tapped")
LIMITS = ("once", "first", "no draws", "no tap", "needs", "must")


class Use(NamedTuple):
    card: str
    way: str
    steps: tuple

    def has(self, *start):
        return any(step[: len(start)] == start for step in self.steps)

    def labels(self):
        return {step[1] or (self.card, self.way) for step in self.steps if step[0] == "once"}


class Seen(NamedTuple):
    hand: str = ""
    field: str = ""
    untapped: str = ""
    discard: str = ""
    outside: str = ""
    mana: str = ""
    due: tuple = ()
    played: frozenset = frozenset()
    turn: int = 0
    failed: frozenset = frozenset()

    def gaining(self, **zones):
        return self._replace(**{z: plus(getattr(self, z), cards) for z, cards in zones.items()})

    def losing(self, **zones):
        return self._replace(**{z: minus(getattr(self, z), cards) for z, cards in zones.items()})


@cache
def made(mana):
    """Every lot of mana that these symbols can give."""
    choices = ["WUBRG" if symbol == "any" else symbol.split("/") for symbol in mana.split()]
    return sorted({plus("".join(each), "") for each in product(*choices)})


@cache
def needed(cost):
    """Each way to pay, as the colours that each mana may have. Life pays a Phyrexian symbol."""
    symbols = (symbol.split("/") for symbol in cost.split() if not symbol.endswith("/P"))
    return [
        [each for half in halves for each in (["WUBRGC"] * int(half) if half.isdigit() else [half])]
        for halves in product(*symbols)
    ]


def marked(cards, zone):
    """Gives a card another letter in each zone."""
    shift = 100 * ["HAND", "FIELD", "DISCARD"].index(zone)
    return "".join(chr(ord(card) + shift) for card in cards)


class Table:
    """The rules for the cards that the player sees."""

    def __init__(self, game):
        self.game = game
        for method in ("uses", "lines", "holds", "can_pay", "tappings", "spending", "plays"):
            setattr(self, method, cache(getattr(self, method)))

    def uses(self, card, way):
        entries = [
            (entry, tuple(step for step in entry.steps if step[0] not in LINES))
            for entry in self.game.effects
            if card in entry.cards and entry.way == way
        ]
        shared = [steps for entry, steps in entries if steps and not entry.also]
        own = [steps for e, steps in entries if steps and e.cards == card and not e.also]
        more = [steps for entry, steps in entries if steps and entry.also]
        return tuple(Use(card, way, steps) for steps in (own or shared) + more)

    def lines(self, card, word):
        entries = [entry for entry in self.game.effects if card in entry.cards]
        return [step[1:] for entry in entries for step in entry.steps if step[0] == word]

    def holds(self, tree, seen):
        def plain(tree, zones):
            match tree:
                case str():
                    return ("OR", *(marked(tree, zone) for zone in zones))
                case ("IN", zone, part):
                    return plain(part, [zone])
                case ("CAN PAY", cost):
                    return ("AND",) if self.can_pay(cost, seen) else ("OR",)
                case (word, *parts):
                    return (word, *(p if isinstance(p, int) else plain(p, zones) for p in parts))

        cards = seen.hand + marked(seen.field, "FIELD") + marked(seen.discard, "DISCARD")
        return bool(leftovers(plain(tree, ["HAND", "FIELD"]), cards))

    def can_pay(self, cost, seen):
        return any(self.paying(seen, ("pay", cost), None))

    def taps(self, seen):
        """Every way to tap one card for mana, with that mana."""
        for card in set(seen.untapped):
            for mana, condition in self.lines(card, "makes"):
                if condition is None or self.holds(condition, seen):
                    tapped = seen.losing(untapped=card)
                    yield from ((tapped.gaining(mana=lot), lot) for lot in made(mana))

    def tappings(self, seen):
        return {seen}.union(*(self.tappings(after) for after, _ in self.taps(seen)))

    def spending(self, seen, colours):
        """One mana, which is unspent or is made just now."""
        sources = [(seen, seen.mana), *self.taps(seen)]
        return {after.losing(mana=one) for after, lot in sources for one in lot if one in colours}

    def triggered(self, seen, cards, event):
        due = [use for card in cards for use in self.uses(card, event)]
        return seen._replace(due=tuple(sorted([*seen.due, *due], key=repr)))

    def discarding(self, seen, cards):
        return self.triggered(seen.gaining(discard=cards), cards, "on discard")

    def entering(self, seen, cards, tapped):
        for card in cards:
            comes_tapped = tapped or any(
                unless is None or not self.holds(unless, seen)
                for (unless,) in self.lines(card, "enters tapped")
            )
            seen = seen.gaining(field=card, untapped="" if comes_tapped else card)
        return self.triggered(seen, cards, "on enter")

    def may_use(self, use, seen):
        is_first_turn = (self.game.rules, self.game.going, seen.turn) == ("pokemon", "first", 1)
        return not (
            (use.has("first") and seen.played)
            or (is_first_turn and use.has("once", "Supporter"))
            or any(step[0] == "needs" and not self.holds(step[1], seen) for step in use.steps)
            or any(
                (use.has("draw") and other.has("no draws"))
                or (use.has("no draws") and other.has("draw"))
                or use.labels() & other.labels()
                for other in seen.played
            )
        )

    def paying(self, seen, cost, card):
        match cost:
            case ("pay", mana):
                for way in needed(mana):
                    tables = {seen}
                    for colours in way:
                        tables = {paid for each in tables for paid in self.spending(each, colours)}
                    yield from tables
            case ("tap", number, among):
                yield from (seen.losing(untapped=p) for p in picks(seen.untapped, [number], among))
            case ("discard", number, among):
                for pick in picks(seen.hand, [number], among):
                    yield self.discarding(seen.losing(hand=pick), pick)
            case ("sacrifice",):
                yield from self.paying(seen, ("sacrifice", 1, card), card)
            case ("sacrifice", number, among):
                tapped = minus(seen.field, seen.untapped)
                for fresh in picks(seen.untapped, range(number + 1), among):
                    for spent in picks(tapped, [number - len(fresh)], among):
                        after = seen.losing(field=fresh + spent, untapped=fresh)
                        yield self.discarding(after, fresh + spent)

    def starts(self, seen):
        """Each use that is at hand, with the table once its card has moved."""
        for index, use in enumerate(seen.due):
            yield use, seen._replace(due=seen.due[:index] + seen.due[index + 1 :])
        seen = seen._replace(due=())
        for zone, way in [("hand", ""), ("discard", "from discard"), ("outside", "from outside")]:
            for card in set(getattr(seen, zone)):
                yield from ((use, seen.losing(**{zone: card})) for use in self.uses(card, way))
        for card in set(seen.field):
            for use in self.uses(card, "from field"):
                if use.has("no tap"):
                    yield use, seen
                elif card in seen.untapped:
                    yield use, seen.losing(untapped=card)

    def plays(self, seen, must=None):
        """Each use that can be paid for: its steps, and the table after the costs.

        With `must`, only the triggers that are forced, or only those that are not.
        """
        plays = set()
        for use, start in self.starts(seen):
            is_asked = must is None or (use.way.startswith("on") and use.has("must") == must)
            if not (is_asked and self.may_use(use, seen)):
                continue
            tables, steps = {start._replace(played=seen.played | {use})}, []
            for step in use.steps:
                is_early = all(word in ("stay", "add") for word, *_ in steps)
                if step[0] in ("pay", "tap", "sacrifice") or (step[0] == "discard" and is_early):
                    tables = {paid for each in tables for paid in self.paying(each, step, use.card)}
                elif step[0] == "stay":
                    moves = use.way in ("", "from discard", "from outside")
                    steps += [("stay", use.card, "tapped" in step)] * moves
                elif step[0] not in LIMITS:
                    steps.append(step)
            if not use.way and not use.has("stay"):
                steps.append(("spend", use.card))
            plays |= {(tuple(steps), each) for each in tables}
        return plays
