"""The Foighne server. Its public surface is its command, routes and frames, not this package."""
