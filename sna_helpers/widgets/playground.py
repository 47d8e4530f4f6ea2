"""The base of every widget: a question, controls, a graph, a side panel and a status line."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets

from .controls import Controls
from .editing import Editing
from .panel import PanelItem, panel_html, prose, still
from .view import GraphView, PictureOptions


def is_unattended() -> bool:
    return bool(os.environ.get("NBGRADER_EXECUTION") or os.environ.get("SNA_STATIC"))


class Playground(Editing, ABC):
    """A subclass keeps its state in attributes, and describes it in `picture`, `panel` and
    `status`. All three are asked again after each click and each change of a control."""

    question = ""
    success = "Goal reached."
    hint = ""  # what a click does, in small print under the graph

    def __init__(self) -> None:
        self.error: Exception | None = None
        self.message = ""
        self.view = GraphView(lambda event, *details: getattr(self, event)(*details))
        self.controls = Controls(self._control_changed, self.press)
        self._busy = self._restarting = False
        self._heading = ipywidgets.HTML().add_class("sna-question")
        self.add_controls()
        self._add_click_mode()
        rows = [self.controls.take_row()]
        self._add_navigation()
        rows.append(self.controls.take_row())
        reset = self.controls.button("Reset", self.reset, "undo")
        top = ipywidgets.HBox([self._heading, reset]).add_class("sna-top")
        self.box = ipywidgets.VBox([top, *rows, self.view]).add_class("sna-widget")
        self.restart()

    # What a subclass defines

    @abstractmethod
    def setup(self) -> None:
        """Make the starting state, `self.graph` included. Runs again on Reset."""

    def add_controls(self) -> None:
        """Make the controls, with `self.controls.slider` and the like. Runs once, before setup."""

    def picture(self) -> PictureOptions:
        """Keyword arguments of `draw`, and perhaps `tips`, `edge_tips` or another `graph`."""
        return {}

    def panel(self) -> Sequence[PanelItem]:
        """What goes beside the graph: sentences, charts, `table(...)` and `code(...)`."""
        return []

    def status(self) -> str:
        """A sentence on how things stand."""
        return ""

    @property
    def solved(self) -> bool:
        return False

    def on_change(self, control: Any) -> None:
        """React to a control's new value, where a redraw is not enough."""

    # What a subclass or a test calls

    def say(self, message: str) -> None:
        """Put a remark before the status, until the user's next action."""
        self.message = message

    def press(self, label: str) -> None:
        """Press the button with this label."""
        with self.acting():
            self.controls.actions[label]()

    def reset(self) -> None:
        """Put the controls and the state back as they began."""
        self.restart(restore_controls=True)

    def restart(self, restore_controls: bool = False) -> None:
        """Run `setup` again, and lay the graph out afresh."""
        with self.acting():
            self._restarting = True
            try:
                if restore_controls:
                    self.controls.restore()
                self._joining = None
                self.view.rearrange()
                self._start()
            finally:
                self._restarting = False

    @property
    def status_text(self) -> str:
        """The status line as the user reads it."""
        return f"{self.message} {self.status()}".strip()

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Wrap one action: redraw once after it, and show any exception before passing it on."""
        if self._busy:
            yield
            return
        self._busy, self.message, self.error = True, "", None
        with self.view.hold_sync():
            try:
                yield
                self._redraw()
            except Exception as error:
                self.error = error
                self.view.status = prose(f"**Something went wrong.** {error!r}. Try Reset.")
            finally:
                self._busy = False
                self.view.failed = self.error is not None
        if self.error is not None:
            raise self.error
        self._after_redraw()

    def _start(self) -> None:
        self.setup()

    def _add_navigation(self) -> None:
        """Make the second row of controls, which only a stepper has."""

    def _control_changed(self, control: Any, restart: bool) -> None:
        if restart and not self._restarting:
            self.restart()
        elif not self._restarting:
            with self.acting():
                self._changed(control)

    def _changed(self, control: Any) -> None:
        if control is self.click_mode:
            self._joining = None
        else:
            self.on_change(control)

    def _has_panel(self) -> bool:
        """Whether to keep room for a panel, even while it is empty."""
        return type(self).panel is not Playground.panel

    def _after_redraw(self) -> None:
        """Work that can wait until the page has been sent its picture."""

    def _look(self) -> tuple[Any, dict[str, Any]]:
        """The graph to show, and how."""
        look: dict[str, Any] = {"width": 460 if self._has_panel() else 720, "height": 340}
        look |= self.picture() | {"selected": self._joining}
        return look.pop("graph", self.graph), look

    def _redraw(self) -> None:
        self._panel = list(self.panel())
        graph, look = self._look()
        self.view.show(graph, **look)
        self.view.panel = panel_html(self._panel, live=True)
        self.view.status = prose(self.status_text)
        self.view.banner = prose(self.success) if self.solved else ""
        editing = self._instructions()
        hint = "" if editing and self.click_mode else self.hint  # that hint is for the other mode
        self.view.help = prose(f"{editing} {hint}".strip())
        self._heading.value = prose(self.question)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle = {
            "text/plain": f"{self.question}\n{self.status_text}",
            "text/html": still(self.question, self.view.picture, self._panel, self.status_text),
        }
        if is_unattended():
            return bundle
        return self.box._repr_mimebundle_(**options) | bundle
