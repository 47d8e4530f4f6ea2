"""Chapter 03 · Friends of friends"""
