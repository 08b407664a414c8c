"""Runs Dainte beside its peers on one core, taking turns, and prints a table.

The first run installs the peers under bench/. It needs Linux, Python 3.11, Open MPI, valgrind and
Detour (Debian's librecast-dev).
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path

from games import against_release, costs, evolving_games, frozen
from peers.serve import WHOLE_HALL
from workloads import (
    ROOT,
    Row,
    Sampler,
    build,
    flock,
    new_path,
    pinned,
    rooms,
    run,
    setting,
    speed,
    spread,
    tag,
    town_exodus,
    town_hunt,
)

BARE = setting("game.tag_reach=0", "teams.taggers.stats.close_range=0")
# The share of stolen time above which a sample is taken again.
DISTURBED, MOST_TRIES = 0.03, 4
BENCH = ROOT / "bench"
MPIRUN = ["mpirun", "--allow-run-as-root", "--bind-to", "none", "-n", "2"]
MPIRUN += ["--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo"]


def environment(name: str, requirements: str, *flags: str) -> Path:
    python = BENCH / f".venv-{name}/bin/python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", python.parent.parent], check=True)
        install = ["-m", "pip", "install", "--quiet", *flags, "-r", str(BENCH / requirements)]
        subprocess.run([python, *install], check=True)
    return python


@cache
def with_package() -> Path:
    """A Python that has this checkout's package."""
    python = BENCH / ".venv-dainte/bin/python"
    subprocess.run([sys.executable, "-m", "venv", python.parent.parent], check=True)
    without_window = {**os.environ, "MATURIN_PEP517_ARGS": "--features python"}
    install = ["-m", "pip", "install", "-q", str(ROOT / "bindings/python")]
    subprocess.run([python, *install], env=without_window, check=True)
    return python


def python_peer(name: str, *sizes: int) -> Sampler:
    if name.startswith("dainte"):
        python = with_package()
    elif name.startswith("jaxmarl"):
        python = environment("jax", "peers/requirements-jax-legacy.txt", "--no-deps")
    else:
        python = environment("peers", "peers/requirements.txt")
    command = [*pinned(1), str(python), str(BENCH / "peers/serve.py"), name, *map(str, sizes)]
    pipe = subprocess.PIPE
    server = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)

    def sample() -> float:
        assert server.stdin and server.stdout
        os.write(server.stdin.fileno(), b"\n")
        return float(server.stdout.readline())

    sample()
    return sample


def krabmaga(birds: int, ticks: int) -> Sampler:
    """Built for this very processor, and with whichever size of cell suits it best."""
    native = {**os.environ, "RUSTFLAGS": "-C target-cpu=native"}
    subprocess.run(["cargo", "build", "-qr"], cwd=BENCH / "krabmaga", env=native, check=True)
    program = [*pinned(1), str(BENCH / "krabmaga/target/release/krabmaga-flock"), str(birds)]

    def sample(ticks: int, cell: float) -> float:
        return float(subprocess.check_output([*program, str(ticks), str(cell)]))

    # A cell that does not divide the range makes its relaxed query miss neighbours.
    return partial(sample, ticks, max((2.5, 5.0, 10.0), key=partial(sample, 5)))


def detour(grid: list[str]) -> Sampler:
    program = new_path()
    libraries = ["-I/usr/include/recastnavigation", "-lDetourCrowd", "-lDetour", "-lRecast"]
    source = BENCH / "peers/detour.cpp"
    subprocess.run(["c++", "-O2", source, *libraries, "-o", program], check=True)
    return lambda: float(subprocess.check_output([*pinned(1), program, *grid]))


def stolen_seconds() -> float:
    """How long a hypervisor has kept this machine's cores waiting."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def undisturbed(sample: Sampler) -> float:
    """Samples again if the cores were taken away meanwhile, and keeps the least disturbed."""
    tries: list[tuple[float, float]] = []
    while len(tries) < MOST_TRIES and all(share > DISTURBED for share, _ in tries):
        stolen, started = stolen_seconds(), time.perf_counter()
        value = sample()
        tries.append(((stolen_seconds() - stolen) / (time.perf_counter() - started), value))
    return min(tries)[1]


def race(rounds: int, work: str, ours: Sampler, name: str, theirs: Sampler) -> float:
    pairs = [(undisturbed(ours), undisturbed(theirs)) for _ in range(rounds)]
    own, other = ([pair[side] for pair in pairs] for side in (0, 1))
    # The machine's speed drifts, so each sample is measured against the one taken beside it.
    ratios = [a / b for a, b in pairs]
    cells = [work, spread(own, 1e6), name, spread(other, 1e6), spread(ratios)]
    print(f"| {' | '.join(cells)} |", flush=True)
    return statistics.median(ratios)


def evolving(clock: str, cores: int = 1, launcher: list[str] | None = None) -> float:
    """Agent-steps a second of `dainte evolve`, by the `seconds` of its generations, or by the
    `wall` or `cpu` time of the whole process.

    The one gene has no effect and the reach is 0, so every match is whole and like any other.
    """
    flags = [*BARE, *setting("evolve.stats={sidestep={}}", "evolve.generations=30")]
    report = run("evolve", "--out", new_path(), *flags, cores=cores, launcher=launcher)
    matches = report["matches"] + (0 if clock == "seconds" else 2 * report["test_matches"])
    return float(matches * 32 * 600 / report[clock])


def evolve_beside_play() -> float:
    """Their ratio while they share one core, which gives both the very same neighbours."""
    with ThreadPoolExecutor() as pool:
        evolve = pool.submit(evolving, "cpu")
        play = run("play", "taggers", "--matches", 34_000, *BARE)
    return float(evolve.result() / (play["agent_steps"] / play["cpu"]))


def against_peers(row: Row) -> None:
    for taggers, runners in ((4, 12), (8, 56)):
        jax, size = python_peer("jaxmarl", taggers, runners), f"{taggers} v {runners}"
        matches = 200_000 // (taggers + runners)
        for simd in ("auto", "avx2", "baseline"):
            classic = partial(speed, tag(taggers, runners), matches, "--simd", simd)
            row(f"Classic {size}, `--simd {simd}`", classic, "JaxMARL", jax)
        for brain in ("steering", "neural", "network"):
            brainy = partial(speed, tag(taggers, runners, brain), matches // 5)
            row(f"`{brain}` {size}", brainy, "JaxMARL", jax)
    row("Classic 4 v 12", partial(speed, tag(4, 12), 10_000), "MPE2", python_peer("mpe2", 4, 12))
    small, large = partial(speed, flock(1000, 30), 200), partial(speed, flock(100_000, 30), 2)
    row("Flock of 1,000", small, "Mesa", python_peer("mesa", 1000))
    row("Flock of 100,000", large, "krABMaga", krabmaga(100_000, 30))


def against_itself(row: Row) -> None:
    large, alone = partial(speed, flock(100_000, 60), 1), partial(evolving, "seconds")
    row("Flock of 100,000, 2 threads", partial(large, cores=2), "1 thread", large)
    row("`evolve`", partial(evolving, "wall"), "`play`", partial(speed, "taggers", 20_000, *BARE))
    row("`evolve`, 2 threads", partial(evolving, "seconds", 2), "1 thread", alone)
    row("`evolve`, 2 ranks", partial(evolving, "seconds", 2, MPIRUN), "no MPI", alone)
    million = run("play", flock(1_000_000, 50), cores=2)
    rate, memory = 50 / million["seconds"], million["megabytes"]
    print(f"\nA flock of 1,000,000 on 2 cores: {rate:.1f} ticks a second, in {memory:.0f} MB.")
    shared = spread([evolve_beside_play() for _ in range(5)])
    print(f"`evolve` against `play` in processor time, with both on one core at once: {shared}.")


def among_walls(row: Row) -> None:
    jax = python_peer("jaxmarl", 4, 12)
    for brain, level in (("steering", "20 obstacles"), ("navigator", "rooms")):
        solid = partial(speed, tag(4, 12, brain, level), 2000)
        row(f"`{brain}` 4 v 12, {level}, bodies", solid, "JaxMARL, with no walls", jax)
    empty = partial(speed, tag(4, 12, "steering"), 4000)
    for level in ("20 obstacles", "rooms"):
        solid = partial(speed, tag(4, 12, "steering", level), 2000)
        row("`steering` 4 v 12, points on an empty field", empty, f"Bodies, {level}", solid)


def against_game_peers(row: Row) -> None:
    skirmish = partial(speed, frozen("skirmish"), 4000)
    row("`skirmish`", skirmish, "SMAX", python_peer("jaxmarl-smax"))
    navigators = partial(speed, tag(4, 12, "navigator", "rooms"), 2000)
    row("`navigator` 4 v 12, rooms, bodies", navigators, "Detour", detour(rooms(8)))


def leaving_a_building(row: Row) -> None:
    in_hall, in_rooms, seconds, matches = 800, 200, 10, 8
    keys = [
        f"teams.hall.players={in_hall}",
        f"teams.hall.base={WHOLE_HALL}",
        f"teams.rooms.players={in_rooms}",
        f"game.duration={seconds}",
    ]

    # The table is in millions, so both sides give simulated microseconds a second.
    def ours() -> float:
        report = run("play", "evacuate", "--matches", matches, *setting(*keys))
        return float(1e6 * matches * seconds / report["seconds"])

    theirs = python_peer("jupedsim", in_hall, in_rooms, seconds)
    work = "1,000 leaving a building, in simulated seconds a second"
    row(work, ours, "JuPedSim", lambda: 1e6 * theirs())


def own_brains(row: Row) -> None:
    def sample(brain: str) -> float:
        program = ROOT / "target/release/examples/brain_cost"
        return float(subprocess.check_output([*pinned(1), program, brain]))

    vector, player = partial(sample, "vector"), partial(sample, "player")
    row("A vector brain, 4 v 12", vector, "The same as a `PlayerBrain`", player)


def from_python(row: Row) -> None:
    ours, theirs = python_peer("dainte-matches", 4, 12), python_peer("jaxmarl-observing", 4, 12)
    row("`Matches.step` 4 v 12, with observations", ours, "JaxMARL, with observations", theirs)
    row(
        "`Problem.score`",
        python_peer("dainte-problem"),
        "`play`",
        partial(speed, "taggers", 768, *BARE),
    )


def from_c(_: Row) -> None:
    library, program = ROOT / "target/release/libdainte_c", new_path()
    counted = "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign"
    sources = [BENCH / "embedding.c", library.with_suffix(".a"), "-I", ROOT / "bindings/c/include"]
    subprocess.run(["cc", "-O2", *map(str, sources), counted, "-lm", "-o", program], check=True)
    print("\n| 1,000 navigators through C | Milliseconds for a tick | Allocations |\n|---|---|---|")
    for name, path in (("Walking to an exit", town_exodus()), ("100 hunting 900", town_hunt())):
        command = [*pinned(1), str(program), Path(path).read_text()]
        plays = [subprocess.check_output(command).split() for _ in range(5)]
        # Every play does the same work, so a tick's least time is its time without interruptions.
        same_ticks = zip(*(play[::2] for play in plays), strict=True)
        ticks = [min(map(float, times)) for times in same_ticks]
        print(f"| {name} | {spread(ticks)} | {int(plays[0][-1])} |")
    stripped = new_path()
    subprocess.run(["strip", library.with_suffix(".so"), "-o", stripped], check=True)
    print(f"\nThe shared library is {stripped.stat().st_size / 1e6:.1f} MB when stripped.")


def main() -> None:
    parts = {
        "peers": against_peers,
        "release": against_release,
        "game-peers": against_game_peers,
        "evolving": evolving_games,
        "costs": costs,
        "walls": among_walls,
        "crowd": leaving_a_building,
        "brains": own_brains,
        "python": from_python,
        "itself": against_itself,
        "c": from_c,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", choices=parts, nargs="+")
    arguments = parser.parse_args()
    packages = ["-p", "dainte", "-p", "dainte-sim", "-p", "dainte-c"]
    build(*packages, "--lib", "--example", "brain_cost", "--features", "mpi")
    print("| Work | Dainte, millions of agent-steps a second | Against | The same | Ratio |")
    print("|---|---|---|---|---|")
    for name in arguments.only or parts:
        parts[name](partial(race, arguments.rounds))


if __name__ == "__main__":
    main()
