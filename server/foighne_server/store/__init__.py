"""The database: its tables, the one batching writer, and queries, a module a subject."""
