"""The installed package. `tools/dev wheel test` runs this outside the checkout."""

import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import karst
import numpy as np
import pytest

DATA = Path(__file__).parents[2] / "data"
EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


def program(*words):
    return subprocess.run([Path(sys.executable).with_name("karst"), *words], capture_output=True, text=True)


def rows_of(name):
    return [line.split() for line in (DATA / name).read_text().splitlines() if not line.startswith("#")]


def test_gives_the_stored_hashes():
    for name, seed, stored in rows_of("hashes.txt"):
        recipe = karst.Recipe(name)
        assert recipe.generate(int(seed)).hash == recipe.batch([int(seed)]).hashes[0] == int(stored, 16), name


def test_a_level_is_that_of_the_program():
    recipe = karst.Recipe("dungeon", set={"attempts": np.int64(30), "check.regions": {"max": 1}, "movement": "4-way"})
    level = pickle.loads(pickle.dumps(recipe)).generate(7, floor=4)
    words = ["gen", "dungeon", "--set", "attempts=30", "--seed", "7", "--floor", "4"]
    assert level.document == json.loads(program(*words, "--format", "json").stdout)
    assert str(level) == program(*words).stdout
    assert level.cells.dtype == np.uint8 and level.cells.shape == (recipe.height, recipe.width)
    assert ["".join(level.tile_kinds[tile].symbol for tile in row) for row in level.cells] == level.document["rows"]
    assert [kind.name for kind in level.tile_kinds] == recipe.tiles
    assert [vars(room) for room in level.rooms] == level.document["rooms"] != []
    assert [list(link.from_) for link in level.links] == [link["from"] for link in level.document["links"]] != []
    assert level.floor == 4 and level.solution.floors == [4] * len(level.solution.path)
    assert level.solution.path[0] in level.entrances and level.solution.path[-1] in level.exits


def test_a_soft_lock_comes_with_its_play():
    level = karst.Recipe(EXAMPLES / "wasted_key.toml").generate(1)
    assert not level.accepted and level.reasons == ("soft_lock",)
    assert level.evidence[0].play.text.endswith("stuck")


def test_pads_lead_somewhere_and_evidence_says_why():
    recipe = karst.Recipe(DATA / "pads.toml")
    assert [event.to for event in recipe.generate(1).solution.events] == [None, (6, 0), None]
    assert recipe.generate(1, floor=2).evidence[0].why == "no key exists, for gate at 4,0"


def test_properties_come_by_name():
    level = karst.Recipe(DATA / "properties.toml").generate(1)
    assert level.tile(2, 0).properties == {"walk": True, "needs": "key", "spends": True}
    assert level.tile(2, 0).properties["spends"] is True
    assert level.tile(3, 0).properties["way"] == "right" and not level.tile(-1, 0).walk
    assert level.item_kinds[level.items[1].kind].properties == {"blocks": True}
    assert level.solution.events[1] == karst.Event("open", "gate", (2, 0), 2)


def test_reasons_have_no_limit():
    recipe = karst.Recipe(DATA / "properties.toml")
    level = recipe.generate(1)
    assert level.reasons == recipe.batch([1]).reasons[0] == ("islands.min", "count_key.min")
    failure = level.failures[1]
    assert (failure.check, failure.side, failure.value, failure.bound) == ("count_key", "min", 1, 2)
    assert "key" in failure.help


def test_a_batch_keeps_the_order_of_its_seeds_on_any_threads():
    recipe = karst.Recipe("cave", set={"attempts": 1})
    seeds = [2**64 - 1, 5, 5, *range(700, 0, -1)]
    batch = recipe.batch(seeds, metrics=["dead_ends"], threads=3)
    assert np.array_equal(batch.cells, recipe.batch(seeds, threads=1).cells)
    for index in (0, 1, 2, 400, -1):
        level = recipe.generate(seeds[index])
        assert np.array_equal(batch.cells[index], level.cells)
        assert (batch.accepted[index], batch.reasons[index]) == (level.accepted, level.reasons)
        assert all(column[index] == level.metrics[name] for name, column in batch.metrics.items())
        assert batch.level(index).hash == level.hash
    assert recipe.batch(range(2**64 - 2, 2**64)).hashes[1] == batch.hashes[0]
    assert recipe.batch([]).cells.shape == (0, 45, 80)


def test_a_sweep_is_that_of_the_program():
    result = karst.Recipe("cave", set={"attempts": 2}).sweep(range(1, 301))
    printed = json.loads(program("sweep", "cave", "--set", "attempts=2", "--seeds", "1..300", "--json", "-").stdout)
    assert result.document | {"timing": None} == printed | {"timing": None}
    assert len(result.rejected_examples) == 48 < result.rejected
    assert karst.Recipe("cave").sweep([9, 3, 9]).seeds == 2


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">i2", "u4", "i8", "f8"])
def test_check_takes_any_type_and_order(dtype):
    cells = karst.Recipe.parse("step = [{ use = 'noise', walls = 0.12 }]", set={"width": 70, "height": 9}).batch(
        range(60)
    )
    levels = cells.cells.astype(dtype)
    wide = np.repeat(levels, 2, axis=2)
    for view in (levels, np.asfortranarray(levels), wide[:, :, ::2], levels[:, ::-1, ::-1], levels.transpose(0, 2, 1)):
        verdicts = karst.check(view)
        assert np.array_equal(verdicts.metrics["regions"], cells.metrics["regions"])
        assert np.array_equal(verdicts.metrics["open"], (levels == 0).mean(axis=(1, 2)))
        assert np.array_equal(verdicts.accepted, cells.metrics["regions"] == 1)
        assert np.array_equal(verdicts.level(7).cells, view[7])
    assert 0 < verdicts.accepted.sum() < 60


DRAWN = """
    tile.lava = { symbol = "L", walk = false }
    tile.moss = { symbol = "m" }
    step = [{ use = "map", rows = ["#.Lm.#"] }]"""


def test_check_obeys_the_values_of_the_recipe():
    rules = karst.Recipe.parse("""
        tile.door.values = 4
        tile.lava = { values = 3, walk = false }
        tile.entrance.values = 8
        tile.exit.values = 9""")
    assert list(karst.check([[[8, 3, 9]], [[8, 4, 9]]], rules).accepted) == [False, True]


@pytest.mark.parametrize(
    "values",
    [
        {"tile.floor.values": 1, "tile.wall.values": 0},
        {"tile.lava.values": 4, "tile.moss.values": 3},
        {"tile.lava.values": [16, 300], "tile.wall.values": "1..15", "tile.moss.values": 200},
    ],
)
def test_check_reads_back_the_cells_of_a_recipe_with_values(values, tmp_path):
    recipe = karst.Recipe.parse(DRAWN, values)
    batch, level = recipe.batch([1]), recipe.generate(1)
    names = ["wall", "floor", "lava", "moss", "floor", "wall"]
    assert [recipe.tiles[number] for number in batch.cells[0, 0]] == names
    assert [level.tile(x, 0).name for x in range(7)] == [*names, "wall"]
    for cells in (batch.cells, level.cells.tolist()):
        verdicts = karst.check(cells, recipe)
        assert verdicts.metrics["regions"][0] == level.metrics["regions"] == 2
        assert [verdicts.level(0).tile(x, 0).name for x in range(6)] == names
    (tmp_path / "r.toml").write_text(recipe.toml)
    program("gen", str(tmp_path / "r.toml"), "--seed", "1", "-o", str(tmp_path / "a.npy"))
    assert np.array_equal(np.load(tmp_path / "a.npy").reshape(batch.cells.shape), batch.cells)


def test_a_tile_that_values_leave_no_number_is_never_read_as_another():
    crowded = karst.Recipe.parse(DRAWN, {"tile.wall.values": "1..15"})
    with pytest.raises(karst.Error, match="could be wall or floor"):
        karst.check(crowded.batch([1]).cells, crowded)
    full = karst.Recipe.parse(DRAWN, {"tile.wall.values": "1.."})
    assert full.generate(1).metrics["regions"] == 2
    with pytest.raises(karst.Error, match="tile.lava: an array needs a number"):
        full.batch([1])


def test_check_knows_tiles_items_and_stairs():
    rules = karst.Recipe.parse("""
        tile.gate = { symbol = "D", needs = "key" }
        item.key = { symbol = "k", values = [10] }
        tile.entrance = { values = [11] }
        tile.exit = { values = [12] }""")
    verdicts = karst.check([[[11, 10, 3, 0, 12]], [[11, 0, 3, 10, 12]], [[11, 0, 2, 0, 12]]], rules)
    assert verdicts.reasons == [(), ("exit_unreachable",), ("exit_unreachable", "regions.max")]
    assert karst.check([[11, 0, 0]], rules).reasons == [("missing_exit",)]
    assert karst.check([[0, 0, 1, 0]], karst.Recipe.parse("step = [{ use = 'noise' }]")).reasons == [("regions.max",)]
    assert karst.check([[0, 1, 0, 0]]).reasons == [("regions.max",)]


def test_files_of_the_program_and_of_numpy_agree(tmp_path):
    path = str(tmp_path / "levels.npy")
    program("gen", "dungeon", "--seeds", "3..4", "-o", path)
    assert np.array_equal(np.load(path)[:, 6], karst.Recipe("dungeon").batch([3, 4], floor=7).cells)
    levels = karst.Recipe("cave").batch(range(6)).cells.reshape(2, 3, 45, 80)
    for saved in (levels, np.asfortranarray(levels), levels.astype(">f4"), levels.astype(bool)):
        np.save(path, saved)
        shares = [float(row.split(",")[7]) for row in program("check", path, "--csv", "-").stdout.splitlines()[1:]]
        assert shares == pytest.approx((levels == 0).mean(axis=(2, 3)).ravel(), abs=1e-6)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: karst.Recipe("nonesuch"), "no built-in recipe"),
        (lambda: karst.Recipe.parse("\nwidht = 3"), "recipe:2"),
        (lambda: karst.Recipe.parse("").generate(1), "only check"),
        (lambda: karst.Recipe("cave").batch([-1]), "not a seed"),
        (lambda: karst.Recipe("cave").batch([1], floor=2), "floor"),
        (lambda: karst.Recipe("cave").sweep([1], metrics="size"), "size"),
        (lambda: karst.check([[[0, 0]], [[0, 9]]]), "index 1: row 1, column 2"),
        (lambda: karst.check([[0.5]]), "row 1, column 1"),
        (lambda: karst.check([0, 1]), "2 or 3 axes"),
        (lambda: karst.check([["#"]]), "whole numbers"),
        (lambda: karst.check(np.zeros((1, 0))), "empty"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(karst.Error, match=cause):
        call()


def test_levels_and_results_draw_themselves():
    recipe = karst.Recipe("cave")
    for drawn in (recipe.generate(1), recipe.batch(range(9)), karst.check([[0, 1, 0]])):
        assert drawn._repr_png_().startswith(b"\x89PNG")
    assert "Every seed passes" in recipe.sweep(range(50))._repr_html_()


@pytest.mark.parametrize("call", ["sweep", "batch"])
def test_another_thread_runs_meanwhile_and_ctrl_c_stops_it(call):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background starts with it ignored
    hopeless = karst.Recipe("cave", set={"attempts": 10_000, "check.regions": {"min": 2}})
    threading.Thread(target=lambda: (time.sleep(0.2), os.kill(os.getpid(), signal.SIGINT))).start()
    with pytest.raises(KeyboardInterrupt):
        getattr(hopeless, call)(range(100_000))
