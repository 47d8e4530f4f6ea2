"""Shift-Tab must help: what a student calls has a docstring, and that docstring is true."""

import doctest
import inspect
import re
import sys

import pytest
from widgets.examples import course_widgets

import sna_helpers as sna
from sna_helpers import drawing, widgets
from sna_helpers.widgets.explorer import Explorer

MIN_WORDS = 6
PUBLIC = {
    name: getattr(package, name)
    for package in (sna, drawing, widgets)
    for name in package.__all__
    if name != "PanelItem"  # a union of types cannot have a docstring
} | {"Explorer": Explorer}
WITH_PARAMETERS = """draw read_graph load load_table side_by_side line_chart scatter_chart bar_chart
    histogram matrix_chart dendrogram table Step Explorer""".split()


def has_own_docstring(value):
    """A class does not inherit `__doc__`, though `help` shows its parent's."""
    return len((value.__doc__ or "").split()) >= MIN_WORDS


def documented_parameters(value):
    section = inspect.getdoc(value).partition("Parameters\n----------\n")[2].partition("\n\n")[0]
    entries = re.findall(r"^(\S[^:\n]*).*\n {4}\S", section, re.MULTILINE)
    return [name.strip(" *") for entry in entries for name in entry.split(",")]


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_a_docstring(name):
    assert has_own_docstring(PUBLIC[name])


@pytest.mark.parametrize("kind", course_widgets(), ids=lambda kind: kind.__name__)
def test_a_course_widget_has_its_own_docstring(kind):
    assert has_own_docstring(kind)


@pytest.mark.parametrize("name", WITH_PARAMETERS)
def test_each_parameter_is_described_once(name):
    value = PUBLIC[name]
    assert sorted(documented_parameters(value)) == sorted(inspect.signature(value).parameters)


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isfunction(PUBLIC[name])])
def test_a_public_function_hides_no_keywords(name):
    parameters = inspect.signature(PUBLIC[name]).parameters.values()
    assert [each.name for each in parameters if each.kind is each.VAR_KEYWORD] == []


@pytest.mark.parametrize("name", [name for name in PUBLIC if ">>>" in (PUBLIC[name].__doc__ or "")])
def test_the_examples_in_a_docstring_work(name):
    value = PUBLIC[name]
    names = dict(vars(sys.modules[value.__module__]))
    examples = doctest.DocTestParser().get_doctest(value.__doc__, names, name, None, None)
    assert doctest.DocTestRunner(verbose=False).run(examples).failed == 0
