"""Text to outlines, in the default font or a user's."""
