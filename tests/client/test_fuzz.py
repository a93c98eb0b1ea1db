"""Whatever is typed or saved, a parser gives a sound value or its own error."""

import contextlib
import json
import random

from foighne import records, rules, seeds
from foighne_client.address import BadAddress, read_address
from foighne_client.terminal import typed_commands
from foighne_client.terminal.errors import InputError, explain
from foighne_client.terminal.typed_moves import resolve
from tests.support.data import win

PIECES = [
    *"0123456789atjqkcdhsfwAS>-#,.;:/ \t\n\"'\\{}[]♥→í７²٣ßİ\x00\x1b\x9b\xa0\u202e\ufeff\ud800",
    *("10", "pysol:", "new ", "seed ", "undo ", " to ", "queen ", "croíthe", "null", "1e999"),
    *("http://", "[::1]", "\\ud800", "NaN", "9" * 30),
]


def texts(count):
    chance = random.Random(1)
    for _ in range(count):
        yield "".join(chance.choices(PIECES, k=chance.randint(0, 6)))


def test_moves():
    table = seeds.deal("1")
    read = 0
    for text in texts(4000):
        with contextlib.suppress(rules.UnreadableMove):
            move = rules.read_move(text)
            assert rules.read_move(move) == move
        with contextlib.suppress(InputError, rules.IllegalMove, seeds.BadSeed):
            line = typed_commands.read_line(text, "en")
            if isinstance(line, typed_commands.TypedCommand):
                typed_commands.read_deal(line.argument, "en")
                continue
            for typed in line:
                move = resolve(typed, table)
                assert rules.read_move(move) == move
                read += 1
    assert read > 20


def test_seeds_and_addresses():
    read = 0
    for text in texts(3000):
        with contextlib.suppress(BadAddress):
            address = read_address(text)
            assert read_address(address.origin) == address
        with contextlib.suppress(seeds.BadSeed):
            seed = seeds.tidy_seed(text)
            assert seeds.tidy_seed(seed) == seed
            assert len(seeds.deal(seed).stock) == 24
            read += 1
    assert read > 200


def test_records():
    chance = random.Random(2)
    clean = json.dumps({"seed": "1", "draw": 3, "moves": win()[:8]}, indent=1)
    errors = []
    for piece in texts(3000):
        start = chance.randrange(len(clean))
        text = clean[:start] + piece + clean[start + chance.choice([0, 1, 3, 9, 999]) :]
        data = text.encode(chance.choice(["utf-8", "utf-16", "utf-8-sig"]), "surrogatepass")
        try:
            records.replay(records.read_record(data[: chance.choice([None, None, None, -1])]))
        except (records.UnreadableFile, records.IllegalRecord) as error:
            errors.append(error)
    for error in errors:
        assert str(error).isprintable()
        assert explain(error, "ga") != str(error)
    assert len(errors) < 2950  # some changes are harmless, and those records were replayed
    assert {error.reason for error in errors} >= {
        "syntax",
        "move",
        "seed",
        "draw",
        "missing",
        "not_text",
    }
