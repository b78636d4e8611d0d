"""The form, made from the settings' own declarations: a game's leading settings in view, and the rest in folds."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import Protocol

import boardwright as bw
from boardwright.games import load_game
from boardwright.studio.edits import Edits
from boardwright.studio.fields import Field
from boardwright.studio.mix_editor import MixEditor
from boardwright.studio.picture_field import PictureField
from boardwright.studio.widgets import box, fold, heading
from boardwright.studio.wording import label_of
from boardwright.studio.workers import WorkerPool

FIELDS = dict.fromkeys(("number", "count", "choice", "flag", "text", "colour"), Field) | {"picture": PictureField}
"""The control for each kind of setting. A set of symbols has a panel of its own."""
FOLDS = {"split": "Splitting and joints", "print": "Printing", "laser": "Laser cutting"}


class Place(Protocol):
    """Somewhere on the page that a fault can be shown."""

    def show_errors(self, messages: Sequence[bw.InputError], /) -> None: ...


class Form:
    def __init__(self, game_name: str, edits: Edits, workers: WorkerPool) -> None:
        game = load_game(game_name)
        self._edits, self._mix = edits, game.mix
        self._fields: dict[str, Field] = {}
        shown = {key: each for key, each in edits.settings.items() if each.kind in FIELDS}
        leading = [key for key in shown if "." not in key] + [key for key in game.leading if key in shown]
        heading("Settings")
        self._add(shown.pop(key) for key in dict.fromkeys(leading))
        self._mix_editor = MixEditor(game.mix, edits, workers) if game.mix else None
        heading("More settings", 3)
        with box("folds"):
            for table, settings in itertools.groupby(shown.values(), lambda each: each.key.partition(".")[0]):
                with fold(FOLDS.get(table) or label_of(table)):
                    self._add(settings)

    @property
    def places(self) -> dict[str, Place]:
        """By key. A table's or a list's is the place of all its entries."""
        places: dict[str, Place] = dict(self._fields)
        if self._mix and self._mix_editor:
            places[self._mix.key] = self._mix_editor
        return places

    def follow_draft(self) -> None:
        if self._mix_editor:
            self._mix_editor.follow()

    def follow_plan(self, plan: bw.Plan) -> None:
        for setting in bw.describe_settings(plan.settings):
            if field := self._fields.get(setting.key):
                field.follow(setting.value)

    def _add(self, settings: Iterable[bw.Setting]) -> None:
        with box("fields"):
            for each in settings:
                on_change = functools.partial(self._set, each.key)
                self._fields[each.key] = FIELDS[each.kind](each, self._edits.draft.get(each.key), on_change)

    def _set(self, key: str, value: object, *, undo: str = "") -> None:
        along: dict[str, object] = {}
        if self._mix and self._mix_editor and key == self._mix.shape_key:
            along, undo = self._mix_editor.reshaped(value)
        self._edits.change(along | {key: value}, undo=undo)
