"""The leaderboards' rows, their rank buckets, and the queries that read a page."""
