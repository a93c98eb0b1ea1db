"""A game as a value: its actions, what it counts for, and what its player may see."""
