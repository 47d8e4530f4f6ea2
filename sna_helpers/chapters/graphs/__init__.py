"""Chapter 01 · Graphs: can you get there from here?"""
