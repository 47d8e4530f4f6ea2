"""Chapter 03 · Friends of friends"""

from ..stored import StoredValues

stored = StoredValues(__name__)
