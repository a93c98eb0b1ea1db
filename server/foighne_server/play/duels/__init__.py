"""A duel as plain values: how it is scored, and the house bots."""
