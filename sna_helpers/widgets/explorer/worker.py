"""Run calculations, either here or in another process, which can be stopped at any moment.

That process runs this file as a script, so this file imports nothing from its package.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

Step = tuple[str, str | None]  # code, and the variable whose value is wanted


class Outcome(NamedTuple):
    value: Any
    problem: str


def run(steps: list[Step], variables: dict[str, Any]) -> Iterator[Outcome]:
    """One outcome for each step. A step that fails does not stop the others."""
    for code, wanted in steps:
        try:
            exec(code, variables)
            yield Outcome(variables[wanted] if wanted else None, "")
        except Exception as error:
            yield Outcome(None, str(error) or type(error).__name__)


class Worker:
    """One run in another process."""

    def __init__(self) -> None:
        self.stopped = False
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, steps: list[Step], variables: dict[str, Any]) -> Iterator[Outcome]:
        task = pickle.dumps((steps, variables))
        command, pipe = [sys.executable, "-P", __file__], subprocess.PIPE
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        with (
            suppress(BrokenPipeError, EOFError, pickle.UnpicklingError),
            subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
            ) as process,
        ):
            self._process = process
            assert process.stdin and process.stdout
            try:
                if not self.stopped:
                    process.stdin.write(task)
                    process.stdin.close()
                    yield from (Outcome(*pickle.load(process.stdout)) for _ in steps)
                return
            finally:
                process.kill()
        if not self.stopped:
            raise OSError("The work was interrupted, or ran out of memory.")

    def stop(self) -> None:
        self.stopped = True
        if self._process:
            self._process.kill()


if __name__ == "__main__":
    for outcome in run(*pickle.load(sys.stdin.buffer)):
        pickle.dump(tuple(outcome), sys.stdout.buffer)
        sys.stdout.buffer.flush()
