import pytest

from foighne_client.address import BadAddress, read_address


@pytest.mark.parametrize(
    ("typed", "socket"),
    [
        ("localhost:8080", "ws://localhost:8080/api/v1/ws"),
        (" HTTP://Cards.Example:80/ ", "ws://cards.example/api/v1/ws"),
        ("https://cards.example/deal/12?draw=3", "wss://cards.example/api/v1/ws"),
        ("wss://cards.example:8443/api/v1/ws", "wss://cards.example:8443/api/v1/ws"),
        ("[::1]:8080", "ws://[::1]:8080/api/v1/ws"),
        ("cártaí.example", "ws://xn--crta-5na9e.example/api/v1/ws"),
    ],
)
def test_addresses_as_typed_or_pasted(typed, socket):
    assert read_address(typed).socket == socket


@pytest.mark.parametrize("typed", ["", "http://", "ftp://x", "x:port", "x:99999", "a b", "[::1"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadAddress, match="is not a server's address"):
        read_address(typed)
