"""The measures of the course, on networkx graphs. They all ignore self-loops."""
