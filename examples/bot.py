"""Plays a bot on a Yore server: the one in FILE, or the example here.

    python3 bot.py mybot.py --name ada-bot --games 100
    python3 bot.py mybot.py --seed 7 --verbose
    python3 bot.py mybot.py --name ada-bot --contest

A bot is a file with a class `Lair` or `Quest`. This needs only Python 3.9 or later.
"""

from __future__ import annotations

import os
import sys

if __name__ == "__main__":
    # A file here called random.py or json.py must not take the place of Python's own.
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path.sort(key=lambda folder: os.path.realpath(folder) == here)

import argparse
import json
import runpy
import secrets
import select
import socket
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import combinations
from pathlib import Path
from typing import Any, Protocol

Reply = dict[str, Any]
ROOMS = range(1, 21)
# A bot may look around now and then. After this many commands without a turn, it is stuck.
MAX_IDLE_COMMANDS = 50


class ServerError(ConnectionError):
    """Apart from a bot's own errors, so that those keep their traceback."""


class Dropped(ServerError):
    """The link is gone, and trying again may help."""


class Refused(ServerError):
    def __init__(self, reply: Reply) -> None:
        super().__init__(reply["error"]["message"])
        self.code, self.screen = reply["error"]["code"], reply["screen"]


class Mistake(ConnectionError):
    """The bot chose something that is not a move."""

    def __init__(self, command: object, why: str, state: Reply) -> None:
        super().__init__(f"Your bot chose {command!r}. {why}\nThe state was: {state}")


class Connection:
    def __init__(self, host: str, port: int, code: str, name: str, password: str = "") -> None:
        try:
            self.socket = socket.create_connection((host, port), timeout=30)
        except OSError as trouble:
            raise Dropped(trouble) from trouble
        self.lines = self.socket.makefile(encoding="utf-8", errors="replace")
        if self.ask("json")["screen"] == "code" and self.ask(code)["screen"] == "code":
            raise ServerError("This server needs its join code. Give it with --code.")
        welcome = self.ask(name)
        if welcome["screen"] == "password":
            if not password:
                raise ServerError(f"{name} has a password. Give it, or choose another name.")
            welcome = self.ask(password)
            if welcome["screen"] == "password":
                raise ServerError(f"{name}'s password is temporary. Log in once and change it.")
        self.name, self.paused = name, welcome["paused"]

    def spare_paused(self, game: str) -> None:
        """Stops if the bot would take over a game that a person has paused."""
        for paused in self.paused:
            if paused["game"] != game or paused["league"] != "people":
                continue
            trouble = f"{self.name} has a paused {game} game, which the bot would play out."
            if game != "contest":
                way_on = f"give the bot a name of its own, such as {self.name}-bot"
                sys.exit(f"{trouble} Finish it first, or {way_on}.")
            # A browser that waits in the lobby is dealt its first game without asking for it.
            if paused["turns"] > 0:
                sys.exit(f"{trouble} Finish it first, or ask the host to admit another name.")

    def ask(self, command: str) -> Reply:
        """Sends a command and returns its reply."""
        try:
            self.socket.sendall(f"{command}\n".encode())
            reply = self.read_reply()
        except (OSError, json.JSONDecodeError) as trouble:
            raise Dropped(trouble) from trouble
        if "ok" not in reply:  # The server is closing the connection.
            may_return = reply["reason"] in ("shutdown", "idle")
            raise (Dropped if may_return else ServerError)(reply["message"])
        if not reply["ok"]:
            raise Refused(reply)
        return reply

    def read_reply(self) -> Reply:
        line = ""
        for line in self.lines:
            if line.startswith("{"):  # The greeting is plain text.
                reply: Reply = json.loads(line)
                if reply["type"] != "notice":
                    return reply
        raise ConnectionError(line.strip() or "The server hung up.")

    def wait(self) -> None:
        """Returns when a notice comes, or after two seconds."""
        select.select([self.socket], [], [], 2)


class Player(Protocol):
    """One is made for each game."""

    def choose(self, state: Reply) -> str: ...


class Lair:
    def __init__(self) -> None:
        self.exits: dict[int, list[int]] = {}
        # Every pair of rooms that could still be the two pits.
        self.pits = [set(pair) for pair in combinations(ROOMS, 2)]

    def learn(self, state: Reply) -> None:
        room, exits = state["room"], state["exits"]
        self.exits[room] = exits
        self.pits = [
            pair
            for pair in self.pits
            if room not in pair and bool(pair.intersection(exits)) == state["draft"]
        ]

    def risk(self, room: int) -> float:
        return sum(room in pair for pair in self.pits) / len(self.pits)

    def choose(self, state: Reply) -> str:
        self.learn(state)
        if state["dragon_here"]:
            return "run"  # Casting and hiding each kill half the time.
        # Search through the known rooms, noting the first step towards each room.
        first_step = {room: room for room in state["exits"]}
        queue = deque(first_step)
        while queue:
            room = queue.popleft()
            for beyond in self.exits.get(room, []):
                if beyond not in first_step:
                    first_step[beyond] = first_step[room]
                    queue.append(beyond)
        # The gold is in an unexplored room. Of the safest, min takes the nearest.
        unexplored = [room for room in first_step if room not in self.exits]
        return f"move {first_step[min(unexplored, key=self.risk)]}"


class Quest:
    def __init__(self) -> None:
        # East along the south row, west along the next, and so on.
        self.route = [(9 * (y % 2 == end), y) for y in range(10) for end in (1, 0)]

    def choose(self, state: Reply) -> str:
        if fight := state["fight"]:
            return "p" if state["potions"] and state["health"] <= fight["attack"] else "a"
        x, y = state["x"], state["y"]
        if self.route and self.route[0] == (x, y):
            self.route.pop(0)
        # After the sweep, go back to each farmer who still has his gift.
        farmers = [(row.index("F"), 9 - n) for n, row in enumerate(state["map"]) if "F" in row]
        to_x, to_y = (self.route or farmers or [(0, 0)])[0]
        if to_y != y:
            return "w" if to_y > y else "s"
        return "d" if to_x > x else "a"


Classes = dict[str, Callable[[], Player]]
EXAMPLES: Classes = {"lair": Lair, "quest": Quest}


@contextmanager
def load(file: str) -> Iterator[Classes]:
    """Gives a file's classes by game. Meanwhile it can import the files in its own folder."""
    if not Path(file).is_file():
        sys.exit(f"There is no file {file}.")
    folder = Path(file).resolve().parent
    stems = {path.stem for path in folder.iterdir()} - {"__main__"}

    def is_own(name: str) -> bool:
        """Tells a file of the folder from a module of Python's that has the same name."""
        if name.split(".")[0] not in stems:
            return False
        module = sys.modules[name]
        places = [getattr(module, "__file__", ""), *getattr(module, "__path__", [])]
        return any(str(it).startswith(str(folder / name.split(".")[0])) for it in places)

    def take_own_modules() -> dict[str, Any]:
        names = [name for name in list(sys.modules) if is_own(name)]
        return {name: sys.modules.pop(name) for name in names}

    # Another bot's folder may have files of the same names.
    others = take_own_modules()
    sys.path.insert(0, str(folder))
    try:
        found = runpy.run_path(file)
        yield {game: found[game.title()] for game in EXAMPLES if game.title() in found}
    finally:
        sys.path.remove(str(folder))
        take_own_modules()
        sys.modules.update(others)


def finish(server: Connection, reply: Reply, player: Player, verbose: bool = False) -> Reply:
    """Plays on from a reply to the game's end, and returns its result."""
    idle = 0
    while "result" not in reply:
        state = reply["state"]
        command = player.choose(state)
        if verbose:
            print(f"{state}\n  -> {command}")
        if not isinstance(command, (str, int)) or len(str(command).strip().splitlines()) != 1:
            raise Mistake(command, f"Return one of {reply['actions']}.", state)
        try:
            reply = server.ask(str(command).strip())
        except Refused as refusal:
            if refusal.screen == "lobby":  # A contest has ended under it.
                raise
            raise Mistake(command, f"The server says: {refusal}", state) from None
        if "state" not in reply:
            raise Mistake(command, "That leaves the game.", state)
        idle = idle + 1 if reply["state"]["turns"] == state["turns"] else 0
        if idle == MAX_IDLE_COMMANDS and "result" not in reply:
            raise Mistake(command, f"That takes no turn. Return one of {reply['actions']}.", state)
    result: Reply = reply["result"]
    return result


def play(server: Connection, start: str, player: Player) -> bool:
    """Plays the game that a lobby command starts, and returns whether it was won."""
    return bool(finish(server, server.ask(start), player)["outcome"] == "won")


class Entrant:
    """One entry in a contest. It outlasts a connection."""

    def __init__(self, classes: Classes, verbose: bool) -> None:
        self.classes, self.verbose = classes, verbose
        self.contest_name = ""
        self.results: list[Reply] = []
        self.game: tuple[int, Player] | None = None
        self.last_words = ""
        self.totals = (0, 0)

    def say(self, words: str) -> None:
        if words != self.last_words:
            print(words, flush=True)
        self.last_words = words

    def run(self, connect: Callable[[], Connection]) -> None:
        first = connect()
        first.spare_paused("contest")
        server: Connection | None = first
        while True:
            try:
                server = server or connect()
                if self.step(server):
                    self.count_totals(server)
                    return
            except Dropped:
                self.say("The link is down. Trying again...")
                server = None
                time.sleep(1)
            except Refused as refusal:
                self.say(f"Waiting. The server says: {refusal}")
                time.sleep(1)

    def new_player(self, game: str) -> Player:
        if game not in self.classes:
            print(f"Your bot has no class {game.title()}, so the example plays the {game}s.")
            self.classes = {**self.classes, game: EXAMPLES[game]}
        return self.classes[game]()

    def count_totals(self, server: Connection) -> None:
        """Takes the wins and games from the server, which also has those of an earlier run."""
        reply = server.ask(f'top contest "{self.contest_name}" bots 1')
        own = [row for row in reply["board"] if row["name"].lower() == server.name.lower()]
        self.totals = (own[0]["wins"] if own else 0, reply["contest"]["played"])

    def look_up(self, server: Connection) -> Reply:
        """Returns how its own contest stands, or nothing if it is in none."""
        try:
            if self.contest_name:
                return dict(server.ask(f'top contest "{self.contest_name}" bots 1')["contest"])
        except Refused:  # The host has cancelled it.
            self.contest_name = ""
        return {}

    def step(self, server: Connection) -> bool:
        """Plays a game or waits a moment. Returns whether all is done."""
        # `contest` would enter the next one, if the host has stopped this one and opened that.
        contest = self.look_up(server)
        if contest and not contest["entered"]:
            sys.exit(f"The host has taken {server.name} out of {self.contest_name}.")
        # Nor is it sent while the bot waits, as that could enter again a bot that was taken out.
        reply = {} if contest and contest["phase"] != "running" else server.ask("contest")
        contest = reply.get("contest", contest)
        name, phase, played = contest["name"], contest["phase"], contest["played"]
        if self.contest_name not in ("", name):  # That happened between the two commands.
            server.ask("contest leave")
            return False
        if phase != "over" and name != self.contest_name:
            self.contest_name, self.game = name, None
        if "state" in reply:
            self.say(f"Playing in {name}...")
            # After a drop, the bot goes on with what it had learned.
            if self.game is None or self.game[0] != played:
                self.game = played, self.new_player("lair" if "room" in reply["state"] else "quest")
            self.results.append(finish(server, reply, self.game[1], self.verbose))
            return False
        if phase == "running" and played < contest["games"]:
            return False
        place = f"Place {contest['place']}" if contest.get("place") else "No win, so no place,"
        if phase == "open":
            self.say(f"Entered in {name}. Waiting for the start...")
        elif name != self.contest_name:
            self.say(f"{name} is over. Waiting for the next contest...")
        elif phase == "over":
            self.say(f"{place} among the bots in {name}.")
            return True
        elif contest.get("drop_in"):
            self.say(f"{place} so far among the bots in {name}.")
            return True
        else:
            self.say("All games are played. Waiting for the others...")
        server.wait()
        return False


def report(name: str, totals: tuple[int, int], results: list[Reply], games: str) -> None:
    """The totals are the wins and the games. The results are those of this run alone."""
    losses = Counter(result["cause"] for result in results if result["outcome"] != "won")
    print(f"{name} won {totals[0]} of {totals[1]} {games}")
    if losses:
        print("Lost to: " + ", ".join(f"{cause} {count}" for cause, count in losses.most_common()))


def run(options: argparse.Namespace, classes: Classes) -> None:
    def connect() -> Connection:
        return Connection(options.host, options.port, options.code, name, options.password)

    name = options.name or f"examplebot-{secrets.token_hex(3)}"
    game = options.game or next(iter(classes), "lair")
    if game not in classes:
        sys.exit(f"{options.file} has no class {game.title()}.")
    if options.contest:
        print(f"{options.file or 'The example bot'} plays as {name}.")
        entrant = Entrant(classes, options.verbose)
        entrant.run(connect)
        return report(name, entrant.totals, entrant.results, "games.")
    server, is_ranked = connect(), options.seed is None
    if is_ranked:
        server.spare_paused(game)
    starts = [game] * options.games if is_ranked else [f"{game} {options.seed}"]
    results = [finish(server, server.ask(it), classes[game](), options.verbose) for it in starts]
    if is_ranked:
        wins = sum(result["outcome"] == "won" for result in results)
        return report(name, (wins, len(results)), results, f"{game}s. See 'top {game} bots'.")
    result = results[0]
    print(f"{name} {result['outcome']} {starts[0]} ({result['cause']}) at turn {result['turns']}.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays a bot on a Yore server.")
    parser.add_argument("file", nargs="?", help="a Python file with a class Lair or Quest")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=4000)
    parser.add_argument("--code", default="", help="the join code, if the host has set one")
    parser.add_argument("--name", help="without it, each run has a new name")
    parser.add_argument(
        "--password",
        default=os.environ.get("YORE_PASSWORD", ""),
        help="or set YORE_PASSWORD, which other users of this machine cannot see",
    )
    parser.add_argument("--game", choices=["lair", "quest"])
    parser.add_argument("--games", type=int, default=100, help="how many ranked games to play")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--seed", type=int, help="play one practice game, in this dungeon")
    instead.add_argument("--contest", action="store_true", help="play in the host's contest")
    parser.add_argument("--verbose", action="store_true", help="print each turn")
    options = parser.parse_args()
    try:
        with load(options.file) if options.file else nullcontext(EXAMPLES) as classes:
            run(options, classes)
    except Mistake as mistake:
        sys.exit(str(mistake))
    except ServerError as trouble:
        sys.exit(f"Cannot play on {options.host}:{options.port}: {trouble}")


if __name__ == "__main__":
    main()
