"""CSS as a browser reads it: the cascade, conditions, and the values of an SVG's properties."""
