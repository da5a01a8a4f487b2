#!/usr/bin/env python3
"""A bot that reasons about drafts in the lair, and sweeps the quest. Copy it, and beat it.

    python3 bot.py --host 127.0.0.1 --name mybot --game lair --games 100

It needs only the standard library. docs/protocol.md describes the replies.
"""

import argparse
import json
import os
import socket
import sys
from collections import deque
from itertools import combinations
from typing import Any, Protocol

Reply = dict[str, Any]
ROOMS = range(1, 21)


class Connection:
    def __init__(self, host: str, port: int, code: str, name: str, password: str = "") -> None:
        self.socket = socket.create_connection((host, port), timeout=30)
        self.lines = self.socket.makefile(encoding="utf-8")
        if self.ask("json")["screen"] == "code" and self.ask(code)["screen"] == "code":
            raise ConnectionError("This server needs its join code. Give it with --code.")
        if self.ask(name)["screen"] == "password":
            if not password:
                raise ConnectionError(f"{name} has a password. Give it, or choose another name.")
            self.ask(password)

    def ask(self, command: str) -> Reply:
        """Sends a command and returns its reply."""
        self.socket.sendall(f"{command}\n".encode())
        line = ""
        for line in self.lines:
            if line.startswith("{"):  # The greeting is plain text.
                reply: Reply = json.loads(line)
                if reply["type"] == "notice":
                    continue
                if not reply.get("ok"):
                    raise ConnectionError(reply.get("error", reply)["message"])
                return reply
        raise ConnectionError(line.strip() or "The server hung up.")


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


def play(server: Connection, start: str, player: Player) -> bool:
    """Plays the game that a lobby command starts, and returns whether it was won."""
    reply = server.ask(start)
    while "result" not in reply:
        reply = server.ask(player.choose(reply["state"]))
    return bool(reply["result"]["outcome"] == "won")


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays ranked games on a Yore server.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=4000)
    parser.add_argument("--code", default="", help="the join code, if the host has set one")
    parser.add_argument("--name", default="examplebot")
    parser.add_argument(
        "--password",
        default=os.environ.get("YORE_PASSWORD", ""),
        help="or set YORE_PASSWORD, which other users of this machine cannot see",
    )
    parser.add_argument("--game", choices=["lair", "quest"], default="lair")
    parser.add_argument("--games", type=int, default=100)
    options = parser.parse_args()
    game, new_player = options.game, Lair if options.game == "lair" else Quest
    try:
        server = Connection(
            options.host, options.port, options.code, options.name, options.password
        )
        wins = sum(play(server, game, new_player()) for _ in range(options.games))
    except OSError as trouble:
        sys.exit(f"Cannot play on {options.host}:{options.port}: {trouble}")
    print(f"{options.name} won {wins} of {options.games} {game}s. See 'top {game} bots'.")


if __name__ == "__main__":
    main()
