"""What other libraries ask of problems and environments, and the calls for studies and audits."""

import copy
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import dainte
import numpy as np
import pandas as pd
import pytest

SMALL = {"evolve.generations": 2, "evolve.population": 6, "evolve.test": 16, "game.duration": 10}
RACE = {
    "name": "race",
    "arena": {"width": 20, "height": 10},
    "game": {
        "rules": "custom",
        "duration": 6,
        "zones": {"hill": {"x": 7, "y": 5, "radius": 1}},
        "wants": {"hold": {"to": "hill"}},
        "on": [{"in": "hill", "do": "own.score += tick * random"}],
    },
    "teams": {
        "red": {"players": 1, "base": {"x": 2, "y": 5, "radius": 1}},
        "blue": {"players": 1, "base": {"x": 18, "y": 5, "radius": 1}},
    },
}


def test_a_problem_scores_the_same_in_another_process_after_its_file_has_gone(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("game.duration = 5\nevolve.stats = { run_speed = {} }")
    problem = dainte.Problem(file, threads=1)
    file.unlink()
    with ProcessPoolExecutor(1) as workers:
        assert workers.submit(problem.score, [0.9]).result() == problem.score([0.9])


def test_a_copy_of_matches_plays_as_the_original_did():
    matches = dainte.Matches("arena", 2, control="red", seed=3)
    assert matches.teams == ["red_mage", "red_rogue", "red_tank"]
    actions = np.ones((2, 3, matches.action_size))
    first = matches.step(actions)[0]
    for other in (copy.deepcopy(matches), pickle.loads(pickle.dumps(matches))):
        assert np.array_equal(other.step(actions)[0], first)


@pytest.mark.parametrize("make", [dainte.parallel_env, dainte.vector_env])
def test_only_a_seed_makes_two_environments_play_one_match(make):
    def start(env, seed=None):
        observations = env.reset(seed=seed)[0]
        return np.array(
            list(observations.values()) if isinstance(observations, dict) else observations
        )

    env = make()
    assert not np.array_equal(start(env), start(copy.deepcopy(env)))
    assert np.array_equal(start(env, 5), start(make(), 5))
    assert np.array_equal(start(make(seed=5)), start(make(), 5))


def test_the_clock_terminates_a_match_and_rewards_add_up_to_its_fitness():
    env = dainte.vector_env(
        count=3, control="taggers", set={"game.duration": 1, "game.tag_reach": 20}
    )
    assert env.observation_space.contains(env.reset(seed=1)[0]) and env.num_envs == 12
    total = np.zeros(12)
    for _ in range(10):
        _, rewards, terminated, truncated, infos = env.step(np.zeros(env.action_space.shape))
        total += rewards
        if terminated[0]:
            break
    assert terminated[:4].all() and not truncated.any()
    assert total[0] == pytest.approx(1 - infos["final_info"]["metrics"]["survival"][0], abs=1e-5)
    assert env.single_observation_space.contains(infos["final_obs"][0])

    env = dainte.parallel_env(set={"game.duration": 1}, control="runners")
    env.reset(seed=1)
    while env.agents:
        _, _, terminated, truncated, _ = env.step({agent: np.zeros(3) for agent in env.agents})
    assert all(terminated.values()) and not any(truncated.values())


def test_each_match_of_a_problem_has_a_row_that_agrees_with_its_score():
    problem = dainte.Problem(set={"game.duration": 20})
    genes = np.random.default_rng(1).random((3, problem.size))
    rows = problem.play(genes, matches=4, seed=1)
    assert len(rows) == 12
    survival = rows.groupby("genome")["survival"].mean()
    assert np.allclose(1 - survival, problem.score(genes, matches=4, seed=1))


def test_a_study_is_explained_and_its_frames_are_those_that_export_writes(tmp_path):
    sweep = {"evolve.algorithm": ["ga", "random"]}
    study = dainte.evolve(set=SMALL, repeats=2, sweep=sweep, out=tmp_path / "study")
    assert dainte.load(study).kind == "study" and len(study.runs) == 4
    run = study.runs[0]
    shares = [stat["share"]["mean"] for stat in dainte.explain(run)["stats"]]
    assert sum(shares) == pytest.approx(run.summary["teams"]["taggers"]["gain"]["mean"])
    command = ["export", run.path / "replays/best.replay", "--csv", tmp_path / "best.csv"]
    subprocess.run([sys.executable, "-m", "dainte", *command], check=True)
    pd.testing.assert_frame_equal(
        run.replay().frames(), pd.read_csv(tmp_path / "best.csv"), check_dtype=False
    )


def test_a_dict_is_audited_and_a_run_is_applied(tmp_path):
    found = dainte.audit(RACE, out=tmp_path / "audit")
    assert (found["findings"][0]["kind"], found["findings"][0]["subject"]) == ("unfair", "red")
    assert dainte.load(tmp_path / "audit").kind == "audit"
    file = tmp_path / "mine.toml"
    file.write_text("# Mine\n[evolve]\nstats = { run_speed = { min = 8 } }\n")
    run = dainte.evolve(file, set=SMALL, out=tmp_path / "run")
    (change,) = dainte.apply(run, file)["changes"]
    assert f"run_speed = {change['to']:g}" in file.read_text() and "# Mine" in file.read_text()


def test_no_progress_bar_goes_to_a_file():
    code = "import dainte; dainte.play(matches=20000)"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stderr == b""
    )
