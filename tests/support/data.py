"""The recorded deals and winning games."""

import json
from pathlib import Path

DATA = Path(__file__).parent.parent / "data"
DEALS = json.loads((DATA / "deals.json").read_text())
WINS = [json.loads(line) for line in (DATA / "wins.jsonl").read_text().splitlines()]


def win(seed="1", draw=3):
    """The moves that win a recorded deal."""
    return next(game["moves"] for game in WINS if (game["seed"], game["draw"]) == (seed, draw))
