"""The epidemic example, in Mesa."""

import mesa
import networkx as nx
import pandas as pd


class Person(mesa.Agent):
    def __init__(self, model: "Epidemic", name: str) -> None:
        super().__init__(model)
        self.name, self.state = name, "well"

    def spread(self) -> None:
        for name in self.model.contacts[self.name]:
            other = self.model.people[name]
            if other.state == "well" and self.random.random() < self.model.chance:
                other.state = "exposed"
        self.state = "recovered"

    def commit(self) -> None:
        self.state = "ill"


class Epidemic(mesa.Model):
    def __init__(self, seed: int, chance: float = 0.25, first: str = "", people: int = 2000, degree: float = 8,
                 contacts: str = "") -> None:
        super().__init__(seed=seed)
        self.chance = chance
        if contacts:
            self.contacts = nx.Graph(pd.read_csv(contacts, dtype=str).values.tolist())
        else:
            self.contacts = nx.fast_gnp_random_graph(people, degree / (people - 1), seed=self.random)
        self.people = {name: Person(self, name) for name in self.contacts}
        self.people[first or next(iter(self.people))].state = "ill"
        self.curve = mesa.DataCollector({"ill": lambda model: model.count("ill")})

    def count(self, state: str) -> int:
        return sum(person.state == state for person in self.agents)

    def step(self) -> None:
        self.agents.select(lambda person: person.state == "ill").shuffle_do("spread")
        self.agents.select(lambda person: person.state == "exposed").shuffle_do("commit")
        self.curve.collect(self)


def run(seed: int, chance: float = 0.25, people: int = 2000) -> dict[str, float | None]:
    model = Epidemic(seed, chance=chance, people=people)
    while model.count("ill") > 0:
        model.step()
    return {"infected": len(model.agents) - model.count("well"), "steps": model.steps}
