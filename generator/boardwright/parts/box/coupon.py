"""A sample of the box's slide: a shallow tray, and lids with more and less play."""

import dataclasses

from boardwright import symbols
from boardwright.errors import Key, Message
from boardwright.geometry.shapes import centre_of, moved
from boardwright.kit import Design
from boardwright.parts.box.design import lid_part, shut, tray_part
from boardwright.parts.box.lettering import SHORTEST
from boardwright.parts.box.shell import Lid, Shell, Tray
from boardwright.parts.coupon import values_around
from boardwright.settings.describe import declarations
from boardwright.settings.tables import BoxTable, Settings

ROLE = "coupon"
STEP = 0.1
SAMPLES = 3
LENGTH, WIDTH, DEPTH = 28.0, 22.0, 2.0
"""The sample's inside, for a nozzle of 0.4. It grows with the label."""
LABEL_HEIGHT = 5.0
TRIED = Key("box.lid_play")
ADVICE = (
    "Slide each lid into the little box. The best runs freely, clicks shut, and stays shut when you shake it.",
    Message("Set ", TRIED, " to the number on that lid, in every build with a box."),
)


def with_slide_sample(coupon: Design, settings: Settings) -> Design:
    printing, plays = settings.print, plays_to_try(settings.box.lid_play)
    colour = coupon.parts[0].colour if coupon.parts else settings.box.colour
    label_height = max(LABEL_HEIGHT, SHORTEST * printing.nozzle)
    scale = label_height / LABEL_HEIGHT
    shell = Shell.around(LENGTH * scale, WIDTH * scale, DEPTH, printing)
    tray = dataclasses.replace(tray_part(f"{ROLE}-box", ROLE, Tray(shell), colour), advice=ADVICE)
    lids = {}
    for play in plays:
        lid = Lid.on(shell, play, printing)
        label = symbols.text_outline(f"{play:.2f}".removeprefix("0"), label_height)
        lid = dataclasses.replace(lid, lettering=moved(label, *centre_of(lid.panel), angle=90))
        lids[play] = lid_part(f"{ROLE}-lid-{play:.2f}", ROLE, lid, colour)
    storage = shut(tray, lids[min(plays, key=lambda play: abs(play - settings.box.lid_play))], shell)
    return dataclasses.replace(
        coupon,
        parts=(*coupon.parts, tray, *lids.values()),
        storage=(storage,),
        is_coupon=True,
        tries=(*coupon.tries, TRIED.name),
    )


def plays_to_try(current: float) -> list[float]:
    return values_around(current, declarations(BoxTable)["lid_play"], STEP, SAMPLES)
