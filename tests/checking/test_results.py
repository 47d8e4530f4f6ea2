"""Plain data, kinds of result, sealed values and rebuilding code."""

import json
import math
import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder import cases
from autograder.authoring.compiling import compile_exercise
from autograder.declare import (
    PARTITION,
    Boolean,
    Choice,
    Cycle,
    DictOf,
    Edge,
    ListOf,
    Maybe,
    Network,
    Node,
    Number,
    SetOf,
    TupleOf,
    Value,
)
from sna_helpers.checking.check import assess
from sna_helpers.checking.encoding import decode, encode
from sna_helpers.checking.formatting import rebuilding_code
from sna_helpers.checking.result_kinds import ResultKind, WrongKind

labels = st.integers() | st.text(max_size=3)
values = st.recursive(
    st.none() | st.booleans() | labels | st.floats(allow_nan=False),
    lambda inner: (
        st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(labels, inner) | st.sets(labels)
    ),
    max_leaves=8,
)


@given(values)
def test_plain_data_survives_json(value):
    assert decode(json.loads(json.dumps(encode(value), allow_nan=False))) == value


@given(st.integers(0, 7), st.integers(0, 999), st.booleans())
def test_rebuilding_code_gives_the_graph_back(n, seed, directed):
    rng = random.Random(seed)
    G = cases.disguised(cases.random_graph(rng, n, 1.5, directed), rng, stray_weight=seed % 2)
    made = {"nx": nx, "f": lambda G: None}
    exec(rebuilding_code("f", ["G"], encode((G,))), made)
    assert nx.utils.graphs_equal(made["G"], G) and list(made["G"]) == list(G)


@pytest.mark.parametrize(
    ("kind", "a", "b", "same"),
    [
        (Number(), 1 / 3, np.float32(1 / 3), True),
        (Number(), 1 / 3, 0.3333, False),
        (Number(), math.nan, np.nan, True),
        (Number(), math.inf, 1e300, False),
        (Boolean(), True, np.True_, True),
        (Choice(("up", "down")), "up", " UP", True),
        (Edge(), (2, "a"), {"a", 2}, True),
        (Edge(directed=True), (1, 2), (2, 1), False),
        (Cycle(), [1, 2, 3, 4], [3, 2, 1, 4, 3], True),
        (Cycle(), [1, 2, 3, 4], [1, 3, 2, 4], False),
        (SetOf(Edge()), {(0, 1)}, nx.path_graph(2).edges, True),
        (SetOf(Edge()), {(0, 1)}, [(0, 1), (1, 0)], False),
        (PARTITION, [{1, 2}, {3}], {frozenset({3}), frozenset({2, 1})}, True),
        (ListOf(ListOf(Number())), [[1, 0], [0, 1]], np.eye(2), True),
        (ListOf(Node()), [1, 2], iter([2, 1]), False),
        (TupleOf((Node(), Number())), ("a", 1), ["a", 1.0], True),
        (DictOf(Node(), Number(), default=0), {1: 2}, {1: 2, 5: 0}, True),
        (DictOf(Node(), Number()), {1: 2}, {1: 2, 5: 0}, False),
        (DictOf(Node(), Number(1e-3), default=0), {1: 0.0009}, {1: 0.0011, 2: 0.0001}, True),
        (Maybe(Cycle()), None, [1, 2, 3], False),
        (
            Network("weight"),
            nx.Graph([(0, 1, {"weight": 2})]),
            nx.Graph([(1, 0, {"weight": 2})]),
            1,
        ),
        (Network(), nx.path_graph(3), nx.star_graph(2), False),
    ],
)
def test_when_two_results_are_the_same(kind, a, b, same):
    kind = ResultKind.from_json(json.loads(json.dumps(kind.to_json())))
    assert kind.same(*(kind.normalise(decode(encode(x))) for x in (a, b))) == same


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (Number(), True),
        (Boolean(), "False"),
        (SetOf(Node()), "abc"),
        (ListOf(Node()), {1, 2}),
        (Edge(), (1, 2, 3)),
        (DictOf(Edge(), Number()), {(1, 2): 1, (2, 1): 2}),
    ],
)
def test_a_result_of_another_kind_is_refused(kind, value):
    with pytest.raises(WrongKind):
        kind.normalise(value)


@given(st.fractions(-50, 50, max_denominator=200))
def test_a_sealed_number_accepts_three_decimals_and_nothing_far_off(right):
    exercise = compile_exercise(Value("00.x", lambda: right, Number()))
    for spelling in right, float(right), round(float(right), 3), round(float(right), 5):
        assert assess(exercise, spelling).passed
    for error in -0.002, 0.002:
        assert not assess(exercise, float(right) + error).passed


def test_too_few_decimals_get_a_word():
    exercise = compile_exercise(Value("00.x", lambda: 1 / 3, Number()))
    assert "give 3 decimals" in assess(exercise, 0.33).summary


def test_cases_cover_every_small_graph():
    small = [G for G in cases.graphs(random.Random(0)) if len(G) <= 5]
    kinds = [G for i, G in enumerate(small) if not any(nx.is_isomorphic(G, H) for H in small[:i])]
    assert len(kinds) == 1 + 2 + 4 + 11 + 34  # OEIS A000088
