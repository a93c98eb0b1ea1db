"""The error that a host, and not a player, must put right."""


class HostError(Exception):
    """Its message is one line that names the cause. It is shown with no traceback."""
