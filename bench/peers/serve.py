"""Sets up one peer, then times it once for each line on standard input.

It stays alive between samples so that it can take turns with Dainte without compiling again.
Everything is in the peer's favour: compiling, resetting and drawing actions are not timed.

Dainte's own Python package is served in the same way.

Usage: serve.py NAME [SIZE]..., with a name from `main`
"""

import os
import random
import sys
import time
import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
WHOLE_HALL = [[5, 5], [39, 5], [39, 16], [5, 16]]

# Something to run, and the agent-steps in one call of it.
Work = tuple[Callable[[], object], int]


def rate(work: Work, seconds: float) -> float:
    run, agent_steps = work
    calls, started = 0, time.perf_counter()
    while calls == 0 or time.perf_counter() - started < seconds:
        run()
        calls += 1
    return calls * agent_steps / (time.perf_counter() - started)


def jaxmarl_tag(taggers: int, runners: int, observes: bool = False) -> Work:
    """simple_tag under jit, vmap and scan, with no resets, at its best batch.

    The compiler drops observations that nothing uses, so they cost only if it `observes`.
    """
    os.environ.update(JAX_PLATFORMS="cpu", XLA_FLAGS="--xla_cpu_use_thunk_runtime=false")
    import jax
    import jaxmarl

    env = jaxmarl.make(
        "MPE_simple_tag_v3", num_adversaries=taggers, num_good_agents=runners, num_obs=2
    )
    steps = 100

    def tick(carry: Any, inputs: Any) -> Any:
        (state, score), (keys, actions) = carry, inputs
        moves = dict(zip(env.agents, actions, strict=True))
        observations, state, rewards, _, _ = jax.vmap(env.step_env)(keys, state, moves)
        score += jax.numpy.stack([rewards[name] for name in env.agents])
        return (state, score), observations if observes else None

    rollout = jax.jit(lambda carry, inputs: jax.lax.scan(tick, carry, inputs))

    def batched(batch: int) -> Work:
        reset_key, step_key, action_key = jax.random.split(jax.random.key(0), 3)
        _, state = jax.vmap(env.reset)(jax.random.split(reset_key, batch))
        carry = (state, jax.numpy.zeros((env.num_agents, batch)))
        actions = jax.random.randint(action_key, (steps, env.num_agents, batch), 0, 5)
        inputs = (jax.random.split(step_key, (steps, batch)), actions)
        assert jax.numpy.isfinite(rollout(carry, inputs)[0][0].p_pos).all(), "it diverged"
        return lambda: jax.block_until_ready(rollout(carry, inputs)), batch * env.num_agents * steps

    return max((batched(batch) for batch in (4, 32, 256)), key=lambda work: rate(work, 0.3))


def jaxmarl_smax() -> Work:
    """The map 3s5z in the same way, with no observations. A step has eight sub-steps."""
    os.environ.update(JAX_PLATFORMS="cpu", XLA_FLAGS="--xla_cpu_use_thunk_runtime=false")
    import jax
    from jaxmarl.environments.smax import SMAX, map_name_to_scenario

    env = SMAX(scenario=map_name_to_scenario("3s5z"))
    steps = 25

    def step(state: Any, inputs: Any) -> Any:
        keys, actions = inputs
        moves = dict(zip(env.agents, actions, strict=True))
        return jax.vmap(env.step_env)(keys, state, moves)[1], None

    rollout = jax.jit(lambda state, inputs: jax.lax.scan(step, state, inputs))

    def batched(batch: int) -> Work:
        reset_key, step_key, action_key = jax.random.split(jax.random.key(0), 3)
        _, state = jax.vmap(env.reset)(jax.random.split(reset_key, batch))
        choices = env.action_spaces[env.agents[0]].n
        actions = jax.random.randint(action_key, (steps, env.num_agents, batch), 0, choices)
        inputs = (jax.random.split(step_key, (steps, batch)), actions)
        jax.block_until_ready(rollout(state, inputs))

        return lambda: jax.block_until_ready(rollout(state, inputs)), batch * env.num_agents * steps

    return max((batched(batch) for batch in (4, 32, 256)), key=lambda work: rate(work, 0.3))


def mpe2_tag(taggers: int, runners: int) -> Work:
    """simple_tag through PettingZoo's parallel interface."""
    import numpy
    from mpe2 import simple_tag_v4

    steps = 25
    env = simple_tag_v4.parallel_env(
        num_adversaries=taggers, num_good=runners, num_obstacles=2, max_cycles=steps
    )
    names = env.possible_agents
    draws = numpy.random.default_rng(0).integers(0, 5, (steps, len(names))).tolist()
    plan = [dict(zip(names, row, strict=True)) for row in draws]

    def episode() -> None:
        env.reset(seed=0)
        for actions in plan:
            env.step(actions)

    return episode, len(names) * steps


def mesa_flock(birds: int) -> Work:
    """Mesa's own boids, at 0.1 a square metre with a range of 10."""
    from mesa.examples.basic.boid_flockers.model import BoidFlockers

    side = (birds / 0.1) ** 0.5
    model = BoidFlockers(population_size=birds, width=side, height=side, vision=10, seed=0)
    return model.step, birds


def jupedsim_exodus(in_hall: int, in_rooms: int, seconds: int) -> Work:
    """The collision-free speed model at its own step, in the building of the `evacuate` preset.

    Everyone makes for the nearest exit. Its work is counted in simulated seconds.
    """
    import jupedsim
    import shapely

    preset = tomllib.loads((ROOT / "optimizer/presets/evacuate.toml").read_text())
    arena, radius = preset["arena"], preset["game"]["body_radius"]
    walls = shapely.union_all([shapely.Polygon(wall) for wall in arena["obstacles"]])
    ground = shapely.box(0, 0, arena["width"], arena["height"]) - walls
    route = preset["teams"]["hall"]["route"][0]
    doors = [shapely.Point(door["x"], door["y"]) for door in route["any"]]
    starts = [
        start
        for base, count in ((WHOLE_HALL, in_hall), (preset["teams"]["rooms"]["base"], in_rooms))
        for start in places(shapely.Polygon(base) & ground, count, radius)
    ]

    def exodus() -> None:
        model = jupedsim.CollisionFreeSpeedModel()
        simulation = jupedsim.Simulation(model=model, geometry=ground)
        exits = [simulation.add_exit_stage(door.buffer(route["radius"], 2)) for door in doors]
        journeys = [simulation.add_journey(jupedsim.JourneyDescription([each])) for each in exits]
        for start in starts:
            nearest = int(shapely.distance(doors, shapely.Point(start)).argmin())
            walker = jupedsim.CollisionFreeSpeedModelAgentParameters(
                position=start,
                journey_id=journeys[nearest],
                stage_id=exits[nearest],
                radius=radius,
                desired_speed=1.34,
            )
            simulation.add_agent(walker)
        simulation.iterate(round(seconds / simulation.delta_time()))

    return exodus, seconds


def places(area: Any, count: int, radius: float) -> list[tuple[float, float]]:
    """Random points of an area, on a lattice that leaves room for a body at each."""
    import shapely

    step, inner = 2.5 * radius, area.buffer(-1.1 * radius)
    lattice = [(x * step, y * step) for x in range(100) for y in range(100)]
    free = [point for point in lattice if inner.contains(shapely.Point(point))]
    return random.Random(0).sample(free, count)


def dainte_matches(taggers: int, runners: int) -> Work:
    """Every player is controlled and observed, with the default senses, and restarts are timed."""
    import dainte
    import numpy

    sizes = {"teams.taggers.players": taggers, "teams.runners.players": runners}
    env = dainte.Matches("taggers", count=256, control=["taggers", "runners"], set=sizes)
    env.reset()
    shape = (env.count, env.players, env.action_size)
    actions = numpy.random.default_rng(0).normal(size=shape).astype("float32")
    return lambda: env.step(actions), env.count * env.players


def dainte_problem() -> Work:
    """A generation of the default run, in which no tag ends a match early."""
    import dainte
    import numpy

    bare = {"game.tag_reach": 0, "teams.taggers.stats.close_range": 0}
    problem = dainte.Problem("taggers", set={**bare, "evolve.stats": {"sidestep": {}}})
    genes = numpy.random.default_rng(0).random((48, problem.size))
    return lambda: problem.score(genes, matches=16), 48 * 16 * 32 * 600


def main() -> None:
    # The peers print banners, so their standard output goes to standard error.
    report = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    peers: dict[str, Callable[..., Work]] = {
        "jaxmarl": jaxmarl_tag,
        "jaxmarl-observing": partial(jaxmarl_tag, observes=True),
        "jaxmarl-smax": jaxmarl_smax,
        "dainte-matches": dainte_matches,
        "dainte-problem": dainte_problem,
        "mpe2": mpe2_tag,
        "mesa": mesa_flock,
        "jupedsim": jupedsim_exodus,
    }
    work = peers[sys.argv[1]](*map(int, sys.argv[2:]))
    for _ in sys.stdin:
        print(rate(work, 0.3), file=report, flush=True)


if __name__ == "__main__":
    main()
