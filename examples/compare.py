"""Plays two bots on the same practice seeds, and says whether one is really better.

    python3 compare.py mybot.py bot.py --games 2000

A bot is a file with a class `Lair` or `Quest`, as in bot.py. The word `hint` in place of a file
stands for a bot that follows the server's hints.
"""

import os
import sys

if __name__ == "__main__":
    # A file here called random.py or json.py must not take the place of Python's own.
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path.sort(key=lambda folder: os.path.realpath(folder) == here)

import argparse
import secrets
import statistics

from bot import Connection, Mistake, Reply, ServerError, load, play

SEEDS_LISTED = 5


class Hints:
    def __init__(self, server: Connection) -> None:
        self.server = server

    def choose(self, state: Reply) -> str:
        return str(self.server.ask("hint")["hint"]["command"])


def play_all(bot: str, game: str, seeds: range, server: Connection) -> list[bool]:
    if bot == "hint":
        return [play(server, f"{game} {seed}", Hints(server)) for seed in seeds]
    with load(bot) as classes:
        new_player = classes.get(game) or sys.exit(f"{bot} has no class {game.title()}.")
        return [play(server, f"{game} {seed}", new_player()) for seed in seeds]


def main() -> None:
    parser = argparse.ArgumentParser(description="Compares two bots on a Yore server.")
    parser.add_argument("bots", nargs=2, metavar="BOT", help="a Python file, or the word hint")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=4000)
    parser.add_argument("--code", default="", help="the join code, if the host has set one")
    parser.add_argument("--game", choices=["lair", "quest"], default="lair")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    if options.games < 2:
        parser.error("--games must be 2 or more")
    seeds = range(options.first_seed, options.first_seed + options.games)
    name, wins = f"compare-{secrets.token_hex(3)}", []
    try:
        server = Connection(options.host, options.port, options.code, name)
        for bot in options.bots:
            wins.append(play_all(bot, options.game, seeds, server))
            print(f"{bot} won {statistics.fmean(wins[-1]):.1%} of {options.games} {options.game}s.")
    except Mistake as mistake:
        sys.exit(str(mistake))
    except ServerError as trouble:
        sys.exit(f"Cannot compare on {options.host}:{options.port}: {trouble}")
    # Seed by seed, so that a dungeon's own difficulty cancels out.
    gaps = [100 * (first - second) for first, second in zip(*wins)]
    gap, margin = statistics.fmean(gaps), 1.96 * statistics.stdev(gaps) / len(gaps) ** 0.5
    print(
        f"Difference: {gap:+.1f} points, 95% interval {gap - margin:+.1f} to {gap + margin:+.1f}."
    )
    if abs(gap) <= margin:
        print("That could be chance. More --games would narrow the interval.")
    for bot, sign in zip(options.bots, (1, -1)):
        only = [str(seed) for seed, gap in zip(seeds, gaps) if gap * sign > 0]
        if only:
            print(f"Some seeds that only {bot} won: {', '.join(only[:SEEDS_LISTED])}.")
    if any(gaps):
        print("To see one turn by turn, run bot.py with the file, --seed N and --verbose.")


if __name__ == "__main__":
    main()
