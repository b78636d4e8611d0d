"""Shaded pictures of meshes, made without a display or a GPU."""

from boardwright.render.camera import Camera, View
from boardwright.render.model import Copy, Model
from boardwright.render.picture import frame, render

__all__ = ["Camera", "Copy", "Model", "View", "frame", "render"]
