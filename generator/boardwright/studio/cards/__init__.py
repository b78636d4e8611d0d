"""The symbols' panel."""
