"""Database plumbing: engines, the batching writer, migration and backup. It knows no game."""
