"""Who follows whom."""

import numpy as np

from simulator.population.columns import Array, Floats, Indices, Mask

_BLOCK = 16_384  # agents summed at once, so that the temporaries stay in the processor's cache


class Graph:
    """Agent `i` follows `targets[starts[i]:starts[i + 1]]`, in ascending order."""

    __slots__ = ("starts", "targets")

    def __init__(self, starts: Indices, targets: Indices) -> None:
        self.starts, self.targets = starts, targets

    @classmethod
    def of(cls, n: int, sources: Array, targets: Array) -> "Graph":
        """Repeated edges, and those from an agent to itself, are left out."""
        keys = (sources.astype(np.int64, copy=False) << 32 | targets)[sources != targets]
        keys.sort()
        first = np.ones(len(keys), bool)
        first[1:] = keys[1:] != keys[:-1]
        keys = keys[first]
        return cls(np.searchsorted(keys, np.arange(n + 1) << 32), keys & 0xFFFFFFFF)

    @classmethod
    def empty(cls, n: int) -> "Graph":
        return cls(np.zeros(n + 1, np.intp), np.zeros(0, np.intp))

    def __len__(self) -> int:
        return len(self.targets)

    @property
    def degrees(self) -> Indices:
        return np.diff(self.starts)

    @property
    def sources(self) -> Indices:
        return np.repeat(np.arange(len(self.starts) - 1), self.degrees)

    def following(self, agent: int) -> Indices:
        return self.targets[self.starts[agent] : self.starts[agent + 1]]

    def follows(self, source: int, target: int) -> bool:
        return target in self.following(source).tolist()

    def joined(self, other: "Graph") -> "Graph":
        """This graph with the other's edges too. Quick when the other is small."""
        if not len(self):
            return other
        sources = other.sources
        own, theirs = self.sources << 32 | self.targets, sources << 32 | other.targets
        places = own.searchsorted(theirs)
        new = own.take(places, mode="clip") != theirs
        added = np.bincount(sources[new] + 1, minlength=len(self.starts)).cumsum()
        return Graph(self.starts + added, np.insert(self.targets, places[new], other.targets[new]))

    def both_ways(self) -> "Graph":
        """A copy of the graph in which every edge has its reverse too."""
        ends = self.sources, self.targets
        return Graph.of(len(self.starts) - 1, np.concatenate(ends), np.concatenate(ends[::-1]))

    def link(self, source: int, target: int) -> None:
        self.targets = np.insert(self.targets, self._place(source, target), target)
        self.starts[source + 1 :] += 1

    def unlink(self, source: int, target: int) -> None:
        self.targets = np.delete(self.targets, self._place(source, target))
        self.starts[source + 1 :] -= 1

    def _place(self, source: int, target: int) -> int:
        return int(self.starts[source] + np.searchsorted(self.following(source), target))

    def sum(self, values: Array) -> Floats:
        """For each agent, the sum over those whom it follows."""
        n = len(self.starts) - 1
        totals = np.zeros(n)
        for first in range(0, n, _BLOCK):
            starts = self.starts[first : first + _BLOCK + 1]
            some = np.flatnonzero(starts[1:] != starts[:-1])
            seen = values.take(self.targets[starts[0] : starts[-1]])
            totals[first + some] = np.add.reduceat(seen, starts[some] - starts[0], dtype=float)
        return totals

    def mean(self, values: Array, among: Mask | None = None) -> Floats:
        """Each agent's mean over those whom it follows. One who hears nobody has its own value."""
        if among is None or among.all():
            totals, counts = self.sum(values), self.degrees.astype(float)
        else:
            totals, counts = self.sum(values * among), self.sum(among)
        means: Floats = np.divide(totals, counts, out=values.astype(float), where=counts > 0)
        return means
