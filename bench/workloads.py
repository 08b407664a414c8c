"""The experiments that the benchmarks play, and ways to run the real program on them."""

import json
import math
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Sampler = Callable[[], float]
# Races two samplers, prints a row of the table, and gives the median of their ratios.
Row = Callable[[str, Sampler, str, Sampler], float]
ROOT = Path(__file__).resolve().parent.parent
SCRATCH = tempfile.TemporaryDirectory()
CORES = sorted(os.sched_getaffinity(0))
PROGRAM = os.environ.get("DAINTE", str(ROOT / "target/release/dainte"))


def build(*flags: str) -> None:
    if "DAINTE" not in os.environ:
        subprocess.run(["cargo", "build", "-qr", "--bin", "dainte", *flags], cwd=ROOT, check=True)


def pinned(cores: int) -> list[str]:
    return ["taskset", "-c", ",".join(map(str, CORES[:cores]))]


def new_path(suffix: str = "") -> Path:
    return Path(tempfile.mkdtemp(dir=SCRATCH.name)) / f"bench{suffix}"


def written(text: str, suffix: str = ".toml") -> str:
    path = new_path(suffix)
    path.write_text(text)
    return str(path)


def setting(*assignments: str) -> list[str]:
    return [word for assignment in assignments for word in ("--set", assignment)]


def tag(taggers: int, runners: int, brain: str = "classic", level: str | None = None) -> str:
    """Vampire tag among points on the default field, or among bodies on one of the `LEVELS`."""
    base = ', base = "anywhere"' if level == "rooms" else ""
    return written(f"""
        arena = {LEVELS[level or "empty"]}
        game.body_radius = {0.25 if level else 0}
        teams.taggers = {{ players = {taggers}, brain = "{brain}"{base} }}
        teams.runners = {{ players = {runners}, brain = "{brain}"{base} }}
    """)


def squares() -> list[list[list[int]]]:
    """20 of 3 m, spread over the default field."""
    corners = [(4 + 10 * (i % 5), 5 + 12 * (i // 5)) for i in range(20)]
    return [[[x, y], [x + 3, y], [x + 3, y + 3], [x, y + 3]] for x, y in corners]


def rooms(across: int) -> list[str]:
    """A grid of rooms of 3 by 3 cells, all joined by doors of one cell."""
    side, draw = 4 * across, random.Random(1)
    cells = [["#" if x % 4 == 0 or y % 4 == 0 else "." for x in range(side)] for y in range(side)]
    for x in range(0, side, 4):
        for y in range(0, side, 4):
            left, upper = (x, y + draw.randint(1, 3)), (x + draw.randint(1, 3), y)
            # One door for each room joins them all. Most have both.
            both = x == 0 or y == 0 or draw.random() < 0.6
            for column, line in [left, upper] if both else [draw.choice([left, upper])]:
                cells[line][column] = "."
    return ["".join(line) for line in cells]


LEVELS = {
    "empty": "{}",
    "20 obstacles": f"{{ obstacles = {squares()} }}",
    "rooms": f"{{ grid = {rooms(8)} }}",
}


def town_hunt() -> str:
    """100 navigators hunt 900 through 256 rooms, on 128 by 128 m."""
    return written(f"""
        arena = {{ grid = {rooms(16)}, scale = 2 }}
        game.body_radius = 0.25
        teams.taggers = {{ players = 100, brain = "navigator", base = "anywhere" }}
        teams.runners = {{ players = 900, brain = "navigator", base = "anywhere" }}
    """)


def town_exodus() -> str:
    """1,000 navigators cross those rooms to one corner."""
    return written(f"""
        arena = {{ grid = {rooms(16)}, scale = 2 }}
        game = {{ rules = "arrive", body_radius = 0.25 }}
        [teams.crowd]
        players = 1000
        brain = "navigator"
        base = "anywhere"
        route = [{{ x = 5, y = 3, radius = 2 }}]
    """)


def flock(players: int, ticks: int) -> str:
    """0.1 players a square metre, who flock within 10 m."""
    side = math.sqrt(players / 0.1)
    return written(f"""
        arena = {{ width = {side}, height = {side} }}
        game = {{ rules = "none", duration = {ticks / 10} }}
        [teams.flock]
        players = {players}
        brain = "steering"
        stats = {{ long_range = 10, separation = 0.8, alignment = 1, cohesion = 0.6 }}
    """)


def run(
    *arguments: object, cores: int = 1, launcher: list[str] | None = None, program: str = PROGRAM
) -> dict[str, Any]:
    """What the program prints with --json, with its `wall` and `cpu` seconds and `megabytes`."""
    threads = ["--threads", "1" if launcher else str(cores)]
    command = [*pinned(cores), *(launcher or []), program, *map(str, arguments), *threads]
    started = time.perf_counter()
    with subprocess.Popen([*command, "--json", "--quiet"], stdout=subprocess.PIPE) as process:
        assert process.stdout
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{command} failed")
    wall, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    return {**json.loads(printed), "wall": wall, "cpu": cpu, "megabytes": usage.ru_maxrss / 1024}


def speed(experiment: str, matches: int, *flags: str, cores: int = 1) -> float:
    """Agent-steps a second of `dainte play`, spawning included."""
    report = run("play", experiment, "--matches", matches, *flags, cores=cores)
    return float(report["agent_steps"] / report["seconds"])


def figure(value: float) -> str:
    """To three significant digits."""
    return f"{float(f'{value:.3g}'):,g}"


def spread(samples: list[float], scale: float = 1) -> str:
    """The median, then the least and the most."""
    low, middle, high = (pick(samples) / scale for pick in (min, statistics.median, max))
    return f"{figure(middle)} ({figure(low)} to {figure(high)})"
