"""What a design is of: a game from the list, or a user's model."""

from collections.abc import Callable, Mapping

from nicegui import ui

from boardwright.studio.header.drops import chooser
from boardwright.studio.store.draft import MODEL, Draft
from boardwright.studio.store.user_files import UserFile
from boardwright.studio.widgets import box, heading, named, note, outlined


class GamePanel:
    """The panel outlasts a change of game, so that its list keeps the focus."""

    def __init__(self, titles: Mapping[str, str], on_change: Callable[[str], None]) -> None:
        self._preset = ""
        self._heading = heading("Game")
        self._list = outlined(named(ui.select(dict(titles)), "Game"))
        self._list.on_value_change(lambda event: on_change(event.value) if event.value != self._preset else None)
        self._model = ui.label().classes("model-name")
        with box("or-files"):
            self._hint = note()
            chooser("Browse").props("flat dense no-caps")

    def show(self, draft: Draft) -> None:
        self._preset, model = draft.preset, draft.values.get(MODEL)
        self._list.visible, self._model.visible = not draft.is_model, draft.is_model
        if isinstance(model, UserFile):
            self._heading.text, self._model.text = "Model", model.name
            self._hint.text = "It is cut to fit your printer. Another that you drop in is a new design."
        else:
            self._heading.text, self._list.value = "Game", draft.preset
            self._hint.text = "Or drop in a kit, a preset, or a model to cut to your bed."
