"""Small helpers for the explorer's ipywidgets."""

from collections.abc import Callable, Sequence

import ipywidgets


def control_row(*children: ipywidgets.Widget) -> ipywidgets.Widget:
    return ipywidgets.HBox(children).add_class("sna-bar")


def button(label: str, action: Callable[[], object]) -> ipywidgets.Widget:
    made = ipywidgets.Button(description=label)
    made.on_click(lambda _: action())
    return made


def set_visible(widget: ipywidgets.Widget, visible: bool) -> None:
    widget.layout.display = None if visible else "none"


def set_options(
    menu: ipywidgets.Widget, options: Sequence[tuple[str, object]], *preferred: object
) -> None:
    """Give a menu these options, and the first of the preferred values that is among them."""
    if list(menu.options) != list(options):
        menu.options = options
    values = [value for _, value in options]
    menu.value = next((value for value in preferred if value in values), values[0])
