"""The form of settings, and which control shows each error."""
