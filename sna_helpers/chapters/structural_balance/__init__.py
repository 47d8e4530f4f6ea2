"""Chapter 08 · Friends, enemies and structural balance"""

from ..stored import StoredValues

stored = StoredValues(__name__)
