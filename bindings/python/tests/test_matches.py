import multiprocessing

import dainte
import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

SHORT = {"game.duration": 8}


def first_matches(env, policy):
    """Each match's summed rewards and its end, the first time that it ends."""
    observations, totals, ends = env.reset(), np.zeros((env.count, env.players)), {}
    while len(ends) < env.count:
        observations, rewards, done, _ = env.step(policy(observations))
        totals += rewards * [[index not in ends] for index in range(env.count)]
        assert list(done.nonzero()[0]) == [ended.index for ended in env.ended]
        ends = {ended.index: ended for ended in env.ended} | ends
    return totals, [ends[index] for index in range(env.count)]


def chase(observations):
    return np.concatenate([observations[..., :2], np.ones_like(observations[..., :1])], axis=-1)


def test_rewards_add_up_to_the_fitness_and_an_end_is_told_from_a_time_limit():
    env = dainte.Matches(
        count=40,
        control=["taggers", "runners"],
        set={"game.duration": 12, "teams.runners.players": 3},
        seed=1,
    )
    totals, ends = first_matches(env, chase)
    for rewards, ended in zip(totals, ends, strict=True):
        survival = ended.metrics["survival"]
        assert rewards == pytest.approx(
            [survival if team == "runners" else 1 - survival for team in env.teams], abs=1e-5
        )
        assert ended.timed_out == (ended.metrics["tags"] < 3)
    assert {ended.timed_out for ended in ends} == {True, False}


@pytest.mark.parametrize(
    "preset", ["freeze-tag", "maze", "capture-the-flag", "outbreak", "evacuate", "pack", "arena"]
)
def test_any_game_plays_the_same_on_any_threads(preset):
    def played(threads):
        env = dainte.Matches(preset, 9, set={"game.duration": 2}, threads=threads)
        actions = np.random.default_rng(1).normal(
            size=(45, env.count, env.players, env.action_size)
        )
        return np.stack([env.step(action)[0] for action in actions])

    observations = played(1)
    assert (
        observations.dtype == np.float32 and np.isfinite(observations).all() and observations.any()
    )
    assert (observations == played(2)).all()


def test_layers_score_the_same_outside_and_as_a_brain_in_a_tournament():
    near = {**SHORT, "game.tag_reach": 8}  # so that random weights make some tags
    env = dainte.Matches(
        "taggers", 30, control="taggers", network={"signals": 1, "memory": 2}, set=near, seed=4
    )
    random = np.random.default_rng(2)
    layers = [
        (random.normal(size=(outputs, inputs)).astype("f"), random.normal(size=outputs).astype("f"))
        for inputs, outputs in [(env.observation_size, 5), (5, env.action_size)]
    ]

    def dense(values, weights, bias):
        # In the brain's own order, as a match makes much of the last bit.
        for column, value in zip(weights.T, np.moveaxis(values, -1, 0), strict=True):
            bias = bias + value[..., None] * column
        return bias

    _, ends = first_matches(env, lambda seen: dense(dense(seen, *layers[0]).clip(0), *layers[1]))
    brain = {"taggers": dainte.network(layers, **env.network)}
    played = dainte.play(stats=brain, set=near, matches=30, seed=4)
    assert list(played["survival"]) == [ended.metrics["survival"] for ended in ends]
    assert played["tags"].sum() > 0
    saved = dainte.save_stats("mine.toml", brain)
    assert dainte.tournament(saved, game="taggers", matches=4)["rows"] == ["mine.toml"]


def test_a_wrong_action_is_a_clear_error_and_plays_nothing():
    env, twin = dainte.Matches(count=3), dainte.Matches(count=3)
    actions = np.ones((3, 4, 3))
    with pytest.raises(dainte.InputError, match=r"shape \(3, 4, 3\), not \(4, 3\)"):
        env.step(actions[0])
    actions[2, 1, 1] = np.nan
    with pytest.raises(dainte.InputError, match="go.left of player 1 in match 2 is NaN"):
        env.step(actions)
    assert (env.step(np.ones((3, 4, 3)))[0] == twin.step(np.ones((3, 4, 3)))[0]).all()
    with pytest.raises(dainte.InputError, match="did you mean"):
        dainte.Matches(control="tagers")
    with pytest.raises(
        dainte.InputError, match="layer 2 takes 4 inputs, but the one before gives 5"
    ):
        dainte.network([(np.ones((5, 9)), np.ones(5)), (np.ones((3, 4)), np.ones(3))])


@pytest.mark.parametrize("preset", ["taggers", "capture-the-flag", "football"])
def test_pettingzoos_own_tests_pass(preset):
    parallel_api_test(dainte.parallel_env(preset, set=SHORT), num_cycles=200)
    parallel_seed_test(lambda: dainte.parallel_env(preset, set=SHORT))


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_forked_child_steps_the_matches_as_its_parent_does():
    env, context = dainte.Matches(count=2, threads=2), multiprocessing.get_context("fork")
    actions, results = np.ones((2, env.players, env.action_size)), context.Queue()
    child = context.Process(target=lambda: results.put(env.step(actions)[0]), daemon=True)
    child.start()
    assert (results.get(timeout=60) == env.step(actions)[0]).all()


def test_a_stat_is_never_dropped_for_the_network_brain():
    with pytest.raises(dainte.InputError, match="nonsense"):
        dainte.Matches(stats={"taggers": {"nonsense": 1}})
    still = dainte.Matches(stats={"taggers": {"walk_speed": 0, "run_speed": 0}})
    usual = dainte.Matches()
    actions = np.ones((1, 4, 3))
    assert (still.step(actions)[0] != usual.step(actions)[0]).any()


def test_a_policy_presses_an_action_and_is_held_to_its_cooldown(tmp_path):
    game = tmp_path / "taps.toml"
    game.write_text(
        "teams.a.players = 1\n[game]\nrules = 'custom'\nduration = 6.5\n"
        "actions.tap = { cooldown = 0.65, use = 'time > 99', do = 'own.score += 1' }"
    )
    for press, taps in [(1, 10), (-1, 0)]:
        env = dainte.Matches(game, count=1)
        assert env.action_names[-1] == "act.tap"
        actions = np.full((1, 1, env.action_size), press, dtype=float)
        _, [ended] = first_matches(env, lambda _, actions=actions: actions)
        assert ended.metrics["a.score"] == taps
