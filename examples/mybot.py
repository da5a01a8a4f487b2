"""A first bot for the dragon lair. It wanders, so it is easy to beat. Make it better!"""

import random
from typing import Any


class Lair:
    def __init__(self) -> None:
        """Runs once at the start of each game."""
        self.visited: set[int] = set()

    def choose(self, state: dict[str, Any]) -> str:
        """Runs once each turn, and returns a command."""
        self.visited.add(state["room"])
        if state["dragon_here"]:
            return "hide"  # Or "run", or "cast". Which is the safest?
        exits = state["exits"]
        # Idea 1: prefer a room that is not in self.visited.
        # Idea 2: state["draft"] means that a pit is next door. Would you go back?
        return f"move {random.choice(exits)}"
