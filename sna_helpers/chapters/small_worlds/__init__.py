"""Chapter 14 · Small worlds"""
