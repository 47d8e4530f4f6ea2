"""Connected components of numbered nodes, with directions ignored."""

from collections.abc import Iterable, Iterator

from .edge_arrays import EdgeArrays


def neighbour_sets(edges: EdgeArrays) -> list[set[int]]:
    neighbours: list[set[int]] = [set() for _ in edges.nodes]
    for u, v in zip(edges.tails.tolist(), edges.heads.tolist(), strict=True):
        neighbours[u].add(v)
        neighbours[v].add(u)
    return neighbours


def components(neighbours: list[set[int]], nodes: Iterable[int]) -> Iterator[list[int]]:
    """The components that hold these nodes, each in breadth-first order from the first of them."""
    seen: set[int] = set()
    for start in nodes:
        if start not in seen:
            seen.add(start)
            found = [start]
            for node in found:
                new = neighbours[node] - seen
                seen |= new
                found += new
            yield found
