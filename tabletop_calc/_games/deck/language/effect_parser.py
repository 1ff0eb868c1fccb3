"""The parser of the entries of an `effects:` section."""

import re
from dataclasses import replace
from typing import Any, get_args

from tabletop_calc._games.deck.costs import read_mana
from tabletop_calc._games.deck.language.action_parser import (
    read_action,
    read_keywords,
    read_signal,
    refuse_idle_keywords,
)
from tabletop_calc._games.deck.language.effects import (
    Action,
    Answer,
    CardText,
    Effect,
    Entry,
    Flag,
    Keyword,
    Limit,
    Makes,
    Origin,
    Statement,
    Trait,
    Way,
    Which,
    Word,
    parts_in,
    speaks_of_x,
)
from tabletop_calc._games.deck.language.expression_parser import (
    SYMBOL,
    read_expression,
    read_operand,
    read_symbols,
)
from tabletop_calc._games.deck.language.expressions import Expression, Name
from tabletop_calc._games.deck.language.number_parser import (
    accept,
    comes_next,
    expect_one_of,
    one_of,
    read_count,
    read_signed,
    read_small_number,
    read_test,
    read_whom,
)
from tabletop_calc._games.deck.language.source import COMMENT, Source, SyntaxFaultError
from tabletop_calc._inputs.names import hint, keyword
from tabletop_calc._runtime.recursion import unwind

Steps = Effect[Expression]

_DEEPEST = 8
# The longest first, so that `put back` is not taken for `put`.
_WORDS: list[Word] = sorted(get_args(Word), key=len, reverse=True)
_SWITCHES = ["first", "no draws", "no tap", "must", "cast"]
_LINES = ["makes", "enters tapped", "creature", "gives", "discount"]
_LINES += [*get_args(Flag), *get_args(Keyword)[:-1]]
_STEPS = sorted([*_WORDS, *_SWITCHES, *_LINES, "once", "needs"])
_LABEL = re.compile(r"(?:[^;{}\n/]|/(?![/*]))*")
_REST_OF_STEP = re.compile(rf"(?:\[[^\[\]\n]*\]|{SYMBOL}|[^;}}\n])*+")


def starts_like_entry(source: Source) -> bool:
    words = ["also", "interrupt", *get_args(Limit)]
    return source.skip() in ("[", "<") or any(comes_next(source, each) for each in words)


def read_answer(source: Source) -> Answer:
    """`[Card] OR <Group> with search or draw`, or either half of that."""
    at, steps = source.at if source.skip() else len(source.text), list[Word]()
    has_cards = source.skip() in ("[", "<", "(")
    if not (has_cards or comes_next(source, "with")):  # A bare name is likely the opponent's card.
        examples = "; write [Card] OR <Group>, or for an Ash Blossom: with search or dig or draw"
        raise source.unexpected("those of your own cards that the answer can stop", examples)
    cards = unwind(read_expression(source)) if has_cards else None
    while accept(source, "or" if steps else "with") or (steps and source.accept(",")):
        if not (word := one_of(source, _WORDS)):
            guess = hint(_next_words(source, 1), _WORDS)
            raise source.unexpected("a step, such as search, dig or draw", guess)
        steps.append(word)
    wording = " ".join(re.sub(COMMENT, " ", source.text[at : source.at]).split())
    return Answer(cards, tuple(steps), wording, source, at)


def read_entry(source: Source, braced: bool = True) -> Entry | Statement | Answer:
    """`also [Card] from field = { steps }`. Unless it is `braced`, the steps may end the text."""
    if braced and accept(source, "interrupt"):
        answer = read_answer(source)
        if source.skip() not in ("}", ""):
            source.expect(";", "after what the opponent can stop")
        return answer
    if limit := one_of(source, list(get_args(Limit))):
        at, statement = source.at, Statement(limit, read_small_number(source))
        if statement == ("loop limit", 0):
            raise source.fault("a loop limit of 0 would allow no play; give one such as 50", at)
        source.accept(";")
        return statement
    is_extra = accept(source, "also")
    at = source.at if source.skip() else len(source.text)
    if source.skip() not in ("[", "<"):
        raise source.unexpected("a [card] or a <group>, then '=' and its steps")
    target = unwind(read_operand(source))
    if not isinstance(target, Name):
        raise source.fault("expected a [card] or a <group>", at)
    reader = _EntryReader(source, _read_occasion(source))
    source.expect("=", "after the name")
    if braced:
        source.expect("{", "before the steps")
    text = reader.read("}" if braced or source.accept("{") else "")
    source.accept(";")
    problem = _slip_in(text) if reader.steps else "has no steps; give one such as 'draw 1'"
    if problem and reader.is_sound:
        source.report(f"'{target.text}' {problem}", at)
    return Entry(target, source, text if reader.is_sound and not problem else None, is_extra)


def _slip_in(text: CardText[Expression]) -> str | None:
    """What would be read without a fault, and yet cannot have been meant."""
    for effect in text.effects:
        blocks = list(parts_in(effect, Effect))
        costs = [cost for block in blocks for cost in block.costs]
        is_paid = any(cost.word == "pay" and cost.take for cost in costs)
        is_bounded = is_paid or speaks_of_x([costs, [block.needs for block in blocks]])
        if speaks_of_x(effect) and not is_bounded:
            return "speaks of x, but no cost does; pay {X}, or keep a spell's x with set $x x"
        taps_itself = any((c.word, c.which.scope) == ("tap", "self") for c in effect.costs)
        if taps_itself and effect.way is Way.FROM_FIELD and not effect.no_tap:
            return "is tapped already by a use 'from field'; leave out 'tap self'"
    return None


def _read_occasion(source: Source) -> Steps:
    way = one_of(source, list(Way))
    if not way and source.skip().isalpha():
        advice = hint(_next_words(source, 2), Way) or f"; or first one of: {', '.join(Way)}"
        raise source.unexpected("'=' after the name", advice)
    effect = Effect[Expression](way or Way.FROM_HAND)
    if way is Way.ON_SIGNAL:
        effect = replace(effect, signal=read_signal(source))
    if effect.way.befalls_a_card and accept(source, "of"):
        effect = replace(effect, of=read_whom(source, "attached"))
    is_its_own = effect.way.befalls_a_card and effect.of.scope == "self"
    if is_its_own and (source.skip() in ("[", "<", "(") or comes_next(source, "while in")):
        raise source.unexpected("'=', or 'of' and the cards that the event befalls")
    if effect.way.is_trigger and accept(source, "while in"):
        effect = replace(effect, listens_in=expect_one_of(source, list(get_args(Origin))))
    return effect


class _EntryReader:
    """Goes on after a faulty step, so that every fault is told at once."""

    def __init__(self, source: Source, occasion: Steps) -> None:
        self.steps, self.is_sound = 0, True
        self._source, self._occasion, self._text = source, occasion, CardText[Expression]()

    def read(self, end: str) -> CardText[Expression]:
        effect = self._read_steps(end, 0)
        return replace(self._text, effects=[] if effect is self._occasion else [effect])

    def _read_steps(self, end: str, depth: int) -> Steps:
        source, effect = self._source, self._occasion
        while (mark := source.skip()) != end:
            if mark in ("", "}"):
                raise source.unexpected("'}' to close the steps" if end else "a step")
            self.steps += 1
            try:
                if depth or not self._read_line():
                    effect = self._with_next_step(effect, depth)
                has_block = effect.actions and effect.actions[-1].blocks
                if not source.accept(";") and source.skip() != end and not has_block:
                    source.expect(";", "after the step")
            except SyntaxFaultError:
                source.take(_REST_OF_STEP)
                source.accept(";")
                self.is_sound = False
        source.at += len(end)
        return effect

    def _read_line(self) -> bool:
        source, text = self._source, self._text
        refuse_idle_keywords(source)
        word: Any = one_of(source, _LINES)
        if word == "makes":
            mana = read_symbols(source, read_mana)
            text.makes.append(Makes(mana, _read_expression_after(source, "if")))
        elif word == "enters tapped":
            text.untapped_if.append(_read_expression_after(source, "unless"))
        elif word:
            at, trait = source.at, _read_trait(source, word)
            if speaks_of_x(trait) or _speaks_of_it(trait):
                raise source.fault(f"'{word}' holds all the time, so it knows no 'x' or 'it'", at)
            text.traits.append(trait)
        return word is not None

    def _with_next_step(self, effect: Steps, depth: int) -> Steps:
        source, at = self._source, self._source.at
        if word := one_of(source, _WORDS):
            has_blocks = word in ("if", "may", "choose", "repeat")
            action = self._read_blocks(word, depth + 1) if has_blocks else read_action(source, word)
            return self._with_action(effect, action, at)
        if accept(source, "needs"):
            self._check_early(effect, "needs", at)
            return replace(effect, needs=(*effect.needs, read_test(source)))
        if not depth and accept(source, "once"):
            label = source.take(_LABEL)
            return replace(effect, labels=(*effect.labels, keyword(label[0]) if label else ""))
        if not depth and (switch := one_of(source, _SWITCHES)):
            return self._with_switch(effect, switch, at)
        if outer := one_of(source, [*_LINES, *_SWITCHES, "once"]):
            raise source.fault(f"'{outer}' is about the whole entry; move it out of the block", at)
        guess = hint(_next_words(source, 1), _STEPS) or f". The steps are: {', '.join(_STEPS)}"
        raise source.unexpected("a step", guess)

    def _with_switch(self, effect: Steps, switch: str, at: int) -> Steps:
        source = self._source
        if switch == "no tap" and effect.way is not Way.FROM_FIELD:
            raise source.fault("'no tap' belongs in an entry 'from field'", at)
        if switch == "must" and not effect.way.is_trigger:
            raise source.fault("'must' belongs in a trigger, such as 'on enter'", at)
        if switch == "cast" and source.skip().isdigit():
            effect = replace(effect, mana_value=read_small_number(source))
        change: dict[str, Any] = {switch.replace(" ", "_"): True}
        return replace(effect, **change)

    def _read_blocks(self, word: Word, depth: int) -> Action[Expression]:
        source = self._source
        if depth > _DEEPEST:
            raise source.fault(f"this is nested past the limit of {_DEEPEST} blocks", source.at)
        needs = (read_test(source),) if word == "if" else ()
        number = read_count(source) if word == "repeat" else 0
        blocks: list[Steps] = []
        while not blocks or (word == "choose" and accept(source, "or")):
            source.expect("{", f"before the steps of '{word}'")
            blocks.append(self._read_steps("}", depth))
        if word == "choose" and comes_next(source, "else"):
            raise source.unexpected("'or' between the blocks of 'choose'")
        if word in ("if", "may") and accept(source, "else"):
            blocks.append(self._read_else(depth))
        blocks[0] = replace(blocks[0], needs=(*needs, *blocks[0].needs))
        return Action(word, number, blocks=tuple(blocks))

    def _read_else(self, depth: int) -> Steps:
        if accept(self._source, "if"):
            return replace(self._occasion, actions=(self._read_blocks("if", depth + 1),))
        self._source.expect("{", "after 'else'")
        return self._read_steps("}", depth)

    def _with_action(self, effect: Steps, action: Action[Expression], at: int) -> Steps:
        source, word, way = self._source, action.word, effect.way
        if word == "pay":
            self._check_early(effect, word, at)
        if _speaks_of_it(action) and not way.befalls_a_card:
            raise source.fault(f"'it' is the card of an event, and '{way}' has none", at)
        is_placed = way is Way.FROM_FIELD or way.is_trigger
        if word == "sacrifice" and action.which.scope == "self" and not (is_placed or effect.stays):
            problem = "a bare 'sacrifice' is of this card, and so belongs in an entry 'from field'"
            raise source.fault(f"{problem}; for other cards, write sacrifice 1 [Name]", at)
        if word == "stay" and way in (Way.ON_DISCARD, Way.ON_DIE):
            problem = f"'stay' moves no card in an entry '{way}'"
            raise source.fault(f"{problem}; write move self from discard to field", at)
        if word == "stay" and (effect.stays or is_placed):
            return replace(effect)
        if _is_a_cost(action, effect):
            return replace(effect, costs=(*effect.costs, action))
        return replace(effect, actions=(*effect.actions, action))

    def _check_early(self, effect: Steps, word: str, at: int) -> None:
        if effect.actions:
            problem = f"'{word}' must stand before every step that is no cost"
            raise self._source.fault(f"{problem}; move it before '{effect.actions[0].word}'", at)


def _is_a_cost(action: Action[Expression], so_far: Steps) -> bool:
    word, scope = action.word, action.which.scope
    if word == "pay" or (word, scope) == ("tap", "exactly"):
        return True
    if word == "discard":
        is_early = all(each.word in ("stay", "add") for each in so_far.actions)
        return scope not in ("all", "up to") and is_early
    gives_up = word in ("sacrifice", "tap", "lower", "remove counters") or (
        word == "move" and action.to not in ("top", "bottom", "deck")
    )
    return gives_up and scope not in ("all", "up to") and not so_far.actions


def _read_trait(source: Source, word: Any) -> Trait[Expression]:
    if word in get_args(Keyword):
        return Trait("gives", keywords=(word,))
    trait = Trait[Expression](word)
    if word in ("gives", "discount"):
        trait = replace(trait, which=read_whom(source, "self", "attached"))
    has_numbers = source.skip() in ("+", "-") or (word == "creature" and source.skip() not in ";}")
    if word == "discount" or has_numbers:
        trait = replace(trait, power=read_signed(source))
    if word != "discount" and has_numbers:
        source.expect("/", "between the power and the toughness")
        trait = replace(trait, toughness=read_signed(source))
    if word == "gives":
        trait = replace(trait, keywords=read_keywords(source))
        if not (has_numbers or trait.keywords):
            raise source.unexpected("what it gives, as in gives other <Goblin> +1/+1 haste")
    is_tested = word in ("gives", "discount") and accept(source, "if")
    return replace(trait, needs=(read_test(source),)) if is_tested else trait


def _next_words(source: Source, number: int) -> str:
    return " ".join(re.findall(r"\w+", source.text[source.at : source.at + 40])[:number])


def _speaks_of_it(part: object) -> bool:
    return any(which.scope == "it" for which in parts_in(part, Which))


def _read_expression_after(source: Source, word: str) -> Expression | None:
    return unwind(read_expression(source)) if accept(source, word) else None
