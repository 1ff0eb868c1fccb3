"""Settled steps as the text of an entry."""

import re
from collections.abc import Sequence

from tabletop_calc._games.deck.rules_text.descriptions import mana_value
from tabletop_calc._games.deck.rules_text.settling import BLOCK_WORDS
from tabletop_calc._games.deck.rules_text.terms import (
    FROM_FIELD,
    FROM_OUTSIDE,
    TAPPING,
    Steps,
    Term,
    steps,
    swapped,
    term,
    terms_in,
)

NEVER_WORSE = ("damage", "poison", "win", "pump", "counters", "signal", "raise")
NO_GAIN = re.compile(
    r"pump .* (?:-|\+\(+0 -|\+0 vigilance;)|raise \$(?:life_paid|.* (?:uses|tapped|exerted)\])"
    r"|set .* harm\]|set \$free_cast"
)
_SEVERAL = re.compile(r"([2-9]|\d\d)(.*)")


def framed(way: str, block: Steps) -> Steps:
    """With the words that are about the whole entry."""
    limits = tuple(dict.fromkeys(terms_in(block, "once")))
    is_tapped = way == FROM_FIELD and TAPPING in block
    block = _without(tuple(s for s in block if s != TAPPING or not is_tapped), limits)
    block = swapped(block, TAPPING, term("tap #", "self"))
    if way == FROM_FIELD:
        return steps("no tap") * (not is_tapped) + limits + block
    if way.startswith("on "):
        is_forced = not is_optional(block)
        if not is_forced:
            block = tuple(s for s in block if s.word != "may") + terms_in(block, "may")[0].parts[0]
            is_forced = all(map(_is_never_worse, block))
        return (
            steps("must") * is_forced + limits + (_as_far_as_it_goes(block) if is_forced else block)
        )
    if block and block[0].word == "cast":
        paid = sum(mana_value(step.parts[0]) for step in block if step.word == "pay")
        block = (Term("cast"), *block[1:]) if paid == block[0].parts[0] else block
    return limits + tuple(
        step for step in block if step != term("pay #", "{0}") or way == FROM_OUTSIDE
    )


def _is_never_worse(step: Term) -> bool:
    """A card may ask for just so many charge counters."""
    text = step_text(step)
    return step.word in (*NEVER_WORSE, "needs") and not (
        NO_GAIN.match(text) or re.match(r"raise .* (?:charge|verse) counters\]", text)
    )


def _as_far_as_it_goes(block: Steps) -> Steps:
    """Giving up several cards would be a cost, which those who have too few are spared."""
    at = sum(step.word == "needs" for step in block)
    if block[at].word not in ("sacrifice", "discard") or not (
        found := _SEVERAL.match(block[at].parts[0])
    ):
        return block
    one = Term(block[at].form, (f"1{found[2]}",))
    return (*block[:at], term("repeat # #", found[1], (one,)), *block[at + 1 :])


def _without(block: Steps, unwanted: Steps) -> Steps:
    def lean(step: Term) -> Term:
        return Term(
            step.form, tuple(_without(p, unwanted) if type(p) is tuple else p for p in step.parts)
        )

    return tuple(lean(step) for step in block if step not in unwanted)


def line_text(block: Steps) -> str:
    tests = [step.parts[0] for step in block if step.word == "needs"]
    text = step_text(block[-1]).removesuffix(";")
    return (
        f"{text} if {all_of(tests)};"
        if tests
        else re.sub("^gives self (?=[a-z][^,]*$)", "", text) + ";"
    )


def all_of(tests: Sequence[str]) -> str:
    return " ALSO ".join(f"({each})" if tests[1:] and ") OR (" in each else each for each in tests)


def braced(body: Sequence[str]) -> str:
    return " ".join(["{", *body, "}"])


def step_text(step: Term) -> str:
    word, parts = step.word, step.parts
    blocks = [braced([*map(step_text, each)]) for each in parts if type(each) is tuple]
    if word == "choose":
        return "choose " + " or ".join(blocks)
    if word in BLOCK_WORDS:
        head = word if word == "may" else f"{word} {parts[0]}"
        return f"{head} {blocks[0]}" + (f" else {blocks[1]}" if blocks[1:] and parts[-1] else "")
    if word in ("set", "raise", "lower"):
        parts = (parts[0], *(f"({p})" if str(p)[0] == "$" else p for p in parts[1:]))
    elif word == "add" and parts[0] == 1:
        parts = ("", parts[1])
    elif word == "pump":
        parts = (parts[0], _signed(parts[1]), parts[2])
    elif word == "gives":
        whom, power, toughness, keywords = parts
        sizes = f"{_signed(power)}/{_signed(toughness)}" if power or toughness else ""
        parts = (whom, sizes, "", keywords)
    pieces = step.form.split("#")
    text = "".join(f"{piece}{part}" for piece, part in zip(pieces, (*parts, ""), strict=True))
    return re.sub(r" +(?= |$)", "", text) + ";"


def _signed(number: int | str) -> str:
    return f"{number:+}" if isinstance(number, int) else f"+{number}"


def is_optional(block: Steps) -> bool:
    rest = [step for step in block if step.word not in ("needs", "once")]
    return [step.word for step in rest] == ["may"] and not rest[0].parts[1]
