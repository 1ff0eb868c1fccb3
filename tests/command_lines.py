"""Every command, and small runs of them that show all their fields."""

from tabletop_calc._commands.app import GROUPS, build_app
from tests.support import EXAMPLES, ROOT


def leaves(command, path=()):
    children = getattr(command, "commands", None)
    if not children:
        return {" ".join(path): command}
    return {
        k: v for name, child in children.items() for k, v in leaves(child, (*path, name)).items()
    }


COMMANDS = leaves(build_app({"", *GROUPS}))


def command_of(line):
    return max((name for name in COMMANDS if f"{line} ".startswith(f"{name} ")), key=len)


QUICK, LIGHTHOUSE = "--nb-try 2000 --seed 1", EXAMPLES / "lighthouse.txt"
TINY = "--card a=2 --deck-size 20 --scenario [a]"
EMBER = f"--deck {EXAMPLES}/ember-list.txt --cards {EXAMPLES}/ember-cards.csv"
SMALL = "--highest 6 --target 11"
LINES = [
    "outcomes --holding Kh",
    "worth --hand-size 2",
    "draw --difficulties 2x2 --seed 1",
    "ndice damage roll --attack 1",
    f"deck count compare --card a=4 --deck-size 9 --of a {QUICK}",
    "deck count exact --card a=4 --deck-size 9 --of a",
    f"deck count simulate --card a=4 --deck-size 9 --of a {QUICK}",
    f"deck mana compare --card Plains=9 --cost W --versus Plains=+1 {QUICK}",
    f"deck mana exact {EMBER} --vary Mountain=18,19",
    f"deck mana simulate --card Plains=9 --cost W {QUICK}",
    f"deck effects {EMBER}",
    "deck sources",
    "deck needed --deck-size 9 --scenario [a] --vary a=1,2 --chance 50%",
    "deck best --deck-size 9 --scenario [a] --vary a=1,2",
    *(
        f"{game} {verb} {more}".strip()
        for verb in ("exact", f"simulate {QUICK}", f"compare {QUICK}")
        for game, more in [
            ("", "--without Ac"),
            ("deck", f"{LIGHTHOUSE} --vary Spark=1,2 --card Pebble=3"),
            ("deck", f"{TINY} --rules magic --keep [a] --effects {EXAMPLES}/effects/yugioh.txt"),
            ("deck", f"{TINY} --rules magic --turn 2 --soonest --versus a=+1"),
            ("llama", "--players 2 --discard 1"),
            ("opposed", "--shared-deck"),
            ("custom", "r=d6;r+n;r>2 --let n=1,2 --given r>1"),
            ("ndice opposed", "--versus amateur"),
            ("ndice fight", "--attack 2 --attack-sigma 1 --hp 3"),
            ("ndice", "--skill amateur --difficulty easy"),
            ("ndice damage", "--attack 2 --attack-sigma 1"),
            ("blackjack", f"{SMALL} --first optimal,hold"),
        ]
    ),
    f"compare --against {ROOT}/export/standard/soleil-noir-statistics_default_exact.csv",
    "hand Kh --difficulties 1xA",
    'custom exact "hit"',
    f"deck check {EMBER}",
    "needed --chance 50%",
    f"deck check {LIGHTHOUSE}",
    f"deck hand {LIGHTHOUSE} Spark",
    f"deck advise {TINY} --rules lorcana --holding blank=7",
    f"deck graph {LIGHTHOUSE}",
    f"deck replay {TINY} --rules magic --seed 1",
    "custom policy maximize(choose(1,2)*n) --let n=1",
    *(f"custom {verb} a=secret(d2);maximize(choose(1,2)==a)" for verb in ("exact", "policy")),
    f"llama simulate --shuffles 1 --players 2 {QUICK}",
    "llama hand 1 3",
    f"shuffle --riffle gsr {QUICK}",
    "ndice roll",
    "ndice needed --chance 50%",
    "ndice levels",
    f"blackjack solve {SMALL}",
    "blackjack advise --hand 7,4 --shown 9 --opponent median",
]
TIDEWOOD = f"--deck {EXAMPLES}/tidewood-list.txt --cards {EXAMPLES}/tidewood-cards.csv"
LEARNING = f"--rules magic --play learned --practice 500 {QUICK}"
LEARNED = [
    f"deck compare {TINY} {LEARNING}",
    f"deck advise {TINY} {LEARNING} --taken 1 --holding a --holding blank=6",
    f"deck replay {EMBER} --practice 0 --seed 1",
    f"deck goldfish {TIDEWOOD} --turn 5 --practice 100 --nb-try 200 --seed 1",
    f"deck tune {EMBER} --life 5 --turn 4 --practice 300 --nb-try 300 --seed 1",
]
