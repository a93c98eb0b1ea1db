"""Background jobs: deadlines, refilling the winnable pool, pruning and garbage collection."""
