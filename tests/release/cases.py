"""Command lines that read what users store, in `files/`, or write what their programs read."""

_QUICK = "--nb-try 500 --seed 1"
_VERBS = ("exact", f"simulate {_QUICK}", f"compare {_QUICK} --alpha 1e-9")
_TYPED = "--deck arena.txt --cards types.csv"
_PLAYED = "--rules magic --going both --mulligans 1"
_SMALL = "--highest 5 --target 9"
_OTHER_DECK = "--suit hearts --jokers 3 --decks 2 --without Ah,joker"

READINGS = [
    "exact --config my.properties --no-export",
    "compare --against soleil-noir-statistics_default_10000.csv",
    "deck exact combo.txt",
    "deck exact grouped.txt",
    f"deck exact combo.txt {_PLAYED} --effects effects.txt",
    "deck exact mana.txt --rules magic --hand-size 3 --mulligans 0 --turn 3",
    "deck exact zones.txt --rules magic --hand-size 3 --mulligans 0 --set-aside 1",
    *(f"deck check --deck {name}" for name in ("tagged.txt", "online.dek", "pocket.txt")),
    f"deck check {_TYPED}",
    "deck check --deck duel.ydk --names names.csv",
    "deck check --deck ydke://DAAAAAwAAAA=!!! --names names.csv",
    "custom exact --file pool.calc --let n=2",
    "custom exact --file game.calc",
]
"""Their rows stay the same."""

SHAPES = [
    *(
        f"{game} {verb} {more}".strip()
        for verb in _VERBS
        for game, more in [
            ("", "--hand-size 4 --difficulties 2xA --no-export"),
            ("opposed", "--hand-size 2 --versus 3"),
            ("deck", "combo.txt --vary Ash=2,3"),
            ("deck", f"{_TYPED} --scenario [Bolt] --versus Bolt=-1"),
            ("deck", f"{_TYPED} --scenario [Bolt] {_PLAYED} --turn 2 --soonest"),
            ("deck count", "combo.txt --of <Start>"),
            ("deck mana", f"{_TYPED} --unknown blank"),
            ("custom", "--file pool.calc --let n=2"),
            ("llama", "--players 2"),
            ("ndice", "--skill amateur --difficulty easy"),
            ("ndice opposed", "--skill competent --versus amateur"),
            ("ndice fight", "--attack 5 --hp 9"),
            ("ndice damage", "--attack 10 --attack-sigma 3 --defense 6 --at-least 2"),
            ("blackjack", _SMALL),
        ]
    ),
    "hand Kh Jc 2c joker",
    "draw --difficulties 1xQ --seed 1",
    "outcomes --hand-size 1",
    "worth --strategy advantage --hand-size 5 --difficulties 3x2",
    "needed --chance 50% --difficulties 2x2",
    "deck advise combo.txt --rules lorcana --holding blank=7",
    "deck needed combo.txt --vary Ash=0..5 --chance 50%",
    "deck best combo.txt --vary Ash=2..4 --deck-size 21",
    "deck sources --deck-size 40 --lands 17",
    "deck hand combo.txt Ash Bee",
    "deck graph combo.txt",
    f"deck effects {_TYPED}",
    f"deck replay {_TYPED} --scenario [Bolt] --rules magic --seed 1",
    f"deck compare {_TYPED} --scenario [Bolt] --rules magic --play learned --practice 500 "
    f"{_QUICK} --alpha 1e-12",
    f"deck goldfish {_TYPED} --unknown blank --aim development --versus Bolt=+1 --turn 3 "
    f"--practice 500 {_QUICK}",
    "custom policy --file game.calc",
    "llama hand 5 6 L 1",
    f"llama simulate --kinds 4 --copies 2 --hand-size 2 --players 2 --shuffles 1 {_QUICK} "
    "--start piles.txt",
    f"shuffle --cards 10 --shuffles 1 {_QUICK}",
    "ndice roll --seed 1",
    "ndice damage roll --attack 5 --seed 1",
    "ndice needed --chance 75% --difficulty hard",
    "ndice levels",
    f"blackjack solve {_SMALL}",
    "blackjack advise --hand 7,4,5 --shown 9 --moves draw,hold --opponent median",
]
"""Their JSON keeps its fields, and each field its type."""

EXPORTS = [
    "exact --holding Kh,Ks --hand-size 4",
    "exact --strategy all",
    "exact --digits 0",
    "exact --config my.properties --decimal-separator .",
    f"exact {_OTHER_DECK}",
    "exact --jokers 0",
    f"simulate {_QUICK}",
    f"compare --strategy advantage {_QUICK}",
    f"deck simulate combo.txt {_QUICK} --verbose --scenario_output_flag",
]
"""Their files keep their names and, where they are exact, their bytes."""
