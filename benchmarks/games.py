"""Whole games for `calc custom`, besides those of the cookbook."""

GAMES = {
    "two-kuhn.calc": """
pack = deck(1, 2, 3)
first = secret(draw(pack, 1), to=1); second = secret(draw(pack, 1), to=2)
won = 1 if first > second else -1
if choose("check", "bet") == "bet":
    won = 1 if choose("fold", "call", player=2) == "fold" else 2 * won
elif choose("check", "bet", player=2) == "bet":
    won = -1 if choose("fold", "call") == "fold" else 2 * won
maximize(won)
""",
    "two-liars.calc": """
faces = 6
first = secret(die(faces), to=1); second = secret(die(faces), to=2)
def holds(bid):
    face = bid % faces + 1
    return (first in (face, faces)) + (second in (face, faces)) > bid // faces
bid = choose(range(2 * faces)); bidder = 1
while True:
    higher = choose(range(bid + 1, 2 * faces + 1), player=3 - bidder)
    if higher == 2 * faces:
        break
    bid = higher; bidder = 3 - bidder
maximize(1 if holds(bid) == (bidder == 1) else -1)
""",
    "two-leduc.calc": """
cards = deck({1: 2, 2: 2, 3: 2})
mine = secret(draw(cards, 1), to=1)
yours = secret(draw(cards, 1), to=2)
stake = 1
folded = 0
for size in (2, 4):
    if size == 4:
        board = draw(cards, 1)
    who = 1
    raises = 0
    for turn in range(4):
        if raises == 0:
            move = choose("call", "raise", player=who)
        elif raises == 1:
            move = choose("fold", "call", "raise", player=who)
        else:
            move = choose("fold", "call", player=who)
        if move == "fold":
            folded = who
            break
        if raises > 0:
            stake += size
        if move == "call" and turn > 0:
            break
        raises += move == "raise"
        who = 3 - who
    if folded:
        break
if folded:
    gain = stake if folded == 2 else -stake
else:
    ours = mine + 10 * (mine == board)
    theirs = yours + 10 * (yours == board)
    gain = stake * ((ours > theirs) - (ours < theirs))
maximize(gain)
""",
    "two-brawl.calc": """
life = 20
ours = life; theirs = life
while ours > 0 and theirs > 0:
    blow = secret(choose(0, 1, 2)); reply = choose(0, 1, 2, player=2)
    show(blow)
    edge = (blow - reply) % 3
    theirs -= (edge < 2) + 2 * (edge == 1 and blow == 0)
    ours -= (edge != 1) + (edge == 2 and reply == 2)
maximize(ours > 0)
""",
    "two-pig.calc": """
goal = 100
one = 0; two = 0; who = 1
while max(one, two) < goal:
    total = 0
    while True:
        face = d6
        total = 0 if face == 1 else total + face
        if not total or (one if who == 1 else two) + total >= goal:
            break
        if choose("hold", "roll", player=who) == "hold":
            break
    one += total * (who == 1); two += total * (who == 2)
    who = 3 - who
maximize(one >= goal)
""",
    "classic-mixed-dice.calc": """
def pool(): return join(roll(2, d12), roll(2, d10), roll(2, d8), roll(2, d6), roll(2, d4))
ours = pool(); theirs = pool()
left = without(ours, theirs); against = without(theirs, ours)
count(left) > 0 and (count(against) == 0 or nth(left, 2) > highest(against))
""",
    "classic-arrays.calc": """
ours = roll(6, 4d6kh3); theirs = roll(6, 4d6kh3)
never_worse = True
for rank in range(1, 7):
    never_worse = never_worse and nth(ours, rank) >= nth(theirs, rank)
never_worse
""",
    "classic-best-set.calc": """
dice = 10d10
best = 0; length = 0; straight = 0
for face in range(1, 11):
    length = length + 1 if face in dice else 0
    straight = straight + face if face in dice else 0
    best = max(best, face * count(dice, value == face), straight * (length > 2))
best
""",
    "classic-draft.calc": """
scores = roll(24, 4d6kh3)
total = 0
for rank in (1, 8, 9, 16, 17, 24):
    total += nth(scores, rank)
total
""",
    "classic-farkle.calc": """
total = 0; left = 6
while True:
    scoring = only(roll(left, d6), value in (1, 5) or copies > 2)
    kept = pick(scoring, where=part and not count(part, value not in (1, 5) and copies < 3))
    if not kept:
        total = 0
        break
    for face in range(1, 7):
        n = count(kept, value == face)
        points = 100 if face == 1 else 10 * face
        total += 10 * points * (n - 2) if n > 2 else points * n
    left = 6 if count(kept) == left else left - count(kept)
    if total >= 12000 or choose("bank", "roll") == "bank":
        break
maximize(total)
""",
    "classic-upper-section.calc": """
boxes = [1, 2, 3, 4, 5, 6]; total = 0
while boxes:
    dice = 5d6
    for _ in range(2):
        kept = pick(dice)
        dice = join(kept, roll(5 - count(kept), d6))
    box = pick(boxes, 1)
    boxes = without(boxes, box)
    total += box * count(dice, value == box)
maximize(total)
""",
    "classic-cribbage.calc": f"""
pack = deck({", ".join(f'card({n}, "{suit}")' for n in range(1, 14) for suit in "cdhs")})
hand = draw(pack, 4); starter = draw(pack, 1); five = join(hand, starter)
def suited(held, turned): return count(held) == 4 or (11 in held and count(turned) > 0)
bonus = {" or ".join(f'suited(only(hand, "{s}"), only(starter, "{s}"))' for s in "cdhs")}
fifteens = subsets(five, sum(part, min(value, 10)) == 15)
not (bonus or group(five) > 1 or run(five) > 2 or fifteens)
""",
    "classic-one-deck.calc": """
pack = deck({1: 4, 2: 4, 3: 4, 4: 4, 5: 4, 6: 4, 7: 4, 8: 4, 9: 4, 10: 16})
def points(hand): return hand + 10 * (1 in hand and hand <= 11)
you = draw(pack, 2); dealer = draw(pack, 1)
while points(you) < 21 and choose("stand", "hit") == "hit":
    you = join(you, draw(pack, 1))
won = -1
if points(you) <= 21:
    while points(dealer) < 17:
        dealer = join(dealer, draw(pack, 1))
    won = 1 if points(dealer) > 21 else max(-1, min(1, points(you) - points(dealer)))
maximize(won)
""",
    "attrition.calc": """
while red > 0 and blue > 0:
    reds = roll(red, d6)
    blues = roll(blue, d6)
    for pair in range(1, min(red, blue) + 1):
        if nth(reds, pair) > nth(blues, pair):
            blue -= 1
        elif nth(reds, pair) < nth(blues, pair):
            red -= 1
blue == 0
""",
    "ten-attacks.calc": """
modifiers = deck({1: 1, 2: 5, 3: 6, 4: 5, 5: 1, card(0, "shuffle"): 1, card(6, "shuffle"): 1})
damage = 0
for _ in range(10):
    modifier = draw(modifiers, 1)
    damage += modifier
    if count(modifier, "shuffle"):
        shuffle(modifiers)
damage >= 35
""",
    "blackjack.calc": """
shoe = deck(1, 2, 3, 4, 5, 6, 7, 8, 9, {10: 4})
def points(hand):
    return hand + 10 * (count(hand, value == 1) > 0 and hand <= 11)
dealer = roll(1, shoe)
player = roll(2, shoe)
while player <= 21 and choose("stand", "hit") == "hit":
    player = join(player, roll(1, shoe))
while points(dealer) < 17:
    dealer = join(dealer, roll(1, shoe))
lead = points(player) - points(dealer)
maximize(-1 if player > 21 else 1 if dealer > 21 else (lead > 0) - (lead < 0))
""",
    "classic-pig-to-100.calc": """
score = 0
turns = 0
while score < 100:
    turns += 1
    at_risk = 0
    while score + at_risk < 100:
        face = d6
        at_risk = 0 if face == 1 else at_risk + face
        if face == 1 or choose("hold", "roll") == "hold":
            break
    score += at_risk
minimize(turns)
""",
    "threes.calc": """
left = 5
points = 0
while left:
    dice = roll(left, deck(0, 1, 2, 4, 5, 6))
    kept = max(1, count(pick(dice)))
    points += lowest(dice, kept)
    left -= kept
minimize(points)
""",
    "volley.calc": """
def hits():
    face = d6
    return (face >= 3) + (face == 6)
slain = 0
wounds = 3
for _ in range(roll(roll(20, hits()), d6 >= 4 and d6 < 5)):
    wounds -= d3
    if wounds <= 0:
        slain += 1
        wounds = 3
slain
""",
    "named-roll.calc": """
attacks = 20d6
wounds = count(roll(count(attacks, value >= 3) + count(attacks, value == 6), d6), value >= 4)
roll(count(roll(wounds, d6), value < 5), d3)
""",
    "waves.calc": """
first = 10d10
second = roll(count(first, value == 10), d10)
third = roll(count(second, value == 10), d10)
count(join(first, second, third, roll(count(third, value == 10), d10)), value >= 8)
""",
    "cancelling.calc": """
left = without(11d6, 11d6)
nth(left, 1) + max(0, count(left, value == 6) - 1)
""",
    "sets.calc": """
sets = only(8d6, copies > 1)
group(join(sets, roll(8 - count(sets), d6))) >= 4
""",
}
