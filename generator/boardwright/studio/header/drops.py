"""Files that are dropped on the page or chosen for it, which arrive together and with the folders that they were in."""

import json
import secrets
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from urllib.parse import unquote

from fastapi import HTTPException, Request
from nicegui import ui
from starlette.datastructures import UploadFile

import boardwright as bw
from boardwright.studio.limits import MAX_DROP, MAX_FILES
from boardwright.studio.store.unpacking import TOO_MUCH, Upload

ROUTE = "/drop/{token}"
SCRIPT = Path(__file__).with_name("drops.js")
_LOST = bw.InputError("The files did not arrive.", hint="Drop them in again.")

Receiver = Callable[[Sequence[Upload]], Awaitable[None]]
_receivers: dict[str, Receiver] = {}


def take_drops(receive: Receiver, refuse: Callable[[bw.InputError], None]) -> None:
    """Receive this tab's drops, at an address that only it is told."""
    token = secrets.token_urlsafe()
    _receivers[token] = receive
    ui.context.client.on_delete(lambda: _receivers.pop(token, None))
    options = json.dumps({"address": ROUTE.format(token=token), "maxBytes": MAX_DROP, "maxFiles": MAX_FILES})
    ui.add_body_html(f"<script type=module>{SCRIPT.read_text('utf-8')}\ntakeDrops({options});</script>")
    ui.on("drop-too-large", lambda: refuse(TOO_MUCH))
    ui.on("drop-lost", lambda: refuse(_LOST))


def chooser(label: str, *, folder: bool = False) -> ui.button:
    """A button for those who do not drag."""
    pick = f"() => document.getElementById('{'choose-folder' if folder else 'choose-files'}').click()"
    return ui.button(label).on("click", js_handler=pick)


async def arrive(token: str, request: Request) -> None:
    if not (receive := _receivers.get(token)):
        raise HTTPException(404)
    async with request.form(max_files=MAX_FILES) as form:
        files = [each for _, each in form.multi_items() if isinstance(each, UploadFile)]
        if files:
            await receive([(unquote(each.filename or ""), each.file) for each in files])
