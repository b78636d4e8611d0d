"""Photographs and scans of drawings, where the light is uneven and the paper is not white."""
