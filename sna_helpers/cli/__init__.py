"""The ``sna`` command, and what it shares with ``sna-teach``."""

from .subcommands import main

__all__ = ["main"]
