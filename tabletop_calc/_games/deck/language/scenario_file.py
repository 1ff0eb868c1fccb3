"""The parser of scenario files. After a fault it picks up at the next entry, to find them all."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from tabletop_calc._games.deck import MAX_CARDS
from tabletop_calc._games.deck.language.effect_parser import (
    read_answer,
    read_entry,
    starts_like_entry,
)
from tabletop_calc._games.deck.language.effects import Answer, Entry, Statement
from tabletop_calc._games.deck.language.expression_parser import (
    SYMBOL,
    expect_end,
    read_expression,
    read_number,
)
from tabletop_calc._games.deck.language.expressions import Expression
from tabletop_calc._games.deck.language.groups import WrittenGroup, read_group
from tabletop_calc._games.deck.language.source import COMMENT, Source, SyntaxFaultError
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention
from tabletop_calc._inputs.text import tidy
from tabletop_calc._runtime.recursion import unwind

_SECTION = r"\b(deck\s*list|scenarios|effects|groups|outside)\s*(?::|(?=\{))"
_HEADER = re.compile(_SECTION, re.IGNORECASE)
_NEXT_HEADER = re.compile(rf"{COMMENT}|(?P<header>{_SECTION})|/\*", re.IGNORECASE)
_OPENING_HEADER = re.compile(rf"{_SECTION}\s*\{{", re.IGNORECASE)
_SECTIONS = {"d": "deck list", "s": "scenarios", "e": "effects", "g": "groups", "o": "outside"}
_LONE_NAME = re.compile(r"\s*+((?:(?!<[^<>=]*>)[^\[\]\n])*[^\[\]\s])\s*+(?<![<>=!])=(?!=)")
"""Up to the last lone `=` before any card or group, so `lands >= 2` is a name too."""
_REST_OF_EFFECT = re.compile(
    rf"(?:\[[^\[\]\n]*\]|[^{{}}\n])*+(?:\{{(?:\[[^\[\]\n]*\]|{SYMBOL}|[^{{}}])*+\}};?)?"
)
_NAME = re.compile(r"(?:[^;={}\[\]\n/]++|/(?![/*])|/\*[^\n]*?\*/)*+")
_REST_OF_CARD = re.compile(r"(?:\{[^{};\n]*\}|[^;\n}])*+;?")
_REST_OF_SPLIT_CARD = re.compile(r"//([^;=\n]+)(?:= ?\d|;)")
_FIELD = re.compile(r"(scenario|display|avoid)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\s;{}/]*")
_BODY = r"=\s*\{\s*(?:scenario|display|avoid)\s*="
_LANDMARK = re.compile(
    rf"{COMMENT}|/\*|\[[^\[\]\n]*\]|PAY\s*(?:{SYMBOL} ?)+|[{{}}]|(?P<body>(?={_BODY})=)", re.I
)
_SCENARIO_AHEAD = re.compile(rf"[^;={{}}\n]*+{_BODY}", re.IGNORECASE)


@dataclass
class Definition:
    """A faulty one has no expression."""

    name: str
    source: Source
    at: int
    expression: Expression | None = None
    display: bool = True
    avoid: bool = False


@dataclass
class ScenarioFile:
    """A section that the file lacks is None. `dropped` names the faulty card entries.

    `cards` and `outside` hold names, copies and positions in the text.
    """

    source: Source
    cards: list[tuple[str, int, int]] | None = None
    outside: list[tuple[str, int, int]] | None = None
    definitions: list[Definition] | None = None
    effects: list[Entry] | None = None
    limits: list[Statement] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    groups: list[WrittenGroup] | None = None
    dropped: list[str] = field(default_factory=list)


def starts_like_scenario_file(text: str) -> bool:
    source = Source(text, "")
    source.skip()
    return bool(source.take(_HEADER)) and source.skip() == "{"


def read_scenario_file(text: str, name: str) -> ScenarioFile:
    source = Source(text, name)
    file = ScenarioFile(source)
    while source.skip():
        if header := source.take(_HEADER):
            _read_section(file, _SECTIONS[header[1][0].lower()], header.start())
        elif file.definitions is not None and _SCENARIO_AHEAD.match(text, source.at):
            source.report("this scenario is outside the section; is a '}' too many?", source.at)
            _read_entries(file, "scenarios")
        else:
            pasted = "" if _HEADER.search(text) else f" (a pasted list goes to {mention('deck')})"
            source.unexpected(
                f"'deck list:', 'scenarios:', 'groups:', 'effects:' or 'outside:'{pasted}"
            )
            marks = _NEXT_HEADER.finditer(text, source.at + 1)
            source.at = next((m.start() for m in marks if m["header"] or m[0] == "/*"), len(text))
    return file


def read_lone_expression(text: str, setting: str) -> Definition:
    """`Name = EXPR`, or an expression whose text is its name."""
    source = Source(tidy(text), mention(setting), is_option=True)
    named = source.take(_LONE_NAME)
    definition = Definition(named[1] if named else text, source, 0, avoid=setting == "avoid")
    with suppress(SyntaxFaultError):
        expression = unwind(read_expression(source))
        expect_end(source, "")
        definition.expression = None if source.ran_out else expression
    return definition


def read_lone_effect(text: str) -> ScenarioFile:
    source = Source(tidy(text), mention("effect"), is_option=True)
    file = ScenarioFile(source)
    with suppress(SyntaxFaultError):
        file.effects = []
        _add_effect(file, read_entry(source, braced=False))
        if source.skip():
            raise source.unexpected("the end")
    return file


def read_lone_answer(text: str) -> ScenarioFile:
    source = Source(tidy(text), mention("interrupt"), is_option=True)
    file = ScenarioFile(source)
    with suppress(SyntaxFaultError):
        answer = read_answer(source)
        if source.skip():
            raise source.unexpected("OR, or the end" if answer.steps else "OR, 'with' or the end")
        file.answers.append(answer)
    return file


def read_effects_file(text: str, name: str) -> ScenarioFile:
    """A scenario file with an `effects:` section, or that section's entries alone."""
    source = Source(text, name)
    if starts_like_entry(source):
        file = ScenarioFile(source, effects=[])
        while source.skip():
            _read_effect(file)
        return file
    file = read_scenario_file(text, name)
    if file.effects is None:
        file.source.report("there is no 'effects:' section here", 0)
    return file


def _read_section(file: ScenarioFile, section: str, at: int) -> None:
    source, attribute = file.source, _ENTRIES[section][0]
    if getattr(file, attribute) is None:
        setattr(file, attribute, [])
    else:
        source.report(f"a second '{section}' section; join the two", at)
    with suppress(SyntaxFaultError):
        source.expect("{", f"after '{section}:'")
    if source.skip() == "}":
        source.report(f"the '{section}' section is empty; it needs at least one entry", at)
    _read_entries(file, section)


def _read_entries(file: ScenarioFile, section: str) -> None:
    source, read_one = file.source, _ENTRIES[section][1]
    while not source.accept("}"):
        if not source.skip() or _OPENING_HEADER.match(source.text, source.at):
            source.unexpected("'}' to close the section")
            return
        read_one(file)
    source.accept(";")


def _read_effect(file: ScenarioFile) -> None:
    source, at = file.source, file.source.at
    try:
        effect = read_entry(source)
    except SyntaxFaultError:
        source.take(_REST_OF_EFFECT)
        source.at = max(source.at, at + 1)
        file.dropped.append(source.text[at : source.at].partition("=")[0].strip())
        return
    _add_effect(file, effect)


def _add_effect(file: ScenarioFile, effect: Entry | Statement | Answer) -> None:
    if isinstance(effect, Statement):
        file.limits.append(effect)
    elif isinstance(effect, Answer):
        file.answers.append(effect)
    elif file.effects is not None:
        file.effects.append(effect)


def _read_group(file: ScenarioFile) -> None:
    source, at = file.source, file.source.at
    try:
        group = read_group(source)
    except SyntaxFaultError:
        source.at = at
        source.take(_REST_OF_EFFECT)
        source.at = max(source.at, at + 1)
        file.dropped.append(source.text[at : source.at].partition("=")[0].strip())
        return
    if any(known.name == group.name for known in file.groups or []):
        source.report(f"a second group named '{group.name}'; join the two", at)
    elif file.groups is not None:
        file.groups.append(group)


def _read_name(source: Source) -> str:
    found = source.take(_NAME)
    return re.sub(r"/\*.*?\*/", "", found[0]).strip() if found else ""


def _read_card(file: ScenarioFile, is_outside: bool = False) -> None:
    source, at = file.source, file.source.at
    name, copies, end = _read_name(source), 1, source.at
    cut = _why_cut_short(source, name)
    try:
        if name and source.accept("="):
            copies, end = read_number(source), source.at
        mark = source.skip()
        if "\n" in source.text[end : source.at] and mark not in (";", "}"):
            source.report(f"'{name}' is not followed by ';'" + (f": {cut}" if cut else ""), end)
            file.dropped.append(name)
            return
        if cut:
            source.report(f"this would be one '{name}': {cut}", end)
            file.dropped.append(name)
            source.accept(";")
            return
        if mark in ("[", "]", "{", "="):
            raise source.fault(f"a card's name cannot hold '{mark}'", source.at)
        if not name:
            raise source.fault("this entry has no name; is a ';' too many?", at)
        if mark != "}":
            source.expect(";", f"after '{name}'")
    except SyntaxFaultError:
        source.take(_REST_OF_CARD)
        file.dropped.append(source.text[at : source.at].strip())
        return
    if (cards := file.outside if is_outside else file.cards) is not None:
        cards.append((name, copies, at))
        if len(cards) > MAX_CARDS:
            raise LimitError(f"{source.name}: the deck is past the limit of {MAX_CARDS:,} cards")


def _why_cut_short(source: Source, name: str) -> str:
    """For `Rise // Fall = 4;`, with the cursor after `Rise`."""
    rest = _REST_OF_SPLIT_CARD.match(source.text, source.at)
    if not (name and rest):
        return ""
    return f"// starts a comment; for a split card, write '{name} / {rest[1].strip()}'"


def _read_definition(file: ScenarioFile) -> None:
    source, at = file.source, file.source.at
    definition = Definition(_read_name(source), source, at)
    if file.definitions is not None:
        file.definitions.append(definition)
    sound = bool(definition.name) and not re.search("[<>]", definition.name)
    if definition.name and not sound:
        source.report(f"a scenario's name cannot hold '<' or '>': '{definition.name}'", at)
    try:
        if not definition.name:
            raise source.unexpected("a scenario's name")
        source.expect("=", f"after the name '{definition.name}'")
        source.expect("{", f"after '{definition.name} ='")
        sound &= _read_fields(definition)
        source.accept(";")
    except SyntaxFaultError:
        sound = False
        _skip_definition(source, at)
    if not sound:
        definition.expression = None


def _read_fields(definition: Definition) -> bool:
    """Read up to the closing brace. Returns whether all was sound."""
    source, seen, sound = definition.source, set(), True
    while not source.accept("}"):
        found = source.take(_FIELD)
        if not found or found[1].lower() in seen:
            source.at = found.start() if found else source.at
            raise source.unexpected(
                f"one 'scenario', 'display' or 'avoid', or '}}' in '{definition.name}'"
            )
        seen.add(found[1].lower())
        source.expect("=", f"after '{found[1]}'")
        name = found[1].lower()
        sound &= (
            _read_scenario(definition) if name == "scenario" else _read_switch(definition, name)
        )
        source.accept(";")
    if "scenario" not in seen:
        source.report(f"'{definition.name}' has no 'scenario = {{ ... }};'", definition.at)
    return sound


def _read_scenario(definition: Definition) -> bool:
    source = definition.source
    source.expect("{", "after 'scenario ='")
    try:
        if source.skip() == "}":
            raise source.fault(f"the scenario '{definition.name}' is empty", source.at)
        definition.expression = unwind(read_expression(source))
        expect_end(source, "}")
    except SyntaxFaultError:
        # Go on to the display, which may have a fault of its own.
        marks = _LANDMARK.finditer(source.text, source.at)
        end = next((m for m in marks if m[0] in ("{", "}", "=", "/*")), None)
        if not end or end[0] != "}":
            raise
        source.at = end.end()
        return False
    return True


def _read_switch(definition: Definition, name: str) -> bool:
    source = definition.source
    source.skip()
    at, found = source.at, source.take(_WORD)
    word = found[0] if found else ""
    if word.lower() not in ("true", "false"):
        given = f"'{word}'" if word else "empty"
        source.fault(f"{name} must be true or false, but in '{definition.name}' it is {given}", at)
        return False
    setattr(definition, name, word.lower() == "true")
    return True


def _skip_definition(source: Source, start: int) -> None:
    """Move to where this definition's braces close, or else to where the next one starts."""
    if source.ran_out:
        return
    depth, last = 0, start
    for mark in _LANDMARK.finditer(source.text, start):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if mark["body"]:
            before = source.text[last : mark.start()].rstrip()
            name = last + max(map(before.rfind, ";\n")) + 1
            if name > start:
                source.at = name
                return
        elif mark[0] == "/*" or depth < 0:
            source.at = max(mark.start(), start + 1)
            return
        elif mark[0] == "}" and not depth:
            source.at = mark.end()
            source.accept(";")
            return
        last = mark.end() if mark[0] in "{}" else last
    source.at = len(source.text)


_ENTRIES: dict[str, tuple[str, Callable[[ScenarioFile], None]]] = {
    "deck list": ("cards", _read_card),
    "outside": ("outside", partial(_read_card, is_outside=True)),
    "scenarios": ("definitions", _read_definition),
    "effects": ("effects", _read_effect),
    "groups": ("groups", _read_group),
}
"""Where each section's entries are kept, and what reads one."""
