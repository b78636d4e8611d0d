"""Splitting a mesh: the map of its material, the layout of pieces, seams that bend, and joints where there is room."""
