"""People who move house until enough of their neighbours are like them, in Mesa."""

import mesa
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid

SIZES = {"small": (40, 1000, 1, 3), "large": (100, 8000, 2, 8)}


class Person(CellAgent):
    def __init__(self, model: "Schelling", cell: Cell, group: int) -> None:
        super().__init__(model)
        self.cell, self.group, self.happy = cell, group, False

    def step(self) -> None:
        around = self.cell.get_neighborhood(radius=self.model.radius)
        self.happy = sum(other.group == self.group for other in around.agents) >= self.model.needed
        if not self.happy:
            self.cell = self.model.grid.select_random_empty_cell()


class Schelling(mesa.Model):
    def __init__(self, seed: int, side: int, people: int, radius: int, needed: int) -> None:
        super().__init__(seed=seed)
        self.radius, self.needed = radius, needed
        self.grid = OrthogonalMooreGrid((side, side), capacity=1, random=self.random)
        for i, cell in enumerate(self.random.sample(self.grid.all_cells.cells, people)):
            Person(self, cell, i % 2)

    def step(self) -> None:
        self.agents.shuffle_do("step")


def run(seed: int, size: str) -> dict[str, float]:
    model = Schelling(seed, *SIZES[size])
    for _ in range(20):
        model.step()
    return {"happy": sum(person.happy for person in model.agents) / len(model.agents)}
