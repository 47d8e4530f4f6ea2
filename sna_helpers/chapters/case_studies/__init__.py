"""Chapter 15 · Case studies: Twitter and Amazon"""

from ..stored import StoredValues

stored = StoredValues(__name__)
