"""preview.png, the game on a table."""

from boardwright.export.job import Job
from boardwright.guide.pictures import Photographer


def write(job: Job) -> None:
    png, _ = Photographer(job).preview()
    job.write("preview.png", png)
