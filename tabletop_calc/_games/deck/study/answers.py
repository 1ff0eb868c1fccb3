"""Which uses of cards each of the opponent's answers can stop."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tabletop_calc._games.deck.language.conditions import Condition, members
from tabletop_calc._games.deck.language.effects import Action, Answer, CardText, Effect, parts_in
from tabletop_calc._games.deck.study.entries import cards_meant
from tabletop_calc._games.deck.study.scenarios import Resolver
from tabletop_calc._inputs.errors import LimitError
from tabletop_calc._inputs.mentions import mention

Texts = dict[int, CardText[Condition]]

MAX_ANSWERS = 20


def with_answers(
    texts: Texts, answers: Sequence[Answer], resolver: Resolver
) -> tuple[Texts, tuple[str, ...]]:
    """With the answers that can stop anything. Each use lists those that stop it, so cards that
    differ in that are of two kinds."""
    if len(answers) > MAX_ANSWERS:
        problem = f"{len(answers):,} answers are past the limit of {MAX_ANSWERS}"
        raise LimitError(problem, "interrupt")
    targets = {answer.wording: _targets(answer, texts, resolver) for answer in answers}
    held = tuple(answer.wording for answer in answers if targets[answer.wording])

    def marked(card: int, effect: Effect[Condition]) -> Effect[Condition]:
        numbers = tuple(n for n, answer in enumerate(held) if (card, effect) in targets[answer])
        return replace(effect, stopped_by=numbers) if numbers else effect

    return {
        card: replace(text, effects=[marked(card, effect) for effect in text.effects])
        for card, text in texts.items()
    }, held


def _targets(
    answer: Answer, texts: Mapping[int, CardText[Condition]], resolver: Resolver
) -> set[tuple[int, Effect[Condition]]]:
    cards = list(texts)
    if answer.cards:
        meant = cards_meant(answer.cards, resolver, answer.source, answer.at)
        if not (meant and meant.uses):  # The resolver has said why.
            return set()
        cards = list(members(meant.uses))
    effects = ((card, effect) for card in cards for effect in texts.get(card, CardText()).effects)
    uses = {(card, effect) for card, effect in effects if _has_a_step(effect, answer.steps)}
    if not uses:
        step = f"the step {' or '.join(answer.steps)}" if answer.steps else "a step to stop"
        problem = f"no effect{' of these cards' * bool(answer.cards)} has {step}"
        advice = f"name those of your own cards that it stops, and give their {mention('effects')}"
        answer.source.report(f"{problem}; for an answer, {advice}", answer.at)
    return uses


def _has_a_step(effect: Effect[Condition], steps: Sequence[str]) -> bool:
    """Besides its costs."""
    words = {action.word for action in parts_in(effect.actions, Action)}
    words |= {"dig"} if "dig until" in words else set()
    return bool(words.intersection(steps) if steps else words)
