"""The flow along shortest paths, on which betweenness and Girvan-Newman rest.

This is the method of Brandes (2001). From each source: search breadth first, count the shortest
paths on the way down, and share out the flow on the way back up. Two things make it quick.

* Sources are searched 64 at a time, each in its own *lane*. A set of sources is one 64-bit number,
  so a single ``&`` tells for which of them an arc leads somewhere new (Then et al., 2014).
* Searches in different components never meet, so all components use the same lanes at once.
"""

import math
import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from .edge_arrays import ranges

LANES = 64
LANE_BIT = np.array([1 << lane for lane in range(LANES)], "<u8")
MAX_ARCS_TO_SCAN = 2_000  # up to here, trying every arc is quicker than picking the frontier's
MIN_ARCS_FOR_THREADS = 20_000  # with fewer, threads mostly wait for each other
THREADS = min(4, os.cpu_count() or 1)


class Flow(NamedTuple):
    on_edges: np.ndarray
    on_nodes: np.ndarray


def shortest_path_flow(
    tails: np.ndarray,
    heads: np.ndarray,
    position: np.ndarray,
    *,
    directed: bool,
    sources: int | None = None,
) -> Flow:
    """The betweenness of each edge and of each node.

    ``position`` numbers the nodes of each component 0, 1, 2, ..., with directions ignored. Any
    order gives the right result. Breadth-first order is quickest, because sources that are close
    together use the same arcs. If ``sources`` is given, flow starts only from the nodes whose
    position is below it.
    """
    m = len(tails)
    if not directed:
        tails, heads = np.concatenate([tails, heads]), np.concatenate([heads, tails])
    search = _Search(tails, heads, position, sources or len(position))
    on_arcs, on_nodes = np.zeros(len(tails)), np.zeros(len(position))
    for flow in search.all_batches():
        on_arcs += flow.on_edges
        on_nodes += flow.on_nodes
    if directed:
        return Flow(on_arcs, on_nodes)
    return Flow((on_arcs[:m] + on_arcs[m:]) / 2, on_nodes / 2)  # each pair was met from both ends


class _Level(NamedTuple):
    """The last arcs of the shortest paths of one length, once for each source that uses them.

    Parents and children are cells of a flat table, with a row for each node and a column per lane.
    """

    arcs: np.ndarray
    parents: np.ndarray
    children: np.ndarray


class _Search:
    def __init__(
        self, tails: np.ndarray, heads: np.ndarray, position: np.ndarray, max_sources: int
    ) -> None:
        self.tails, self.heads, self.n = tails, heads, len(position)
        self.batch, self.lane = np.divmod(position, LANES)
        self.batch[position >= max_sources] = -1
        self.largest = min(int(position.max(initial=0)) + 1, max_sources)
        self.width = min(self.largest, LANES)
        self.all_arcs = np.arange(len(tails))
        self.out_arcs = _OutArcs(tails, self.n) if len(tails) > MAX_ARCS_TO_SCAN else None

    def all_batches(self) -> Iterator[Flow]:
        batches = range(math.ceil(self.largest / LANES))
        if len(self.tails) < MIN_ARCS_FOR_THREADS:
            yield from map(self.flow_from, batches)
        else:
            with ThreadPoolExecutor(THREADS) as pool:
                yield from pool.map(self.flow_from, batches)

    def flow_from(self, batch: int) -> Flow:
        """What one batch of sources sends along each arc and through each node."""
        sources = (self.batch == batch).nonzero()[0]
        roots = sources * self.width + self.lane[sources]
        levels = list(self.levels(sources))
        try:
            with np.errstate(over="raise"):
                paths = self.count_paths(roots, levels, float)
        except FloatingPointError:  # more than 1e308 paths: Python's integers have no limit
            paths = self.count_paths(roots, levels, object)

        # A node takes one unit for itself and what is passing through it, and splits that among
        # its parents in proportion to their numbers of paths.
        on_arcs, passing = np.zeros(len(self.tails)), np.zeros(len(paths))
        for arcs, parents, children in reversed(levels):
            flow = (paths[parents] / paths[children]).astype(float, copy=False)
            flow *= passing[children] + 1.0
            np.add.at(passing, parents, flow)
            np.add.at(on_arcs, arcs, flow)
        passing[roots] = 0
        return Flow(on_arcs, passing.reshape(self.n, self.width).sum(axis=1))

    def count_paths(self, roots: np.ndarray, levels: list[_Level], number: type) -> np.ndarray:
        """A node has as many shortest paths as its parents have together."""
        paths: np.ndarray = np.zeros(self.n * self.width, number)
        paths[roots] = 1
        for _, parents, children in levels:
            np.add.at(paths, children, paths[parents])
        return paths

    def levels(self, sources: np.ndarray) -> Iterator[_Level]:
        """Search breadth first from all the sources together."""
        reached_by = np.zeros(self.n, LANE_BIT.dtype)
        reached_by[sources] = LANE_BIT[self.lane[sources]]
        frontier = sources
        while True:
            arcs = self.out_arcs.arcs_leaving(frontier) if self.out_arcs else self.all_arcs
            tails, heads = self.tails[arcs], self.heads[arcs]
            new_sources = reached_by[tails] & ~reached_by[heads]
            useful = (new_sources != 0).nonzero()[0]
            if len(useful) == 0:
                return
            new_sources, frontier = new_sources[useful], heads[useful]
            np.bitwise_or.at(reached_by, frontier, new_sources)

            # Each bit that is set stands for one source going along one arc.
            bits = (
                np.unpackbits(new_sources.view(np.uint8), bitorder="little").view(bool).nonzero()[0]
            )
            which, lanes = bits >> 6, bits & 63  # divmod(bits, 64), but quicker
            yield _Level(
                arcs[useful][which],
                (tails[useful] * self.width)[which] + lanes,
                (frontier * self.width)[which] + lanes,
            )


class _OutArcs:
    """The arcs of a graph, grouped by the node that they leave."""

    def __init__(self, tails: np.ndarray, n: int) -> None:
        self.by_tail = tails.argsort(kind="stable")
        self.degree = np.bincount(tails, minlength=n)
        self.first = self.degree.cumsum() - self.degree

    def arcs_leaving(self, nodes: np.ndarray) -> np.ndarray:
        """Each arc once, however often its node is named."""
        nodes = np.sort(nodes)
        nodes = np.concatenate([nodes[:1], nodes[1:][nodes[1:] != nodes[:-1]]])
        return self.by_tail[ranges(self.first[nodes], self.degree[nodes])]
