"""Find each student's notebook in whatever the instructor downloaded."""

from .collecting import collect
from .submission import Intake, Submission

__all__ = ["Intake", "Submission", "collect"]
