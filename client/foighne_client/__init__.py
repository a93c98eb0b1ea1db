"""A Foighne client for bots and tests. These names are public; the modules below them are not."""

from foighne.protocol.errors import Refusal
from foighne_client.address import DEFAULT_SERVER, BadAddress
from foighne_client.client import Client, Hint, connect
from foighne_client.wire import Unreachable

__all__ = ["DEFAULT_SERVER", "BadAddress", "Client", "Hint", "Refusal", "Unreachable", "connect"]
