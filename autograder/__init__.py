"""What only an instructor needs: exercise declarations, release, grading and reports.

Instructors' own files import ``declare``, ``cases``, ``chance``, ``hidden`` and ``stock`` by name.
"""
