"""Agents who wait exponential times until about 500,000 waits have ended, in SimPy."""

import random
from collections.abc import Generator

import simpy

AGENTS = {"small": 2000, "large": 100_000}


def run(seed: int, size: str) -> dict[str, float]:
    rng, env, fired = random.Random(seed), simpy.Environment(), 0

    def timer() -> Generator[simpy.Event, None, None]:
        nonlocal fired
        while True:
            yield env.timeout(rng.expovariate(1))
            fired += 1

    for _ in range(AGENTS[size]):
        env.process(timer())
    env.run(until=500_000 / AGENTS[size])
    return {"fired": fired}
