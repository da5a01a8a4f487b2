#!/usr/bin/env python3
"""A bot that plays the dragon lair by reasoning about drafts. Copy it, and beat it.

    python3 bot.py --host 127.0.0.1 --name mybot --games 100

It needs only the standard library. docs/protocol.md describes the replies.
"""

import argparse
import json
import socket
import sys
from collections import deque
from itertools import combinations
from typing import Any

Reply = dict[str, Any]
ROOMS = range(1, 21)


class Connection:
    def __init__(self, host: str, port: int) -> None:
        self.socket = socket.create_connection((host, port), timeout=30)
        self.lines = self.socket.makefile(encoding="utf-8")
        self.ask("json")

    def ask(self, command: str) -> Reply:
        """Sends a command and returns its reply."""
        self.socket.sendall(f"{command}\n".encode())
        line = ""
        for line in self.lines:
            if line.startswith("{"):  # The greeting is plain text.
                reply: Reply = json.loads(line)
                if not reply.get("ok"):
                    raise ConnectionError(reply.get("error", reply)["message"])
                return reply
        raise ConnectionError(line.strip() or "The server hung up.")


class Lair:
    """What the bot has learned in one game."""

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


def play(server: Connection) -> bool:
    """Plays one ranked game, and returns whether it was won."""
    lair, reply = Lair(), server.ask("lair")
    while "result" not in reply:
        lair.learn(reply["state"])
        reply = server.ask(lair.choose(reply["state"]))
    return bool(reply["result"]["outcome"] == "won")


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays ranked lairs on a Yore server.")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=4000)
    parser.add_argument("--name", default="examplebot")
    parser.add_argument("--games", type=int, default=100)
    options = parser.parse_args()
    try:
        server = Connection(options.host, options.port)
        if server.ask(options.name)["screen"] != "lobby":
            sys.exit("That name has a password. Choose another with --name.")
        wins = sum(play(server) for _ in range(options.games))
    except OSError as trouble:
        sys.exit(f"Cannot play on {options.host}:{options.port}: {trouble}")
    print(f"{options.name} won {wins} of {options.games} lairs. See 'top lair bots'.")


if __name__ == "__main__":
    main()
