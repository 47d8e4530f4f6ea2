"""Chapter 12 · Groups over time"""
