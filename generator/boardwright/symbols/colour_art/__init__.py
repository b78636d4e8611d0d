"""Pictures in several colours. `choice` is quick to import, and loads the rest only for one that needs them."""
