"""The parts that widgets are built from. Each chapter's widgets are in ``chapters/``."""

from .panel import PanelItem, code, table
from .playground import Playground
from .stepper import Step, Stepper
from .view import PictureOptions

__all__ = ["PanelItem", "PictureOptions", "Playground", "Step", "Stepper", "code", "table"]
