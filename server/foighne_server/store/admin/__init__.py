"""The queries behind the admin's dashboard."""
