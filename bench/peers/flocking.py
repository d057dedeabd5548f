"""Birds that keep together, keep apart and keep pace, in Mesa."""

import mesa
import numpy as np
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent

SIZES = {"small": (100, 200, 5), "large": (150, 400, 15)}
COHERE, MATCH, SEPARATE, STEPS = 0.03, 0.05, 0.015, 100


class Bird(ContinuousSpaceAgent):
    def __init__(self, model: "Flocking") -> None:
        super().__init__(model.space, model)
        self.position = self.rng.random(2) * model.space.size
        self.velocity = self.rng.uniform(-1, 1, 2)

    def step(self) -> None:
        flock, distances = self.get_neighbors_in_radius(self.model.sight)
        self.model.seen += len(flock)
        if flock:
            offsets = self.space.calculate_difference_vector(self.position, agents=flock)
            pull = np.where(distances < 1, COHERE - SEPARATE, COHERE) @ offsets
            pace = MATCH * np.sum([bird.velocity for bird in flock], axis=0)
            self.velocity += (pull + pace) / len(flock)
        self.velocity /= np.linalg.norm(self.velocity)
        self.position += self.velocity


class Flocking(mesa.Model):
    def __init__(self, seed: int, side: int, birds: int, sight: float) -> None:
        super().__init__(seed=seed)
        self.sight, self.seen = sight, 0
        self.space = ContinuousSpace([[0, side], [0, side]], torus=True, random=self.random, n_agents=birds)
        Bird.create_agents(self, birds)

    def step(self) -> None:
        self.agents.shuffle_do("step")


def run(seed: int, size: str) -> dict[str, float]:
    model = Flocking(seed, *SIZES[size])
    for _ in range(STEPS):
        model.step()
    return {"neighbours": model.seen / (STEPS * len(model.agents))}
