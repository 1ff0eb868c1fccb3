"""A card's text, cut into paragraphs of words in one wording, whatever year it is from."""

import re
from collections.abc import Container, Iterator
from functools import partial
from typing import NamedTuple

from tabletop_calc._games.deck.cards.facts import Face

_REMINDER = re.compile(r" ?\([^()]*\)")
_REWORDINGS = [
    (re.compile(old), new)
    for old, new in {
        _REMINDER.pattern: "",
        "[“”]": '"',
        "−": "-",
        r"\b[Tt]his (land|creature|artifact|enchantment|spell|card|permanent|token|Aura|Equipment"
        r"|Vehicle|Saga|Spacecraft|planeswalker|Class|Case|emblem)\b('s)?": r"~\2",
        r"(?<=\benter) the battlefield|(?<=\benters) the battlefield": "",
        "comes into play": "enters",
        r"Join forces — Starting with you, each player may pay any amount of "
        r"mana\. ": "As an additional cost to cast ~, pay {X}.\n",
        ", where X is the total amount of mana paid this way": "",
        " to (your|their|his or her) mana pool": "",
        "(?<=Activate) this ability": "",
        "any time you could cast(?= a sorcery)": "as",
        r"(?<=[Ss]huffle) (?:your|their) library(?! into)": "",
        "converted mana cost": "mana value",
        "his or her": "their",
        "he or she controls": "they control",
        r"\bs?he's": "it's",
        r"(?<=counter on )h(?:im|er)\b|(?<=counters on )h(?:im|er)\b": "it",
        r"(?<=one) or both|(?<=hoose one) or more": " or more",
        # A word before a dash has no meaning, but an unknown one may limit an activated ability.
        r"(?m)^(?:• )?(?:Threshold|Metalcraft|Channel|Ferocious|Hellbent|Delirium|Formidable|Domain"
        r"|Imprint|Morbid|Raid|Cohort|Bloodrush|Grandeur|Renew|Coven|Vivid|Corrupted) — "
        r"|(?<![^\n ])(?<![^•] )(?!Max speed|Solved|To solve|Companion|Visit|Choose"
        r"|[IVX, ]+ —|When|At )[A-Z][\w' !-]+ — (?![^.\"]*:)": "",
    }.items()
]
_WORD = re.compile(r'"[^"]*"|(?:\{[^{}]*\})+|[\w~+*-][\w~\'/+*-]*|\S')
_BEFORE_A_CAPITAL = (".", ":", "—", "•", ",", "|")


class Paragraph(NamedTuple):
    """`spans` give the place of each word in the face's text. A quotation is one word."""

    words: list[str]
    spans: list[tuple[int, int]]


def paragraphs_of(face: Face, vocabulary: Container[str]) -> Iterator[Paragraph]:
    """The modes of a choice stay with it. `~` is the card itself, and only names keep a capital."""
    text = _reworded(face)
    for line in re.finditer(r"(?:[^\n]|\n(?=•))+", text):
        words, spans = list[str](), list[tuple[int, int]]()
        for found in _WORD.finditer(text, *line.span()):
            word, is_first = found[0], not words or words[-1] in _BEFORE_A_CAPITAL
            is_plain = word.lower() in vocabulary or word.startswith("Non")
            if is_first and is_plain and word not in ("X", "I"):
                word = word[0].lower() + word[1:]
            ends_a_sentence = word.endswith('."') and not re.match(" [a-z]", text[found.end() :])
            added = [word, "."] if ends_a_sentence else [word]
            words += added
            spans += [found.span()] * len(added)
        if words:
            yield Paragraph(words, spans)


def printed(face: Face, start: int, end: int) -> str:
    return " ".join(_REMINDER.sub("", face.text[start:end]).split())


def _reworded(face: Face) -> str:
    """Each word keeps its place, as what is taken out leaves spaces."""
    text, names = face.text.replace("’", "'"), [_REMINDER.sub("", face.name.replace("’", "'"))]
    if re.search("(?i)legendary|planeswalker", face.type_line):
        names += [re.split(",| the | of ", face.name)[0], face.name.split()[0].strip(",")]
    for name in (name for name in names if name not in ("", "The", "Flash") and name in text):
        # A card may be named after a word of the rules, as Exile and Desert are.
        before = r"(?<!\w)(?<!\ba )(?<!\ban )(?<!ther )(?<!each )(?<!arget )"
        pattern = rf"{before}{re.escape(name)}(?![\w-]| target| all\b| creature| spell| card)('s)?"
        text = re.sub(pattern, partial(_padded, r"~\1"), text)
    for old, new in _REWORDINGS:
        text = old.sub(partial(_padded, new), text)
    return text


def _padded(new: str, found: re.Match[str]) -> str:
    return found.expand(new).ljust(len(found[0]))
