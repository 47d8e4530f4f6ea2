"""Tables in CSV and xlsx files, as rows of text. Networks and class lists are both read with it.

It does not import pandas, which is slow to load. An error here is a ValueError whose message calls
the file "it", and the caller puts the file's name in front.
"""
