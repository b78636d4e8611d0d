"""The printer's panel."""
