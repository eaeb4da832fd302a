"""Worlds and chunks, in the installed package."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import karst
import numpy as np
import pytest
from test_karst import DATA, EXAMPLES, program

ENDLESS = EXAMPLES / "endless.toml"


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    path = tmp_path_factory.mktemp("worlds") / "a.world"
    program("world", ENDLESS, "--seed", "7", "--size", "700x400", "--tile", "128", "-o", path)
    return karst.World(path)


def test_a_window_is_that_of_crop_and_of_chunks(world):
    assert (world.width, world.height, world.seed) == (700, 400, 7)
    window = world.read(100, np.int64(90), 300, 200)
    crop = program("crop", world.path, "--at", "100,90", "--size", "300x200", "--format", "json")
    assert window.document == json.loads(crop.stdout)
    assert window.origin == (100, 90) and window.cells.shape == (200, 300) and window.items
    assert world.tiles.index("water") in window.cells and window.png().startswith(b"\x89PNG")
    size = {"width": 700, "height": 400}
    for chunks in (karst.Chunks(ENDLESS, 7, size), karst.Chunks(karst.Recipe(ENDLESS, size), 7)):
        assert chunks.make(100, 90, 300, 200).hash == window.hash
    assert pickle.loads(pickle.dumps(world)).read(100, 90, 300, 200).hash == window.hash


def test_threads_share_a_world(world):
    def hash_at(x):
        return world.read(x, x // 2, 150, 90).hash

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(hash_at, range(0, 500, 9))) == list(map(hash_at, range(0, 500, 9)))


def test_find_gives_what_the_program_lists(world):
    listed = json.loads(program("find", world.path, "gem", "--near", "30,40", "--format", "json").stdout)
    assert world.find("gem", (30, 40)) == [(x, y) for x, y in listed["places"]] != []
    chunks = karst.Chunks(ENDLESS, 7)
    [(x, y)] = chunks.find("gem", (2_000_000, 1_500_000), count=1)
    assert [item.name for item in chunks.make(x, y, 1, 1).items] == ["gem"]
    assert chunks.find("gem", (x, y), within=0) == [(x, y)]


def test_the_worlds_of_earlier_releases_open():
    for release in ("0.1", "0.2", "0.3"):
        folder = DATA.parent / "released" / release
        assert str(karst.World(folder / "small.world").read(120, 40, 70, 12)) == (folder / "window.txt").read_text()


def test_bad_input_raises(world):
    for call, cause in [
        (lambda: world.read(699, 0, 2, 1), "does not lie within"),
        (lambda: world.read(2**40, 0, 2, 1), "beyond any world"),
        (lambda: world.find("dragon"), "gem"),
        (lambda: world.find("gem", count=0), "count"),
        (lambda: karst.World(ENDLESS), "not a karst world"),
        (lambda: karst.Chunks("cave", 1), "keep_largest"),
    ]:
        with pytest.raises(karst.Error, match=cause):
            call()
