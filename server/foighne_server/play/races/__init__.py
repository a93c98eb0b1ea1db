"""A race, from its lobby to its standings. Each event is a function that returns the next race."""
