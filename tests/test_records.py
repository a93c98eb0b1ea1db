import json

import pytest

from foighne import rules
from foighne.records import MAX_BYTES, IllegalRecord, Record, UnreadableFile, read_record, replay
from tests.support.data import WINS, win

CLEAN = Record("1", 3, tuple(win("1", 3)))
TEXT = json.dumps(CLEAN._asdict(), indent=2)


def written(**changes):
    return json.dumps(CLEAN._asdict() | changes)


def test_every_recorded_win_reads_and_wins():
    for game in WINS:
        line = replay(read_record(json.dumps(game)))
        assert rules.is_won(line.table)
        assert rules.moves_of(line) == game["moves"]


SAVED = {
    "utf-8": TEXT.encode(),
    "bom": TEXT.encode("utf-8-sig"),
    "bom twice": ("\ufeff" + TEXT).encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "utf-16-be with bom": ("\ufeff" + TEXT).encode("utf-16-be"),
    "utf-16 without bom": TEXT.encode("utf-16-le"),
    "utf-32": TEXT.encode("utf-32"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "cr": TEXT.replace("\n", "\r").encode(),
    "notepad": (TEXT + "\n").replace("\n", "\r\n").encode("utf-16"),
    "dos end of file": TEXT.encode() + b"\r\n\x1a",
    "copied from a page": TEXT.replace("  ", "\xa0\xa0").encode(),
    "pasted from a chat": f"```json\n{TEXT}\n```\n",
    "edited by hand": '// my "best"\n' + TEXT.replace("\n  ]", ", /* won */\n  ],"),
    "printed by Python": repr(json.loads(TEXT)),
    "names without quotes": TEXT.replace('"seed"', "seed"),
    "slashes in a string": written(link="http://cards.example/*,]"),
    "lower case": TEXT.lower(),
    "upper case": TEXT.upper(),
    "10 for T": written(moves=[move.replace("T", "10") for move in CLEAN.moves]),
    "spaces in moves": written(moves=[f" {move.replace('>', ' > ')} " for move in CLEAN.moves]),
    "moves in one string": written(moves=", ".join(CLEAN.moves).replace(">", " > ")),
    "numeric seed": written(seed=1),
    "spreadsheet numbers": written(seed=1.0, draw=3.0),
    "typed seed": written(seed=" #001 "),
    "draw as text": written(draw="3"),
    "other fields": written(id="x", status="won", player={"name": "Seán"}, later=[1]),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_record_reads_the_same_however_it_was_saved(data):
    assert read_record(data) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-le", "utf-32-be"])
@pytest.mark.parametrize("end", ["", "\n"])  # only an even number of bytes could be UTF-16
def test_a_seed_with_accents_reads_in_any_usual_encoding(encoding, end):
    for typed, seed in [("Oíche Nollag", "oiche-nollag"), ("Éire Ó Sé áéíóú", "eire-o-se-aeiou")]:
        text = f'{{"seed": "{typed}", "draw": 1, "moves": []}}{end}'
        assert read_record(text.encode(encoding)).seed == seed


def test_a_long_numeric_seed_keeps_every_digit():
    assert read_record(written(seed=12345678901234567891)).seed == "12345678901234567891"


BROKEN = [
    (b"", "The file is empty."),
    (b"\x89PNG\r\n\x1a\n\0\0\x81", "not text in UTF-8"),
    (TEXT.encode("utf-16")[:-1], "not text in UTF-8"),
    ("[]", "one JSON object"),
    ("[" * 100_000, "nested too deeply"),
    ('{"seed": "1",\r\n "draw": 3', "Line 2, column 11: the file ends too soon"),
    ('{"seed": "1,\n "draw": 3}', "Line 1, column 13: this is not JSON"),
    ('{"seed": "1"\r "draw": 3}', "Line 2, column 2: this is not JSON"),
    ("{moves: [1,,2]}", 'Line 1, column 12: this is not JSON, near "ves: [1,,2]}"'),
    ("{“seed”: 1}", 'this is not JSON, near "{“seed”: 1"'),
    ("```json\n{/* my\ngame */ seed = 1}\n```", "Line 3, column 14: this is not JSON"),
    (written() + "\n" + written(), "Line 2, column 1: this is not JSON"),
    ("seed: 1", 'Line 1, column 1: this is not JSON, near "seed: 1"'),
    ('{"seed": 1, "Seed": 2}', '"Seed" is given twice'),
    ('{"seed": 1, "moves": []}', 'The field "draw" is missing.'),
    (written(seed=None), 'The field "seed" is missing.'),
    (written(seed=True), "text or a whole number, not true"),
    (written(seed=1.234), "text or a whole number, not 1.234"),
    ('{"seed": 1.000, "draw": 1, "moves": []}', "text or a whole number"),
    (written(seed="a/b"), 'The field "seed" holds "a/b". A seed is a whole number'),
    ('{"draw": 1, "moves": [], "seed": ' + "9" * 5000 + "}", "at most 64 characters"),
    (written(draw=2), '"draw" must be 1 or 3, not 2.'),
    (written(draw=True), '"draw" must be 1 or 3, not true.'),
    (written(moves={}), '"moves" must be a list'),
    (written(moves=["s", "7X>3"]), 'Move 2, "7X>3", cannot be read.'),
    (written(moves=["s", "s", 7]), "Move 3, 7, cannot be read."),
    (written(moves=["\x1b[2J\x9b\u202e"]), r'Move 1, "\u001b[2J\x9b\u202e", cannot'),
    (written().ljust(MAX_BYTES + 1), "over the limit of 1,048,576 bytes"),
]


@pytest.mark.parametrize(("data", "told"), BROKEN, ids=[told for _, told in BROKEN])
def test_a_broken_record_names_the_place_and_the_cause(data, told):
    with pytest.raises(UnreadableFile) as error:
        read_record(data)
    assert told in str(error.value)


def test_the_longest_game_fits_the_limit_even_indented_in_utf_16():
    longest = json.dumps({"seed": "1", "draw": 1, "moves": ["10H>f"] * 20_500}, indent=4)
    assert len(longest.replace("\n", "\r\n").encode("utf-16")) <= MAX_BYTES


def test_replay_stops_at_the_first_illegal_move():
    with pytest.raises(IllegalRecord, match=r"Move 2, 2C>f, is not legal") as error:
        replay(Record("1", 3, ("AS>f", "2C>f", "KH>1")))
    assert (error.value.number, error.value.reason) == (2, "not_next")
    assert rules.moves_of(error.value.line) == ["AS>f"]


def test_no_move_follows_a_win():
    with pytest.raises(IllegalRecord, match="already won") as error:
        replay(CLEAN._replace(moves=(*CLEAN.moves, "KS>1")))
    assert error.value.number == len(CLEAN.moves) + 1


@pytest.mark.parametrize(
    ("spelling", "variant"),
    [
        (None, "standard"),
        ("vegas", "vegas"),
        (" Three passes", "three_passes"),
        ("one-pass", "one_pass"),
    ],
)
def test_house_rules_are_read_as_people_write_them(spelling, variant):
    assert read_record(written(variant=spelling)).variant == variant


@pytest.mark.parametrize("variant", ["two_passes", 3, ["vegas"]])
def test_unknown_house_rules_are_refused(variant):
    with pytest.raises(UnreadableFile, match="variant"):
        read_record(written(variant=variant))


def test_a_record_is_replayed_by_its_house_rules():
    assert replay(read_record(written(moves=["s"] * 9))).length == 9
    with pytest.raises(IllegalRecord) as caught:
        replay(read_record(written(moves=["s"] * 9, variant="one_pass")))
    assert (caught.value.number, caught.value.reason) == (9, "no_passes_left")
