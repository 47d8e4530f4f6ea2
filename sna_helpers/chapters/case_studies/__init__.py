"""Chapter 15 · Case studies: Twitter and Amazon"""
