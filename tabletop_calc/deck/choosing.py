"""Choosing the copies: the fewest that will do, and the best."""

from collections.abc import Iterable, Mapping

from tabletop_calc._inputs.documents import File, Files
from tabletop_calc._inputs.names import Names
from tabletop_calc._inputs.numbers import Number, Numbers, Whole, Wholes
from tabletop_calc._results.table import Table
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.deck.fewest import fewest_copies
from tabletop_calc.deck.ranking import best_mixes
from tabletop_calc.deck.reading import CardCounts, Groups, Variations

Weights = Mapping[str, Number] | Iterable[str]


def needed(
    file: File | None = None,
    *,
    vary: Variations,
    chance: Numbers,
    deck: Files | None = None,
    versus: Names = (),
    deck_format: str | None = None,
    encoding: str | None = None,
    names: File | None = None,
    card: CardCounts = (),
    deck_size: Whole | None = None,
    group: Groups = (),
    card_data: File | None = None,
    exact_names: bool = False,
    scenario: Names = (),
    avoid: Names = (),
    effects: File | None = None,
    effect: Names = (),
    keep_going: bool = False,
    hand_size: Wholes | None = None,
    rules: str | None = None,
    turn: Wholes | None = None,
    going: str | None = None,
    set_aside: Whole | None = None,
    keep: str | None = None,
    holding: CardCounts = (),
    gone: CardCounts = (),
    mulligans: Wholes | None = None,
    play: str = "best",
    progress: Progress = silent,
) -> Table:
    """For each scenario, the `mix` with the fewest of the varied cards that reaches the `chance`.

    `mix` is None where none does. An avoided scenario must be avoided that often.

    Arguments, besides those of `exact`:
        file: A scenario file, or None.
        chance: The chance to reach, such as "75%", or a list of them.

    >>> table = needed(deck_size=40, scenario="[Key]", vary={"Key": "0..20"}, chance="90%")
    >>> table.rows[0]["mix"]
    {'Key': 14}
    """
    return fewest_copies(**locals())


def best(
    file: File | None = None,
    *,
    vary: Variations,
    weight: Weights = (),
    deck: File | None = None,
    deck_format: str | None = None,
    encoding: str | None = None,
    names: File | None = None,
    card: CardCounts = (),
    deck_size: Wholes | None = None,
    group: Groups = (),
    card_data: File | None = None,
    exact_names: bool = False,
    scenario: Names = (),
    avoid: Names = (),
    effects: File | None = None,
    effect: Names = (),
    keep_going: bool = False,
    hand_size: Wholes | None = None,
    rules: str | None = None,
    turn: Wholes | None = None,
    going: str | None = None,
    set_aside: Whole | None = None,
    keep: str | None = None,
    holding: CardCounts = (),
    gone: CardCounts = (),
    mulligans: Wholes | None = None,
    play: str = "best",
    progress: Progress = silent,
) -> Table:
    """The ten best mixes of the varied cards, by `rank`, for each `deck_size` that is given.

    The other cards stay, and blanks fill the deck up. Scenarios count equally, or by `weight`, and
    an avoided one counts as its opposite. `summary["proved"]` says that no mix is better.

    Arguments, besides those of `exact`:
        file: A scenario file, or None.
        weight: How much scenarios count, such as {"Combo": 3}. By default, 1 each.
        deck_size: A list. By default, the deck's present size.

    >>> table = best(deck_size=10, scenario="[A] AND [B]", vary={"A": "0..9", "B": "0..9"})
    >>> table.rows[0]["mix"]
    {'A': 5, 'B': 5}
    """
    return best_mixes(**locals())
