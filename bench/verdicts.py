"""How often `dainte compare` is wrong, counted over real studies.

    python3 bench/verdicts.py [STUDIES]

It fails if over 7% of the verdicts on equal groups are false, or if a real difference of 0.02
between searches that converge is found less than four times in five. Where the repeats of one group
differ by more than that, ten of them cannot show it, so that share is only printed. The default
of 1,000 studies takes about 40 minutes of processor time.
"""

import json
import shutil
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from workloads import CORES, PROGRAM, build, new_path

MOST_FALSE = 0.07
LEAST_FOUND = 0.8
# Taggers who run this much faster than the usual 6 m/s have a fitness that is 0.02 higher.
EDGE = 0.355
QUICK = ["evolve.generations=1", "evolve.population=4", "evolve.matches=2", "evolve.validation=8"]
# Either every repeat finds the same champion, or each ends wherever its few matches lead it.
KINDS = {
    "converging": "evolve.stats={recovery={min=1,max=1}}",
    "scattered": "evolve.stats={walk_speed={min=1.5,max=2.5},sidestep={}}",
}


def dainte(*arguments: str) -> Any:
    done = subprocess.run([PROGRAM, *arguments, "--json", "-q"], check=True, capture_output=True)
    return json.loads(done.stdout)


def contrast(study: int, repeats: int, settings: list[str], speeds: list[float]) -> Any:
    """Compares a group for each speed. No two groups of any studies share a seed."""
    folder = new_path()
    for group, speed in enumerate(speeds):
        changes = [*QUICK, *settings, f"teams.taggers.stats.run_speed={speed}", "replay.every=600"]
        dainte(
            "evolve",
            *(f"--set={change}" for change in changes),
            f"--seed={(2 * study + group) * repeats}",
            f"--repeats={repeats}",
            f"--out={folder / str(group)}",
        )
    found = dainte("compare", str(folder))["contrasts"][0]
    shutil.rmtree(folder.parent)
    return found


def contrasts(repeats: int, settings: list[str], pairs: list[list[float]]) -> list[Any]:
    """A study for each pair of speeds. They run side by side, as one cannot fill the cores."""
    with ThreadPoolExecutor(len(CORES)) as pool:
        studies = range(len(pairs))
        return list(pool.map(lambda i: contrast(i, repeats, settings, pairs[i]), studies))


def main() -> None:
    build()
    studies = int(sys.argv[1]) if len(sys.argv) > 1 else 1000
    is_sound = True
    for kind, genes in KINDS.items():
        # A change of 0.0001 m/s is worth 0.000006, but sends each match another way. So every
        # group has luck of its own, although all play the same test seeds.
        speeds = [[6 + 0.0002 * study, 6.0001 + 0.0002 * study] for study in range(studies)]
        equal = contrasts(4, [genes, "evolve.test=50"], speeds)
        false = statistics.mean(found["significant"] for found in equal)
        print(f"{kind}: {false:.1%} of {studies} verdicts on equal groups are false", flush=True)

        pairs = [[slow, fast + EDGE] for slow, fast in speeds[: max(studies // 10, 1)]]
        apart = contrasts(10, [genes], pairs)
        power = statistics.mean(found["significant"] and found["ahead"] == "1" for found in apart)
        size = statistics.mean(found["difference"]["mean"] for found in apart)
        print(f"{kind}: a difference of {size:.3f} is found in {power:.0%} of {len(apart)} studies")
        is_sound &= false <= MOST_FALSE and (power >= LEAST_FOUND or kind == "scattered")
    sys.exit(0 if is_sound else 1)


if __name__ == "__main__":
    main()
