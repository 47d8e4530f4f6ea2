"""Bring work that was done on an earlier edition of the course up to date."""
