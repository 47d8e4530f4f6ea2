"""Chapter 11 · More ways to find communities"""

from ..stored import StoredValues

stored = StoredValues(__name__)
