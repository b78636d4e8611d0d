"""guide.html, one page that needs no other file, and preview.png, the game on a table."""

from boardwright.export.guide.page import page
from boardwright.export.job import Job


def write(job: Job) -> None:
    png, preview = job.renderer.preview()
    job.write("preview.png", png)
    # A name taken from a file's may hold a lone surrogate.
    job.write("guide.html", page(job, preview).encode(errors="replace"))
