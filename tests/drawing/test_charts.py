import inspect
import math
from functools import partial
from xml.etree import ElementTree

import matplotlib.style
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sna_helpers.drawing import (
    bar_chart,
    dendrogram,
    histogram,
    line_chart,
    matrix_chart,
    scatter_chart,
)
from sna_helpers.drawing.palette import COLOURS

AXES = {"x_label": "x", "y_label": "y"}


def find(picture, path):
    return ElementTree.fromstring(picture.svg).findall(f".//{{*}}{path}")


def test_a_power_law_is_straight_on_log_axes_and_zero_is_left_out():
    picture = line_chart({0: 5, 1: 1, 10: 0.01, 100: 0.0001}, log_x=True, log_y=True, **AXES)
    points = find(picture, "polyline")[0].get("points").split()
    a, b, c = (complex(*map(float, point.split(","))) for point in points)
    assert b - a == pytest.approx(c - b, abs=0.2)


def test_series_differ_in_their_dashes():
    picture = line_chart({name: [1, 2] for name in "abc"}, **AXES)
    assert len({line.get("stroke-dasharray") for line in find(picture, "polyline")}) == 3


@given(st.lists(st.floats(-1e9, 1e9, width=32) | st.just(math.nan), max_size=6), st.booleans())
def test_any_numbers_give_a_finite_picture(values, log):
    for picture in (
        line_chart(values, log_y=log, **AXES),
        bar_chart(dict(enumerate(values)), horizontal=log),
        histogram(values, x_label="x"),
        matrix_chart([values]),
    ):
        assert find(picture, "rect") and "nan" not in picture.body and "inf" not in picture.body


def test_bars_are_as_tall_as_their_values():
    _, one, three = find(bar_chart({"a": 1, "b": 3}, marked=["b"]), "rect")
    assert float(three.get("height")) == pytest.approx(3 * float(one.get("height")), abs=0.3)
    assert (one.get("class"), three.get("class")) == (None, "marked")


def test_a_histogram_of_whole_numbers_has_a_bar_for_each():
    heights = [float(r.get("height")) for r in find(histogram([1, 2, 2, 4], x_label="k"), "rect")]
    assert [round(height / heights[1]) for height in heights[1:]] == [1, 2, 1]


def test_a_matrix_marks_the_cell_that_its_labels_name():
    picture = matrix_chart([[0, 1], [2, 3]], ["a", "b"], marked=[("b", "a")])
    (mark,), (cell,) = (
        find(picture, "rect[@class='marked']"),
        find(picture, "rect[@data-cell='1,0']"),
    )
    assert (mark.get("x"), mark.get("y")) == (cell.get("x"), cell.get("y"))
    with pytest.raises(ValueError, match="label for each"):
        matrix_chart([[0, 1], [2, 3]], ["a"])


def test_a_dendrogram_keeps_groups_together_in_either_direction():
    levels = [["abcd"], ["ad", "bc"], ["ad", "b", "c"], list("abcd")]
    picture = dendrogram(levels, level=1)
    leaves = sorted(find(picture, "text[@text-anchor='start']"), key=lambda e: float(e.get("y")))
    assert [leaf.text for leaf in leaves] == list("adbc")
    assert dendrogram(levels[::-1], level=2) == picture
    with pytest.raises(ValueError, match="must split"):
        dendrogram([["ab", "cd"], ["a", "bc", "d"]])


def test_a_scatter_chart_takes_all_that_a_line_chart_does_but_dots():
    expected = dict(inspect.signature(line_chart).parameters)
    del expected["dots"]
    assert dict(inspect.signature(scatter_chart).parameters) == expected
    options = AXES | {"log_y": True, "title": "T"}
    assert scatter_chart([1, 20], **options) == line_chart([1, 20], dots=True, **options)


@pytest.mark.parametrize("chart", [line_chart, scatter_chart, bar_chart])
def test_pandas_data_draws_as_its_dict_does(chart):
    draw = partial(chart, **AXES)
    one, other = {30: 1.5, 10: 4.0}, {30: 2.0, 10: 3.0}
    assert draw(pd.Series(one)) == draw(one)
    assert draw(pd.Series(one | {20: None}, dtype="Float64")) == draw(one)
    both = {"one": one, "other": other}
    assert draw({name: pd.Series(values) for name, values in both.items()}) == draw(both)
    assert draw(pd.DataFrame(both)) == draw(both)


def test_a_series_of_points_may_repeat_an_x():
    series = pd.Series([5, 7], [2, 2])
    assert scatter_chart(series, **AXES) == scatter_chart([(2, 5), (2, 7)], **AXES)


def test_reference_lines_and_marks_may_be_series():
    lines = {"mean": 2.0, "limit": 3.0}
    for chart, keyword in (line_chart, "h_lines"), (bar_chart, "lines"), (histogram, "v_lines"):
        draw = partial(chart, {1: 1, 2: 4}, **AXES)
        assert draw(**{keyword: pd.Series(lines)}) == draw(**{keyword: lines}) != draw()
    bars = {"a": 1, "b": 2}
    assert bar_chart(bars, marked=pd.Series(["b"])) == bar_chart(bars, marked=["b"])


def test_a_histogram_counts_the_values_of_a_dict_or_a_series_and_not_its_keys():
    values = {10: 1, 20: 2, 30: 2}
    expected = histogram([1, 2, 2], **AXES)
    assert histogram(values, **AXES) == expected
    assert histogram(pd.Series(values | {40: None}, dtype="Int64"), **AXES) == expected


def test_a_data_frame_brings_its_labels_to_a_matrix_chart():
    rows = [[0, 1], [2, 3]]
    assert matrix_chart(pd.DataFrame(rows, ["a", "b"], ["x", "y"])) == matrix_chart(
        rows, "ab", "xy"
    )
    with pytest.raises(ValueError, match=r"no cell with the labels \('a', 'z'\)"):
        matrix_chart(rows, "ab", marked=[("a", "z")])


@pytest.mark.parametrize(
    "chart", [line_chart, scatter_chart, bar_chart, histogram, matrix_chart, dendrogram]
)
def test_a_misspelt_keyword_is_named(chart):
    with pytest.raises(
        ValueError, match=f"{chart.__name__} has no .*'titel'. Did you mean 'title'"
    ):
        chart([], titel="T")


def test_the_matplotlib_style_has_the_same_colours():
    with matplotlib.style.context("sna_helpers.course"):
        colours = matplotlib.rcParams["axes.prop_cycle"].by_key()["color"]
    assert colours == list(COLOURS[:6])
