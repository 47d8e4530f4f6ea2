"""Chapter 07 · Modularity: better than chance?"""
