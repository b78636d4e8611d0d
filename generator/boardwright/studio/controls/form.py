"""The form, made from the settings' own declarations: a game's leading settings in view, and the rest in folds."""

import functools
import itertools
from collections.abc import Iterable

import boardwright as bw
from boardwright.games import load_game
from boardwright.studio.controls.edits import Edits
from boardwright.studio.controls.field_kinds import FIELDS
from boardwright.studio.controls.fields import Field
from boardwright.studio.controls.mix_editor import MixEditor
from boardwright.studio.controls.tables_editor import TablesEditor
from boardwright.studio.store.named_tables import NamedTables
from boardwright.studio.widgets import Place, box, fold, heading
from boardwright.studio.wording import label_of
from boardwright.studio.workers import WorkerPool

FOLDS = {"": "Rules and credit", "split": "Splitting and joints", "print": "Printing", "laser": "Laser cutting"}


class Form:
    def __init__(self, preset: bw.Settings, edits: Edits, workers: WorkerPool) -> None:
        game, tables = load_game(preset.game), NamedTables.of(preset)
        self._edits, self._mix = edits, game.mix
        self._fields: dict[str, Field] = {}
        in_cards = tuple(each.key("") for each in tables)
        shown = {
            key: each for key, each in edits.settings.items() if each.kind in FIELDS and not key.startswith(in_cards)
        }
        heading("Settings")
        self._add(shown.pop(key) for key in ("name", *game.leading) if key in shown)
        self._mix_editor = MixEditor(game.mix, edits, workers) if game.mix else None
        self._tables = [TablesEditor(each, edits, game.leading) for each in tables]
        heading("More settings", 3)
        with box("folds"):
            for title, settings in itertools.groupby(shown.values(), _fold_of):
                with fold(title):
                    self._add(settings)

    @property
    def places(self) -> dict[str, Place]:
        """By key. A table's or a list's is the place of all its entries."""
        places: dict[str, Place] = dict(self._fields)
        if self._mix and self._mix_editor:
            places[self._mix.key] = self._mix_editor
        return places | {key: place for editor in self._tables for key, place in editor.places.items()}

    def follow_draft(self) -> None:
        if self._mix_editor:
            self._mix_editor.follow()
        for editor in self._tables:
            editor.follow()

    def follow_plan(self, plan: bw.Plan) -> None:
        places = self.places
        for setting in bw.describe_settings(plan.settings):
            if isinstance(field := places.get(setting.key), Field):
                field.follow(setting.value)

    def _add(self, settings: Iterable[bw.Setting]) -> None:
        with box("fields"):
            for each in settings:
                on_change = functools.partial(self._set, each.key)
                self._fields[each.key] = FIELDS[each.kind](each, self._edits.changed.get(each.key), on_change)

    def _set(self, key: str, value: object, *, undo: str = "") -> None:
        along: dict[str, object] = {}
        if self._mix and self._mix_editor and key == self._mix.shape_key:
            along, undo = self._mix_editor.reshaped(value)
        self._edits.change(along | {key: value}, undo=undo)


def _fold_of(setting: bw.Setting) -> str:
    table = setting.key.rpartition(".")[0]
    return FOLDS.get(table) or label_of(table)
