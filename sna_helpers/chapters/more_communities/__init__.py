"""Chapter 11 · More ways to find communities"""
