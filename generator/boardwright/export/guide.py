"""guide.html, one page that needs no other file, and preview.png, the game on a table."""

from boardwright.export.job import Job
from boardwright.guide.page import page
from boardwright.guide.pictures import Photographer


def write(job: Job) -> None:
    photographer = Photographer(job)
    png, preview = photographer.preview()
    job.write("preview.png", png)
    # A name taken from a file's may hold a lone surrogate.
    job.write("guide.html", page(job, photographer, preview).encode(errors="replace"))
