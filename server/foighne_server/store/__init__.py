"""The tables, and each subject's queries."""
