"""`calc deck`: any deck, and any condition on the hand."""

from functools import partial

from tabletop_calc import deck
from tabletop_calc._commands.call import WITH_FRACTIONS, Shown
from tabletop_calc._commands.deck.answering import (
    answer,
    answer_files,
    answer_for_hand,
    answer_for_lists,
    answer_with_a_list,
)
from tabletop_calc._commands.deck.files import CalculatorFlags
from tabletop_calc._commands.wiring import Argument, Commands
from tabletop_calc._results.formats.cells import visible

commands = Commands(
    "deck",
    count="How many cards of one kind you will hold.",
    mana="Magic: can your lands pay for each spell on time?",
)
_FILES = Argument("files", "[FILE]...", "Scenario files, or folders of them.")
_HAND = Argument(
    "cards", "FILE CARD...", "A scenario file, which --scenario makes optional, and the hand."
)
_of_list = partial(commands.add, run=answer)
_of_file = partial(_of_list, argument=Argument("file", "[FILE]", "A scenario file."))
_of_files = partial(commands.add, argument=_FILES, run=answer_files)

commands.add(
    deck.goldfish,
    "Magic: on which turn a list wins, from its cards' own text.",
    "--deck my-list.txt --cards scryfall --save report.png",
    "--deck old.txt --versus new.txt --cards oracle-cards.json",
    run=answer_for_lists,
)
_of_file(
    deck.tune,
    "How many lands, what to cut, and which swaps gain.",
    "--deck my-list.txt --cards scryfall --save new-list.txt",
    "combo.txt --rules yugioh --lock Spark",
    run=answer_with_a_list,
)
_of_files(
    deck.exact,
    "The exact chance of each scenario.",
    "combo.txt --hand-size 5,6",
    "--card Opt=4 --deck-size 60 --hand-size 7 --scenario '[Opt]'",
    "combo.txt --rules magic --turn 1..4 --going both",
)
_of_files(
    deck.simulate,
    "Estimate each scenario's chance by dealing hands.",
    "combo.txt --nb-try 10M",
    options=(Shown, CalculatorFlags),
)
_of_files(deck.compare, "Test the exact chances against a simulation.", "combo.txt --seed 1")
_of_file(
    deck.advise,
    "Keep or mulligan, what to put back, and what to play first.",
    "combo.txt --rules magic --holding Bolt --holding blank=6",
    options=WITH_FRACTIONS,
    charted=False,
)
_of_file(
    deck.replay,
    "One game turn by turn, to check what the effects do.",
    "combo.txt --rules magic --turn 4 --seed 1",
    "--deck my-list.txt --cards scryfall --seed 1 --game 2",
    run=partial(answer, text=lambda table: visible(table.summary["story"])),
    charted=False,
)
_of_file(
    deck.needed,
    "The fewest copies that reach a chance.",
    "combo.txt --vary Spark=0..20 --chance 90%",
    options=WITH_FRACTIONS,
    charted=False,
)
_of_file(
    deck.best,
    "The ten best mixes of the varied cards.",
    "combo.txt --deck-size 40 --vary Spark=0..9 --vary Fuse=0..9",
    options=WITH_FRACTIONS,
)
_of_file(
    deck.check,
    "Faults and warnings, and the deck as it was read.",
    "combo.txt",
    "--deck my-list.txt",
    but=["vary"],
)
_of_file(
    deck.effects,
    "What Magic cards do, read from their text, as an effects file.",
    "--deck my-list.txt --cards scryfall",
    run=partial(answer, text=lambda table: table.summary["effects"]),
)
commands.add(
    deck.hand,
    "Which scenarios a hand meets, and with which cards.",
    "combo.txt Spark Spark 'Old Map'",
    argument=_HAND,
    but=["vary"],
    run=answer_for_hand,
)
_of_file(
    deck.graph,
    "The scenarios in Graphviz's DOT language.",
    "combo.txt | dot -Tsvg > combo.svg",
    but=["vary", "each"],
    run=partial(answer, text=lambda table: table.summary["dot"]),
)
commands.add(
    deck.sources,
    "Magic: how many sources of a colour each cost needs.",
    "--deck-size 60 --lands 25",
    options=WITH_FRACTIONS,
)
_of_file(
    deck.count_exact,
    "The exact chance of each count, and the mean.",
    "--deck my-list.txt --of '<Land>' --hand-size 7",
)
_SPARKS = "combo.txt --of '[Spark]'"
_of_file(deck.count_simulate, "Estimate each count's chance by dealing hands.", _SPARKS)
_of_file(deck.count_compare, "Test the exact chances against a simulation.", f"{_SPARKS} --seed 1")
_SPELLS = "--deck my-list.txt --cards oracle-cards.json"
_of_list(
    deck.mana_exact,
    "The exact chance to cast each spell on curve.",
    _SPELLS,
    "--card Plains=16 --deck-size 40 --cost 2WW",
)
_of_list(
    deck.mana_simulate,
    "Estimate the chances by dealing games.",
    "--deck my-list.txt --cost '{1}{U}{U}'",
)
_of_list(deck.mana_compare, "Test the exact chances against a simulation.", _SPELLS)
