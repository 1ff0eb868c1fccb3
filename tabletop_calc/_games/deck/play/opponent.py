"""The opponent's answers: a register for each, and the choice of spending one on a use."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from tabletop_calc._games.deck.language.conditions import Condition
from tabletop_calc._games.deck.language.effects import Effect
from tabletop_calc._games.deck.play.amounts import Count, unless
from tabletop_calc._games.deck.play.meaning import Meaning
from tabletop_calc._games.deck.play.registers import Register
from tabletop_calc._games.deck.play.steps import Op, Option, Step


class Opponent:
    """`answers` are as the user wrote them. Each serves once in a game."""

    def __init__(self, meaning: Meaning, answers: Sequence[str]) -> None:
        self._registers, self._answers = meaning.registers, answers
        self._targets = defaultdict[int, set[int]](set)
        for place, (_, effect) in enumerate(meaning.effects):
            for answer in effect.stopped_by if effect.actions else ():
                self._targets[answer].add(place)

    def spent(self) -> Count:
        return self._registers.count(*map(_spent, self._targets))

    def choosing(self, effect: Effect[Condition], stopped: Step, otherwise: Step) -> Step:
        options = tuple(self._options(effect.stopped_by, stopped))
        return Step(
            Op.CHOOSE, otherwise, options=options, may_stop=True, is_opponents=True, says="stopped"
        )

    def _options(self, answers: Sequence[int], then: Step) -> Iterator[Option]:
        """An answer is kept while one is left that stops only some of the same uses."""
        registers, targets = self._registers, self._targets
        ranked = sorted(answers, key=lambda answer: len(targets[answer]))
        for rank, answer in enumerate(ranked):
            sooner = (_spent(each) for each in ranked[:rank] if targets[each] <= targets[answer])
            needs = unless(registers.count(_spent(answer))), *map(registers.count, sooner)
            which = f"'s answer to {self._answers[answer]}" * (len(set(self._answers)) > 1)
            words = "by the opponent" + which.replace("{", "{{").replace("}", "}}")
            yield Option(needs, (registers.set(_spent(answer), 1),), then=then, words=words)


def _spent(answer: int) -> Register:
    return Register("answer", answer, lasts=True)
