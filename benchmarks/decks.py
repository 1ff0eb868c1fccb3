"""The benchmark's scenario files that are not examples as they stand."""

import csv
import io
import json
import random
import re
import shutil
from collections import Counter
from itertools import combinations, count
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent / "examples"


TWIN = "twin-questions.txt --deck twin.txt --effects magic.txt --rules magic --turn 4"
TIDEWOOD = "--deck tidewood-list.txt --cards tidewood-cards.csv"
EMBER = "--deck ember-list.txt --cards ember-cards.csv"


def write_files(folder: Path) -> None:
    """The examples, all in that one folder, and the decks that are made here."""
    for path in EXAMPLES.rglob("*.*"):
        if path.suffix != ".properties":  # Every Soleil Noir command would read it.
            shutil.copy(path, folder)
    files = {"shuffled-poker.txt": shuffled_poker(), "singletons.txt": singletons(), **PLAYED}
    files["three-colours.txt"], files["three-colours.csv"] = mana_files("WUR", 15, 24, 60)
    files["five-colours.txt"], files["five-colours.csv"] = mana_files("WUBRG", 30, 38, 99)
    files["texted.txt"], files["texted.csv"] = texted_files()
    files["combos.txt"] = many_combos()
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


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
    "rocks.txt": _played(
        "Land = 38; Rock = 9; Ring = 1; x = 51",
        "CAN PAY {6}",
        "[Land] = { once; stay; makes {G} } [Rock] = { pay {2}; stay; makes {C} } "
        "[Ring] = { pay {1}; stay; makes {C}{C} }",
    ),
    "seven-mana.txt": _played(
        "T = 4; P = 4; M = 4; Map = 4; x = 44",
        "CAN PAY {7}",
        " ".join(
            f"[{land}] = {{ once Land; stay; makes {{C}}; "
            f"makes {'{C}' * mana} if ([T] AND [P] AND [M]) IN FIELD }}"
            for land, mana in zip("TPM", (3, 2, 2), strict=True)
        )
        + " [Map] = { pay {1}; stay }"
        " [Map] from field = { pay {2}; sacrifice; search 1 ([T] OR [P] OR [M]) }",
    ),
    "three-lands.txt": _played(
        "T = 4; P = 4; M = 4; Forest = 6; Map = 4; Scrying = 4; x = 34",
        "([T] AND [P] AND [M]) IN FIELD",
        " ".join(f"[{land}] = {{ once Land; stay; makes {{C}} }}" for land in "TPM")
        + " [Forest] = { once Land; stay; makes {G} } [Map] = { pay {1}; stay }"
        " [Map] from field = { pay {2}; sacrifice; search 1 ([T] OR [P] OR [M] OR [Forest]) }"
        " [Scrying] = { pay {1}{G}; search 1 ([T] OR [P] OR [M] OR [Forest]) }",
    ),
    "cantrips.txt": _played(
        "A = 4; B = 4; Land = 23; Look = 4; x = 25",
        "[A] AND [B] AND AT LEAST 4 [Land]",
        "[Land] = { once; stay } [Look] = { tap 1; scry 1; draw 1 }",
    ),
    "ten-cards.txt": _played(
        "x = 12",
        "(([A] AND [B]) OR ([C] AND [D]) OR ([A] AND [E] AND [F]) OR ([G] AND AT LEAST 2 [H])) "
        "AND ([I] OR [J] OR [B])",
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


def mana_files(colours: str, different_lands: int, lands: int, size: int) -> tuple[str, str]:
    """A deck list of invented cards, and their card data."""
    rng = random.Random(1)
    makes = [each for n in (1, 2, 3) for each in combinations(colours, n)] * 5
    deck, data = Counter[str](), ["Name,Type,Mana cost,Produces,Text"]
    for number in range(different_lands):
        text = "This land enters tapped." if number % 4 == 3 else ""
        data.append(f"Land {chr(0x3B1 + number)},Land,,{''.join(makes[number])},{text}")
    deck.update(f"Land {chr(0x3B1 + n % different_lands)}" for n in range(lands))
    spells = size - lands if size > 60 else 12
    for number in range(spells):
        pips = rng.sample(colours * 2, rng.choice([1, 1, 2, 2, 3])) if number else list(colours)
        cost = "".join(f"{{{symbol}}}" for symbol in [rng.randint(0, 4), *pips])
        data.append(f"Spell {chr(0x430 + number % 30) * (1 + number // 30)},Sorcery,{cost},,")
    deck.update(data[-1 - n % spells].split(",")[0] for n in range(size - lands))
    return "".join(f"{copies} {card}\n" for card, copies in deck.items()), "\n".join(data)


def texted_files() -> tuple[str, str]:
    """A list of 100 different cards that have rules text, and their card data."""
    text, data = (EXAMPLES / "grove-cards.csv").read_text(encoding="utf-8"), io.StringIO()
    headings, *cards = csv.reader(io.StringIO(text))
    rows = [[f"{cards[n % 11][0]} {chr(0x430 + n // 11)}", *cards[n % 11][1:]] for n in range(100)]
    csv.writer(data).writerows([headings, *rows])
    return "CM: " + "".join(f"1 {row[0]}\n" for row in rows), data.getvalue()


def write_bulk_data(path: Path, megabytes: int = 200) -> None:
    """Cards in the shape of Scryfall's, with as many fields that are of no use."""
    filler = {f"field_{n}": f"some text of the usual length, number {n}" for n in range(55)}
    filler_too = {
        "legalities": {f"format_{n}": "not_legal" for n in range(22)},
        "games": ["a", "b"],
    }
    with path.open("w", encoding="utf-8") as file:
        for number in count():
            card = {
                "name": f"Card {number % 34_000}",
                "type_line": "Creature — Elf",
                "mana_cost": "{G}",
            }
            file.write(("," if number else "[") + json.dumps(card | filler | filler_too) + "\n")
            if file.tell() > megabytes * 10**6:
                break
        file.write("]")


def many_combos() -> str:
    """A hundred combos of two or three, over 60 single cards in a deck of 99."""
    rng, cards = random.Random(1), [f"C{number}" for number in range(60)]
    combos = (rng.sample(cards, rng.choice([2, 3])) for _ in range(100))
    goal = " OR ".join(f"({' AND '.join(f'[{card}]' for card in combo)})" for combo in combos)
    return _played(f"{'; '.join(cards)}; Other = 39", goal)
