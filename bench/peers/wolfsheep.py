"""Sheep that eat grass and wolves that eat sheep, in Mesa."""

from typing import NamedTuple

import mesa
import numpy as np
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid


class Size(NamedTuple):
    side: int
    regrowth: int
    sheep: int
    sheep_birth: float
    wolves: int
    wolf_birth: float


SIZES = {"small": Size(25, 20, 60, 0.2, 40, 0.1), "large": Size(100, 10, 1000, 0.4, 500, 0.2)}


class Animal(CellAgent):
    meal: int

    def __init__(self, model: "WolfSheep", cell: Cell, energy: float, birth: float) -> None:
        super().__init__(model)
        self.cell, self.energy, self.birth = cell, energy, birth

    def eat(self) -> bool:
        raise NotImplementedError

    def step(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy += self.meal - 1 if self.eat() else -1
        if self.energy < 0:
            self.remove()
        elif self.random.random() < self.birth:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy, self.birth)


class Sheep(Animal):
    meal = 5

    def eat(self) -> bool:
        ripe = self.cell.regrowth == 0
        if ripe:
            self.cell.regrowth = self.model.regrowth
        return ripe


class Wolf(Animal):
    meal = 13

    def eat(self) -> bool:
        prey = [animal for animal in self.cell.agents if isinstance(animal, Sheep)]
        if prey:
            self.random.choice(prey).remove()
        return bool(prey)


class WolfSheep(mesa.Model):
    def __init__(self, seed: int, size: Size) -> None:
        super().__init__(seed=seed)
        shape, self.regrowth = (size.side, size.side), size.regrowth
        grid = OrthogonalMooreGrid(shape, random=self.random)
        self.grass = grid.create_property_layer("regrowth", default_value=0, dtype=int)
        self.grass.data[:] = self.rng.integers(1, size.regrowth + 1, shape) * (self.rng.random(shape) < 0.5)
        for species, count, birth in (Sheep, size.sheep, size.sheep_birth), (Wolf, size.wolves, size.wolf_birth):
            for _ in range(count):
                species(self, grid.all_cells.select_random_cell(), self.random.randint(1, 2 * species.meal), birth)

    def step(self) -> None:
        self.agents_by_type[Sheep].shuffle_do("step")
        self.agents_by_type[Wolf].shuffle_do("step")
        np.maximum(self.grass.data - 1, 0, out=self.grass.data)


def run(seed: int, size: str) -> dict[str, float]:
    model = WolfSheep(seed, SIZES[size])
    for _ in range(100):
        model.step()
    return {"sheep": len(model.agents_by_type[Sheep]), "wolves": len(model.agents_by_type[Wolf])}
