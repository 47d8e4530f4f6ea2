"""Chapter 12 · Groups over time"""

from ..stored import StoredValues

stored = StoredValues(__name__)
