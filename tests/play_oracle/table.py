"""All that happens on the table: events, cards that come and go, costs, and the uses at hand."""

from functools import cache
from itertools import combinations, permutations

from tests.play_oracle.game import tuples_in, words_in
from tests.play_oracle.reading import STATS, Reading, is_meant, made
from tests.play_oracle.seen import NO_CARD, Card, Use, named

LIMITS = ("once", "first", "no draws", "no tap", "needs", "must", "cast")
OWN_EVENTS = ("enter", "leave", "die", "discard", "sacrifice", "cast", "attack", "hit")
ORIGINS = {"discard": "hand", "put": "hand", "sacrifice": "field", "return": "discard"}
MOST_X = 7


def as_move(step):
    """(number, whom, origin, destination), for a step that moves cards of the table."""
    word, *details = step
    if word in ("put", "return"):
        return ("up to", details[0]), details[1], ORIGINS[word], details[2]
    return tuple(details) if word == "move" else (*details, ORIGINS[word], "discard")


def stops(answer, name, steps):
    cards, words = answer
    done = {step[0] for step in tuples_in(tuple(costs_first(steps)[1]))}
    done |= {"dig"} if "dig until" in done else set()
    return (not cards or name in cards) and (not words or not done.isdisjoint(words))


def costs_first(steps):
    costs, others = [], []
    for step in (step for step in steps if step[0] not in LIMITS):
        word, is_first = step[0], not others
        is_early = all(other[0] in ("stay", "add") for other in others)
        is_fixed = word in ("tap", "discard", "sacrifice", "move") and not (
            step[1] == "all" or "up to" in words_in(step[1])
        )
        is_cost = {
            "pay": True,
            "tap": is_fixed and (is_first or step[2] not in ("self", "it", "attached")),
            "discard": is_fixed and is_early,
            "sacrifice": is_fixed and is_first,
            "move": is_fixed and is_first and step[-1] not in ("top", "bottom", "deck"),
            "lower": is_first,
            "remove counters": is_first,
        }
        (costs if is_cost.get(word) else others).append(step)
    return costs, others


class Table(Reading):
    def __init__(self, game):
        super().__init__(game)
        self.plays = cache(self.plays)

    def happening(self, seen, event, card=NO_CARD, times=1):
        """The card is on the field, if the event is there."""
        return self.triggering(self.tallying(seen, event, card, times), event, card, times)

    def tallying(self, seen, event, card, times=1):
        if not {"times", event} <= self.words:
            return seen
        return seen._replace(events=tuple(sorted(seen.events + ((event, card.name),) * times)))

    def triggering(self, seen, event, card, times=1):
        way, due = f"on {event}", []
        if way not in self.words:
            return seen
        it = named(card)
        if event in OWN_EVENTS:
            due += (Use(it, e, it) for e in self.entries(card.name, way) if e.of == "self")
        for zone in ("field", "hand", "discard", "outside"):
            for listener in seen.cards_in(zone):
                for entry in (e for e in self.entries(listener.name, way) if e.zone == zone):
                    hears = entry.of != "self" and is_meant(card, entry.of, Use(listener))
                    due += [Use(named(listener), entry, it)] * (hears or event not in OWN_EVENTS)
        return seen._replace(due=tuple(sorted([*seen.due, *due * times], key=repr)))

    def dealing(self, seen, damage):
        return self.happening(seen._replace(damage=seen.damage + damage), "damage", times=damage)

    def entering(self, seen, name, to, tag=0):
        card = Card(name, sick=bool(self.lines(name, "creature")), tag=tag or seen.tags + 1)
        tests = [unless for (unless,) in self.lines(name, "enters tapped")]
        is_tapped = "tapped" in to or not all(test and self.holds(test, seen) for test in tests)
        card = card._replace(tapped=is_tapped and not self.has(seen, card, "untapped"))
        card = card._replace(tapped=True, attacking=True) if "attacking" in to else card
        seen = seen._replace(tags=max(seen.tags, card.tag)).with_field([*seen.field, card])
        return self.happening(seen, "enter", card)

    def leaving(self, seen, card, to, word):
        """Gives the table, and where the card goes instead."""
        card, dies = seen.find(card.tag), to == "discard"
        for event in ["leave", *["die", "discard"] * dies, *[word] * (word == "sacrifice")]:
            seen = self.happening(seen, event, card)
        if "total" in self.words:
            sizes = tuple(self.size(seen, card, stat) for stat in STATS)
            seen = seen._replace(gone=(*seen.gone, (named(card), sizes)))
        seen = seen.changing([each for each in seen.field if each.host == card.tag], host=0)
        seen = seen.with_field(each for each in seen.field if each.tag != card.tag)
        if self.lines(card.name, "token"):
            return seen, "exile"
        goes_back = self.lines(card.name, "commander") and to in ("discard", "exile")
        return seen, "outside" if goes_back else to

    def placing(self, seen, card, to):
        """A card that is in no zone now. One with a tag keeps it on the field."""
        if to.startswith("field"):
            return self.entering(seen, card.name, to, card.tag)
        if to == "discard":
            seen = self.happening(seen, "discard", card)
        return seen if to == "exile" else seen.gaining(**{to: card.name})

    def picks(self, seen, cards, number, whom, use, is_cost):
        use = use._replace(card=seen.find(use.card.tag) or use.card)
        cards = [card for card in cards if is_meant(card, whom, use)]
        if number == "all":
            return [tuple(cards)]
        is_free = isinstance(number, tuple) and number[0] == "up to"
        most = max(0, self.amount(number[1] if is_free else number, seen, use))
        sizes = range(most + 1) if is_free else [most if is_cost else min(most, len(cards))]
        return {pick for size in sizes for pick in combinations(cards, size)}

    def movings(self, seen, step, use, is_cost=False):
        """Each table after the move, with the cards that are on their way into the deck."""
        number, whom, origin, to = as_move(step)
        for pick in self.picks(seen, seen.cards_in(origin), number, whom, use, is_cost):
            for order in set(permutations(pick)):
                after, bound = seen, ""
                for card in order:
                    after, goes = self._taking(after, card, origin, to, step[0])
                    if goes in ("top", "bottom", "deck"):
                        bound += card.name
                    elif origin == "field" and goes == "discard":
                        after = after.gaining(discard=card.name)
                    else:
                        tag = {"self": use.card.tag, "it": use.it.tag}.get(whom, 0)
                        tag = 0 if after.find(tag) else tag
                        after = self.placing(after, Card(card.name, tag=tag), goes)
                yield after, bound

    def _taking(self, seen, card, origin, to, word):
        if origin == "field":
            return self.leaving(seen, card, to, word)
        return seen.losing(**{origin: card.name}), to

    def doings(self, seen, step, use, is_cost=False):
        """Each table that the step can lead to, where it does not touch the deck."""

        def amount(number):
            return max(0, self.amount(number, seen, use))

        def picks(cards, number, whom):
            return self.picks(seen, cards, number, whom, use, is_cost)

        me = seen.find(use.card.tag)
        match step:
            case ("pay", cost, *less):
                more = use.x * cost.count("X") - sum(self.amount(n, seen, use) for n in less)
                yield from self.payments(seen, cost, more)
            case ("add", mana, *times):
                lots = made(" ".join([mana] * amount(*times or [1])))
                yield from (seen.gaining(mana=lot) for lot in lots)
            case ("tap" | "untap" as word, number, whom):
                cards = [card for card in seen.field if card.tapped == (word == "untap")]
                for pick in picks(cards, number, whom):
                    yield seen.changing(pick, tapped=word == "tap")
            case ("pump" | "counters" as word, number, whom, more, *keywords):
                for pick in picks(seen.field, number, whom):
                    more_now = amount(more) if word == "counters" else self.amount(more, seen, use)
                    yield _boosted(seen, pick, word, more_now, keywords)
            case ("remove counters", number):
                if not is_cost or amount(number) <= (me.counters if me else 0):
                    left = max(0, me.counters - amount(number)) if me else 0
                    yield seen.changing([use.card], counters=left)
            case ("attach", whom):
                hosts = [
                    c for c in seen.field if is_meant(c, whom, use) and c.name != use.card.name
                ]
                yield from [seen.changing([use.card], host=host.tag) for host in hosts] or [seen]
            case ("set" | "raise" | "lower" as word, name, number):
                old, number = seen.numbers.count(name), amount(number)
                new = {"set": number, "raise": old + number, "lower": old - number}[word]
                if new >= 0 or not is_cost:
                    yield seen.losing(numbers=name * old).gaining(numbers=name * new)
            case ("damage", number):
                yield self.dealing(seen, amount(number))
            case ("signal", name):
                yield self.happening(seen, f"signal {name}")
            case ("stay", *tapped):
                moves = use.entry.way in ("", "from discard", "from outside")
                yield self.placing(seen, use.card, " ".join(["field", *tapped])) if moves else seen
            case ("spend",):
                yield self.placing(seen, use.card, "discard")
            case _:
                yield from (after for after, _ in self.movings(seen, step, use, is_cost))

    def started(self, seen, steps, use):
        """Each table once the costs of these steps are paid, with the steps that are left."""
        if not all(self.holds(step[1], seen, use) for step in steps if step[0] == "needs"):
            return []
        return self.paid(seen, steps, use)

    def paid(self, seen, steps, use):
        tables, (costs, others) = {seen}, costs_first(steps)
        if use.has("must") and use.entry.way and {"pay", "CAN PAY"} & words_in(use.entry.steps):
            self.rough.add("mana that could be wasted to escape a cost")
        for cost in costs:
            tables = {after for each in tables for after in self.doings(each, cost, use, True)}
        return [(each, tuple(("doing", step, use) for step in others)) for each in tables]

    def marks(self, use):
        """Those that forbid the use, and those that it leaves."""
        own = use.card.name, use.entry.way, use.entry.of, use.entry.zone
        labels = {("once", step[1] or own) for step in use.entry.steps if step[0] == "once"}
        draws = {"draw"} & {step[0] for step in tuples_in(use.entry.steps)}
        barring = {"played": use.has("first"), "draw": use.has("no draws"), "no draws": draws}
        left = {"played": "first" in self.words, "no draws": use.has("no draws")}
        left["draw"] = draws and "no draws" in self.words
        return labels | set(filter(barring.get, barring)), labels | set(filter(left.get, left))

    def starts(self, seen):
        """Each use that is at hand, with its steps, and the table once its card has moved."""
        for index, use in enumerate(seen.due):
            yield use, seen._replace(due=seen.due[:index] + seen.due[index + 1 :])
        tag = seen.tags + 1
        for name in set(seen.free):
            entries = self.entries(name, "")
            for entry in [e for e in entries if "cast" in words_in(e.steps)] or entries[:1]:
                steps = (("must",), *(step for step in entry.steps if step[0] != "pay"))
                use = Use(Card(name, tag=tag), entry._replace(steps=steps))
                yield use, seen.losing(free=name)._replace(tags=tag)
        seen = seen._replace(due=())
        for zone, way in [("hand", ""), ("discard", "from discard"), ("outside", "from outside")]:
            for name in set(getattr(seen, zone)):
                start = seen.losing(**{zone: name})._replace(tags=tag)
                yield from ((Use(Card(name, tag=tag), e), start) for e in self.entries(name, way))
        for card in seen.field:
            for use in (Use(named(card), e) for e in self.entries(card.name, "from field")):
                if use.has("no tap"):
                    yield use, seen
                elif self.is_ready(seen, card):
                    yield use, seen.changing([card], tapped=True)

    def plays(self, seen, must=None):
        """Each use that can be paid for: the table after the costs, and the steps that are left.

        With `must`, only the triggers that are forced, or only those that are not.
        """
        plays = set()
        for use, start in self.starts(seen):
            is_due = use.entry.way.startswith("on") or use.has("must")
            barring, marks = self.marks(use)
            needs = (step[1] for step in use.entry.steps if step[0] == "needs")
            is_asked = must is None or (is_due and use.has("must") == must)
            if (
                is_asked
                and not barring & seen.marks
                and all(self.holds(n, seen, use) for n in needs)
            ):
                plays.update(self._plays_of(use, start._replace(marks=seen.marks | marks)))
        return plays

    def _plays_of(self, use, seen):
        name, steps, way = use.card.name, use.entry.steps, use.entry.way
        is_free = use.has("must") and not way
        less = self._discount(seen, use.card) * use.has("cast")
        if way == "from outside" and self.lines(name, "commander"):
            less, seen = less - 2 * seen.casts.count(name), seen.gaining(casts=name)
        seen = self.tallying(seen, "cast", use.card) if use.has("cast") else seen
        steps = [(*step, less) if step[0] == "pay" else step for step in steps]
        steps += [("spend",)] * (not way and not use.has("stay"))
        has_x = any(step == ("x",) for step in tuples_in(use.entry.steps)) and not is_free
        for x in range(1 + MOST_X * has_x):
            for after, rest in self.paid(seen, steps, use._replace(x=x)):
                todo = (("answering", use, rest),) if self.game.answers else rest
                yield self.triggering(after, "cast", use.card) if use.has("cast") else after, todo

    def _discount(self, seen, card):
        return sum(
            self.amount(number, seen, use)
            for use in map(Use, seen.field)
            for whom, number, test in self.lines(use.card.name, "discount")
            if is_meant(card, whom, use) and (not test or self.holds(test, seen, use))
        )


def _boosted(seen, cards, word, more, keywords):
    for card in cards:
        changes = {word: getattr(card, word) + more}
        seen = seen.changing([card], keywords=tuple(sorted({*card.keywords, *keywords})), **changes)
    return seen
