"""The pane that shows the kit, in 3D and flat, with its downloads."""
