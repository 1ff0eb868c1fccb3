"""Blackjack21 by brute force through the plain rules, with no state merged and nothing pruned."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations

from tabletop_calc._games.blackjack.game import OUTCOMES, Game
from tabletop_calc._games.blackjack.policies import Plan, draws


def chance_of_drawing(player, game):
    position = game.position()
    if not game.deck:
        return Fraction(0)
    if isinstance(player, Plan):
        return Fraction(float(player.draws[player.node_at(position), position.hidden]))
    return Fraction(draws(player, position.view(game.rules), game.rules))


def every_game(rules):
    return [Game(rules, order) for order in permutations(rules.cards)]


def branches(player, game, weight):
    chance = chance_of_drawing(player, game)
    moves = ((True, chance), (False, 1 - chance))
    return [(game.after(move), weight * p) for move, p in moves if p]


def rate(rules, players):
    games, ended = [(game, Fraction(1)) for game in every_game(rules)], Counter()
    while games:
        game, weight = games.pop()
        if game.is_over:
            ended[game.outcome()] += weight
        else:
            games += branches(players[game.seat], game, weight)
    return [ended[outcome] / ended.total() for outcome in OUTCOMES]


def payoff(game, seat):
    return game.rules.payoff(sum(game.hand(seat)), sum(game.hand(1 - seat)))


def best_worth(games, opponent, seat, worths):
    """Of weighted games that are equally long. Notes (hold, draw) for each position in `worths`."""
    total, alike, following = 0, defaultdict(list), []
    for game, weight in games:
        if game.is_over:
            total += weight * payoff(game, seat)
        elif game.seat == seat:
            alike[game.position()].append((game, weight))
        else:
            following += branches(opponent, game, weight)
    for position, group in alike.items():
        moves = [False, True] if group[0][0].deck else [False]
        values = [
            best_worth([(g.after(m), w) for g, w in group], opponent, seat, worths) for m in moves
        ]
        worths[position] = [value / sum(weight for _, weight in group) for value in values]
        total += max(values)
    return total + (best_worth(following, opponent, seat, worths) if following else 0)


def best_response(rules, opponent, seat):
    """That seat's wins minus losses, and the worth of its moves in every position."""
    games, worths = every_game(rules), {}
    return best_worth([(g, Fraction(1, len(games))) for g in games], opponent, seat, worths), worths
