"""Runs the benchmarks that are named, or all of them: `python -m benchmarks moves crowd`."""

import os
import platform
import subprocess
import sys

BENCHMARKS = (
    "moves",
    "crowd",
    "cluster",
    "age",
    "disk",
    "export",
    "replays",
    "heavy_users",
    "races",
    "busy_solver",
    "levels",
    "boards",
    "duels",
    "heavy_player",
    "solver",
    "coach",
    "page",
    "page_rules",
)


def main() -> None:
    names = sys.argv[1:] or BENCHMARKS
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {min(unknown)}. There are: {', '.join(BENCHMARKS)}.")
    print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores")
    failed = False
    for name in names:
        print(f"\n== {name}", flush=True)
        failed |= subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode != 0
    sys.exit(failed)


main()
