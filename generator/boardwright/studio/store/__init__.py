"""A design as data and on disk, and what dropped files become. Nothing here draws the page."""
