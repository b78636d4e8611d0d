"""The kit as a ZIP, with all that is needed to make it again."""

import io
import zipfile
from pathlib import Path

import boardwright as bw
from boardwright.studio.store.draft import Draft
from boardwright.studio.store.icons import job_folder

NOTE = "rebuild.txt"
COMMAND = "boardwright build ."
_NOTE_TEXT = (
    f"This kit's settings are in preset.toml. To make it again, run this in the same folder:\n\n    {COMMAND}\n"
)
_NO_DATE = (1980, 1, 1, 0, 0, 0)


def pack(draft: Draft, scratch: Path, coupon: bool = False) -> bytes:
    """Build and check the kit or its coupon, which holds its own preset and pictures."""
    with job_folder(scratch) as home:
        plan = bw.plan_coupon(draft.settings(home)) if coupon else draft.plan(home)
        built = _build(plan, home / "kit", draft.formats)
        (home / NOTE).write_bytes(_NOTE_TEXT.encode())
        members = {NOTE: home / NOTE} | {name: built.folder / name for name in built.files}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, path in sorted(members.items()):
                entry = zipfile.ZipInfo(name, _NO_DATE)
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _build(plan: bw.Plan, folder: Path, formats: str | None) -> bw.Built:
    try:
        return bw.build(plan, folder, formats=formats)
    except bw.InputError as error:
        # The library's way out of a full disk is another folder, which the user of the page cannot choose.
        if isinstance(error.__cause__, OSError):
            raise error.__cause__ from None
        raise
