"""A move and its reason in a player's words, which name cards and never columns."""

from foighne import rules
from foighne_client.terminal.screen import Screen
from foighne_client.terminal.table import card_face


def advice_text(
    screen: Screen,
    table: rules.Table,
    move: rules.Move,
    why: str | None,
    towards: rules.Move | None,
) -> str:
    """As in "Move the 9♣ onto the 10♥: it uncovers a card." `table` is the one before the move."""

    def place(phrase: str, which: rules.Move) -> str:
        card, _, pile = which.partition(">")
        up = () if pile == "f" else table.columns[int(pile) - 1].up
        where = "home" if pile == "f" else "onto" if up else "empty"
        target = card_face(screen, up[-1]) if up else ""
        return screen.text(f"hint.{phrase}.{where}", card=card_face(screen, card), target=target)

    action = screen.text("table.turn") if move == rules.TURN else place("move", move)
    if why is None:  # from a server of version 1.0
        return f"{action}."
    uncovers = any(column.down and column.up[0] == move[:2] for column in table.columns)
    reason = screen.text("hint.why.reveal" if why == "home" and uncovers else f"hint.why.{why}")
    if towards:
        card = card_face(screen, towards[:2])
        if move == rules.TURN:
            action, reason = screen.text("hint.turnUntil", card=card), place("then", towards)
        else:
            reason = screen.text("hint.frees" if why == "home" else "hint.roomFor", card=card)
    return screen.text("hint.because", move=action, reason=reason)
