import pytest

from foighne import rules
from tests.rules.tables import play_out, refusal, table

START = rules.begin(rules.deal("1"), 3)
PLAYED = play_out(START, ["s", "AS"])
NEARLY_WON = rules.begin(table("KS", "QS", home="KC KD KH JS"), 1)


@pytest.mark.parametrize(
    ("line", "action", "moves", "named"),
    [
        (START, ("move", "AS"), ["AS>f"], "AS>f"),
        (PLAYED, ("undo",), ["s"], "AS>f"),
        (PLAYED, ("undo", None, 0), [], None),
        (rules.undo(PLAYED), ("redo",), ["s", "AS>f"], "AS>f"),
        (PLAYED, ("restart",), [], None),
        (PLAYED, ("hint",), ["s", "AS>f"], None),
        (PLAYED, ("resign",), ["s", "AS>f"], None),
    ],
)
def test_an_action_gives_the_next_line_and_names_its_one_move(line, action, moves, named):
    outcome = rules.act(line, *action)
    assert (rules.moves_of(outcome.line), outcome.move, outcome.played) == (moves, named, None)


def test_auto_finish_lists_its_moves_and_wins():
    line, move, played = rules.act(NEARLY_WON, "finish")
    assert (move, played, rules.status_after(line, "finish")) == (None, ["QS>f", "KS>f"], "won")


def test_an_action_that_cannot_be_made_is_refused_with_its_reason():
    reasons = [refusal(rules.act, START, kind) for kind in ("undo", "restart", "redo", "finish")]
    assert reasons == ["nothing_to_undo", "nothing_to_undo", "nothing_to_redo", "cannot_finish"]


def test_which_actions_end_a_game_and_which_count_as_undos():
    kinds = ["move", "undo", "redo", "restart", "hint", "resign", "abandon"]
    assert [rules.status_after(PLAYED, kind) for kind in kinds] == ["playing"] * 5 + [
        "abandoned"
    ] * 2
    assert [kind for kind in kinds if rules.counts_as_undo(kind)] == ["undo", "restart"]
