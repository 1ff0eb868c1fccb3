"""A game of the oracle as a user would write it: a scenario file, and the keywords that ask."""

from tests.deck_oracle import mana_text, written


def whom_text(whom):
    if whom in ("self", "it", "attached"):
        return whom
    names = " OR ".join(f"[{card}]" for card in (whom or "").removeprefix("~"))
    return "other " * ("~" in (whom or "")) + (names and f"({names})")


def cards_text(number, whom):
    match number:
        case _ if whom in ("self", "it", "attached"):
            return whom
        case "all":
            return f"all {whom_text(whom)}"
        case ("up to", most):
            return f"up to {count_text(most)} {whom_text(whom)}"
    return f"{count_text(number)} {whom_text(whom)}"


def amount_text(number):
    match number:
        case int():
            return str(number)
        case (word,):
            return "damage" if word == "so far" else word
        case ("$", name):
            return f"${name}"
        case ("count", whom, zone):
            return f"count {whom_text(whom)} in {zone}".replace("in attached", "attached")
        case ("times" | "greatest" | "total" as word, what, whom):
            return f"{word} {what} {whom_text(whom)}".removeprefix("total ")
        case ("min" | "max" as word, left, right):
            return f"{word}({amount_text(left)}, {amount_text(right)})"
        case (sign, left, right):
            return f"({amount_text(left)} {sign} {amount_text(right)})"


def count_text(number):
    return amount_text(number) if isinstance(number, int) else f"({amount_text(number)})"


def signed_text(number):
    return f"{number:+}" if isinstance(number, int) else f"+{count_text(number)}"


def condition_text(test, word):
    if test and test[0] in (">=", "<="):
        return f" {word} {amount_text(test)[1:-1]}"
    return f" {word} {written(test)}" if test else ""


def block_text(steps):
    return f"{{ {'; '.join(step_text(step).strip() for step in steps)} }}"


def line_text(line):
    match line:
        case ("makes", mana, test):
            return f"makes {mana_text(mana)}{condition_text(test, 'if')}"
        case ("enters tapped", test):
            return f"enters tapped{condition_text(test, 'unless')}"
        case ("creature", power, toughness):
            return f"creature {count_text(power)}/{count_text(toughness)}"
        case ("gives", whom, power, toughness, keywords, test):
            sizes = f"{signed_text(power)}/{signed_text(toughness)}" if power or toughness else ""
            return (
                f"gives {whom_text(whom)} {sizes} {' '.join(keywords)}{condition_text(test, 'if')}"
            )
        case ("discount", whom, number, test):
            return f"discount {whom_text(whom)} {count_text(number)}{condition_text(test, 'if')}"
        case ("needs", test):
            return condition_text(test, "needs")
    return " ".join(each if isinstance(each, str) else count_text(each) for each in line)


def step_text(step):
    match step:
        case ("dig", number, take, among, to, rest):
            return f"dig {count_text(number)} take {cards_text(take, among)} to {to} rest {rest}"
        case ("dig until", among, to, rest):
            return f"dig until {whom_text(among)} to {to} rest {rest}"
        case ("search" | "return" as word, number, among, to):
            return f"{word} {cards_text(number, among)} to {to}"
        case ("put" | "create" as word, number, among, to):
            return f"{word} {cards_text(number, among)}{to.removeprefix('field')}"
        case ("move", number, whom, origin, to):
            return f"move {cards_text(number, whom)} from {origin} to {to}"
        case ("discard" | "sacrifice" | "tap" | "untap" as word, number, whom):
            return f"{word} {cards_text(number, whom)}"
        case ("pump", number, whom, more, *keywords):
            return f"pump {cards_text(number, whom)} {signed_text(more)} {' '.join(keywords)}"
        case ("counters", number, whom, more):
            return f"counters {cards_text(number, whom)} {count_text(more)}"
        case ("attach", whom):
            return f"attach {whom_text(whom)}"
        case ("pay", mana, *less):
            return " less ".join([f"pay {mana_text(mana)}", *map(count_text, less)])
        case ("add", mana, *times):
            return " ".join(["add", *map(count_text, times), mana_text(mana)])
        case ("set" | "raise" | "lower" as word, name, number):
            return f"{word} ${name} {count_text(number)}"
        case ("if", test, steps, otherwise):
            return f"{condition_text(test, 'if')} {block_text(steps)} else {block_text(otherwise)}"
        case ("may" | "choose" as word, *blocks):
            return f"{word} " + (" else " if word == "may" else " or ").join(
                map(block_text, blocks)
            )
        case ("repeat", number, steps):
            return f"repeat {count_text(number)} {block_text(steps)}"
    return line_text(step)


def entry_text(entry):
    name = f"<{entry.cards}>" if len(entry.cards) > 1 else f"[{entry.cards}]"
    of = f" of {whom_text(entry.of)}" * (entry.of != "self")
    zone = f" while in {entry.zone}" * (entry.zone != "field")
    steps = block_text(entry.steps).replace(" else {  }", "")
    return f"{'also ' * entry.also}{name} {entry.way}{of}{zone} = {steps}"


def answer_text(cards, words):
    return whom_text(cards) + f" with {' or '.join(words)}" * bool(words)


def side_text(parts):
    times = {None: "", "prizes": " IN PRIZES"}
    return " ALSO ".join(
        f"({written(tree)}){times.get(time, f' BY TURN {time}')}" for tree, time in parts
    )


def file_text(game):
    def listed(cards):
        return " ".join(f"{card} = {cards.count(card)};" for card in dict.fromkeys(cards))

    groups = sorted({entry.cards for entry in game.effects if len(entry.cards) > 1})
    limits = [f"hand limit {game.hand_limit};"] * (game.hand_limit is not None)
    limits += (f"interrupt {answer_text(*answer)};" for answer in game.answers)
    scenario = " GIVEN ".join(map(side_text, filter(None, [game.goal, game.given])))
    sections = {
        "deck list": listed(game.deck),
        "outside": listed(game.outside),
        "groups": " ".join(f"{cards} = {{ {'; '.join(cards)} }}" for cards in groups),
        "effects": "".join(f"\n  {line}" for line in [*map(entry_text, game.effects), *limits]),
        "scenarios": f"Goal = {{ scenario = {{ {scenario} }}; avoid = {game.avoid}; }}",
    }
    return "\n".join(f"{name}: {{ {text} }}" for name, text in sections.items() if text)


def keywords_of(game):
    return {
        "rules": game.rules,
        "hand_size": game.hand,
        "turn": f"1..{game.turn}" if game.soonest else game.turn,
        "going": game.going,
        "mulligans": None if game.rules == "pokemon" else game.mulligans,
        "set_aside": game.aside,
        "keep": written(game.keep) if game.keep and game.rules != "yugioh" else None,
        "card": ["a=+0", "b=+0"] if game.keep else [],  # `keep` may only name listed cards.
        "soonest": game.soonest,
    }
