"""The cards of one game, sorted into the kinds that its question and its effects tell apart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tabletop_calc._games.deck.language.conditions import Condition, members
from tabletop_calc._games.deck.language.effects import Action, CardText
from tabletop_calc._games.deck.play import bags
from tabletop_calc._games.deck.play.bags import BLANKS, EMPTY, ONE, Bag, Kinds
from tabletop_calc._games.deck.play.relevance import relevant, speaks_of_damage
from tabletop_calc._games.deck.play.rules import Situation
from tabletop_calc._games.deck.play.slots import Slots, damage_looked_at, mentioned_by
from tabletop_calc._games.deck.study import Mix, Study
from tabletop_calc._inputs.errors import InputError, LimitError
from tabletop_calc._inputs.names import counted


@dataclass(frozen=True)
class Cards:
    """`names` and `texts` go by kind. The `deck` is without the cards that you are `holding`."""

    slots: Slots
    names: list[list[str]]
    kind_of: Mapping[int, int]
    texts: Mapping[int, CardText[Condition]]
    deck: Bag
    holding: Bag
    outside: Bag
    hand_limit: int | None
    enough_damage: int
    """More makes no difference."""

    @property
    def kinds(self) -> int:
        return self.slots.kinds

    @cached_property
    def tests(self) -> list[Condition]:
        """The conditions in effects."""
        return list(dict.fromkeys(test for text in self.texts.values() for test in text.tests()))

    @cached_property
    def created(self) -> Kinds:
        return self.slots.kinds_of(_created_by(self.actions))

    @cached_property
    def actions(self) -> list[Action[Condition]]:
        return [action for text in self.texts.values() for action in text.actions]

    def most_of(self, kinds: Kinds) -> int:
        every = self.deck + self.holding + self.outside
        return bags.MAX_CARDS if self.created & kinds else bags.size(every & kinds)

    def most_in(self, slot: int) -> int:
        if slot >= self.slots.first_number:
            return (
                self.enough_damage if slot == self.slots.first_number < self.slots.first_cost else 1
            )
        return self.most_of(bags.mask_of([slot % self.kinds]))


def cards_of(
    study: Study, mix: Mix, situation: Situation, asked: Sequence[Condition], with_effects: bool
) -> Cards:
    texts = _texts_in_play(study, mix) if with_effects else {}
    texts = dict(relevant(texts, asked, situation.life is not None))
    slots = Slots(asked, texts)
    enough = damage_looked_at(map(slots.translated, asked), slots)
    kind_of = {card: kind for kind, cards in enumerate(slots.cards) for card in cards}

    def bag(counts: Iterable[tuple[int | None, int]]) -> Bag:
        kinds = ((BLANKS if c is None else kind_of.get(c, BLANKS), n) for c, n in counts)
        return sum((ONE[kind] * copies for kind, copies in kinds), EMPTY)

    if (size := study.size + study.outside.total()) > bags.MAX_CARDS:
        raise LimitError(f"{size:,} cards are past the limit of {bags.MAX_CARDS:,} for playing")
    study.check_held(mix)
    holding = bag(study.holding.items())
    deck = bag(study.copies_and_blanks(mix).items()) - holding - bag(study.gone.items())
    if situation.cards + situation.set_aside > bags.size(deck):
        aside = f" and {situation.set_aside} set aside" if situation.set_aside else ""
        left = counted(bags.size(deck), "card")
        problem = f"a hand of {situation.cards}{aside} is larger than the deck of {left}"
        raise InputError(problem, "hand_size")
    return Cards(
        slots,
        [[study.mentioned[card] for card in cards] for cards in slots.cards],
        kind_of,
        {
            kind: texts[cards[0]].mapped(slots.translated)
            for kind, cards in enumerate(slots.cards)
            if cards and cards[0] in texts
        },
        deck,
        holding,
        bag((card, n) for card, n in study.outside.items() if card in texts),
        study.limits.get("hand limit") if with_effects else None,
        bags.MAX_CARDS if speaks_of_damage(texts) else min(enough, bags.MAX_CARDS),
    )


def _texts_in_play(study: Study, mix: Mix) -> dict[int, CardText[Condition]]:
    """Of the cards in the deck and outside it, and of those that these can create."""
    copies, texts = study.copies(mix), dict[int, CardText[Condition]]()
    pending = [card for card in study.effects if copies[card] or study.outside[card]]
    while pending:
        if (card := pending.pop()) in study.effects and card not in texts:
            texts[card] = study.effects[card]
            pending += members(mentioned_by(_created_by(texts[card].actions)))
    return texts


def _created_by(actions: Iterable[Action[Condition]]) -> Iterator[Condition]:
    return filter(None, (action.which.cards for action in actions if action.word == "create"))
