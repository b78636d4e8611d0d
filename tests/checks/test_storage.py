"""A damaged box is found from the kit's files."""

import manifold3d
import numpy as np
import pytest
import trimesh

BOXED = ("seven-stones", "--box", "--set", "board.size=3", "--set", "symbols.set=shapes", "--format", "stl")
TRAY, LID = "box-tray", "box-lid"


@pytest.fixture
def kit(built, copy_of):
    """As a whole game that has no boards."""
    kit = copy_of(built(*BOXED, "--set", "box.lettered=false", "--only", "box,marker").folder)
    del kit.manifest["only"]
    return kit


def storage(kit):
    return kit.manifest["storage"][0]


def shelf(kit):
    return storage(kit)["lid"]["transform"][2][3]


def block(low, high):
    return manifold3d.Manifold.cube(np.subtract(high, low)).translate(low)


def reshape(kit, name, edit):
    mesh = edit(kit.solid(name)).to_mesh()
    kit.change(name, lambda _: trimesh.Trimesh(mesh.vert_properties, mesh.tri_verts))


def inside(kit):
    """Half the length and width of the tray's inside."""
    return np.array(kit.parts[TRAY]["size"][:2]) / 2 - 3.2


def without_kerbs(kit):
    x, y = inside(kit)
    reshape(kit, TRAY, lambda tray: tray - block((-x, -y, 1.2), (x, y, shelf(kit))))


def without_a_wall(kit):
    without_kerbs(kit)
    x, y = inside(kit)
    reshape(kit, TRAY, lambda tray: tray - block((0, -y / 2, 1.2), (x + 9, y / 2, 99)))


def without_detents(kit):
    x, y = inside(kit)
    reshape(kit, TRAY, lambda tray: tray - block((x - 1, -y, shelf(kit)), (x + 9, y, 99)))


def without_a_roof(kit):
    reshape(kit, TRAY, lambda tray: tray.trim_by_plane((0, 0, -1), -shelf(kit) - 0.6))


def without_channels(kit):
    x, y = inside(kit)
    reshape(kit, LID, lambda lid: lid + block((-x, -y, 0), (x - 5, y, 1)))


def without_finger_room(kit):
    x, y = inside(kit)
    pieces = [kit.solid(each["part"], each["transform"]).bounding_box() for each in storage(kit)["contents"]]
    places = [block(np.subtract(each[:3], (0.3, 0.3, 0)), np.add(each[3:], (0.3, 0.3, 9))) for each in pieces]
    filling = block((-x - 0.5, -y - 0.5, 0.6), (x + 0.5, y + 0.5, shelf(kit) - 0.2))
    reshape(kit, TRAY, lambda tray: tray + (filling - sum(places, manifold3d.Manifold())))


def moving(what, axis, by):
    def damage(kit):
        placement = storage(kit)["lid"] if what == "lid" else storage(kit)["contents"][0]
        placement["transform"][axis][3] += by

    return damage


def mirrored(kit):
    storage(kit)["contents"][0]["transform"][2][2] *= -1


DAMAGE = [
    (lambda kit: storage(kit)["contents"].pop(), "is packed 0 times, not 1"),
    (lambda kit: storage(kit)["lid"].update(part="gone"), '"gone" is placed, but is not among the parts'),
    (lambda kit: storage(kit).update(opens=[0, 1, 0]), "does not slide open"),
    (mirrored, "scaled or mirrored"),
    (moving("piece", 2, -1), "runs into box-tray"),
    (moving("piece", 2, 1), "runs into box-lid"),
    (moving("piece", 0, 300), "is outside the box"),
    (moving("lid", 1, 1), "does not shut"),
    (without_kerbs, "can mix with"),
    (without_a_wall, "can fall out"),
    (without_detents, "no detent"),
    (without_a_roof, "the lid is not held"),
    (without_channels, "does not slide open"),
    (without_finger_room, "no room for a finger"),
]


def test_the_undamaged_box_passes(kit):
    assert kit.faults() == ""


@pytest.mark.parametrize(("damage", "fault"), DAMAGE, ids=[fault for _, fault in DAMAGE])
def test_damage_is_found(kit, damage, fault):
    damage(kit)
    assert fault in kit.faults()
