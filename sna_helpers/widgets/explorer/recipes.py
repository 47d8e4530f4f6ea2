"""The Python behind each measure. The explorer runs the very lines that it shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from inspect import cleandoc

import networkx as nx

from .methods import LOUVAIN, Method
from .traits import MAX_FOR_BETWEENNESS, MAX_FOR_CLOSENESS, Traits

IMPORTS = "import networkx as nx\nimport pandas as pd\n\nimport sna_helpers as sna"
SAMPLES = 256
MAX_LISTED = 100_000  # unbalanced triangles
MAX_SEARCHED = 20_000_000  # triangles


@dataclass(frozen=True)
class Settings:
    weights: bool = False
    method: Method = LOUVAIN
    count: int = 2  # of spectral groups
    clique: int = 3
    inflation: float = 2


@dataclass(frozen=True)
class Recipe:
    """Code that sets `variable`, from `G` and from the variables that it `needs`."""

    variable: str
    code: str
    needs: str = ""  # separated by spaces
    per: str = ""  # "node" or "edge" for a dict of values; "graph" for a graph to measure
    estimated: bool = False
    label: str = ""

    @property
    def name(self) -> str:
        return self.label or self.variable.replace("_", " ")

    @property
    def heading(self) -> str:
        return f"{self.name} (estimate)" if self.estimated else self.name


def _one_line(variable: str, value: str, needs: str, per: str = "node") -> Recipe:
    return Recipe(variable, f"{variable} = {value}", needs, per)


def measures(traits: Traits, settings: Settings) -> list[Recipe]:
    """Every recipe that suits the network, the quick and the most wanted first."""
    weight = repr("weight" if settings.weights else None)
    return [
        *_graphs(traits, settings),
        *_local(traits, weight),
        *(_balance() if traits.signed else ()),
        *_communities(traits, settings, weight),
        *_paths(traits, weight),
    ]


def attributes(G: nx.Graph, taken: set[str]) -> Iterator[Recipe]:
    """A recipe for each attribute of the nodes and the edges, under a name that is not taken."""
    owners = {
        "node": (data for _, data in G.nodes(data=True)),
        "edge": (data for _, _, data in G.edges(data=True)),
    }
    for per, records in owners.items():
        names = dict.fromkeys(name for data in records for name in data if isinstance(name, str))
        for number, name in enumerate(names, start=1):
            variable, label = f"{per}_attribute_{number}", name
            while not label or label.lower() in taken or (label != name and label in names):
                label += " (given)"
            if name != "pos":
                code = f"{variable} = nx.get_{per}_attributes(G, {str(name)!r})"
                yield Recipe(variable, code, per=per, label=str(label))


def _graphs(traits: Traits, settings: Settings) -> Iterator[Recipe]:
    """`ties` is the graph that is measured, and `U` is the same without directions."""
    ties = "ties = G"
    if traits.ties < traits.edges:
        ties = """ties = G.copy()  # to be measured without self-loops and negative edges
        ties.remove_edges_from((u, v) for u, v, s in G.edges(data="sign") if u == v or s == -1)"""
    undirected = "U = nx.Graph(ties)  # directions ignored" if traits.directed else "U = ties"
    if traits.directed and settings.weights:
        undirected += """
        for u, v, tie in U.edges(data=True):
            arcs = [arc for arc in [(u, v), (v, u)] if arc in ties.edges]
            tie["weight"] = sum(ties.edges[arc]["weight"] for arc in arcs)"""
    yield Recipe("ties", cleandoc(ties), per="graph")
    yield Recipe("U", cleandoc(undirected), "ties", per="graph")


def _either_way(recipe: Recipe, traits: Traits) -> Recipe:
    """A value of an edge of U serves both of the arcs that the edge may stand for."""
    name = recipe.variable
    back = f"\n{name} |= {{(v, u): value for (u, v), value in {name}.items()}}"
    return Recipe(name, recipe.code + back * traits.directed, recipe.needs, "edge")


def _local(traits: Traits, weight: str) -> Iterator[Recipe]:
    yield _one_line("degree", "dict(U.degree)", "U")
    if traits.directed:
        yield _one_line("in_degree", "dict(ties.in_degree)", "ties")
        yield _one_line("out_degree", "dict(ties.out_degree)", "ties")
    if traits.weighted:
        yield _one_line("strength", 'dict(ties.degree(weight="weight"))', "ties")
    for name in ("constraint", "effective_size"):
        yield _one_line(name, f"sna.{name}(U, weight={weight})", "U")
    for name in ("overlap", "embeddedness"):
        yield _either_way(_one_line(name, f"sna.{name}(U)", "U"), traits)
    by_triangles = """{
    node: 2 * count / (U.degree[node] * (U.degree[node] - 1)) if count else 0.0
    for node, count in nx.triangles(U).items()
}"""
    yield _one_line("clustering", "nx.clustering(U)" if traits.small else by_triangles, "U")
    component = """pieces = sorted(nx.connected_components(U), key=len, reverse=True)
    component = {node: i for i, piece in enumerate(pieces, start=1) for node in piece}"""
    yield Recipe("component", cleandoc(component), "U", "node")


def _communities(traits: Traits, settings: Settings, weight: str) -> Iterator[Recipe]:
    search = settings.method.code(weight, getattr(settings, settings.method.dial, 0))
    numbering = """groups.sort(key=len, reverse=True)
    community = {node: i for i, group in enumerate(groups, start=1) for node in group}"""
    yield Recipe("community", f"{search}\n{cleandoc(numbering)}", "U", "node")
    if traits.ties:
        score = f"sna.modularity(U, list(nx.utils.groups(community).values()), weight={weight})"
        yield _one_line("modularity", score, "U community", per="")
    summary = """communities = []
    for number, group in sorted(nx.utils.groups(community).items()):
        volume = sum(U.degree[node] for node in group)
        leaving = sum(other not in group for node in group for other in U[node])
        hub = max(sorted(group, key=str), key=U.degree)
        communities.append([number, hub, len(group), (volume - leaving) // 2, leaving])"""
    yield Recipe("communities", cleandoc(summary), "U community")


def _paths(traits: Traits, weight: str) -> Iterator[Recipe]:
    sampling = "from sna_helpers.measures.sampling import"
    if traits.work <= MAX_FOR_BETWEENNESS:
        yield _one_line("betweenness", "sna.betweenness(ties)", "ties")
        yield _one_line("edge_betweenness", "sna.edge_betweenness(ties)", "ties", "edge")
    else:
        for name, per in (("betweenness", "node"), ("edge_betweenness", "edge")):
            code = f"{sampling} sampled_{name}\n{name} = sampled_{name}(ties, {SAMPLES}, seed=1)"
            yield Recipe(name, code, "ties", per, estimated=True)
    rank = f"nx.pagerank(ties, weight={weight}, tol=1e-12, max_iter=1000)"
    yield Recipe("pagerank", f"pagerank = {rank}", "ties", "node", label="PageRank")
    if traits.work <= MAX_FOR_CLOSENESS:
        yield _one_line("closeness", "nx.closeness_centrality(ties)", "ties")
    else:
        code = (
            f"{sampling} sampled_closeness\ncloseness = sampled_closeness(ties, {SAMPLES}, seed=1)"
        )
        yield Recipe("closeness", code, "ties", "node", estimated=True)
    bridge = """bridges = set(map(frozenset, nx.bridges(U)))
    bridge = {edge: frozenset(edge) in bridges for edge in U.edges}"""
    yield _either_way(Recipe("bridge", cleandoc(bridge), "U"), traits)
    if traits.small:
        spans = "{(u, v): span for u, v, span in nx.local_bridges(U)}"
        yield _either_way(_one_line("span", spans, "U"), traits)


def _balance() -> Iterator[Recipe]:
    signed = """S = nx.Graph()  # the edges with a sign; of two opposite arcs, a negative wins
    for sign in (1, -1):
        pairs = [(u, v) for u, v, s in G.edges(data="sign") if s == sign and u != v]
        S.add_edges_from(pairs, sign=sign)"""
    yield Recipe("S", cleandoc(signed), per="graph")
    yield _one_line("census", "sna.triangle_census(S)", "S", per="")
    share = 'sum(sign < 0 for _, _, sign in S.edges(data="sign")) / S.number_of_edges()'
    yield _one_line("negative_share", share, "S", per="")
    enemies = 'sum(tie["sign"] < 0 for tie in S.adj.get(node, {}).values())'
    yield _one_line("enemies", f"{{node: {enemies} for node in G}}", "S")
    listing = f"""from sna_helpers.measures.triangles import list_triangles
    if sum(census.values()) > {MAX_SEARCHED:_}:
        raise ValueError("There are over {MAX_SEARCHED:,} triangles, too many to list.")
    edges, sides = list(S.edges), list_triangles(S)
    negatives = pd.Series([S.edges[edge]["sign"] < 0 for edge in edges]).to_numpy()[sides].sum(1)
    unbalanced = [
        [*dict.fromkeys(edges[sides[i, 0]] + edges[sides[i, 1]]), int(negatives[i])]
        for i in (negatives % 2).nonzero()[0][:{MAX_LISTED:_}]
    ]"""
    yield Recipe("unbalanced", cleandoc(listing), "S census", label="unbalanced triangles")
