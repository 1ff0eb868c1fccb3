"""The deck's public functions. Each loads its own module, so that a run starts quickly."""

from typing import Annotated, Unpack

from tabletop_calc._frame import verbs
from tabletop_calc._frame.keywords import Option, public, switch
from tabletop_calc._inputs.names import Names, listed
from tabletop_calc._results.table import Table
from tabletop_calc.deck import keywords as takes
from tabletop_calc.deck.keywords import ScenarioFile, ScenarioFiles
from tabletop_calc.deck.odds import ScenarioQuestion
from tabletop_calc.deck.settings import DeckSettings


@public
def exact(files: ScenarioFiles = (), **given: Unpack[takes.Exact]) -> Table:
    """The exact chance, by `file`, `scenario` and `cards`.

    Rows also go by `mix` where cards are varied, by `deck` where there are several, and by `turn`,
    `going` and `mulligans` where there are `rules`. What takes names and values, such as `card`,
    `group` and `vary`, takes a dict too.

    >>> table = exact(card={"Bolt": 4}, deck_size=40, scenario="[Bolt]")
    >>> table.rows[0]["exact"]
    Fraction(3903, 9139)
    """
    return verbs.exact(ScenarioQuestion(DeckSettings.read(files, given).for_exact()), given)


@public
def simulate(files: ScenarioFiles = (), **given: Unpack[takes.Simulate]) -> Table:
    """Estimates of the chances of `exact`, from `nb_try` dealt hands.

    >>> table = simulate(card={"Bolt": 4}, deck_size=40, scenario="[Bolt]", nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    return verbs.simulate(ScenarioQuestion(DeckSettings.read(files, given)), given)


@public
def compare(files: ScenarioFiles = (), **given: Unpack[takes.Compare]) -> Table:
    """`exact` and `simulate` side by side, with one verdict for all files: `summary["agrees"]`.

    >>> table = compare(card={"Bolt": 4}, deck_size=40, scenario="[Bolt]", nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    return verbs.compare(ScenarioQuestion(DeckSettings.read(files, given)), given)


@public
def count_exact(file: ScenarioFile = None, **given: Unpack[takes.CountExact]) -> Table:
    """The chance of each `count` of the cards that `of` names, such as `<Land>` or `[A] OR [B]`.

    Rows also have `at_least` and `at_most`, and the summary has the `mean`. No mulligan is chosen,
    and no card is played.

    >>> count_exact(card={"Land": 24}, deck_size=60, of="[Land]", hand_size=7).summary["mean_exact"]
    Fraction(14, 5)
    """
    from tabletop_calc.deck.count import CountQuestion, read_settings

    return verbs.exact(CountQuestion(read_settings(file, given)), given)


@public
def count_simulate(file: ScenarioFile = None, **given: Unpack[takes.CountSimulate]) -> Table:
    """Estimates of the chances of `count_exact`, from `nb_try` dealt hands.

    >>> table = count_simulate(card={"Bolt": 4}, deck_size=40, of="Bolt", nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    from tabletop_calc.deck.count import CountQuestion, read_settings

    return verbs.simulate(CountQuestion(read_settings(file, given)), given)


@public
def count_compare(file: ScenarioFile = None, **given: Unpack[takes.CountCompare]) -> Table:
    """Both side by side. The verdict covers each count, and the mean.

    >>> table = count_compare(card={"Bolt": 4}, deck_size=40, of="Bolt", nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    from tabletop_calc.deck.count import CountQuestion, read_settings

    return verbs.compare(CountQuestion(read_settings(file, given)), given)


@public
def mana_exact(**given: Unpack[takes.ManaExact]) -> Table:
    """For each spell (`card`), at the `turn` of its mana value: the chance that lands pay for it.

    The `event` is `castable`, or `given-lands` for the games that have enough lands. `card_data`
    gives the spells' costs and the lands' colours. `cost` asks for any costs in their place, and
    `land` describes lands: `{"Tundra": "WU"}`.

    >>> table = mana_exact(card={"Plains": 16, "Forest": 9}, deck_size=60, cost="{2}{W}{W}")
    >>> round(table.row(event="given-lands")["probability"], 4)
    0.9369
    """
    from tabletop_calc.deck.mana.curve import ManaQuestion
    from tabletop_calc.deck.mana.settings import ManaSettings

    return verbs.exact(ManaQuestion(ManaSettings.read(given)), given)


@public
def mana_simulate(**given: Unpack[takes.ManaSimulate]) -> Table:
    """Estimates of the chances of `mana_exact`, from `nb_try` games for each cost.

    >>> table = mana_simulate(card={"Plains": 17}, deck_size=40, cost="1W", nb_try=1000, seed=1)
    >>> table.rows[0]["trials"]
    1000
    """
    from tabletop_calc.deck.mana.curve import ManaQuestion
    from tabletop_calc.deck.mana.settings import ManaSettings

    return verbs.simulate(ManaQuestion(ManaSettings.read(given)), given)


@public
def mana_compare(**given: Unpack[takes.ManaCompare]) -> Table:
    """Both side by side, with a verdict: `summary["agrees"]`.

    >>> table = mana_compare(card={"Plains": 17}, deck_size=40, cost="1W", nb_try=1000, seed=1)
    >>> table.summary["agrees"]
    True
    """
    from tabletop_calc.deck.mana.curve import ManaQuestion
    from tabletop_calc.deck.mana.settings import ManaSettings

    return verbs.compare(ManaQuestion(ManaSettings.read(given)), given)


@public
def sources(**given: Unpack[takes.Sources]) -> Table:
    """For each `cost`, such as `1CC`: the fewest `sources` of its colour among your `lands`.

    They give a `given-lands` chance of 89% plus the mana value in points. The deck has 60 cards
    with 25 lands, or 99 with 41 where `rules` are `commander`.

    >>> sources().row(cost="1CC")["sources"]
    18
    """
    from tabletop_calc.deck.mana.sources import fewest_sources

    return fewest_sources(given)


@public
def needed(file: ScenarioFile = None, **given: Unpack[takes.Needed]) -> Table:
    """For each scenario, the `mix` with the fewest of the varied cards that reaches the `chance`.

    `mix` is None where none does. An avoided scenario must be avoided that often.

    >>> table = needed(deck_size=40, scenario="[Key]", vary={"Key": "0..20"}, chance="90%")
    >>> table.rows[0]["mix"]
    {'Key': 14}
    """
    from tabletop_calc.deck.mixes.needed import fewest_copies

    return fewest_copies(file, given)


@public
def best(file: ScenarioFile = None, **given: Unpack[takes.Best]) -> Table:
    """The ten best mixes of the varied cards, by `rank`, for each `deck_size` that is given.

    The other cards stay, and blanks fill the deck up. Scenarios count equally, or by `weight`, and
    an avoided one counts as its opposite. `summary["proved"]` says that no mix is better.

    >>> table = best(deck_size=10, scenario="[A] AND [B]", vary={"A": "0..9", "B": "0..9"})
    >>> table.rows[0]["mix"]
    {'A': 5, 'B': 5}
    """
    from tabletop_calc.deck.mixes.best import best_mixes

    return best_mixes(file, given)


@public
def advise(file: ScenarioFile = None, **given: Unpack[takes.Advise]) -> Table:
    """For the hand that you are `holding`: the chance after each `move`, keep or mulligan.

    `taken` mulligans are behind you. A row says whether its move is `best`, which cards it puts on
    the `bottom` or would `swap`, and which card to `play_first`. Without `rules`, the hand is one
    in mid-game, and `hand_size` more cards are drawn: none, unless it is given. With learned
    play, a row has an `estimate`, and its `rivals` give up other cards.

    >>> hand = {"Bolt": 1, "blank": 6}
    >>> deck = {"card": {"Bolt": 4}, "deck_size": 60, "scenario": "[Bolt]"}
    >>> advise(**deck, rules="magic", holding=hand).row(best=True)["move"]
    'keep'
    """
    from tabletop_calc.deck.play.advice import advice

    return advice(file, given)


@public
def replay(file: ScenarioFile = None, **keywords: Unpack[takes.Replay]) -> Table:
    """One seeded game for the first scenario: each `step` with its `turn`, `action` and `names`.

    `summary["story"]` is the same as text, and `summary["holds"]` says how the game ended. With
    no scenario, it is one of the games of `goldfish`.

    >>> table = replay(card={"Bolt": 60}, scenario="[Bolt]", rules="magic", seed=1)
    >>> table.rows[0]["action"], table.summary["holds"]
    ('draw', True)
    """
    if file is None and not (listed(keywords["scenario"]) or listed(keywords["avoid"])):
        from tabletop_calc.deck.goldfishing.replay import replayed_list

        return replayed_list(keywords)
    from tabletop_calc.deck.play.replay import replayed_game

    return replayed_game(file, keywords)


@public
def goldfish(**keywords: Unpack[takes.Goldfish]) -> Table:
    """How a Magic `deck` plays alone, from its `card_data`: a row for each `turn`.

    A player learns to win soonest. `summary` has the `median_turn` and the mean `kill_turn`, and
    `summary["by_deck"]` also the share `won_by_turn`, the mulligans and the spells that get stuck.
    More decks, or `versus`, give a `difference`. With `aim="development"`, it plays to cast the
    most mana value soonest.

    >>> data = b"Name,Type,Mana cost,Power,Toughness\\nBear,Creature,{1}{G},2,2"
    >>> table = goldfish(card={"Forest": 24, "Bear": 36}, card_data=data, practice=2000, seed=1)
    >>> table.summary["median_turn"]
    6
    """
    from tabletop_calc.deck.goldfishing.report import goldfish_report

    return goldfish_report(keywords)


@public
def tune(file: ScenarioFile = None, **keywords: Unpack[takes.Tune]) -> Table:
    """Each `card` of a list with its `worth`: what is lost where one copy is blank. Worst first.

    A Magic `deck` is played as in `goldfish`, and with a scenario, any deck is played for that.
    `summary` has the counts of `lands`, the `swaps` that gain, and the tuned `list` as text.

    >>> deck = {"card": {"A": 1, "B": 3}, "deck_size": 10, "scenario": "[A] AND [B]"}
    >>> tune(**deck, nb_try=2000, seed=1).summary["swaps"][0]["in"]
    'A'
    """
    from tabletop_calc.deck.tuning.report import tuning_report

    return tuning_report(file, keywords)


@public
def check(file: ScenarioFile = None, **given: Unpack[takes.Check]) -> Table:
    """The deck as it was read: `card`, `copies` and `groups`. Warnings are in the table's notes.

    `summary["lines"]` says how each line of a deck list was taken.

    >>> check(card={"Bolt": 4}, deck_size=60).summary["deck_size"]
    60
    """
    from tabletop_calc.deck.inspection import deck_as_read

    return deck_as_read(file, given)


@public
def effects(file: ScenarioFile = None, **given: Unpack[takes.Effects]) -> Table:
    """What each Magic card does, as `effects="auto"` reads it from the `card_data`.

    A `card` has the `status` whole, part or none, its `entries`, and the text that is `left_out`.
    `summary["effects"]` is the whole as an effects file.

    >>> data = b"Name,Type,Mana cost,Text\\nStone,Artifact,{2},{T}: Add {C}."
    >>> effects(card={"Stone": 4}, card_data=data).rows[0]["entries"]
    ['[Stone] = { cast; pay {2}; stay; makes {C}; }']
    """
    from tabletop_calc.deck.derived_effects import derived_effects

    return derived_effects(file, given)


@public
def hand(
    file: ScenarioFile,
    cards: Annotated[Names, Option(None, "The names of the cards in the hand.")],
    **given: Unpack[takes.Check],
) -> Table:
    """Which scenarios those cards meet (`holds`), and with which of them (`uses`).

    >>> hand(None, ["Bolt"], card={"Bolt": 4}, scenario="[Bolt]").rows[0]["holds"]
    True
    """
    from tabletop_calc.deck.inspection import scenarios_met

    return scenarios_met(file, cards, given)


@public
def graph(
    file: ScenarioFile = None,
    *,
    each: Annotated[bool, switch("Whether every row has the `dot` of its scenario alone.")] = False,
    **given: Unpack[takes.Check],
) -> Table:
    """The scenarios in Graphviz's language: `summary["dot"]`.

    >>> "Bolt" in graph(card={"Bolt": 4}, scenario="[Bolt]").summary["dot"]
    True
    """
    from tabletop_calc.deck.inspection import scenario_graph

    return scenario_graph(file, each, given)
