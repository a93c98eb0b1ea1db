"""What server processes share: a message bus, who is online, and rate limits."""
