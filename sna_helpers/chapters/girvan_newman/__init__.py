"""Chapter 06 · Finding communities by cutting"""
