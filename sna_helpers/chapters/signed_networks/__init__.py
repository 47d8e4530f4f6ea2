"""Chapter 09 · Trust, distrust and status"""

from ..stored import StoredValues

stored = StoredValues(__name__)
