"""The formats of Canvas, Moodle, Blackboard and Brightspace, and the way back into them."""

from .export import ExportReport, Grade, fill_gradebook, zip_feedback

__all__ = ["ExportReport", "Grade", "fill_gradebook", "zip_feedback"]
