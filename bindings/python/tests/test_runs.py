import json
import os
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import dainte
import numpy as np
import pandas as pd
import pytest

SMALL = {
    "evolve.population": 8,
    "evolve.matches": 4,
    "evolve.test": 16,
    "game.duration": 15,
    "evolve.generations": 4,
}
FLAGS = [f"--set={key}={value}" for key, value in SMALL.items()]
# The checkout whose manual and examples are followed, which can be an earlier release's.
ROOT = Path(os.environ.get("DAINTE_MANUAL", Path(__file__).parents[3]))


def command(*arguments):
    program = Path(sys.executable).with_name("dainte")
    return subprocess.run(
        [program, *map(str, arguments)], capture_output=True, text=True, check=False
    )


def test_python_and_the_command_give_the_same_bytes():
    run = dainte.evolve("taggers", set=SMALL, seed=7, out="python", threads=1)
    printed = json.loads(command("evolve", *FLAGS, "--seed=7", "--out=command", "--json").stdout)
    for name in [
        "experiment.toml",
        "best.toml",
        "champions.csv",
        "scores.csv",
        "replays/best.replay",
    ]:
        assert (run.path / name).read_bytes() == Path("command", name).read_bytes()
    assert run.summary["teams"] == printed["teams"]
    assert list(run.history["generation"]) == [1, 2, 3, 4]
    command("play", "--stats=command", "--matches=50", "--seed=3", "--csv=played.csv")
    table = pd.read_csv("played.csv")
    for stats in (run, run.champion, {"taggers": "command"}):
        pd.testing.assert_frame_equal(
            dainte.play(stats=stats, matches=50, seed=3), table, check_dtype=False, check_exact=True
        )


def test_runs_are_compared_set_against_each_other_exploited_and_played_back():
    taggers, runners = (dainte.evolve(preset, set=SMALL) for preset in ("taggers", "runners"))
    assert dainte.compare([taggers, runners]) == json.loads(
        command("compare", taggers.path, runners.path, "--json").stdout
    )
    assert dainte.tournament([taggers, runners])["columns"] == ["runners"]
    claimed = dainte.exploit(taggers, set={"evolve.generations": 1})["teams"]["taggers"]["claimed"]
    assert claimed == taggers.summary["teams"]["taggers"]["champion"]
    assert "id=&quot;scenes&quot;" in dainte.load(taggers.path).replay()._repr_html_()


def test_errors_are_exceptions_with_the_messages_of_the_command():
    Path("bad.toml").write_text("[game]\ntik = 1")
    with pytest.raises(dainte.InputError) as raised:
        dainte.play("bad.toml")
    assert command("play", "bad.toml").stderr == f"error: {raised.value}\n"
    for call, cause in [
        (lambda: dainte.play(set={"game.duration": float("nan")}), "duration"),
        (lambda: dainte.play(stats={"run_speed": 7}), "by team"),
        (lambda: dainte.play(threads=0), "threads"),
        (lambda: dainte.load("nowhere"), "no such folder"),
        (lambda: dainte.Problem("arms-race"), "one team"),
        (lambda: dainte.Problem().score(np.zeros((2, 4))), "9 genes, not 4"),
        (lambda: dainte.Problem().score(np.full((2, 9), np.nan)), "not NaN"),
    ]:
        with pytest.raises(dainte.InputError, match=cause):
            call()


def test_names_and_numbers_of_any_kind_get_through():
    Path("odd.toml").write_text(
        "teams = { '=é.x' = { role = 'tagger' }, runners = {} }", encoding="utf-8"
    )
    run = dainte.evolve(
        Path("odd.toml"),
        set={**SMALL, "evolve.budget": np.float32(2.5), "evolve.fixed": ("stamina",)},
        seed=np.int64(2),
    )
    assert set(run.history["team"]) == set(run.champion) == {"=é.x"}
    assert len(dainte.play("odd.toml", stats=run.champion)) == 1


def test_a_score_is_the_mean_of_the_same_matches_played_alone():
    problem = dainte.Problem("taggers")
    genes = np.random.default_rng(1).random((3, problem.size))
    for row, score in zip(genes, problem.score(genes, matches=12, seed=5), strict=True):
        assert score == pytest.approx(
            1 - dainte.play(stats=problem.stats(row), matches=12, seed=5)["survival"].mean(),
            abs=1e-12,
        )
    assert problem.stats(problem.start)["taggers"]["stats"]["run_speed"] == pytest.approx(6)


class Climber:
    """Asks for a number of genomes that changes, and fails at a chosen generation."""

    def __init__(self, fails_at=None):
        self.random, self.best, self.told, self.fails_at = (
            np.random.default_rng(1),
            np.full(9, 0.5),
            [],
            fails_at,
        )

    def ask(self):
        if len(self.told) == self.fails_at:
            raise ZeroDivisionError
        self.asked = (self.best + self.random.normal(0, 0.2, (10 + len(self.told), 9))).clip(0, 1)
        return self.asked

    def tell(self, scores):
        self.best = self.asked[scores.argmax()]
        self.told.append(scores)


def test_a_search_in_python_drives_a_run_which_its_own_exception_leaves_saved():
    search = Climber(fails_at=2)
    with pytest.raises(ZeroDivisionError):
        dainte.evolve(set=SMALL, search=search, out="run")
    assert len(dainte.load("run").history) == 2
    assert "dainte.resume(path, search=...)" in command("resume", "run").stderr
    search.fails_at = None
    run = dainte.resume("run", search=search)
    assert list(run.history["best"]) == [scores.max() for scores in search.told]
    assert run.summary["teams"]["taggers"]["gain"]["low"] > 0
    assert command("check", "run").returncode == 0
    assert len(dainte.compare([run, dainte.evolve(set=SMALL)])["groups"]) == 2


def test_another_thread_goes_on_meanwhile_and_ctrl_c_saves_the_run():
    def interrupt():
        while not Path("run/history.csv").exists():
            threading.Event().wait(0.01)
        os.kill(os.getpid(), signal.SIGINT)

    # A shell starts its background jobs with Ctrl-C ignored, and this test would then never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        dainte.evolve(set={**SMALL, "evolve.generations": 10**6}, out="run")
    total = len(dainte.load("run").history) + 1
    whole = dainte.evolve(set={**SMALL, "evolve.generations": total})
    assert dainte.resume("run", generations=total).champion == whole.champion


def test_the_manuals_code_runs():
    page = (ROOT / "docs/python.md").read_text()
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(blocks) > 4
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], check=True)
    [command] = re.findall(r"^    (dainte .*)", page, re.MULTILINE)
    subprocess.run(command.split(), check=True)


def test_the_optuna_example_draws_its_plot():
    subprocess.run(
        [sys.executable, ROOT / "bindings/python/examples/optuna_against_ga.py"], check=True
    )
    assert Path("optuna_against_ga.png").stat().st_size > 10_000


def test_a_field_of_a_packed_record_array_scores_as_its_copy():
    problem = dainte.Problem(threads=1)
    table = np.zeros(3, [("genes", "f8", problem.size), ("age", "i4")])
    table["genes"] = 0.5
    assert list(problem.score(table["genes"], 4)) == list(problem.score(table["genes"].copy(), 4))


def test_what_would_not_fit_in_memory_is_refused():
    with pytest.raises(dainte.InputError, match="at most"):
        dainte.play(matches=10**12)
    with pytest.raises(dainte.InputError, match="from 1 to 31250"):
        dainte.Matches(count=312_500)


def test_saving_replaces_only_a_file_of_its_own_kind():
    game = command("init", "outbreak").stdout
    Path("mine.toml").write_text(game, encoding="utf-8")
    with pytest.raises(dainte.InputError, match="would be overwritten"):
        dainte.save_stats("mine.toml", {"taggers": {"run_speed": 5}})
    with pytest.raises(dainte.InputError, match="would be overwritten"):
        dainte.evolve(set=SMALL).replay().save("mine.toml")
    assert Path("mine.toml").read_text(encoding="utf-8") == game
    for speed in (5, 7):
        saved = dainte.save_stats("stats.toml", {"taggers": {"run_speed": speed}})
        assert f"run_speed = {speed}" in saved.read_text(encoding="utf-8")


def test_a_job_of_any_kind_is_opened_checked_resumed_and_reported(tmp_path):
    small = {"evolve.population": 6, "evolve.matches": 2, "evolve.generations": 2, "evolve.test": 8}
    run = dainte.evolve(set=small, out=tmp_path / "run")
    flags = [f"--set={key}={value}" for key, value in small.items()]
    study = ["dainte", "evolve", *flags, "--repeats=2", "--quiet", f"--out={tmp_path / 'study'}"]
    subprocess.run(study, check=True, capture_output=True)
    dainte.tournament([run], matches=4, out=tmp_path / "tournament")
    dainte.exploit(run, out=tmp_path / "exploit")
    for kind, result, runs in [
        ("run", "summary.json", 1),
        ("study", "repeat-2/summary.json", 2),
        ("tournament", "tournament.json", 0),
        ("exploit", "exploit.json", 1),
    ]:
        job = dainte.load(tmp_path / kind)
        summary = job.summary
        (job.path / result).unlink()
        assert (job.kind, job.state, len(job.runs)) == (kind, "stopped", runs)
        assert dainte.resume(job).summary == summary
        assert dainte.check(job)["state"] == "finished"
        report = dainte.report(job)
        assert "The game" in str(report) and "What the words mean" in report.page
    assert len(dainte.resume(tmp_path / "study", repeats=3).runs) == 3
    assert "trust this notebook" in report._repr_html_().split("</iframe>")[1]


def test_a_favourite_is_crowned_and_two_searches_of_ones_own_are_not_pooled(tmp_path):
    problem = dainte.Problem("taggers")
    fast = problem.start.copy()
    fast[problem.names.index("taggers.run_speed")] = 1
    fast[problem.names.index("taggers.walk_speed")] = 0

    class Stubborn:
        def ask(self):
            return [problem.start * 0] * 4

        def tell(self, scores):
            pass

        def favourite(self):
            return fast

    small = {"evolve.generations": 2, "evolve.validation": 64, "evolve.test": 8}
    runs = [
        dainte.evolve(set={**small, "name": name}, search=Stubborn(), out=tmp_path / name)
        for name in ("one", "other")
    ]
    assert runs[0].summary["teams"]["taggers"]["stats"]["run_speed"] > 8
    assert len(dainte.compare(runs)["groups"]) == 2
