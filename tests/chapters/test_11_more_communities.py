import itertools
import random
import runpy
from fractions import Fraction

import igraph
import networkx as nx
import numpy as np
import pytest
from classroom import KIT

import sna_helpers as sna
from sna_helpers.chapters.more_communities.widgets import (
    InflationSlider,
    RollingClique,
    SeedAndSweep,
)
from sna_helpers.checking.cases import find_exercise
from sna_helpers.checking.check import assess
from sna_helpers.measures.local_clustering import pushed_rank, sweep_community, sweep_profile
from sna_helpers.measures.markov import (
    contract,
    first_flow,
    flows,
    heavy_matching,
    markov_communities,
    multilevel_communities,
)
from sna_helpers.measures.mutual_information import nmi

REFERENCES = runpy.run_path(str(KIT.exercises / "11_more_communities.py"))


def groups_of(labels):
    return list(nx.utils.groups(dict(enumerate(labels))).values())


# The expected groups and sizes are the output of van Dongen's own program, mcl 22-282.
def test_markov_clustering_splits_the_karate_club_as_mcl_does():
    found = markov_communities(sna.load("karate"), 3)
    assert {1, 2, 4, 5, 6, 7, 8, 11, 12, 13, 14, 17, 18, 20, 22} in found
    assert found[2:] == [{25, 26, 32}, {28}]


@pytest.mark.parametrize(
    ("name", "inflation", "sizes"),
    [
        ("dolphins", 1.4, [41, 21]),
        ("dolphins", 2, [15, 9, 9, 9, 6, 3, 2, 2, 2, 2, 2, 1]),
        ("football", 1.4, [69, 46]),
        ("football", 2, [14, 12, 12, 11, 10, 10, 9, 9, 9, 8, 6, 5]),
    ],
)
def test_markov_group_sizes_are_those_of_mcl(name, inflation, sizes):
    assert list(map(len, markov_communities(sna.load(name), inflation))) == sizes


def test_the_round_worked_in_the_lesson():
    M = REFERENCES["markov_round"](first_flow(nx.path_graph(3)).toarray(), 2)
    assert M[:, 0] == pytest.approx([25 / 54, 25 / 54, 4 / 54])


def test_regularising_averages_over_the_neighbours():
    G = nx.convert_node_labels_to_integers(sna.load("florentine"))
    flow = {v: {u: Fraction(u == v or u in G[v], len(G[v]) + 1) for u in G} for v in G}
    for _ in range(2):
        flow = {v: {u: sum(flow[w][u] for w in [v, *G[v]]) ** 2 for u in G} for v in G}
        flow = {v: {u: x / sum(to.values()) for u, x in to.items()} for v, to in flow.items()}
    exact = np.array([[float(flow[v][u]) for v in G] for u in G])
    assert REFERENCES["regularised_flow"](nx.to_numpy_array(G), 2, 2) == pytest.approx(exact)
    _, second = itertools.islice(flows(first_flow(G), 2, first_flow(G)), 2)
    assert second.toarray() == pytest.approx(exact, abs=1e-3)


@pytest.mark.parametrize("levels", [0, 1, 2])
def test_the_multilevel_method_finds_planted_cliques_and_keeps_isolates(levels):
    G = nx.ring_of_cliques(6, 12)
    G.add_node("alone")
    planted = [set(range(start, start + 12)) for start in range(0, 72, 12)]
    assert multilevel_communities(G, levels=levels) == [*planted, {"alone"}]


def test_contraction_agrees_with_the_quotient_graph():
    G = sna.load("karate")
    name = heavy_matching(G)
    blocks = list(nx.utils.groups(name).values())
    assert nx.is_maximal_matching(G, {tuple(block) for block in blocks if len(block) == 2})
    expected = nx.relabel_nodes(nx.quotient_graph(G, blocks), min)
    assert nx.utils.edges_equal(contract(G, name).edges(data=True), expected.edges(data=True))


def test_personalised_pagerank_agrees_with_igraph():
    G = nx.convert_node_labels_to_integers(sna.load("dolphins"))
    expected = igraph.Graph(list(G.edges)).personalized_pagerank(reset_vertices=[5])
    assert list(REFERENCES["personalised_pagerank"](G, 5, 0.85).values()) == pytest.approx(
        expected, abs=1e-8
    )
    rank = pushed_rank(G, 5, tolerance=1e-4)
    assert all(0 <= expected[v] - rank.get(v, 0) <= 1e-4 * G.degree[v] for v in G)
    profile = sweep_profile(G, rank, 50)
    prefixes = [list(profile)[: i + 1] for i in range(len(profile))]
    assert list(profile.values()) == [nx.conductance(G, prefix) for prefix in prefixes]


def test_pushing_stays_near_the_seed():
    G = nx.ring_of_cliques(200, 6)
    rank = pushed_rank(G, 3, tolerance=1e-3)
    assert len(rank) < 30 and sweep_community(G, rank, 10) == set(range(6))


def test_nmi_agrees_with_igraph():
    rng = random.Random(1)
    for n in range(1, 40):
        a, b = rng.choices(range(min(n, 3)), k=n), rng.choices(range(min(n, 5)), k=n)
        assert nmi(groups_of(a), groups_of(b)) == pytest.approx(
            igraph.compare_communities(a, b, "nmi")
        )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: nmi([{1, 2}], [{1}]), "same nodes"),
        (lambda: nmi([{1, 2}, {2}], [{1, 2}]), "two groups"),
        (lambda: markov_communities(nx.path_graph(3), 1), "above 1"),
        (lambda: markov_communities(nx.DiGraph([(0, 1)])), "directed"),
        (lambda: pushed_rank(nx.empty_graph(2), 0), "with an edge"),
    ],
)
def test_bad_input_is_explained(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_right_answers_in_other_styles_pass():
    def brute_force(G, size):
        subsets = map(set, itertools.combinations(G, size))
        families = []
        for c in (s for s in subsets if all(s - {v} <= set(G[v]) for v in s)):
            near = [f for f in families if any(len(c - other) == 1 for other in f)]
            families = [f for f in families if f not in near] + [sum(near, [c])]
        return [list(set().union(*family)) for family in families]

    def from_an_even_start(G, seed, damping):
        rank = dict.fromkeys(G, 1 / len(G))
        for _ in range(50):
            arriving = {v: sum(rank[u] / len(G[u]) for u in G[v]) for v in G}
            rank = {v: (1 - damping) * (v == seed) + damping * arriving[v] for v in G}
        return rank

    def as_lists(M, inflation):
        columns = [(M @ column) ** inflation for column in M.T]
        return list(zip(*(column / sum(column) for column in columns), strict=True))

    assert assess(find_exercise("11.clique_communities"), brute_force).passed
    assert assess(find_exercise("11.personalised_pagerank"), from_an_even_start).passed
    assert assess(find_exercise("11.markov_round"), as_lists).passed


def test_the_triangle_rolls_over_three_territories():
    game = RollingClique()
    game.click_node("L")
    game.press("Lift it")
    assert game.reached == [set("ABC")] and "Not yet" in game.status_text
    for corners in "DEF", "H":
        for node in corners:
            game.click_node(node)
        assert not game.solved
        game.press("Lift it")
    assert game.solved and game.reached == [set("ABCDE"), set("EFGH"), set("IJK")]


def test_a_seed_deep_in_the_smaller_pod_finds_it():
    game = SeedAndSweep()
    game.size.value = 21
    assert not game.solved
    game.click_node("Web")
    assert game.solved
    assert game.conductance == nx.conductance(game.graph, game.picture()["marked_nodes"])


def test_inflation_two_gives_twelve_groups():
    game = InflationSlider()
    assert not game.solved
    game.inflation.value = 2
    assert game.solved
    game.regularised.value = True
    assert len(game.groups) < 12


def test_the_sweep_may_not_be_handed_to_the_profile():
    def by_profile(G, rank, most):
        profile = sweep_profile(G, rank, most)
        return set(list(profile)[: 1 + np.argmin(list(profile.values()))])

    assert not assess(find_exercise("11.local_community"), by_profile).passed
