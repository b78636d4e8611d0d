"""The files that the `symbols` commands write: traces and the preview sheet."""
