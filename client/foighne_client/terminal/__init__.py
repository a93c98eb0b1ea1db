"""The game in a terminal: what is typed, what is drawn, and what is remembered."""
