import pytest

from foighne import rules
from foighne.rules import Column, Table
from foighne_client.terminal.errors import InputError
from foighne_client.terminal.typed_commands import DealChoice, TypedCommand, read_deal, read_line
from foighne_client.terminal.typed_moves import resolve

TABLE = Table(
    stock=("??",),
    waste=("4C", "9D"),
    foundations=(0, 0, 0, 0),
    columns=(
        Column(("??",), ("TH", "9S", "8D")),
        Column((), ("JC",)),
        Column((), ("JS",)),
        Column(("??",), ("AS",)),
        Column((), ()),
        Column((), ("9C",)),
        Column(("??",), ("TC",)),
    ),
)
SPELLINGS = {
    "s": ["s", "S", "d", "turn the stock", "iompaigh an stoc", "\ufeffs\r\n"],
    "TH>2": [
        "th",
        "10H",
        "10♥",
        "♥".join(["10", "\ufe0f"]),
        "ten of hearts",
        "Deich, croíthe",
        "1",
    ],
    "TH>3": ["th 3", "TH>3", "10h3", "10h -> 3", "10 h to column 3", "th js", "1 3", "13", "１ ３"],
    "8D>6": ["8d", "1 6", "1-6", "move 8d onto 9c", "bog ocht muileataí go colún 6"],
    "AS>f": ["as", "4", "4f", "as home", "ace of spades", "ás spéireataí", "A♠ > F"],
    "9D>7": ["w", "w7", "waste to 7", "dramhaíl 7", "9d"],
    "TH>2 s s AS>f": ["TH>2 s s AS>f", "1 2, ss; 4"],
}


@pytest.mark.parametrize(
    ("typed", "meant"), [(typed, meant) for meant, ways in SPELLINGS.items() for typed in ways]
)
def test_a_move_can_be_typed_in_many_ways(typed, meant):
    assert [resolve(move, TABLE) for move in read_line(typed, "en")] == meant.split()


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("5 1", "There is no card there"),
        ("8d 9s", "9S is not the last card of a column"),
        ("4c", "not free"),
        ("2", "nowhere to go"),
        ("7x", "is not a move or a command. Type help"),
        ("8d 8", "is not a move"),
        ("unod", "Did you mean undo"),
        ("s" * 5000, "is not a move"),
    ],
    ids=lambda text: text[:20],
)
def test_a_slip_is_explained(typed, told):
    with pytest.raises((InputError, rules.IllegalMove), match=told):
        resolve(read_line(typed, "en")[0], TABLE)


@pytest.mark.parametrize(
    ("typed", "command"),
    [
        ("U", TypedCommand("undo")),
        ("cealaigh 5", TypedCommand("undo", "5")),
        ("athdhean", TypedCommand("redo")),
        ("Can I still win?", TypedCommand("verdict")),
        ("?", TypedCommand("help")),
        ("cluiche nua 3", TypedCommand("new", "3")),
        ("name  Seán Ó Sé", TypedCommand("name", "Seán Ó Sé")),
    ],
)
def test_commands_read_in_either_language(typed, command):
    assert read_line(typed, "en") == command


@pytest.mark.parametrize(
    ("typed", "choice"),
    [
        ("", DealChoice()),
        ("winnable draw 3", DealChoice(3, "winnable")),
        ("3 Éasca", DealChoice(3, "winnable", level="easy")),
        ("hard winnable", DealChoice(None, "winnable", level="hard")),
        ("1 laethúil", DealChoice(1, "daily")),
        ("3 seed 1 234", DealChoice(3, None, "1234")),
        ("síol Oíche Nollag", DealChoice(None, None, "oiche-nollag")),
    ],
)
def test_the_choices_of_a_new_game(typed, choice):
    assert read_deal(typed, "en") == choice


@pytest.mark.parametrize("typed", ["winable", "2", "1 3", "daily seed 4"])
def test_a_slip_after_new_is_not_taken_for_a_seed(typed):
    with pytest.raises(InputError, match="Try new"):
        read_deal(typed, "en")
