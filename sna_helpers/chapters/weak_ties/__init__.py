"""Chapter 04 · The strength of weak ties"""
