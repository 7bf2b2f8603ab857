"""How strong the computer is: python benchmarks/strength.py [--games N] [SCENARIO...]

The computer takes each side against random play. On the first of those seeds, so do a player who
only passes and one who marches at the nearest objective. A margin is the mean, over the shared
seeds, of the computer's lead less the other's, with its 95% interval.
"""

import argparse

import wwnb
from wwnb.engine.plans import COMPUTER, MARCHING, PASSIVE, RANDOM
from wwnb.experiments import intervals

LONGEST_CAMPAIGN = 365
"""In days. Anything longer is a whole war."""


def is_whole_war(name):
    scenario = wwnb.load(name, 1)._session.system.scenario
    return (scenario.last_day(scenario.turns) - scenario.start).days > LONGEST_CAMPAIGN


def row(name, side, enemy, games, asked):
    def run(player, count):
        players, more = (
            {side: player, enemy: RANDOM},
            {"workers": asked.workers, "keep": asked.keep},
        )
        return wwnb.simulate(name, count, players, asked.seed, progress=False, **more)

    def wins(frame):
        failed = frame["error"].notna().sum()
        return f"{(frame['winner'] == side).sum()} of {len(frame)}" + f", {failed} failed" * bool(
            failed
        )

    ours, lead = run(COMPUTER, games), f"lead {side}"
    cells = [f"`{name}`", side, wins(ours)]
    for player in () if asked.alone else (PASSIVE, MARCHING):
        theirs = run(player, min(games, asked.pairs))
        margin = intervals.mean((ours[lead] - theirs[lead]).dropna())
        cells += [wins(theirs), f"{margin.value:+.1f} ± {margin.high - margin.value:.1f}"]
    return f"| {' | '.join(cells)} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*")
    parser.add_argument("--games", type=int, help="by default 100, or 10 of a whole war")
    parser.add_argument("--pairs", type=int, default=30, help="the seeds for the two other players")
    parser.add_argument("--seed", type=int, default=1001, help="tune on seeds below this")
    parser.add_argument("--side", help="only this side")
    parser.add_argument("--alone", action="store_true", help="without the two other players")
    parser.add_argument("--workers", type=int, help="by default, all cores")
    parser.add_argument("--keep", help="a file of finished games, to resume from")
    asked = parser.parse_args()
    print("| Scenario | Side | Wins | Passive wins | Margin | Marching wins | Margin |")
    print("|---" * 7 + "|")
    for name in asked.scenarios or wwnb.scenarios().index:
        games, sides = asked.games or (10 if is_whole_war(name) else 100), wwnb.load(name, 1).sides
        for side, enemy in (sides, sides[::-1]):
            if asked.side in (None, side):
                print(row(name, side, enemy, games, asked), flush=True)


if __name__ == "__main__":
    main()
