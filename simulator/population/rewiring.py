"""Moving a graph's homophily into a range, while everybody keeps their numbers of edges."""

import numpy as np

from simulator.population.columns import Array, Floats
from simulator.population.graph import Graph
from simulator.population.world import World

_ROUNDS = 200


def rewired(world: World, values: Array, low: float, high: float) -> Graph:
    """Homophily is the slope of the followed's value on the follower's, both taken from the mean.

    In each round, random pairs of edges trade targets where that helps, up to the range's middle.
    """
    graph, centred = world.graph, values - values.mean()
    sources, middle = graph.sources, (low + high) / 2
    own = centred[sources]
    if not (scale := (own * own).sum()):
        raise ValueError("homophilyBand needs edges, and stances that differ.")
    for attempt in range(_ROUNDS):
        other = centred[graph.targets] / scale
        if low <= (now := (own * other).sum()) <= high:
            return graph
        order = np.argsort(world.uniform(f"graph\0rewire\0{attempt}", len(graph)), kind="stable")
        pairs = order[: len(order) // 2 * 2].reshape(-1, 2)
        gains = -(np.diff(own[pairs]) * np.diff(other[pairs])).ravel() / (middle - now)
        graph = _traded(graph, pairs[gains > 0], gains[gains > 0])
    raise ValueError(
        f"The graph's homophily stays at {now:.3g}, outside homophilyBand. Widen or move the band."
    )


def _traded(graph: Graph, pairs: Array, gains: Floats) -> Graph:
    """The graph after pairs of edges swap their targets, until the gains would pass the goal.

    `gains` gives each swap's share of the distance to the goal. A swap that would make a loop or a
    duplicate edge is left out.
    """
    sources, targets = graph.sources, graph.targets.copy()
    made = sources[pairs] << 32 | targets[pairs[:, ::-1]]
    _, places, counts = np.unique(made.ravel(), return_inverse=True, return_counts=True)
    clash = np.isin(made, sources << 32 | targets) | (counts[places].reshape(-1, 2) > 1)
    free = ~(clash | (made >> 32 == made & 0xFFFFFFFF)).any(axis=1) & (gains <= 1)
    pairs = pairs[free][np.cumsum(gains[free]) <= 1]
    targets[pairs] = targets[pairs[:, ::-1]]
    return Graph.of(len(graph.starts) - 1, sources, targets)
