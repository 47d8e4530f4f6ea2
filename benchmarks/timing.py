"""Timing and tables for the benchmarks."""

import gc
import time
from collections.abc import Callable
from typing import Any, NamedTuple

ENOUGH_SECONDS = 1.0
MAX_CALLS = 30


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    result: Any


def timed(call: Callable[[], Any]) -> Timing:
    """The quickest of as many calls as start within a second."""
    gc.collect()
    timings: list[tuple[float, float]] = []
    while len(timings) < MAX_CALLS and sum(wall for wall, _ in timings) < ENOUGH_SECONDS:
        result = None  # freeing the last result is not part of the next call
        wall, cpu = time.perf_counter(), time.process_time()
        result = call()
        timings.append((time.perf_counter() - wall, time.process_time() - cpu))
    return Timing(*min(timings), result)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:,.2f} s"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_header(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    print_row(*columns)
    print_row(*["---"] * len(columns))
