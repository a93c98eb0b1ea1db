"""The Foighne clients."""
