"""The benchmark's scenario files that are not examples as they stand."""

import random
import re
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"


def shuffled_poker() -> str:
    text = (EXAMPLES / "poker.txt").read_text(encoding="utf-8")
    deck, scenarios = text.split("scenarios:")
    cards = re.findall(r"\w+;", deck)
    random.Random(1).shuffle(cards)
    return f"deck list: {{ {' '.join(cards)} }}\nscenarios:{scenarios}"


def singletons() -> str:
    """99 different cards in overlapping roles, as in a Commander deck."""
    rng, cards = random.Random(1), [f"Card {number}" for number in range(99)]
    sizes = {"Mana": 13, "Engine": 12, "Finder": 7, "Removal": 11}
    roles = {"Land": cards[:36], **{role: rng.sample(cards[32:], n) for role, n in sizes.items()}}
    hidden = {role: " OR ".join(f"[{card}]" for card in held) for role, held in roles.items()}
    shown = {
        "Opening": "AT LEAST 2 <Land> AND (<Land> OR <Mana>) AND <Mana> AND (<Engine> OR <Finder>)",
        "Win": "<Opening> AND ([Card 70] OR <Finder>) AND ([Card 80] OR <Finder>) AND <Removal>",
        "No flood": "<Opening> AND AT MOST 2 <Land>",
    }
    lines = (
        f"{name} = {{ scenario = {{ {text} }}; display = {name in shown}; }}"
        for name, text in (hidden | shown).items()
    )
    return f"deck list: {{ {'; '.join(cards)}; }}\nscenarios: {{ {' '.join(lines)} }}"


def _played(deck: str, goal: str, effects: str = "") -> str:
    text = f"deck list: {{ {deck} }} scenarios: {{ Goal = {{ scenario = {{ {goal} }}; }} }}"
    return f"{text} effects: {{ {effects} }}" if effects else text


PLAYED = {
    "tron.txt": _played(
        "T = 4; P = 4; M = 4; Map = 4; Karn = 8; Star = 8; Scry = 4; x = 24",
        "[Karn] AND (ANY 3 OF ([T], [P], [M]) OR "
        "(ANY 2 OF ([T], [P], [M]) AND ([Map] OR ([Star] AND [Scry]))))",
    ),
    "dig.txt": _played(
        "A = 3; B = 3; C = 6; D = 5; Trap = 6; Finder = 1; Dig = 3; Cantrip = 2; x = 11",
        "(([A] AND [B]) OR ([C] AND [D])) AND [Trap]",
        "[Finder] = { search 1 ([A] OR [B]) } [Dig] = { once; no draws; dig 6 take 1 } "
        "[Cantrip] = { draw 1 }",
    ),
    "balls.txt": _played(
        "A = 4; B = 2; C = 4; Nest = 4; Ultra = 4; x = 42",
        "AT LEAST 2 [A] AND [B]",
        "[A] = { stay } [B] = { stay } [Nest] = { search 1 ([A] OR [B]) } "
        "[Ultra] = { discard 2; search 1 ([A] OR [B]) }",
    ),
}
