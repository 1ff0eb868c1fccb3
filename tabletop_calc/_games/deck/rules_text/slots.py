"""Fitting text to the templates: what each `$slot` matches, and what it becomes.

A description of cards becomes `<place:description>`, and is looked up once the whole deck is read.
The places are `deck`, for any zone but the field; `field`; `other`, for the field but this card;
`arriving`, for cards that can be put there; and `bounced`, for lands that can return from it.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import product

from tabletop_calc._games.deck.rules_text import templates
from tabletop_calc._games.deck.rules_text.bearing import RARE_TARGET, is_harmless
from tabletop_calc._games.deck.rules_text.descriptions import (
    BASIC_TYPES,
    COLOUR_WORDS,
    NotUnderstoodError,
    singular,
    test_for,
)

Steps = list[str]
Ways = list[Steps]
"""To choose from."""

_WORDS = "one two three four five six seven eight nine ten"
_NUMBERS = {"a": 1, "an": 1} | {word: n for n, word in enumerate(_WORDS.split(), start=1)}
_NUMBER = rf"(?:{'|'.join(_NUMBERS)}|\d\d?)\b"
_SYMBOLS = r"(?:\{[WUBRGC]\})+"
_CARDS = r"(?:[\w'~/, -]{1,90}? )??cards?(?: (?:with|named) [\w'~, -]{1,60}?)??"
_PERMANENTS = r"[\w'~/, -]{1,90}?"
_MOST_WAYS = 30
_SLOT = re.compile(r"\$([a-z]+)(2?)")
_JOINT = re.compile(r"[.,]?(?: |$)(?:and |then )*", re.IGNORECASE)
_SUBJECT = re.compile(r"(?:you may |you )?", re.IGNORECASE)
_CLAUSE_END = r"(?=[.,]| and | then |$|(?<=\") )"
_OTHER_CLAUSE = re.compile(
    r"(?:if|when|whenever|at|until|for each) [^.]*"
    r"|[^.]+?(?=\.|$|(?:,? and|, then|,) (?:you )?"
    r"(?:draw|scry|surveil|add|search|create a Treasure|create \w+ \S+ colorless Eldrazi) )",
    re.IGNORECASE,
)
_TARGET = re.compile(r"(?i)(?<!up to one )(?<!up to two )(?<!any )\btarget (?!player|opponent)")


def fit(pattern: str, meaning: str, text: str) -> Ways | None:
    """None where the whole of the text is not what the pattern says."""
    found = _match(pattern, r"\.?$", text, 0)
    return _filled(meaning, found) if found else None


def read_effects(text: str) -> Ways:
    """Every clause must be read, or be known as harmless. Else nothing of the text is taken."""
    if found := re.match(r"(?i)if ([^,]*), (.*)", text):
        return chained([_read_by(templates.CONDITIONS, found[1]), read_effects(found[2])])
    clauses, at = [], 0
    while at < len(text):
        ways, end = _effect_at(text, at) or _other_clause_at(text, at)
        joint = _JOINT.match(text, end)
        if not joint:
            raise NotUnderstoodError
        clauses.append(ways)
        at = joint.end()
    return chained(clauses)


def _effect_at(text: str, at: int) -> tuple[Ways, int] | None:
    subject = _SUBJECT.match(text, at)
    for pattern, meaning in templates.EFFECTS:
        found = _match(pattern, _CLAUSE_END, text, subject.end() if subject else at)
        if found and (ways := _filled(meaning, found)):
            return ways, found.end()
    return None


def _other_clause_at(text: str, at: int) -> tuple[Ways, int]:
    found = _OTHER_CLAUSE.match(text, at)
    if not found or not is_harmless(found[0]) or RARE_TARGET.search(found[0]):
        raise NotUnderstoodError
    return [["assumes it has a target"] if _TARGET.search(found[0]) else []], found.end()


def _read_costs(text: str) -> Ways:
    """Those that are no costs to the language come last."""
    parts = re.split(r", (?=\{|[A-Z][a-z]+ (?:~|an? |another |your |\d|t[wh]|f[oi]))", text)
    ways = chained([_read_by(templates.COSTS, part) for part in parts])
    return [sorted(way, key=lambda step: step.startswith(("dig", "discard hand"))) for way in ways]


def _read_by(table: Iterable[tuple[str, str]], text: str) -> Ways:
    for pattern, meaning in table:
        if ways := fit(pattern, meaning, text):
            return ways
    raise NotUnderstoodError


def chained(parts: list[Ways]) -> Ways:
    ways: Ways = [[]]
    for part in parts:
        ways = [[*before, *steps] for before in ways for steps in part]
        if len(ways) > _MOST_WAYS:
            raise NotUnderstoodError
    return ways


def _match(pattern: str, end: str, text: str, at: int) -> re.Match[str] | None:
    """Compiling takes most of the time, so a pattern waits for a text that has its words."""
    lowered = text.lower()
    has_words = all(word in lowered for word in _sure_words(pattern))
    return _compiled(pattern, end).match(text, at) if has_words else None


@cache
def _sure_words(pattern: str) -> list[str]:
    """Those that stand outside every group, choice and slot."""
    plain = re.sub(r"\\.|\[[^\]]*\]|\$\w+", "#", pattern)
    while (flatter := re.sub(r"\([^()]*\)", "#", plain)) != plain:
        plain = flatter
    return [] if "|" in plain else re.findall(r"[a-z]{3,}(?![?*])", plain.lower())


@cache
def _compiled(pattern: str, end: str) -> re.Pattern[str]:
    spelt = _SLOT.sub(lambda slot: f"(?P<{slot[1]}{slot[2]}>{_SLOTS[slot[1]][0]})", pattern)
    return re.compile(f"(?:{spelt}){end}", re.IGNORECASE)


def _filled(meaning: str, found: re.Match[str]) -> Ways | None:
    try:
        values = {
            f"${slot}": _SLOTS[slot.removesuffix("2")][1](text)
            for slot, text in found.groupdict().items()
        }
    except NotUnderstoodError:
        return None
    ways = []
    for way in meaning.split("|"):
        slots = list(dict.fromkeys(slot[0] for slot in _SLOT.finditer(way)))
        for chosen in product(*(values[slot] for slot in slots)):
            text = _substituted(way, dict(zip(slots, chosen, strict=True)))
            ways.append([" ".join(step.split()) for step in text.split(";") if step.strip()])
    return ways


def _substituted(way: str, values: dict[str, str]) -> str:
    return _SLOT.sub(lambda slot: values[slot[0]], way)


def _number(text: str) -> list[str]:
    word = text.lower().removeprefix("up to ").replace("target", "a")
    return [str(_NUMBERS.get(word, word))]


def _described(place: str, text: str) -> list[str]:
    description = singular(text)
    test_for(description)
    return [f"<{place}:{description}>"]


def _mana(text: str) -> list[str]:
    if re.fullmatch(rf"{_SYMBOLS}(?:(?:,|,? or) {_SYMBOLS})*", text):
        return _merged([re.findall("[WUBRGC]", each) for each in re.findall(_SYMBOLS, text)])
    if found := re.fullmatch(rf"({_SYMBOLS}) or (.*)", text):
        return [found[1], *_mana(found[2])]
    found = re.fullmatch(rf"({_NUMBER}) (.*)", text)
    if not found:
        raise NotUnderstoodError
    kind = re.sub(r"mana in any combination of \{(\w)\} and/or \{(\w)\}", r"{\1/\2}", found[2])
    times = int(_number(found[1])[0])
    if kind == "mana of any one color":
        return [f"{{{colour}}}" * times for colour in "WUBRG"]
    kinds = {
        "mana of any color": "{any}",
        "mana in any combination of colors": "{any}",
        "mana of any color in your commander's color identity": "{identity}",
        "mana of the chosen color": "{chosen}",
    }
    if kind not in kinds and not re.fullmatch(r"\{[WUBRGC](/[WUBRG])?\}", kind):
        raise NotUnderstoodError
    return [kinds.get(kind, kind) * times]


def _merged(choices: list[list[str]]) -> list[str]:
    """`{W} or {U}` is `{W/U}`, and a filter land's three pairs are `{W/U}{W/U}`."""
    colours = list(dict.fromkeys(colour for choice in choices for colour in choice))
    size = len(choices[0])
    every = {tuple(sorted(each)) for each in product(colours, repeat=min(size, 2))}
    if every == {tuple(sorted(choice)) for choice in choices}:
        return [f"{{{'/'.join(colours)}}}" * size]
    return ["".join(f"{{{colour}}}" for colour in choice) for choice in choices]


def _producers(text: str) -> list[str]:
    makers = {colour: _described("field", f"{text} that could make {colour}") for colour in "WUBRG"}
    return [f"needs {cards} IN FIELD; add {{{colour}}}" for colour, (cards,) in makers.items()]


def _joined(read: Callable[[str], Ways]) -> Callable[[str], list[str]]:
    return lambda text: ["; ".join(steps) for steps in read(text)]


def _one_of(meanings: dict[str, str]) -> tuple[str, Callable[[str], list[str]]]:
    lowered = {text.lower(): meaning for text, meaning in meanings.items()}
    return "|".join(meanings), lambda text: [lowered[text.lower()]]


_ORDERS = (" in any order", " in a random order", "")
_SLOTS: dict[str, tuple[str, Callable[[str], list[str]]]] = {
    "n": (_NUMBER, _number),
    "upto": (f"(?:up to )?{_NUMBER}|target", _number),
    "cards": (_CARDS, partial(_described, "deck")),
    "arriving": (_CARDS, partial(_described, "arriving")),
    "yours": (_PERMANENTS, partial(_described, "field")),
    "other": (_PERMANENTS, partial(_described, "other")),
    "bounced": (_PERMANENTS, partial(_described, "bounced")),
    "spells": (_PERMANENTS, partial(_described, "deck")),
    "cycled": (r"[\w ]+?", lambda text: _described("deck", text)),
    "producer": (r"\w+", _producers),
    "cost": (r"(?:\{(?:\d\d?|[WUBRGCS2](?:/[WUBRGP])?)\})+", lambda text: [text]),
    "symbol": (r"\{[WUBRGC]\}", lambda text: [text]),
    "mana": (
        rf"{_SYMBOLS}(?:(?:,|,? or) {_SYMBOLS})*(?: or one mana of the chosen color)?"
        rf"|{_NUMBER} (?:\{{\w\}}|mana [\w' ]*?(?:colors?|identity|\{{\w\}} and/or \{{\w\}}))",
        _mana,
    ),
    "either": (r"\{\w\} and/or \{\w\}", lambda text: [f"{{{text[1]}/{text[-2]}}}"]),
    "basic": _one_of({word: f"{{{colour}}}" for word, colour in BASIC_TYPES.items()}),
    "others": _one_of(
        {word: "; ".join("WUBRG".replace(colour, "")) for word, colour in COLOUR_WORDS.items()}
    ),
    "token": _one_of({name: f"[{templates.token_name(name)}]" for name in templates.TOKENS}),
    "tapped": _one_of({" tapped": " tapped", "": ""}),
    "field": _one_of(
        {"onto the battlefield tapped": "to field tapped", "onto the battlefield": "to field"}
    ),
    "place": _one_of({"into your hand": "", "into your graveyard": "to discard"}),
    "rest": _one_of(
        {f"on the bottom of your library{order}": "bottom" for order in _ORDERS}
        | {"into your graveyard": "discard"}
    ),
    "if": (r"[^.]+?", _joined(partial(_read_by, templates.CONDITIONS))),
    "costs": (r'[^.:"]+?', _joined(_read_costs)),
    "effects": (r".+?", _joined(read_effects)),
}
