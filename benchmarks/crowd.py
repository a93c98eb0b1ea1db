"""10,000 connected players making 2,000 moves a second in all: delay, and memory for each."""

from benchmarks import rig
from benchmarks.load import connected, on_schedule

PLAYERS = 10_000
RATE = 2_000
SECONDS = 20
# Games are spread from just dealt to this many moves in, before anything is measured.
DEEPEST = 100


async def measure(target: rig.Target) -> tuple[list[float], float, float]:
    """Each move's delay, the share of a core, and kB a player."""
    # Code and caches that the first few players load are no player's own.
    async with connected(target, 200) as players:
        await rig.in_groups(len(players), lambda number: players[number].play(20))
    empty = target.memory()
    async with connected(target, PLAYERS) as players:
        await rig.in_groups(PLAYERS, lambda number: players[number].deal())
        if not target.is_echo:
            await rig.in_groups(
                PLAYERS, lambda number: players[number].play(number * DEEPEST // PLAYERS)
            )
        before = target.cpu()
        delays = await on_schedule(players, RATE, SECONDS)
        return delays, (target.cpu() - before) / SECONDS, (target.memory() - empty) / PLAYERS / 1000


async def main() -> None:
    with rig.scratch_database() as database, rig.foighne(database) as target:
        delays, core, memory = await measure(target)
    with rig.echo() as target:
        bare_delays, bare_core, bare_memory = await measure(target)
    p99 = rig.percentile(delays, 0.99) * 1000
    print(
        f"{PLAYERS:,} connected, {RATE:,} moves a second: {rig.spread(delays)}, "
        f"{core:.0%} of a core; the echo {rig.spread(bare_delays)}, {bare_core:.0%} "
        f"{rig.judged(p99, 50, 20, ' ms')}"
    )
    print(
        f"Memory for a connected player, {DEEPEST // 2} moves into a game on average: "
        f"{memory:.1f} kB; the echo's {bare_memory:.1f} kB {rig.judged(memory, 40, 24, ' kB')}"
    )


if __name__ == "__main__":
    rig.run(main())
