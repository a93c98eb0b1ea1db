import json

from tests.support.data import win


def record(moves):
    return json.dumps({"seed": 1, "draw": 3, "moves": moves})


def test_a_won_game_from_a_file(foighne, tmp_path):
    (tmp_path / "game.json").write_text(record(win()), "utf-16")
    result = foighne("replay", tmp_path / "game.json")
    assert result.exit_code == 0
    assert "Every move is legal, and the game is won." in result.stdout


def test_an_unfinished_game_from_standard_input(foighne):
    result = foighne("replay", "-", typed=record(["as"]))
    assert result.exit_code == 0
    assert "Cards home: 1 of 52." in result.stdout


def test_the_first_bad_move_is_named_and_marked(foighne):
    result = foighne("replay", "-", typed=record(["AS>f", "2C>f", "KH>1"]))
    assert result.exit_code == 1
    assert result.stderr.startswith("Move 2, 2C>f, is not legal. That card is not the next")
    assert ">[ 2♣]<" in result.stdout


def test_what_cannot_be_read_is_exit_2(foighne, tmp_path):
    (tmp_path / "[b]cut.json").write_text(record(["s"])[:-2])
    for name, told in [("[b]cut.json", "Line 1, column 37"), ("none", "cannot be"), ("", "cannot")]:
        result = foighne("replay", tmp_path / name)
        assert (result.exit_code, result.stdout) == (2, "")
        assert result.stderr.startswith(f"{tmp_path / name}: {told}")


def test_house_rules_are_named_and_enforced(foighne):
    game = {"seed": 1, "draw": 3, "moves": ["s"] * 9, "variant": "one_pass"}
    result = foighne("replay", "-", typed=json.dumps(game))
    assert result.exit_code == 1
    assert "no more passes" in result.stderr
    assert "One pass" in result.stdout
    assert "↻" not in result.stdout
