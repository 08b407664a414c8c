"""How time and memory grow with a job: at ten times its size, and from 16 to 1,000,000 players.

Prints a table, and draws docs/images/cost.svg.
"""

import math
import statistics
from collections.abc import Callable

from workloads import ROOT, build, flock, new_path, run, setting, speed, written

ROUNDS = 3
# Among walls a team is otherwise of navigators, whose tables would be all that is timed.
CLASSIC = setting("teams.taggers.brain=classic", "teams.runners.brain=classic")
PLAYERS = [16, 64, 256, 1000, 10_000, 100_000, 1_000_000]


def pillars(vertices: int) -> str:
    """A map of square pillars, one for each 100 square metres."""
    rows = math.isqrt(vertices // 4)
    corners = [(10 * (i % rows), 10 * (i // rows)) for i in range(rows * rows)]
    rings = (f"(({x} {y}, {x + 3} {y}, {x + 3} {y + 3}, {x} {y + 3}))" for x, y in corners)
    path = written(f"MULTIPOLYGON ({', '.join(rings)})", ".wkt")
    return written(f"arena = {{ map = '{path}', polygons = 'blocked' }}")


def sparse_tag(players: int, ticks: int) -> str:
    """Classic tag at the default match's density."""
    side = 50 * math.sqrt(min(players, 800_000) / 32)
    return written(f"""
        arena = {{ width = {side}, height = {side} }}
        game.duration = {ticks / 10}
        teams.taggers = {{ players = {players // 8}, base = "anywhere" }}
        teams.runners = {{ players = {players - players // 8}, base = "anywhere" }}
    """)


def calling(players: int) -> list[object]:
    """Steering tag in which everyone calls its target to its team in every tick."""
    keys = [
        f"teams.{team}.{key}"
        for team in ("taggers", "runners")
        for key in ("brain=steering", "stats.calling=1")
    ]
    return ["play", sparse_tag(players, 200), *setting(*keys)]


def ring(corners: int) -> list[object]:
    """One round obstacle in a square field."""
    turns = (2 * math.pi * corner / corners for corner in range(corners))
    hole = ", ".join(f"{500 + 300 * math.cos(turn)} {500 + 300 * math.sin(turn)}" for turn in turns)
    path = written(f"POLYGON ((0 0, 1000 0, 1000 1000, 0 1000), ({hole}))", ".wkt")
    anywhere = [f"teams.{team}.base=anywhere" for team in ("taggers", "runners")]
    return ["play", written(f"arena.map = '{path}'"), *setting(*anywhere), *CLASSIC]


def bookkeeping(*flags: object, teams: int = 1, population: int = 4) -> list[object]:
    """A run whose matches last one tick, so that all its time goes on what lies round them."""
    names = [f"team{index}" for index in range(teams)]
    experiment = written(f"""
        game = {{ rules = "none", duration = 0.1 }}
        teams = {{ {", ".join(f"{name} = {{ players = 1 }}" for name in names)} }}
        [evolve]
        teams = {names}
        objective = {{ order = {{}} }}
        population = {population}
        generations = 3
        matches = 1
        validation = 1
        test = 8
    """)
    return ["evolve", experiment, "--out", new_path(), *flags]


def evolve(key: str, size: int) -> list[object]:
    return ["evolve", "--out", new_path(), *setting("evolve.generations=10", f"{key}={size}")]


def recorded(ticks: int) -> list[object]:
    clock = setting(f"game.duration={ticks / 10}", "game.tag_reach=0")
    return ["play", *clock, "--replay", new_path(".replay")]


def ten_times() -> None:
    jobs: list[tuple[str, int, Callable[[int], list[object]]]] = [
        ("players", 20_000, lambda size: ["play", flock(size, 100)]),
        ("ticks, recorded", 10_000, recorded),
        ("population", 48, lambda size: evolve("evolve.population", size)),
        ("generations", 20, lambda size: evolve("evolve.generations", size)),
        ("map vertices", 40_000, lambda size: ["play", pillars(size), *CLASSIC]),
        ("corners of one ring", 10_000, ring),
        ("players who call", 2_000, calling),
        ("population of a GA, with tiny matches", 10_000, lambda n: bookkeeping(population=n)),
        ("evolving teams", 10, lambda size: bookkeeping(teams=size)),
        ("runs of a study", 300, lambda size: bookkeeping("--repeats", size)),
    ]
    print("| Ten times the | From | Time | Peak memory |\n|---|---|---|---|")
    for name, size, job in jobs:
        pairs = [(run(*job(size)), run(*job(10 * size))) for _ in range(ROUNDS)]
        time, memory = (
            statistics.median(large[key] / usual[key] for usual, large in pairs)
            for key in ("wall", "megabytes")
        )
        print(f"| {name} | {size:,} | {time:.1f} times | {memory:.1f} times |", flush=True)


def plot(curves: dict[str, list[float]]) -> str:
    top = 20 * math.ceil(max(max(costs) for costs in curves.values()) / 20)

    def x(players: float) -> float:
        return 70 + 120 * (math.log10(players) - 1)

    def y(cost: float) -> float:
        return 290 - 260 * cost / top

    parts = ['<rect width="720" height="345" fill="#fff"/>']
    for power in range(1, 7):
        parts.append(f'<path d="M{x(10**power)} 30V290" stroke="#e3e6ea"/>')
        parts.append(f'<text x="{x(10**power)}" y="308">{10**power:,}</text>')
    for cost in range(0, top + 1, top // 4):
        parts.append(f'<path d="M70 {y(cost)}H670" stroke="#e3e6ea"/>')
        parts.append(f'<text x="52" y="{y(cost) + 4}">{cost}</text>')
    for (name, costs), colour in zip(curves.items(), ("#d55e00", "#0072b2"), strict=True):
        points = " ".join(f"{x(n):.0f},{y(c):.0f}" for n, c in zip(PLAYERS, costs, strict=True))
        parts.append(
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'
        )
        parts.append(f'<text x="430" y="{y(costs[4]) - 16:.0f}" fill="{colour}">{name}</text>')
    parts.append('<text x="370" y="332">players</text>')
    parts.append('<text transform="translate(20 160) rotate(-90)">ns for an agent-step</text>')
    style = 'font-family="sans-serif" font-size="13" text-anchor="middle"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="345" {style}>'
    return "\n".join([head, *parts, "</svg>\n"])


def cost_against_players() -> None:
    games = {"flock": flock, "classic tag": sparse_tag}
    samples: dict[tuple[str, int], list[float]] = {(name, n): [] for name in games for n in PLAYERS}
    # Going round all the sizes each time spreads a slow minute over the whole curve.
    for _ in range(ROUNDS):
        for (name, n), costs in samples.items():
            costs.append(1e9 / speed(games[name](n, 50), max(1, 200_000 // n)))
    curves = {name: [statistics.median(samples[name, n]) for n in PLAYERS] for name in games}
    print("\n| Players | " + " | ".join(f"{n:,}" for n in PLAYERS) + " |\n" + "|---" * 8 + "|")
    for name, costs in curves.items():
        print(f"| {name}, ns | " + " | ".join(f"{cost:.1f}" for cost in costs) + " |")
    (ROOT / "docs/images/cost.svg").write_text(plot(curves))


if __name__ == "__main__":
    build()
    ten_times()
    cost_against_players()
