"""Outlines on the faces that carry them: sized, mended for the nozzle, and judged."""
