"""The keywords of `draw` as a dict, which is how widgets and the rest of this package hold them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, cast

from .arguments import series_as_dict, series_as_list

if TYPE_CHECKING:
    import pandas as pd

Edge = tuple[Any, Any]
# A value for each node or each edge. A string is the name of an attribute.
Values: TypeAlias = "Mapping[Any, Any] | pd.Series | str | None"


class DrawOptions(TypedDict, total=False):
    """The keywords of `draw`, which describes each of them."""

    pos: Values
    title: str | None
    width: float | None
    height: float | None
    labels: bool | Collection[Any] | None
    node_size: float | None
    groups: Iterable[Any] | str | None
    sizes: Values
    shades: Values
    shade_range: tuple[float, float] | None
    notes: Values
    marked_nodes: Iterable[Any] | None
    faded_nodes: Iterable[Any] | None
    edge_labels: Values
    edge_widths: Values
    edge_shades: Values
    marked_edges: Iterable[Edge] | None
    dashed_edges: Iterable[Edge] | None
    faded_edges: Iterable[Edge] | None


def normalise_options(keywords: Mapping[str, object]) -> DrawOptions:
    """Pick out the keywords of `draw`, with each Series or generator as a plain dict or list."""
    options: dict[str, object] = {}
    for name, value in keywords.items():
        if name not in DrawOptions.__annotations__:
            continue
        if isinstance(value, Iterator):  # such as nx.connected_components(G): good for one reading
            options[name] = list(value)
        elif name.endswith(("_nodes", "_edges")):
            options[name] = series_as_list(value)
        else:
            options[name] = series_as_dict(value, name)
    return cast(DrawOptions, options)  # mypy cannot follow keys that are held in a variable
