"""Plants faults in four sound games, and counts those that `dainte audit` finds.

python3 bench/audits.py [--dainte PROGRAM] [--sound-seeds N] [NAME ...]
"""

import argparse
import json
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

GAMES = Path(__file__).parent / "audits"


@dataclass(frozen=True)
class Fault:
    """A game with some keys set, and some rules added, and the finding that it should get."""

    name: str
    game: str
    kind: str
    subject: str
    settings: tuple[str, ...] = ()
    rules: str = ""


def rule(**keys: str | list[str]) -> str:
    """A rule as text. A key that is a word of Python's has a `_` after it."""
    lines = [f"{key.rstrip('_')} = {json.dumps(value)}" for key, value in keys.items()]
    return "\n[[game.on]]\n" + "\n".join(lines) + "\n"


WING = "arena.obstacles=[[[0, 24], [33, 24], [33, 25], [0, 25]]]"
SHRINE = ("game.zones.shrine={ x = 18, y = 22, radius = 2 }",)
FAULTS = [
    Fault("hill-off-centre", "hill", "unfair", "red", ("game.zones.hill.x=14",)),
    Fault(
        "wall-before-red",
        "coins",
        "unfair",
        "blue",
        ("arena.obstacles=[[[7, 5], [8, 5], [8, 19], [7, 19]]]",),
    ),
    Fault("blue-hits-harder", "hill", "unfair", "blue", ("teams.blue.stats.damage=40",)),
    Fault("red-has-one-more", "coins", "unfair", "red", ("teams.red.players=3",)),
    Fault(
        "wardens-off-target",
        "escape",
        "unfair",
        "wardens",
        (
            "game.stats.blow.default=100",
            "teams.wardens.players=4",
            'evolve.objective={ "prisoners.wins" = { target = 0.5 } }',
        ),
    ),
    Fault("strong-knight", "brawl", "dominant", "knight", ("classes.knight.stats.damage=50",)),
    Fault("strong-brute", "brawl", "dominant", "brute", ("classes.brute.stats.toughness=130",)),
    Fault(
        "shrine-pays-triple",
        "hill",
        "dominant",
        "pray",
        (*SHRINE, 'game.wants.pray={ to = "shrine", weight = 0.05 }'),
        rule(in_="shrine", do="own.score += 1.5 * tick"),
    ),
    Fault(
        "hidden-snipe",
        "brawl",
        "dominant",
        "snipe",
        (
            'game.actions.snipe={ sees = "enemy", cooldown = 0.5, weight = 0,'
            ' do = "other.health -= 40" }',
        ),
    ),
    Fault("soft-duellist", "brawl", "weak", "duellist", ("classes.duellist.stats.damage=12",)),
    Fault("frail-brute", "brawl", "weak", "brute", ("classes.brute.stats.toughness=25",)),
    Fault("dash-does-nothing", "coins", "unused", "dash", ("game.stats.boost.default=1",)),
    Fault(
        "tiny-heal",
        "hill",
        "unused",
        "bandage",
        ('game.actions.bandage={ cooldown = 20, if = "health < 50", do = "health += 1" }',),
    ),
    Fault(
        "idle-medkit",
        "brawl",
        "unused",
        "medkit",
        ("game.items.medkit={ count = 2 }",),
        rule(near="medkit", do=["health += 0.5", "consume"]),
    ),
    Fault(
        "rule-out-of-reach",
        "coins",
        "unused",
        "jackpot",
        (),
        rule(if_="own.score > 500", do=["own.score += 5", "event(jackpot)"]),
    ),
    Fault("empty-wing", "coins", "unused", "ground", ("arena.height=44", WING)),
    Fault(
        "nobody-dies",
        "brawl",
        "stall",
        "matches",
        (
            "classes.brute.stats.damage=0.2",
            "classes.knight.stats.damage=0.2",
            "classes.duellist.stats.damage=0.2",
        ),
    ),
    Fault("end-out-of-reach", "hill", "stall", "matches", ('game.ends="own.score >= 300"',)),
    Fault(
        "coins-run-out",
        "coins",
        "stall",
        "matches",
        ("game.items.coin={ count = 3, at = { x = 18, y = 12, radius = 8 } }", "game.duration=70"),
    ),
    Fault(
        "lottery",
        "coins",
        "luck",
        "skill",
        (),
        rule(if_="chance_per_second(0.2)", do="own.score += 60 * random"),
    ),
    Fault(
        "meteors",
        "brawl",
        "luck",
        "skill",
        ('game.actions.strike.do="other.health -= 1"',),
        rule(if_="chance_per_second(0.1)", do="health -= 500"),
    ),
    Fault(
        "rich-get-richer",
        "coins",
        "snowball",
        "lead",
        (),
        rule(if_="own.score > enemy.score", do="pace(1.8)"),
    ),
    Fault(
        "killers-grow",
        "brawl",
        "snowball",
        "lead",
        (
            'game.actions.strike.do="other.health -= damage * (0.25 + 1.5 * random)'
            ' * (1 + 2 * max(0, own.score - enemy.score))"',
        ),
    ),
    Fault(
        "interest",
        "hill",
        "snowball",
        "lead",
        ('game.ends="own.score >= 60"',),
        rule(if_="time > 12 and own.score > enemy.score", do="own.score += tick"),
    ),
]


def audit(program: str, text: str, arguments: list[str]) -> list[dict[str, Any]]:
    """The findings on a game."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "game.toml"
        file.write_text(text)
        command = [program, "audit", str(file), "--out", f"{folder}/audit", "--json", "--quiet"]
        done = subprocess.run(command + arguments, check=True, stdout=subprocess.PIPE)
    return list(json.loads(done.stdout)["findings"])


def listed(findings: list[dict[str, Any]]) -> str:
    return ", ".join(f"{found['kind']} {found['subject']}" for found in findings) or "nothing"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dainte", default="target/release/dainte")
    parser.add_argument("--sound-seeds", type=int, default=5)
    parser.add_argument("names", nargs="*")
    options = parser.parse_args()

    faults = [fault for fault in FAULTS if fault.name in options.names or not options.names]
    found = 0
    for fault in faults:
        started = time.monotonic()
        text = (GAMES / f"{fault.game}.toml").read_text() + fault.rules
        findings = audit(options.dainte, text, [f"--set={key}" for key in fault.settings])
        is_found = any((f["kind"], f["subject"]) == (fault.kind, fault.subject) for f in findings)
        found += is_found
        verdict = "found " if is_found else "MISSED"
        seconds = time.monotonic() - started
        print(f"{verdict} {fault.name} in {seconds:.0f} s: {listed(findings)}", flush=True)
    print(f"It found {found} of {len(faults)} faults.")

    audits = alarms = 0
    for game in sorted(GAMES.glob("*.toml")):
        for seed in range(1, options.sound_seeds + 1):
            findings = audit(options.dainte, game.read_text(), [f"--seed={seed}"])
            audits += 1
            alarms += bool(findings)
            print(f"{game.stem}, seed {seed}: {listed(findings)}", flush=True)
    print(f"{alarms} of {audits} audits of sound games had a finding.")


if __name__ == "__main__":
    main()
