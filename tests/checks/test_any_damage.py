"""Whatever is done to a manifest, an STL or a 3MF, `check` passes it or says what is wrong."""

import functools
import json
import operator
import re
import shutil
import struct
import zipfile

import hypothesis
import pytest
from hypothesis import strategies as st

import boardwright as bw

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

TINY = ("seven-stones", "--bed", "120", "--set", "board.size=3", "--set", "split.mode=quarters")
ODD_NUMBERS = [0, -1, 1, 2, 0.5, 1e-320, 1e-5, 9999, 99999, -99999, 1e300, 10**30, float("nan"), float("inf")]
ODD_VALUES = [None, True, "", ".", "x" * 300, "\ud800", "\0", "bolt", "screw", "#000000", [], {}, [[0, 0]] * 3, [0] * 3]
ODD_WORDS = [b"", b"0", b"1", b"2", b"-1", b"9" * 30, b"1e999", b"nan", b"\xff", b"&#0;", b"<", b"utf-32", b"0 " * 12]
examples = hypothesis.settings(max_examples=hypothesis.settings().max_examples // 2)


def copied(only, built, tmp_path_factory):
    kit = built(*TINY, "--only", only, "--set", "print.filaments=2")
    return shutil.copytree(kit.folder, tmp_path_factory.mktemp("any") / "kit")


@pytest.fixture(scope="module")
def folder(built, tmp_path_factory):
    return copied("counterboard,marker-rocket", built, tmp_path_factory)


@pytest.fixture(scope="module")
def marker(built, tmp_path_factory):
    """A kit of one plate in two filaments, with no board to check each time."""
    return copied("marker-rocket", built, tmp_path_factory)


def verdict(folder, path, data):
    """What `check` says of the kit with that file's bytes changed."""
    sound = path.read_bytes()
    path.write_bytes(data)
    try:
        bw.check(folder)
    except (bw.InputError, bw.CheckError) as error:
        assert all(line.isprintable() for line in str(error).splitlines())
        return str(error)
    finally:
        path.write_bytes(sound)
    return ""


def places(value, path=()):
    """The path to every value in a document. Of a list of points, one is enough."""
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value) if len(value) < 5 else 1):
            yield from places(value[key], (*path, key))


@hypothesis.given(st.randoms(use_true_random=True), st.sampled_from(ODD_NUMBERS) | st.sampled_from(ODD_VALUES))
def test_any_manifest_gets_a_verdict(folder, random, value):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    read = {key: manifest[key] for key in ("printer", "parts", "assemblies", "plates", "files")}
    *path, last = random.choice(list(places(read))[1:])
    functools.reduce(operator.getitem, path, manifest)[last] = value
    said = verdict(folder, folder / "manifest.json", json.dumps(manifest).encode())
    assert said or not ("transform" in path and value in (9999, 1e300, None, ""))


@examples
@hypothesis.given(st.integers(80, 2000), st.sampled_from(ODD_NUMBERS[:10] + ODD_NUMBERS[-2:]), st.booleans())
def test_any_stl_gets_a_verdict(marker, place, number, cut_off):
    path = next(marker.glob("stl/*"))
    data = path.read_bytes()
    damaged = data[:place] + (b"" if cut_off else struct.pack("<f", number) + data[place + 4 :])
    assert ("differs" in verdict(marker, path, damaged)) == (damaged != data)


@examples
@hypothesis.given(st.randoms(use_true_random=True), st.sampled_from(ODD_WORDS))
def test_any_3mf_gets_a_verdict(marker, random, word):
    path = marker / "plates/01.3mf"
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = random.choice([name for name in members if not name.endswith(".png")] + ["3D/3dmodel.model"] * 3)
    # One of each attribute or tag, or nearly all would be a vertex's.
    found = {match[1] or match[3]: match for match in re.finditer(rb'(\w+)="([^"]*)"|<(\w+)', members[name])}
    match = random.choice(list(found.values()))
    start, end = match.span(2 if match[1] else 3)
    members[name] = members[name][:start] + word + members[name][end:]
    with zipfile.ZipFile(spare := marker.parent / "spare.3mf", "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    assert "differs" in verdict(marker, path, spare.read_bytes())


@examples
@hypothesis.given(st.integers(-500, 200), st.integers(1, 255))
def test_any_archive_gets_a_verdict(marker, place, flipped):
    data = bytearray((path := marker / "plates/01.3mf").read_bytes())
    data[place] ^= flipped
    assert "differs" in verdict(marker, path, bytes(data))
