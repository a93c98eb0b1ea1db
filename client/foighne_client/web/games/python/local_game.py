"""The rules' side of an offline game, which the page deals and judges with no server."""

from binascii import hexlify
from hashlib import sha256

from foighne import rules
from foighne_client.web.games.python.actions import GAME_OVER, Json, act, refusal, targets, view_of


class LocalGame:
    def __init__(
        self, seed: str, draw: int, actions: list[Json], variant: str = "standard"
    ) -> None:
        self._digest = hexlify(sha256(seed.encode()).digest()).decode()
        self._line = rules.begin(rules.deal(seed), draw, variant)
        self._status = "playing"
        self._undos = 0
        for action in actions:
            self.act(action)

    def act(self, action: Json) -> Json:
        if self._status != "playing":
            return GAME_OVER
        try:
            self._line, outcome = act(self._line, action)
        except ValueError as error:
            return refusal(error)
        self._undos += rules.counts_as_undo(action["type"])
        self._status = rules.status_after(self._line, action["type"])
        return outcome

    def view(self, elapsed_ms: int) -> Json:
        playing = self._status == "playing"
        bonus = rules.time_bonus(elapsed_ms, self._line.variant) if self._status == "won" else 0
        view = view_of(self._line, playing)
        view["status"] = self._status
        view["seed_sha256"] = self._digest
        view["variant"] = self._line.variant
        view["stock_seen"] = self._line.stock_seen
        view["undos"] = self._undos
        view["score"] = rules.score(self._line) + bonus
        view["stuck"] = playing and rules.is_stuck(self._line)
        return view

    def targets(self, card: str) -> list[str]:
        return targets(self._line, card) if self._status == "playing" else []

    def suggest(self) -> "tuple[str, str] | None":
        return rules.suggest(self._line.table, rules.recycles_left(self._line))

    def safe_move(self) -> "str | None":
        return rules.safe_move(self._line.table, self._line.draw)

    def moves(self) -> list[str]:
        return rules.moves_of(self._line)
