"""Chapter 10 · The cheapest cut"""

from ..stored import StoredValues

stored = StoredValues(__name__)
