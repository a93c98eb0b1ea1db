import pytest
from hypothesis import given, settings

from foighne import rules
from foighne.rules import DECK, RANKS, SUITS, UNKNOWN
from tests.rules.tables import lines, refusal, table

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
EVERY_MOVE = ["s"] + [f"{card}>{place}" for card in DECK for place in "1234567f"]


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("s", "s"),
        ("S", "s"),
        ("7h>F", "7H>f"),
        ("10d>3", "TD>3"),
        (" as ", "AS"),
        ("KC > 7", "KC>7"),
    ],
)
def test_a_move_is_read_in_any_case(typed, move):
    assert rules.read_move(typed) == move


@pytest.mark.parametrize(
    "typed", ["", "7", "1H", "7H>", "7H>0", "7H>8", "7H>s", "??", "??>1", "ss"]
)
def test_what_is_no_move_is_unreadable(typed):
    with pytest.raises(rules.UnreadableMove):
        rules.read_move(typed)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("7H>2", None),
        ("2C>4", "not_free"),  # face down
        ("AD>f", "not_free"),  # in the stock
        ("AH>f", "not_free"),  # under the top of the waste
        ("AS>3", "not_free"),  # under the top of a foundation
        ("2S>6", None),
        ("7H>5", "no_fit"),
        ("7H>1", "no_fit"),
        ("7H>7", "kings_only"),
        ("KD>7", None),
        ("7H>f", "not_next"),
        ("3S>f", "not_free"),  # next for its foundation, but covered
        ("2S>f", "not_next"),
    ],
)
def test_a_refusal_gives_its_reason(move, reason):
    columns = ("2C | 7H 6S", "8C", "3S 2H", "3D", "8D", "3H")
    position = table(*columns, stock="AD", waste="AH KD", home="2S")
    assert refusal(rules.play, position, move, 1) == reason


def test_a_card_moves_with_those_on_it_and_the_one_beneath_turns_up():
    after = rules.play(table("9D 2C | 7H 6S", "8C"), "7H>2", 1)
    assert after == table("9D | 2C", "8C 7H 6S")


def test_with_stock_and_waste_empty_there_is_nothing_to_turn():
    assert refusal(rules.play, table("KC"), "s", 3) == "nothing_to_turn"


@pytest.mark.parametrize("draw", [1, 3])
@pytest.mark.parametrize("size", range(1, 25))
def test_the_last_card_drawn_tops_the_waste_at_every_stock_size(size, draw):
    dealt = position = table(stock=" ".join(DECK[:size]))
    for drawn in range(draw, size + draw, draw):
        position = rules.play(position, "s", draw)
        assert position.waste == DECK[: min(drawn, size)]
        free = [c for c in DECK if refusal(rules.play, position, f"{c}>1", draw) != "not_free"]
        assert free == [position.waste[-1]]
    assert rules.play(position, "s", draw) == dealt


@pytest.mark.parametrize(
    ("position", "card", "move"),
    [
        (table("2H", "3S", home="AH"), "2H", "2H>f"),
        (table("2H AS", "3S", home="AH"), "2H", "2H>2"),
        (table("8S", "7H", "9D", "8C"), "7H", "7H>4"),
        (table("8S", "8C", "7H"), "7H", "7H>1"),
        (table("9D", "8S", "8C", waste="7H"), "7H", "7H>2"),
        (table("9D", "8S", "8C", home="7H"), "7H", "7H>2"),
        (table("", "2C | KH"), "KH", "KH>3"),
        (table("2C", waste="KH"), "KH", "KH>2"),
        (table("KH", home="QH"), "KH", "KH>f"),
    ],
)
def test_a_tap_goes_home_or_to_the_next_column_that_fits(position, card, move):
    assert rules.best_place(position, card) == move


def test_a_king_with_nothing_under_it_has_no_best_column_but_may_be_dragged():
    position = table("KH QS")
    assert refusal(rules.best_place, position, "KH") == "no_place"
    assert rules.play(position, "KH>5", 1) == table("", "", "", "", "KH QS")


def allowed(position, move):
    """The rules once more, as help states them."""
    if move == "s":
        return bool(position.stock or position.waste)
    card, place = move.split(">")
    rank, height = RANKS.index(card[0]) + 1, position.foundations[SUITS.index(card[1])]
    tops = [*position.waste[-1:], *(up[-1] for _, up in position.columns if up)]
    if place == "f":
        return card in tops and rank == height + 1
    if not (card in tops or rank == height or any(card in up for _, up in position.columns)):
        return False
    onto = position.columns[int(place) - 1].up[-1:]
    if not onto:
        return rank == 13
    return RANKS.index(onto[0][0]) == rank and (onto[0][1] in "DH") != (card[1] in "DH")


@quick
@given(lines())
def test_the_moves_listed_and_the_moves_accepted_are_those_that_help_describes(line):
    expected = [move for move in EVERY_MOVE if allowed(line.table, move)]
    assert sorted(rules.legal_moves(line.table)) == sorted(expected)
    assert [m for m in EVERY_MOVE if not refusal(rules.play, line.table, m, line.draw)] == expected


@quick
@given(lines())
def test_every_move_keeps_the_deck_whole_and_each_column_topped_face_up(line):
    for move in rules.legal_moves(line.table):
        stock, waste, foundations, columns = rules.play(line.table, move, line.draw)
        home = [r + suit for suit, n in zip(SUITS, foundations, strict=True) for r in RANKS[:n]]
        laid = [card for down, up in columns for card in down + up]
        assert sorted([*stock, *waste, *home, *laid]) == sorted(DECK)
        assert all(up or not down for down, up in columns)


@quick
@given(lines())
def test_unknown_cards_change_neither_what_is_legal_nor_what_is_said(line):
    seen = rules.conceal(line.table)
    assert rules.legal_moves(seen) == rules.legal_moves(line.table)
    for move in EVERY_MOVE + list(DECK):
        assert refusal(rules.play, seen, move, line.draw) == refusal(
            rules.play, line.table, move, line.draw
        )


def test_a_card_turned_up_unknown_fits_nowhere_and_takes_nothing():
    position = rules.play(rules.conceal(table("KC | AH", "2S", stock="AD", waste="QH")), "AH", 1)
    assert position.columns[0].up == (UNKNOWN,)
    assert refusal(rules.play, position, "QH>1", 1) == "no_fit"
    assert sorted(rules.legal_moves(rules.play(position, "s", 1))) == ["AH>2", "s"]
