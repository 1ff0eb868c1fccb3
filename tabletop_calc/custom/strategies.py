"""One player's strategy at one choice of a game with secrets."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from tabletop_calc._exact.custom.games.best_play import Decision, Play
from tabletop_calc._exact.custom.secrets.course import Seen
from tabletop_calc._exact.custom.secrets.equilibrium import Advice, Equilibrium
from tabletop_calc._games.custom.blocks import Block, Program
from tabletop_calc._games.custom.program import Values
from tabletop_calc._games.custom.supplies import Token
from tabletop_calc._results.layout import CHANCE, Chart, Column, Layout
from tabletop_calc._results.report import Section
from tabletop_calc._results.values import Chance, Record, Row
from tabletop_calc.custom.situations import Heading, Situations, amount, rank

_MOST_DRAWN = 16
_COLUMNS = Column("move", "Move"), CHANCE, Column("worth", "Worth", digits=4)


class _Turn(NamedTuple):
    advice: Advice
    situation: Row
    moves: list[str]


class SecretChoice:
    """A situation is where the game stood when nothing was secret, and all that was seen since."""

    def __init__(
        self, advice: Sequence[Advice], play: Equilibrium, program: Program, heading: Heading
    ) -> None:
        self.heading, self._program, graph = heading, program, play.graph
        by_start = defaultdict[int, list[Advice]](list)
        for each in advice:
            by_start[graph.numbers[each.start]].append(each)
        self.turns = list[_Turn]()
        for number, own in sorted(by_start.items()):
            block, terms = graph.block(own[0].turn.node), graph.game.states[number]
            starts = {
                node: Decision(
                    node, block, dict(zip(terms, graph.states[node], strict=True)), (), 0
                )
                for node in {each.start for each in own}
            }
            self._names = Situations(list(starts.values()), program)
            starts = {each.node: each for each in self._names.decisions}
            places = {
                node: [rank(start.situation[term]) for term in self._names.names]
                for node, start in starts.items()
            }
            for each in sorted(own, key=lambda each: (places[each.start], _order(each.seen))):
                moves = (graph.moves[each.turn.node][at] for at in each.turn.offer.edges.values())
                before, labels = self._names.row(starts[each.start]), map(self._names.move, moves)
                self.turns.append(_Turn(each, self._situation(before, each.seen), list(labels)))
        self._tell_apart()

    @property
    def sizes(self) -> list[int]:
        return [len(each.moves) for each in self.turns]

    @property
    def example(self) -> str:
        return _in_words(self.turns[-1].situation)

    def narrow(self, asked: Mapping[str, str]) -> None:
        wanted = {name: _bare(text) for name, text in asked.items()}
        self.turns = [
            turn
            for turn in self.turns
            if all(_bare(turn.situation.get(name, "")) == text for name, text in wanted.items())
        ]

    def moves_used(self) -> Iterator[tuple[str, bool]]:
        for advice, _, moves in self.turns:
            if advice.is_on_own_path:
                yield from zip(moves, map(bool, advice.chances), strict=True)

    def records(
        self, has_all_moves: bool, turns: Sequence[_Turn] | None = None
    ) -> Iterator[Record]:
        for advice, situation, moves in self.turns if turns is None else turns:
            for move, chance, worth in zip(moves, advice.chances, advice.worths, strict=True):
                if chance or has_all_moves:
                    yield {
                        **self.heading.keys,
                        "situation": situation,
                        "move": move,
                        "chance": Chance(chance),
                        "worth": None if worth is None else amount(worth),
                        **({"worth_exact": None} if worth is None else {}),
                        "best": bool(chance),
                    }

    def section(self, everywhere: bool) -> Section:
        turns = self.turns if everywhere else self._in_play
        names = dict.fromkeys(name for each in turns for name in each.situation)
        down = tuple(Column("situation", name, entry=name) for name in names)
        lines = [
            {
                **record,
                "situation": {name: _text(record["situation"].get(name, "")) for name in names},
            }
            for record in self.records(True, turns)
        ]
        title = f"{self.heading.title}: {self._names.choice.text}"
        return Section(lines, Layout(title, (*down, _COLUMNS[0]), columns=_COLUMNS[1:]))

    def charts(self) -> Iterator[Chart]:
        if 0 < len(self._in_play) <= _MOST_DRAWN:
            bars = [
                {**each, "situation": _in_words(each["situation"]) or "always"}
                for each in self.records(True, self._in_play)
            ]
            across, caption = Column("situation", "Situation"), self.heading.title
            yield Chart("bars", across, _COLUMNS[0], value=CHANCE, caption=caption, records=bars)

    @property
    def _in_play(self) -> list[_Turn]:
        return [each for each in self.turns if each.advice.is_on_own_path and each.moves[1:]]

    def _situation(self, before: Row, seen: Sequence[Seen], has_options: bool = False) -> Row:
        by_name = defaultdict[str, list[Any]](list)
        for each in seen:
            if each.observation[0] != "options":
                by_name[each.name].append(self._label(each.value))
            elif has_options:
                by_name[each.name].append(" or ".join(map(_text, map(self._label, each.value))))
        since = {n: v[0] if len(v) == 1 else ", ".join(map(_text, v)) for n, v in by_name.items()}
        return {
            f"earlier {name}" if name in since else name: v for name, v in before.items()
        } | since

    def _tell_apart(self) -> None:
        """Where only the options differ, they are part of the situation."""
        alike = Counter(tuple(each.situation.items()) for each in self.turns)
        for at, turn in enumerate(self.turns):
            if alike[tuple(turn.situation.items())] > 1:
                more = self._situation({}, turn.advice.seen, has_options=True)
                self.turns[at] = turn._replace(situation={**turn.situation, **more})

    def _label(self, value: Any) -> Any:
        if not isinstance(value, tuple):
            return self._program.outcomes.get(value, value)
        if len(value) != 1 or value[0][1] != 1:
            return self._names.hand(value)
        card: Token = value[0][0]
        text = self._names.hand(value)[1:-1]
        return card.value if text == str(card.value) else text


def secret_choices(play: Play, program: Program, lets: Values) -> Iterator[SecretChoice]:
    assert isinstance(play, Equilibrium)
    by_choice = defaultdict[tuple[Block, int], list[Advice]](list)
    for each in (*play.advice(0), *play.advice(1)):
        by_choice[play.graph.block(each.turn.node), each.turn.offer.player + 1].append(each)
    for heading, advice in Heading.for_each(by_choice, program, lets):
        yield SecretChoice(advice, play, program, heading)


def _order(seen: Sequence[Seen]) -> list[Any]:
    return [rank(each.value) for each in seen if each.observation[0] != "options"]


def _in_words(situation: Row) -> str:
    return "; ".join(f"{name}={_text(value)}" for name, value in situation.items())


def _text(value: object) -> str:
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def _bare(value: object) -> str:
    text = re.sub(r"""[\s"'\[\]]""", "", _text(value))
    return {"True": "yes", "False": "no"}.get(text, text)
