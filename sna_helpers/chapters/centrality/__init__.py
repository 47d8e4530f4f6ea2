"""Chapter 02 · Centrality: who matters?"""

from ..stored import StoredValues

stored = StoredValues(__name__)
