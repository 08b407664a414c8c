"""Games of one's own, beside release 0.1, and what it takes to set them up.

The files in games/ are the presets of that release, so that both programs play the same.
"""

import os
import re
import statistics
import subprocess
from functools import cache, partial

from workloads import (
    PROGRAM,
    ROOT,
    Row,
    figure,
    flock,
    new_path,
    rooms,
    run,
    setting,
    spread,
    tag,
    written,
)

RELEASE = "4b25d55"
# Each with the matches of a sample, which takes the release about ten seconds.
GAMES = {
    "outbreak": 8000,
    "skirmish": 10_000,
    "capture-the-flag": 1600,
    "king-of-the-hill": 2000,
    "forage": 4000,
    "maze": 3000,
}


def frozen(game: str) -> str:
    return str(ROOT / f"bench/games/{game}.toml")


@cache
def release() -> str:
    """The program of that release, built from the repository's history."""
    if "DAINTE_RELEASE" in os.environ:
        return os.environ["DAINTE_RELEASE"]
    folder = ROOT / "target" / RELEASE
    if not folder.exists():
        folder.mkdir(parents=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
    subprocess.run(["cargo", "build", "-qr", "--bin", "dainte"], cwd=folder, check=True)
    return str(folder / "target/release/dainte")


def whole_speed(experiment: str, matches: int, program: str = PROGRAM) -> float:
    """Agent-steps a second of the whole process of `dainte play`."""
    report = run("play", experiment, "--matches", matches, program=program)
    return float(report["agent_steps"] / report["wall"])


def in_rooms(cells: int) -> str:
    """4 v 12 navigators on a square level of rooms."""
    return written(f"""
        arena = {{ grid = {rooms(cells // 4)} }}
        game.body_radius = 0.25
        teams.taggers = {{ players = 4, brain = "navigator", base = "anywhere" }}
        teams.runners = {{ players = 12, brain = "navigator", base = "anywhere" }}
    """)


def against_release(row: Row) -> None:
    def beside(work: str, experiment: str, matches: int) -> float:
        sample = partial(whole_speed, experiment, matches)
        return row(work, sample, "Release 0.1", partial(sample, release()))

    ratios = [beside(f"`{game}`", frozen(game), matches) for game, matches in GAMES.items()]
    beside("`evacuate`", frozen("evacuate"), 40)
    beside("`navigator` 4 v 12, 256 by 256 cells", in_rooms(256), 600)
    beside("Classic 4 v 28", tag(4, 28), 10_000)
    beside("Flock of 100,000", flock(100_000, 30), 2)
    custom = partial(whole_speed, frozen("vampire-custom"), 10_000)
    row("Classic 4 v 28", partial(whole_speed, tag(4, 28), 10_000), "`vampire-custom`", custom)
    print(f"\nThe six games' geometric mean is {figure(statistics.geometric_mean(ratios))}.\n")


def evolving_speed(game: str) -> float:
    """Agent-steps a second of the whole process of `dainte evolve`, at the preset's own sizes.

    Its one gene has next to no range, so that its matches are as long as those of `play`.
    """
    idle_gene = setting("evolve.stats={ lead = { min = 0.5, max = 0.501 } }")
    report = run("evolve", frozen(game), "--out", new_path(), *idle_gene)
    matches = report["all_matches"]
    steps_of_a_match = run("play", frozen(game), "--matches", 1000)["agent_steps"] / 1000
    return float(matches * steps_of_a_match / report["wall"])


def evolving_games(row: Row) -> None:
    for game, matches in GAMES.items():
        playing = partial(whole_speed, frozen(game), matches)
        row(f"`evolve {game}`", partial(evolving_speed, game), "`play`", playing)


def instructions_of_a_step(game: str, matches: int) -> float:
    counts = new_path()
    callgrind = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={counts}"]
    report = run("play", frozen(game), "--matches", matches, launcher=callgrind)
    return float(re.findall(r"^totals: (\d+)", counts.read_text(), re.M)[0]) / int(
        report["agent_steps"]
    )


def melee_seconds(players: int) -> float:
    """100 ticks of two sides who want each other, at 0.04 players a square metre."""
    side = (players / 0.04) ** 0.5
    melee = written(f"""
        arena = {{ width = {side}, height = {side} }}
        teams.red = {{ players = {players // 2}, base = "anywhere" }}
        teams.blue = {{ players = {players // 2}, base = "anywhere" }}
        [game]
        rules = "custom"
        duration = 10
        wants.attack = {{ to = "enemy" }}
        on = [{{ near = "enemy", within = 5, do = "side.score += 1" }}]
    """)
    return float(run("play", melee)["seconds"])


def costs(_: Row) -> None:
    instructions = instructions_of_a_step("outbreak", GAMES["outbreak"])
    print(f"\nAn agent-step of `outbreak` takes {instructions:,.0f} instructions.")
    growth = spread([melee_seconds(40_000) / melee_seconds(4000) for _ in range(3)])
    print(f"Ten times the players who want an enemy take {growth} times as long.")
    one_tick = setting("game.duration=0.1")
    waits = {game: run("play", frozen(game), *one_tick)["wall"] for game in [*GAMES, "evacuate"]}
    slowest = max(waits, key=waits.__getitem__)
    print(f"The first tick is over within {waits[slowest]:.3f} s, which `{slowest}` takes.")
    large = run("play", in_rooms(512), *one_tick)
    print(f"On 512 by 512 cells it takes {large['wall']:.2f} s and {large['megabytes']:.0f} MB.")
