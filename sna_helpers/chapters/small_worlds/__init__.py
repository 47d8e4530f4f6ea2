"""Chapter 14 · Small worlds"""

from ..stored import StoredValues

stored = StoredValues(__name__)
