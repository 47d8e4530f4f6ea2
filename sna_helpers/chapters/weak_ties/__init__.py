"""Chapter 04 · The strength of weak ties"""

from ..stored import StoredValues

stored = StoredValues(__name__)
