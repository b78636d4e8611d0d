"""Bitmaps and drawn SVGs: telling the ink from the page, and following its edge."""
