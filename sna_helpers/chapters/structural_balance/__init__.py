"""Chapter 08 · Friends, enemies and structural balance"""
