"""What the form's controls read and change: a preset's settings, and the draft's values on top of them."""

from collections.abc import Callable, Iterable, Mapping

import boardwright as bw
from boardwright.studio.store.changes import OnChange
from boardwright.studio.store.draft import Draft


class Edits:
    def __init__(
        self,
        settings: Iterable[bw.Setting],
        draft: Callable[[], Draft],
        change: OnChange[Mapping[str, object]],
    ) -> None:
        self.settings = {setting.key: setting for setting in settings}
        self._draft, self.change = draft, change

    @property
    def changed(self) -> Mapping[str, object]:
        """The draft's values, as they stand now."""
        return self._draft().values

    @property
    def aside(self) -> Mapping[str, object]:
        return self._draft().aside

    @property
    def values(self) -> dict[str, object]:
        """Every value as it was typed or as the preset has it, or None where the preset leaves it to follow others."""
        return {key: None if each.auto else each.value for key, each in self.settings.items()} | dict(self.changed)

    def value(self, key: str) -> object:
        return self.values.get(key)
