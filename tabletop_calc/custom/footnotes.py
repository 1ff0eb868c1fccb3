"""What is said under a table about the play that its figures rest on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tabletop_calc._exact.custom.games.best_play import Play
from tabletop_calc._games.custom.blocks import Block, Program
from tabletop_calc._results.values import Row
from tabletop_calc.custom.settings import MechanicSettings

_MOST_UNUSED = 12


def aim_of(program: Program) -> str:
    assert program.aim is not None
    return f"the {'chance' if program.goal.is_test else 'mean'} of {program.names[program.aim]}"


def aim_in_words(settings: MechanicSettings) -> str:
    program = settings.variants[0][1]
    way, opposite = ("high", "low")[:: program.sign]
    if settings.has_opponent:
        return (
            f"makes {aim_of(program)} as {way} as player 1 can, and as {opposite} as player 2 can"
        )
    return f"makes {aim_of(program)} as {way} as it can be"


def one_of_many(program: Program) -> str:
    return f"The players mix their moves. Only {aim_of(program)} is the same in every equilibrium."


def what_choices_know(settings: MechanicSettings) -> str:
    blocks = [b for _, program in settings.variants for b in program.routine.blocks.values()]
    if settings.has_secrets:
        players = (1, 2) if settings.has_opponent else (1,)
        return " ".join(_what_is_seen(player, blocks) for player in players)
    by_line = defaultdict[int, set[str]](set)
    for block in blocks:
        if block.choice:
            by_line[block.place.line].update(block.choice.knows)
    lines = (
        f"line {line} knows {', '.join(sorted(names)) or 'nothing that has a name'}"
        for line, names in sorted(by_line.items())
    )
    return f"A choice sees all that came before it: {'; '.join(lines)}."


def _what_is_seen(player: int, blocks: Iterable[Block]) -> str:
    may_see: dict[str, bool] = {}
    for event in filter(None, (block.event for block in blocks)):
        if (sees := event.audience[player - 1].bounds).high:
            may_see[event.name] = may_see.get(event.name, False) or not sees.low
    names = (name + " (at times)" * is_unsure for name, is_unsure in may_see.items())
    return f"Player {player} sees {', '.join(names) or 'only its options'}."


def exploitability(plays: Sequence[Play]) -> Row:
    gaps = [play.exploitability for play in plays]
    return {"exploitability": None if None in gaps else max(filter(None, gaps), default=0.0)}


def not_exact(unfinished: float, plays: Sequence[Play]) -> str:
    if gap := exploitability(plays)["exploitability"]:
        return (
            f"~ marks figures for which no fraction was proved. Exploitability: at most {gap:.1g}."
        )
    if plays and not any(play.is_endless for play in plays):
        return "~ marks figures whose fractions are too long to work out. They are floats."
    left = f" until a chance of {unfinished:.1g} was left" if unfinished else " in floats"
    return f"~ marks figures that rest on values without end. Those were followed{left}."


def never_used(unused: Iterable[Row]) -> str:
    by_choice = defaultdict[str, list[str]](list)
    for each in unused:
        lets = "".join(f", {name}={value}" for name, value in each.get("let", {}).items())
        by_choice[f"line {each['line']}, player {each['player']}{lets}"].append(each["move"])

    def parts() -> Iterator[str]:
        for where, moves in by_choice.items():
            more = f" and {len(moves) - _MOST_UNUSED:,} more" * (len(moves) > _MOST_UNUSED)
            yield f"{', '.join(moves[:_MOST_UNUSED])}{more} ({where})"

    if not by_choice:
        return "Every option is used in some situation."
    return f"No situation uses these options: {'; '.join(parts())}."
