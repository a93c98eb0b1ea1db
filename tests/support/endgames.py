"""Small random positions, and a plain search on the real rules that decides them."""

from foighne import rules
from foighne.rules.cards import CHILDREN, card_at


def table_of(columns, *, stock="", waste=""):
    """Columns are written as "KH | 4H 9C/8D 7S": face down, then face up. The rest are home."""
    piles = [
        rules.Column(*(tuple(part.split()) for part in column.rpartition("/")[::2]))
        for column in (columns + "|" * 6).split("|")[:7]
    ]
    out = " ".join([columns, stock, waste])
    heights = tuple(13 - out.count(suit) for suit in rules.SUITS)
    return rules.Table(tuple(stock.split()), tuple(waste.split()), heights, tuple(piles))


def endgame(random, lowest):
    """Uneven foundations, crowded columns, and a talon that is turned part of the way."""
    heights = tuple(random.randint(lowest, min(lowest + 4, 12)) for _ in rules.SUITS)
    cards = [card_at(suit, rank + 1) for suit in range(4) for rank in range(heights[suit], 13)]
    # High cards tend to lie on low ones, which is what makes a game hard.
    cards.sort(key=lambda card: rules.rank_of(card) + random.uniform(0, 9))
    talon = [
        cards.pop(random.randrange(len(cards))) for _ in range(random.randrange(len(cards) // 2))
    ]
    piles = [[] for _ in range(7)]
    runs = [[] for _ in range(7)]
    for card in cards:
        fits = [at for at, pile in enumerate(piles) if pile and card in CHILDREN[pile[-1]]]
        free = [at for at in range(7) if len(piles[at]) <= at and not runs[at]]
        if fits and random.random() < 0.5:
            at = random.choice(fits)
            runs[at] = runs[at] or [piles[at][-1]]
            runs[at].append(card)
            piles[at].append(card)
        elif free:
            piles[random.choice(free)].append(card)
        else:
            talon.append(card)
    columns = tuple(
        rules.Column(tuple(pile[: -(len(run) or 1)]), tuple(run or pile[-1:]))
        for pile, run in zip(piles, runs, strict=True)
    )
    turned = random.randint(0, len(talon))
    return rules.Table(tuple(talon[turned:]), tuple(talon[:turned]), heights, columns)


def swap_two(table, random):
    """The table with two cards exchanged, neither of them part of a run."""
    loose = [*table.stock, *table.waste]
    for down, up in table.columns:
        loose += down + (up if len(up) == 1 else ())
    one, other = random.choices(loose or [None], k=2)

    def swapped(cards):
        return tuple({one: other, other: one}.get(card, card) for card in cards)

    columns = tuple(rules.Column(swapped(down), swapped(up)) for down, up in table.columns)
    return rules.Table(swapped(table.stock), swapped(table.waste), table.foundations, columns)


def can_be_won(table, draw, limit, *, coming_back=True):
    """Tries every legal move. None if that takes more than `limit` positions."""
    seen = set()
    pending = [table]
    while pending:
        table = pending.pop()
        key = (table.stock, table.waste, frozenset(table.columns))
        if key in seen:
            continue
        if rules.is_won(table):
            return True
        if len(seen) == limit:
            return None
        seen.add(key)
        after = [rules.play(table, move, draw) for move in rules.legal_moves(table)]
        if not coming_back:
            after = [next_ for next_ in after if rules.cards_home(next_) >= rules.cards_home(table)]
        pending += sorted(after, key=_progress)
    return False


def _progress(table):
    return rules.cards_home(table) - 2 * sum(len(column.down) for column in table.columns)


def play_out(table, draw, moves):
    for move in moves:
        table = rules.play(table, move, draw)
    return table
