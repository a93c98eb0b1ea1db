"""Where a page of games ended, as text for a client to send back."""

from foighne.protocol.errors import Refusal
from foighne_server.store.history import Cursor


def read_cursor(text: str | None) -> Cursor | None:
    if text is None:
        return None
    at, _, game = text.partition(".")
    if not (at.isascii() and at.isdigit() and len(at) <= 15 and game):
        raise Refusal("bad_request", "A cursor is the `next` of an earlier page.", reason="cursor")
    return Cursor(int(at), game)


def cut_page(found: list[Cursor], limit: int) -> tuple[list[str], str | None]:
    """A page's games and its cursor, from a search for one game more than it holds."""
    page = found[:limit]
    following = f"{page[-1].at}.{page[-1].game}" if len(found) > limit else None
    return [cursor.game for cursor in page], following
