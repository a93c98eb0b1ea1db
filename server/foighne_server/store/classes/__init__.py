"""Managed players, and the progress of a group's members."""
