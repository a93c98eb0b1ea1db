"""The house bots, which a player meets when no recorded duel suits them."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from foighne import rules, seeds
from foighne.coach.bots import greedy
from foighne.protocol.games import ProgressPoint
from foighne.protocol.views import Draw, Level
from foighne_server.play.duels.scoring import LIMIT_MS, Recording, score_from
from foighne_server.play.ratings import Skill

# Their ratings are fixed, which keeps the scale of everyone else's in place.
HOUSE_DEVIATION = 50.0
# Turning the stock takes this share of the time that moving a card does.
TURN_SHARE = 0.4
# How long a bot looks for another move before it gives up.
GIVE_UP_MS = 20_000


class HouseBot(NamedTuple):
    name: str
    rating: int
    level: Level  # of the deal that it is met on, if the pool has one
    rashness: float  # how often it makes an obvious move without asking the coach
    move_ms: int  # on average


# The snail, two of the fairy folk, and the salmon of knowledge. Weakest first.
HOUSE_BOTS = (
    HouseBot("Seilide", 1150, "easy", 1.0, 7000),
    HouseBot("Púca", 1400, "easy", 0.7, 4800),
    HouseBot("Clúrachán", 1650, "medium", 0.3, 3200),
    HouseBot("An Bradán Feasa", 1950, "medium", 0.0, 1900),
)


def bot_near(rating: int, random: Random) -> HouseBot:
    """Usually the nearest, and sometimes its neighbour."""
    wanted = random.gauss(rating, 100)
    return min(HOUSE_BOTS, key=lambda bot: abs(bot.rating - wanted))


def obvious_moves(seed: str, draw: Draw) -> tuple[bool, list[str]]:
    """Plays a deal without the coach, in a few milliseconds. Returns whether it won, and how."""
    table, moves, seen = seeds.deal(seed), [], set()
    while table not in seen and not rules.is_won(table) and (move := greedy(table, draw)):
        seen.add(table)
        moves.append(move)
        table = rules.play(table, move, draw)
    return rules.is_won(table), moves


def recording_of(
    bot: HouseBot, seed: str, level: Level | None, draw: Draw, moves: Iterable[str], random: Random
) -> Recording:
    """A bot's moves at its own pace. Like a person, it takes auto-finish when that is offered."""
    line = rules.begin(seeds.deal(seed), draw)
    progress: list[ProgressPoint] = []
    home = now = last_play = 0
    for move in moves:
        line = rules.advance(line, move)
        after = len(rules.DECK) if rules.offers_finish(line) else rules.cards_home(line.table)
        if move != rules.TURN or after != home:
            last_play = now
        if after != home:
            progress.append((now, home := after))
        pause = bot.move_ms * random.lognormvariate(-0.125, 0.5)  # whose mean is 1
        now += round(pause * (TURN_SHARE if move == rules.TURN else 1))
        if home == len(rules.DECK) or now >= LIMIT_MS:
            break
    if home < len(rules.DECK):
        last_play = min(last_play + GIVE_UP_MS, LIMIT_MS)
        progress.append((last_play, home))
    score = score_from(home, last_play)
    skill = Skill(bot.rating, HOUSE_DEVIATION)
    return Recording(seed, level, skill, score, progress, house=bot.name)
