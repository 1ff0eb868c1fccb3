"""The worth of each move with an opening hand, from dealt games.

Each choice of cards to give up gets a few games, all on the same shuffles. The best of them are
then rated on new games, so that being picked does not flatter them.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from tabletop_calc._games.deck.play.bags import listed
from tabletop_calc._games.deck.play.openings import Opening
from tabletop_calc._games.deck.play.playout import Playout
from tabletop_calc._games.deck.play.referee import STOP, Referee
from tabletop_calc._inputs.sampling import Sampling
from tabletop_calc._montecarlo.deck.play import Dealer, Player, Results, seed_of
from tabletop_calc._montecarlo.deck.play.journal import journal_of
from tabletop_calc._results.layout import ESTIMATE
from tabletop_calc._results.values import Estimate, Record
from tabletop_calc._runtime.progress import Progress, silent
from tabletop_calc.deck.play.estimates import no_way_for, soonest_turn_of, tally_of
from tabletop_calc.deck.play.players import learned_player
from tabletop_calc.deck.settings.play import HowPlayed, PlaySettings

_FINALISTS, _TRY_OUTS, _WATCHED_GAMES = 3, 60_000, 200
_TRY_OUT_STREAM, _RATING_STREAM = range(2)

Rated = tuple[Opening, Record, bool, dict[int, Fraction], list[tuple[Opening, Record]]]


def estimated_moves(
    playout: Playout,
    openings: Sequence[Sequence[Opening]],
    settings: PlaySettings,
    sampling: Sampling,
    progress: Progress,
) -> tuple[list[Rated], HowPlayed]:
    dealer, first = Dealer(playout), openings[0][0]
    held = [_from(dealer, first)] if len(openings[0]) == 1 else []
    player, how = learned_player([dealer, dealer, dealer, *held], settings, sampling, progress)

    def ranked(ways: Sequence[Opening], games: int, stream: int) -> list[tuple[Opening, Results]]:
        rate = player.results if stream else lambda dealt, *how: dealt.results(player, *how)
        each, report = replace(sampling, trials=games), progress if stream else silent
        found = [(way, rate(_from(dealer, way), each, report, stream)) for way in ways]
        return sorted(found, key=lambda pair: _worth(playout, pair[1]), reverse=True)

    rated = []
    for ways in openings:
        if len(ways) > _FINALISTS:
            tried = ranked(ways, min(sampling.trials, _TRY_OUTS // len(ways) + 1), _TRY_OUT_STREAM)
            ways = [opening for opening, _ in tried[:_FINALISTS]]
        rated.append(ranked(ways, sampling.trials, _RATING_STREAM))

    def is_lost(results: Results) -> bool:
        share = results.successes(playout.goal) / sampling.trials
        return player.met_it_seldom(None, share)

    found = (ways for ways in rated if not is_lost(ways[0][1]))
    best = max(found, key=lambda ways: _worth(playout, ways[0][1]), default=None)

    def move(ways: list[tuple[Opening, Results]]) -> Rated:
        (opening, results), *rivals = ways
        if is_lost(results):
            figures = {ESTIMATE.field: no_way_for(playout.goal)}
            return opening._replace(given_up=()), figures, False, {}, []
        return (
            opening,
            _figures(playout, results),
            ways is best,
            _first_plays(dealer, player, opening, sampling.seed),
            [(other, _figures(playout, each)) for other, each in rivals if not is_lost(each)],
        )

    return list(map(move, rated)), how


def _from(dealer: Dealer, opening: Opening) -> Dealer:
    return dealer.dealing(listed(opening.deck), opening.position)


def _worth(playout: Playout, results: Results) -> tuple[int, int]:
    """As for best play, what is given comes first."""
    if playout.goal.soonest:
        return 0, sum(
            (playout.goal.last_turn + 1 - turn) * n for turn, n in results.hits_by_turn.items()
        )
    return results.games, results.successes(playout.goal)


def _figures(playout: Playout, results: Results) -> Record:
    figures: Record = {ESTIMATE.field: Estimate(tally_of(results))}
    if not playout.goal.soonest:
        return figures
    return {**figures, "mean": soonest_turn_of(results, playout.goal.last_turn).measures()["mean"]}


def _first_plays(
    dealer: Dealer, player: Player, opening: Opening, seed: int
) -> dict[int, Fraction]:
    playout, firsts = dealer.rulebook.playout, Counter[int]()
    board, referee = (
        _from(dealer, opening).new_board(),
        Referee(playout),
    )
    for game in range(_WATCHED_GAMES if opening.move == "keep" and playout.uses else 0):
        events = journal_of(player, board, referee, opening.position, seed_of(seed), game).events
        move = next((each.move for each in events if each.before.step is playout.turn.play), STOP)
        firsts.update([playout.uses[move].kind] if move != STOP else [])
    return {kind: Fraction(games, _WATCHED_GAMES) for kind, games in firsts.items()}
