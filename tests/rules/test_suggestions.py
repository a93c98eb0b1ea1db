import pytest

from foighne import rules


def face_down(table):
    return sum(len(column.down) for column in table.columns)


def gaps(table):
    return sum(not column.up for column in table.columns)


@pytest.mark.parametrize("draw", [1, 3])
def test_suggestions_use_no_hidden_card_give_true_reasons_and_never_shuffle_cards_about(draw):
    wins, reasons = 0, set()
    for seed in range(1, 31):
        table, seen = rules.deal(str(seed)), {}
        while table not in seen and (suggestion := rules.suggest(table)):
            assert suggestion == rules.suggest(rules.conceal(table))
            move, why = seen[table] = suggestion
            after = rules.play(table, move, draw)
            assert {
                "reveal": face_down(after) < face_down(table),
                "home": rules.cards_home(after) > rules.cards_home(table),
                "from_waste": len(after.waste) < len(table.waste),
                "empty_column": gaps(after) > gaps(table),
                "make_room": any(later.endswith(">f") for later in rules.legal_moves(after)),
                "explore": move == "s",
            }[why]
            reasons.add(why)
            table = after
        # A position comes round again only by turning through the stock.
        if table in seen:
            assert {move for move, _ in list(seen.values())[list(seen).index(table) :]} == {"s"}
        wins += rules.is_won(table)
    assert wins
    assert len(reasons) == 6
