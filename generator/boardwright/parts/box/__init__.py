"""A fitted box for the loose pieces of any design, from their footprints, heights and counts alone."""
