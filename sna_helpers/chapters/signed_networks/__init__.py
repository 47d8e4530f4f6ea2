"""Chapter 09 · Trust, distrust and status"""
