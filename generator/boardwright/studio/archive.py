"""The kit as a ZIP, with all that is needed to make it again."""

import io
import zipfile
from pathlib import Path

import boardwright as bw
from boardwright.studio.draft import Draft
from boardwright.studio.icons import job_folder

NOTE = "rebuild.txt"
_NO_DATE = (1980, 1, 1, 0, 0, 0)


def pack(draft: Draft, scratch: Path) -> bytes:
    """Build and check the kit. It is built from the preset that goes in the ZIP, as the command line would."""
    with job_folder(scratch) as home:
        preset = home / draft.preset_file
        preset.write_bytes(bw.preset_toml(draft.settings(home)).encode())
        (home / NOTE).write_bytes(_note(draft).encode(errors="replace"))
        members = {path.relative_to(home).as_posix(): path for path in home.rglob("*") if path.is_file()}
        built = bw.build(bw.plan(bw.load_preset(preset), draft.choice.printer), home / "kit", formats=draft.formats)
        members |= {name: built.folder / name for name in built.files}
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, path in sorted(members.items()):
                entry = zipfile.ZipInfo(name, _NO_DATE)
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def profile_note(draft: Draft) -> str:
    if not draft.choice.profile:
        return ""
    return f"Put your {draft.choice.profile} there first. It is left out of the ZIP, as a profile can hold passwords."


def _note(draft: Draft) -> str:
    lines = [
        f"This kit's settings are in {draft.preset_file}. To make it again, run this in the same folder:",
        f"    {draft.command}",
        profile_note(draft),
    ]
    return "\n\n".join(filter(None, lines)) + "\n"
