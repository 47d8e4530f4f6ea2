"""Chapter 10 · The cheapest cut"""
