"""2D only: fitting, splitting, placing joints and packing plates."""
