"""All the state of a population. Parts keep none of their own, so this is what a checkpoint is."""

import hashlib
from dataclasses import dataclass, field

import numpy as np

from simulator.kernel.canonical import bulk_digest
from simulator.kernel.errors import suggest
from simulator.kernel.luck import Luck
from simulator.kernel.models import Json
from simulator.population.columns import Array, Column, Floats
from simulator.population.graph import Graph

NEIGHBOR_MEAN = "neighborMean"


@dataclass(slots=True)
class World:
    """The state of a population: its agents' columns, and their graph.

    `tables` hold rows such as posts. `kept` is JSON that the engine keeps between ticks.
    """

    n: int
    seed: str
    graph: Graph
    columns: dict[str, Column] = field(default_factory=dict)
    tables: dict[str, list[Json]] = field(default_factory=dict)
    kept: Json = field(default_factory=dict)

    def __getitem__(self, name: str) -> Array:
        return self.column(name).values()

    def column(self, name: str) -> Column:
        """The column of that name.

        `neighborMean.X` is the mean of column X over those whom each agent follows.
        """
        if name in self.columns or not name.startswith(f"{NEIGHBOR_MEAN}."):
            return self.columns[self.full_name(name)]
        inner = self.columns[self.full_name(name.partition(".")[2])]
        return Column(
            "f64",
            self.graph.mean(inner.values() if inner.numeric else inner.data),
            private=inner.private,
        )

    def full_name(self, name: str) -> str:
        """The full name of a stored column. `persona.` may be left out of `name`."""
        for full in (name, f"persona.{name}"):
            if full in self.columns:
                return full
        public = (n.removeprefix("persona.") for n, c in self.columns.items() if not c.private)
        hint = suggest(name.removeprefix("persona."), public)
        raise ValueError(f"There is no column {name[:80]}. {hint}")

    def uniform(self, mechanism: str, count: int | None = None) -> Floats:
        """Draws strictly between 0 and 1, by default one for each agent.

        They depend on the seed and `mechanism` alone, so conditions that share a seed share them.
        """
        words = Luck(self.seed).stream(mechanism).words(self.n if count is None else count)
        draws: Floats = np.frombuffer(words, "<u4") + 0.5
        draws *= 2.0**-32
        return draws

    def arrays(self) -> list[Array]:
        return [self.graph.starts, self.graph.targets, *(c.data for c in self.columns.values())]

    def outline(self) -> Json:
        """Everything that is not in `arrays`."""
        columns = [[name, c.dtype, c.labels, c.private] for name, c in self.columns.items()]
        outline = {"seed": self.seed, "columns": columns, "tables": self.tables, "kept": self.kept}
        missing = {
            name: np.flatnonzero(column.missing).tolist()
            for name, column in self.columns.items()
            if column.missing is not None
        }
        return outline | ({"missing": missing} if missing else {})

    @classmethod
    def restored(cls, outline: Json, arrays: list[Array]) -> "World":
        starts, targets, *data = arrays
        columns = {
            name: Column(dtype, values, [*map(tuple, labels)] if dtype == "strlist" else labels, p)
            for (name, dtype, labels, p), values in zip(outline["columns"], data, strict=True)
        }
        for name, agents in outline.get("missing", {}).items():
            columns[name].missing = np.isin(np.arange(len(starts) - 1), agents)
        graph = Graph(starts, targets)
        return cls(
            len(starts) - 1, outline["seed"], graph, columns, outline["tables"], outline["kept"]
        )

    def hash(self) -> str:
        state = hashlib.sha256(bulk_digest(self.outline()).encode())
        for array in self.arrays():
            state.update(np.ascontiguousarray(array).data)
        return state.hexdigest()
