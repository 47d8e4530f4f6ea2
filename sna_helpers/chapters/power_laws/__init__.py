"""Chapter 13 · Power laws, and how not to be fooled by them"""
