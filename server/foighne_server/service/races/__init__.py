"""Races: their commands and deadlines, and the updates pushed to their members."""
