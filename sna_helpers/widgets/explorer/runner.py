"""Read and measure a network: at once if that is quick, and otherwise in the background."""

import threading
from collections.abc import Callable

from .analysis import Analysis
from .calculations import Settings
from .sources import Source
from .worker import Worker


class Runner:
    """Reads and measures one network at a time.

    Its state changes only while `lock` is held. `on_update` is called after each change that the
    background thread makes.
    """

    def __init__(self, on_update: Callable[[], None]) -> None:
        self.lock = threading.RLock()
        self.source: Source | None = None
        self.analysis: Analysis | None = None
        self.problem = ""
        self._settings = Settings()
        self._on_update = on_update
        self._worker: Worker | None = None
        self._thread: threading.Thread | None = None

    @property
    def running(self) -> bool:
        return self._worker is not None

    @property
    def unfinished(self) -> bool:
        return bool(self.analysis.pending if self.analysis else self.source and not self.problem)

    def open(self, source: Source) -> None:
        self.source, self.analysis = source, None
        self.resume()

    def refuse(self, problem: str) -> None:
        """Close the network, and record the problem to show in its place."""
        self.stop()
        self.source, self.analysis, self.problem = None, None, problem

    def configure(self, settings: Settings) -> None:
        if settings != self._settings:
            self._settings = settings
            if self.analysis:
                self.analysis.configure(settings)
                self.resume()

    def resume(self) -> None:
        """Do whatever is still to be done."""
        with self.lock:
            self.stop()
            self.problem = ""
            if self.source and self.source.quick and not self.analysis:
                self._take(_read(self.source))
            if self.analysis and self.analysis.quick:
                for calculation, outcome in self.analysis.compute():
                    self.analysis.record(calculation, outcome)
            elif self.source and self.unfinished:
                self._worker = Worker()
                task = self.source, self._worker
                self._thread = threading.Thread(target=self._work, args=task, daemon=True)
                self._thread.start()

    def stop(self) -> None:
        """Stop the work in the background. Results that are finished are kept."""
        with self.lock:
            if self._worker:
                self._worker.stop()
                self._worker = None

    def wait(self) -> None:
        if self._thread:
            self._thread.join()

    def _take(self, found: Analysis | str) -> None:
        if isinstance(found, str):
            self.problem = found
        else:
            self.analysis = found
            found.configure(self._settings)

    def _work(self, source: Source, worker: Worker) -> None:
        found, problem = self.analysis or _read(source), ""
        try:
            with self.lock:
                if worker.stopped:
                    return
                self._take(found)
                if isinstance(found, str):
                    return
                outcomes = found.compute(None if found.quick else worker)
                self._on_update()
            for calculation, outcome in outcomes:
                with self.lock:
                    if not worker.stopped:
                        found.record(calculation, outcome)
                        if not found.quick:  # on a small network, redrawing costs more
                            self._on_update()
        except Exception as error:  # an exception in a thread would go unseen
            problem = f"The measures could not be finished. {error}"
        finally:
            with self.lock:
                if not worker.stopped:
                    self.stop()
                    self.problem = self.problem or problem
                    self._on_update()


def _read(source: Source) -> Analysis | str:
    """The network, or a message that says why it cannot be read."""
    try:
        return Analysis(source.load(), source.code)
    except (ValueError, OSError) as error:
        return str(error)
    except Exception as error:  # such as an argument of the wrong type
        return f"It could not be read. Check the arguments. ({type(error).__name__}: {error})"
