"""Measurements that are means over agents, and what each persona of a table adds to one."""

from typing import Self

import numpy as np

from simulator.population.columns import Array, Floats, Indices, Mask
from simulator.population.world import World

MAX_DISTRIBUTION = 1_000  # values in a result

MOST_GROUPS = 100
"""A table's rows are dealt into at most this many groups, to keep the sums small."""

Sums = list[tuple[float, float]]
"""For each group of a table's rows, its agents' weighted total and their total weight."""


class Mean(float):
    """The mean of some agents' values. It keeps them, so that an audit can test over personas."""

    __slots__ = ("agents", "values", "weights")
    agents: Indices
    values: Array
    weights: Array | None

    def __new__(
        cls, mean: float, agents: Indices, values: Array, weights: Array | None = None
    ) -> Self:
        made = super().__new__(cls, mean)
        made.agents, made.values, made.weights = agents, values, weights
        return made

    def __reduce__(self) -> tuple[type[float], tuple[float]]:
        return float, (float(self),)

    @classmethod
    def of(cls, agents: Indices | Mask, values: Array) -> Self | None:
        """The mean of `values`, which has one for each of `agents`. None if there are no agents."""
        if not len(values):
            return None
        numbers = np.flatnonzero(agents) if agents.dtype == bool else agents.astype(np.intp)
        return cls(float(values.mean()), numbers, values)

    def weighted(self, weights: Array) -> Self | None:
        """The weighted mean of the same values, or None if these agents' weights are all 0.

        `weights` has one for every agent of the population.
        """
        own = weights[self.agents]
        if not own.any():
            return None
        return type(self)(
            float((self.values * own).sum() / own.sum()), self.agents, self.values, own
        )

    def sums(self, rows: Indices) -> Sums:
        """The weighted total and the total weight for each group of the persona table's rows.

        `rows` gives each agent's row of that table.
        """
        groups = rows[self.agents] % MOST_GROUPS
        weights = np.ones(len(groups)) if self.weights is None else self.weights
        totals, counts = np.bincount(groups, self.values * weights), np.bincount(groups, weights)
        return list(zip(totals.tolist(), counts.astype(float).tolist(), strict=True))


def weights_of(world: World, column: str) -> Floats:
    weights = world[column].astype(float)
    if weights.min() < 0:
        raise ValueError("The weights of population.weight should not be below 0.")
    return weights


def quantiles(values: Array, weights: Array | None) -> list[float]:
    """The values in order. Where they are many or weighted, evenly spaced quantiles of them."""
    size = min(len(values), MAX_DISTRIBUTION)
    if weights is None:
        ranked, places = np.sort(values), (2 * np.arange(size) + 1) * len(values) // (2 * size)
    else:
        order = np.argsort(values, kind="stable")
        ranked, below = values[order], np.cumsum(weights[order])
        places = below.searchsorted((np.arange(size) + 0.5) / size * below[-1])
    return list(ranked[places].astype(float).tolist())
