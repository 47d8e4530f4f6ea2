"""What `draw` and the charts do with their arguments first: take pandas data, and catch typos."""

import inspect
import sys
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from functools import wraps
from typing import TYPE_CHECKING, Any, ParamSpec, TypeGuard, TypeVar

if TYPE_CHECKING:
    import pandas as pd

P = ParamSpec("P")
T = TypeVar("T")


def _pandas_class(name: str) -> type | tuple[()]:
    """pandas is slow to import, and nobody holds a Series unless it is imported already."""
    return getattr(sys.modules.get("pandas"), name, ())


def is_series(value: object) -> "TypeGuard[pd.Series]":
    return isinstance(value, _pandas_class("Series"))


def is_data_frame(value: object) -> "TypeGuard[pd.DataFrame]":
    return isinstance(value, _pandas_class("DataFrame"))


def series_as_dict(value: T, argument: str) -> T | dict[Any, Any]:
    """A Series as {index: value}, without its missing values. Anything else is left as it is."""
    if not is_series(value):
        return value
    if value.index.has_duplicates:
        repeated = value.index[value.index.duplicated()].tolist()[0]
        raise ValueError(
            f"The Series given as {argument} has more than one value for {repeated!r}."
        )
    return dict(value.dropna().items())


def series_as_list(value: T) -> T | list[Any]:
    """The values of a Series or, if they are True and False, the labels at which it is True."""
    if not is_series(value):
        return value
    is_mask = value.dtype.kind == "b"
    return value[value].index.tolist() if is_mask else value.tolist()


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence, with a space before it, that suggests the nearest name. "" if none is near."""
    by_lower_case = {name.casefold(): name for name in known}
    near = get_close_matches(typed.casefold(), by_lower_case, n=1)
    return f" Did you mean {by_lower_case[near[0]]!r}?" if near else ""


def check_keywords(given: Iterable[str], known: Collection[str], owner: str) -> None:
    for keyword in given:
        if keyword not in known:
            raise ValueError(
                f"{owner} has no keyword {keyword!r}.{did_you_mean(keyword, known)} "
                f"It takes {', '.join(known)}."
            )


def explains_unknown_keywords(function: Callable[P, T]) -> Callable[P, T]:
    """Answer a misspelt keyword with those that the function takes, which Python does not list."""
    known = inspect.signature(function).parameters

    @wraps(function)
    def checked(*arguments: P.args, **keywords: P.kwargs) -> T:
        check_keywords(keywords, known, function.__name__)
        return function(*arguments, **keywords)

    return checked
