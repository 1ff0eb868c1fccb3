"""Random small games, and the keywords that ask calc about them."""

from random import Random

from tests.deck_oracle import written
from tests.play_oracle import GAMES, Game

# Each tells a from b, so that calc's kinds are just the oracle's names.
GOALS = [
    ("AND", "a", "b"),
    ("AND", "a", "b"),
    ("OR", ("AT LEAST", 2, "a"), "b"),
    ("AND", "a", ("AND", "b", "e")),
    ("AND", "a", ("NOT", "b")),
    ("OR", ("NOT", "a"), ("NOT", "b")),
    ("AND", ("EXACTLY", 1, "a"), ("OR", "b", "f")),
]
SIDES = ["a", "b", ("NOT", "a"), ("OR", "a", "e")]


def random_step(random):
    number, among = random.choice([1, 1, 2]), random.choice([None, "a", "ab", "bf", "e"])
    place = random.choice(["bottom", "bottom", "shuffle", "discard"])
    return random.choice(
        [
            *[("draw", number), ("dig", number + 1, random.choice([1, 1, 2]), among, place)] * 3,
            *[("search", number, among), ("discard", number, among), ("stay",)] * 2,
            ("burn", number),
            ("scry", number),
            ("put_back", number),
            ("discard_hand",),
            ("shuffle_hand",),
            ("tap", 1, random.choice([None, "a", "f"])),
            ("once", random.choice(["", "Supporter"])),
            ("first",),
            ("no draws",),
        ]
    )


def random_game(seed, cards=6):
    random = Random(seed)
    deck = "abef" + "".join(random.choices("abefxxx", k=cards - 4))
    effects = {}
    for card in "ef":
        steps = [random_step(random) for _ in range(random.randint(1, 3))]
        effects[card] = tuple(dict.fromkeys(steps))
    if effects["e"] == effects["f"]:
        effects["f"] += (("draw", 3),)
    if random.random() < 0.25:
        effects["a"] = (("stay",), *random.choice([(), (("once", ""),)]))
    if random.random() < 0.15:
        effects = {}
        deck = deck.replace("e", "x").replace("f", "x")
    rules, aside = random.choice(list(GAMES)), random.choice([0, 0, 1, 2])
    mulligan, hand = GAMES[rules][1], random.randint(2, max(2, min(4, cards // 3)))
    times = [0, 1, None, None, *["prizes"] * bool(aside)]
    goal = [(random.choice(GOALS), None)]
    goal += [(random.choice(SIDES), random.choice(times))] * (random.random() < 0.25)
    given = [(random.choice(SIDES), random.choice(times))] * (random.random() < 0.25)
    most = {"london": 2, "swap": 1, "redraw": 1}.get(mulligan, 0)
    has_rule = mulligan == "until" or random.random() < 0.2
    return Game(
        deck,
        tuple(effects.items()),
        tuple(goal),
        tuple(given),
        random.random() < 0.2,
        rules,
        hand,
        random.choice([1, 1, 2]),
        random.choice(["first", "second"]),
        random.randint(0, most),
        aside,
        random.choice(["a", ("OR", "a", "b")]) if has_rule else None,
    )


def step_text(step):
    def cards(among):
        return f" ({' OR '.join(f'[{card}]' for card in among)})" if among else ""

    match step:
        case ("dig", number, take, among, place):
            return f"dig {number} take {take}{cards(among)} rest {place}"
        case (word, number, among):
            return f"{word} {number}{cards(among)}"
    return " ".join(map(str, step)).replace("_", " ")


def side_text(parts):
    times = {None: "", "prizes": " IN PRIZES"}
    return " ALSO ".join(
        f"({written(tree)}){times.get(time, f' BY TURN {time}')}" for tree, time in parts
    )


def keywords_of(game):
    scenario = " GIVEN ".join(map(side_text, filter(None, [game.goal, game.given])))
    return {
        "card": {card: game.deck.count(card) for card in game.deck},
        "avoid" if game.avoid else "scenario": scenario,
        "effect": [f"[{c}] = {'; '.join(map(step_text, steps))}" for c, steps in game.effects],
        "rules": game.rules,
        "hand_size": game.hand,
        "turn": game.turn,
        "going": game.going,
        "mulligans": None if game.rules == "pokemon" else game.mulligans,
        "set_aside": game.aside,
        "keep": game.keep and written(game.keep),
    }
