"""A button that downloads once, however often it is pressed while it works."""

from collections.abc import Awaitable, Callable

from nicegui import ui

from boardwright.studio.widgets import ONCE


class DownloadButton(ui.button):
    def __init__(self, label: str, download: Callable[[], Awaitable[None]], icon: str | None = "download") -> None:
        super().__init__(label, icon=icon)
        self._download, self._busy = download, False
        self.props("no-caps").on("click", self._pressed, js_handler=ONCE)

    async def _pressed(self) -> None:
        if self._busy:
            return
        self._busy = True
        self.props("loading")
        try:
            await self._download()
        finally:
            self._busy = False
            self.props(remove="loading")
