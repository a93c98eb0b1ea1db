"""Duels: their rows, and finding an opponent among them."""
