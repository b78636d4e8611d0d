"""The top of the page, where a design is named, opened and undone, and files are dropped."""
