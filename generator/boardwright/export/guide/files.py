"""guide.html, one page that needs no other file, and preview.png, the game on a table."""

from boardwright.export.guide.page import page
from boardwright.export.job import Job


def draw(job: Job) -> dict[str, bytes]:
    """Both files, by name. It reads and writes nothing in the kit's folder."""
    png, preview = job.renderer.preview()
    # A name taken from a file's may hold a lone surrogate.
    return {"preview.png": png, "guide.html": page(job, preview).encode(errors="replace")}


def write(job: Job) -> None:
    for name, data in draw(job).items():
        job.write(name, data)
