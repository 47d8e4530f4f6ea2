"""Chapter 02 · Centrality: who matters?"""
