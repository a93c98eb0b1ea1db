"""Load, apply, commit, publish: what the server does for players."""
