"""The kit as a ZIP, with all that is needed to make it again."""

from pathlib import Path

import boardwright as bw
from boardwright.reading.saving import zipped
from boardwright.studio.store.draft import Draft, job_folder

NOTE = "rebuild.txt"
COMMAND = "boardwright build ."
_NOTE_TEXT = (
    f"This kit's settings are in preset.toml. To make it again, run this in the same folder:\n\n    {COMMAND}\n"
)


def pack(draft: Draft, scratch: Path, coupon: bool = False) -> bytes:
    """Build and check the kit or its coupon, which holds its own preset and pictures."""
    with job_folder(scratch) as home:
        plan = bw.plan_coupon(draft.settings(home)) if coupon else draft.plan(home)
        built = _build(plan, home / "kit", draft.formats)
        members = {NOTE: _NOTE_TEXT.encode()} | {name: (built.folder / name).read_bytes() for name in built.files}
    return zipped(dict(sorted(members.items())))


def _build(plan: bw.Plan, folder: Path, formats: str | None) -> bw.Built:
    try:
        return bw.build(plan, folder, formats=formats)
    except bw.InputError as error:
        # The library's way out of a full disk is another folder, which the user of the page cannot choose.
        if isinstance(error.__cause__, OSError):
            raise error.__cause__ from None
        raise
