"""The effects without all that cannot bear on the question. Then more cards are of one kind."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from tabletop_calc._games.deck.language.conditions import Condition, counts_damage
from tabletop_calc._games.deck.language.effects import (
    STATS,
    Action,
    CardText,
    Effect,
    Measure,
    Trait,
    Way,
    Which,
    parts_in,
)
from tabletop_calc._games.deck.play.slots import mentioned_by

Texts = Mapping[int, CardText[Condition]]

_OF_COMBAT = Way.ON_COMBAT, Way.ON_ATTACK, Way.ON_HIT


def relevant(texts: Texts, asked: Sequence[Condition], is_to_the_death: bool) -> Texts:
    texts = texts if is_to_the_death else _without(texts, ["poison", "win"])
    if counts_damage(asked):
        return _without_idle_plays(texts, asked)
    if speaks_of_damage(texts):
        return texts
    texts = _without(texts, ["damage"])
    lean = _without(texts, ["pump", "counters", "attach"])
    if speaks_of_combat(lean) or _speaks_of_sizes(lean):
        return texts
    return {
        card: replace(text, traits=[t for trait in text.traits for t in _without_sizes(trait)])
        for card, text in lean.items()
    }


def speaks_of_damage(texts: Texts) -> bool:
    tests = (test for text in texts.values() for test in text.tests())
    return counts_damage(tests) or any("damage" in (m.word, m.name) for m in _measures(texts))


def speaks_of_combat(texts: Texts) -> bool:
    ways = [effect.way for text in texts.values() for effect in text.effects]
    events = [f"on {each.name}" for each in _measures(texts) if each.word == "times"]
    return any(way in _OF_COMBAT for way in (*ways, *events))


def _without_idle_plays(texts: Texts, asked: Sequence[Condition]) -> Texts:
    """A card that does nothing when it is played is a blank, unless something would notice."""
    effects = [effect for text in texts.values() for effect in text.effects]
    actions = [action for effect in effects for action in effect.every_action]
    watching = [
        *(effect.of for effect in effects if effect.way in (Way.ON_CAST, Way.ON_DISCARD)),
        *(each.which for each in _measures(texts) if each.name in ("cast", "hand", "discard")),
        *(each.which for each in actions if each.word == "return" or each.origin == "discard"),
    ]
    tests = [*asked, *(test for text in texts.values() for test in text.tests())]
    noticed = mentioned_by(tests)
    for which in (which for which in watching if which.scope not in ("self", "it", "attached")):
        noticed |= which.cards.uses if which.cards else -1
    lean = dict[int, CardText[Condition]]()
    for card, text in texts.items():
        is_played_only = all(effect.way is Way.FROM_HAND for effect in text.effects)
        if is_played_only and not noticed >> card & 1:
            text = replace(text, effects=[each for each in text.effects if not _is_idle(each)])
        lean |= {card: text} if text != CardText() else {}
    return lean


def _is_idle(effect: Effect[Condition]) -> bool:
    return not effect.actions and all(cost.word == "pay" for cost in effect.costs)


def _speaks_of_sizes(texts: Texts) -> bool:
    """Or of anything else that needs counters or what is attached."""
    for text in texts.values():
        for trait in text.traits:
            least = 1 if trait.word == "creature" else 0
            toughness = least if trait.toughness is None else trait.toughness
            if not isinstance(toughness, int) or toughness < least or trait.word == "aura":
                return True
        if any(action.word == "remove counters" for action in text.actions):
            return True
        hosts = [
            *parts_in(text.effects, Which),
            *(t.which for t in text.traits if "haste" in t.keywords),
        ]
        if any(which.scope == "attached" for which in hosts):
            return True
    return any(each.word in STATS or each.name == "attached" for each in _measures(texts))


def _measures(texts: Texts) -> list[Measure[Condition]]:
    return list(parts_in(list(texts.values()), Measure))


def _without_sizes(trait: Trait[Condition]) -> list[Trait[Condition]]:
    if trait.word not in ("creature", "gives"):
        return [trait]
    keywords = tuple(each for each in trait.keywords if each in ("haste", "untapped"))
    lean = replace(trait, power=None, toughness=None, keywords=keywords)
    return [lean] * (trait.word == "creature" or bool(keywords))


def _without(texts: Texts, words: Collection[str]) -> Texts:
    """An ability that only did such things goes too."""

    def is_dropped(action: Action[Condition]) -> bool:
        return action.word in words and "haste" not in action.keywords

    def lean(effect: Effect[Condition]) -> Effect[Condition]:
        actions = (replace(a, blocks=tuple(map(lean, a.blocks))) for a in effect.actions)
        kept = (
            a for a in actions if not (is_dropped(a) or (a.blocks and all(map(_is_idle, a.blocks))))
        )
        return replace(effect, actions=tuple(kept))

    def of_card(effects: list[Effect[Condition]]) -> list[Effect[Condition]]:
        kept = []
        for effect in effects:
            if not any(map(is_dropped, effect.every_action)):
                kept.append(effect)
            elif not _is_idle(lean(effect)) or effect.way is Way.FROM_HAND or effect.cast:
                kept.append(lean(effect))
        return kept

    return {card: replace(text, effects=of_card(text.effects)) for card, text in texts.items()}
