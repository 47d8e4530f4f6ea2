"""The controls for opening a network."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

import ipywidgets
import networkx as nx
import traitlets

from . import sources
from .browser import Upload
from .controls import button, control_row, set_options, set_visible
from .runner import Runner
from .saving import write_new

Choice = sources.Source | Path | str  # a graph in memory, a file, or a course network's name


class Opener:
    """Chooses or uploads a network, and takes the arguments for reading it."""

    def __init__(self, runner: Runner, acting: Callable[[], AbstractContextManager[None]]) -> None:
        self._runner, self._acting = runner, acting
        self._passed: dict[str, Choice] = {}  # what the caller gave, which the menus may lack
        self._filling = False
        self.network = ipywidgets.Dropdown(description="Network")
        self.node_table = ipywidgets.Dropdown(description="Node table")
        self.arguments = ipywidgets.Text(
            description="Arguments",
            placeholder='such as directed=True, source="Who"; then press Enter',
            continuous_update=False,
        )
        self.upload = Upload("Upload a network", partial(self._uploaded, self.network))
        self.upload_nodes = Upload("Upload nodes", partial(self._uploaded, self.node_table))
        self._reading = control_row(self.arguments, self.node_table, self.upload_nodes)
        refresh = button("Refresh", self._refresh)
        refresh.tooltip = "Look for new files, and read this one again"
        self.rows = [control_row(self.network, self.upload, refresh), self._reading]
        for control in (self.network, self.node_table, self.arguments):
            control.observe(self._changed, "value")

    def start(self, network: object, arguments: dict[str, object]) -> None:
        """Open a graph, a file or a course network."""
        if isinstance(network, nx.Graph):
            network = self._passed["Your graph"] = sources.from_graph(network)
        elif not isinstance(network, str | os.PathLike):
            raise ValueError(
                "Explorer takes a graph, a file's path or a course network's name. "
                "For a table, use Explorer(sna.read_graph(table))."
            )
        elif isinstance(network, str) and sources.is_course_name(network):
            self._passed[f"Course: {network}"] = network
        else:
            network = Path(network).expanduser()
            self._passed[f"File: {network.as_posix()}"] = network
        if arguments and not isinstance(network, Path):
            raise ValueError("Arguments such as directed= are for reading a file.")
        plain = {k: os.fspath(v) if isinstance(v, Path) else v for k, v in arguments.items()}
        self._open(network, None, sources.write_arguments(plain))

    def _refresh(self) -> None:
        self._open(self.network.value, self.node_table.value, self.arguments.value)

    def _changed(self, change: traitlets.Bunch) -> None:
        if self._filling:
            return
        if change.owner is self.network:
            self._open(change.new, None, "")
        else:
            self._refresh()

    def _uploaded(self, menu: ipywidgets.Dropdown, name: str, content: bytes) -> None:
        try:
            path = write_new(sources.UPLOADS, name, content)
        except OSError as error:
            with self._acting():
                self._runner.refuse(f"The upload could not be kept. {error}")
            return
        if menu is self.network:
            self._open(path, None, "")
        else:
            self._open(self.network.value, path, self.arguments.value)

    def _open(self, network: Choice, nodes: Path | None, arguments: str) -> None:
        with self._acting():
            self._fill(network, nodes, arguments)
            try:
                source = self._chosen_source(arguments)
            except ValueError as error:
                self._runner.refuse(str(error))
            else:
                self._runner.open(source)

    def _chosen_source(self, arguments: str) -> sources.Source:
        network, nodes = self.network.value, self.node_table.value
        if isinstance(network, str):
            return sources.from_course(network)
        if isinstance(network, Path):
            table = {"nodes": nodes.as_posix()} if nodes else {}
            return sources.from_file(network, sources.parse_arguments(arguments) | table)
        return network

    def _fill(self, network: Choice, nodes: Path | None, arguments: str) -> None:
        """Put the choices in the controls, without opening anything."""
        files = sources.nearby_files()
        networks: dict[str, Choice] = {f"File: {path.as_posix()}": path for path in files}
        networks |= self._passed
        networks |= {f"Course: {name}": name for name in sources.COURSE_NETWORKS}
        self._filling = True
        try:
            set_options(self.network, list(networks.items()), network, "karate")
            set_options(self.node_table, [("none", ""), *((p.as_posix(), p) for p in files)], nodes)
            self.arguments.value = arguments
        finally:
            self._filling = False
        set_visible(self._reading, isinstance(self.network.value, Path))
