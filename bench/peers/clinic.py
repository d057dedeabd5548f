"""The clinic example, in SimPy."""

import random
from collections.abc import Generator
from statistics import fmean
from typing import Any

import simpy

Process = Generator[simpy.Event, Any, None]


def run(seed: int, servers: int = 3, arrivals: float = 0.04, service: float = 0.0166, patience: float = 0,
        urgent: float = 0, preempt: bool = False, night: int = 0, patients: int = 5000) -> dict[str, float | None]:
    rng, env = random.Random(seed), simpy.Environment()
    doctors = simpy.PreemptiveResource(env, servers)
    warmup, length = 50 / service, patients / arrivals
    seen: dict[str, list[float]] = {name: [] for name in ("mean_wait", "gave_up", "urgent_stay", "other_stay")}
    busy: list[float] = []
    away: list[float] = []

    def visit(is_urgent: bool) -> Process:
        born, left, first = env.now, rng.expovariate(service), True
        while left > 0:
            with doctors.request(priority=1 if is_urgent else 2, preempt=preempt) as turn:
                yield turn | env.timeout(rng.expovariate(1 / patience)) if first and patience else turn
                if first and born >= warmup:
                    seen["gave_up"].append(not turn.triggered)
                    if turn.triggered:
                        seen["mean_wait"].append(env.now - born)
                if not turn.triggered:
                    return
                began, first = env.now, False
                try:
                    yield env.timeout(left)
                    left = 0
                except simpy.Interrupt:
                    left -= env.now - began
                busy.append(max(0, env.now - max(began, warmup)))
        if env.now >= warmup:
            seen["urgent_stay" if is_urgent else "other_stay"].append(env.now - born)

    def admit() -> Process:
        while True:
            yield env.timeout(rng.expovariate(arrivals))
            env.process(visit(rng.random() < urgent))

    def shifts() -> Process:  # SimPy's capacity is fixed, so a doctor who is off holds a place
        while True:
            yield env.timeout(12 * 3600)
            with doctors.request(priority=0, preempt=False):
                away.append(min(12 * 3600, warmup + length - env.now))
                yield env.timeout(12 * 3600)

    for process in [admit()] + [shifts() for _ in range(night)]:
        env.process(process)
    env.run(until=warmup + length)
    results = {name: fmean(values) if values else None for name, values in seen.items()}
    return results | {"utilisation": sum(busy) / (length * servers - sum(away))}
