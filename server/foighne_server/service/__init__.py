"""What the server does for players, by subject: load, apply, commit, publish."""
