"""Background jobs: deadlines, refilling the winnable pool, packing, pruning and garbage."""
