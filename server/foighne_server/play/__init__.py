"""Games, clocks, ranking and races as plain values: no sockets, no SQL, time passed in."""
