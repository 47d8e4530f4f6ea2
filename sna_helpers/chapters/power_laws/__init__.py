"""Chapter 13 · Power laws, and how not to be fooled by them"""

from ..stored import StoredValues

stored = StoredValues(__name__)
