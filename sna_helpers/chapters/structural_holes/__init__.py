"""Chapter 05 · Structural holes"""
