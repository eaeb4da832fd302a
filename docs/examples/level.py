"""Prints the hash and the cells of a level. Usage: python3 level.py RECIPE SEED"""

import sys
from ctypes import CDLL, POINTER, Structure, byref, c_char_p, c_int32, c_uint64, c_void_p


class Level(Structure):
    """The start of karst_level, as far as the cells."""

    _fields_ = [
        ("seed", c_uint64),
        ("hash", c_uint64),
        ("attempt", c_int32),
        ("accepted", c_int32),
        ("width", c_int32),
        ("height", c_int32),
        ("entrance", c_int32 * 2),
        ("exit", c_int32 * 2),
        ("counts", c_int32 * 5),
        ("cells", c_char_p),
    ]


karst = CDLL("libkarst.so.0")
karst.karst_context_create.restype = c_void_p
karst.karst_context_error.restype = c_char_p


def print_level(name: str = "cave", seed: str = "7") -> int:
    context = c_void_p(karst.karst_context_create())
    recipe = c_void_p()
    pointer = POINTER(Level)()
    status = karst.karst_recipe_builtin(context, name.encode(), None, byref(recipe))
    if status == 0:
        status = karst.karst_generate(context, recipe, c_uint64(int(seed)), byref(pointer))

    if status == 0:
        level = pointer.contents
        cells = level.cells.decode()
        print(f"{level.hash:016x}")
        for start in range(0, len(cells), level.width):
            print(cells[start:start + level.width])
    else:
        print(karst.karst_context_error(context).decode(), file=sys.stderr)
    karst.karst_recipe_destroy(recipe)
    karst.karst_context_destroy(context)
    return 2 if status else 0


if __name__ == "__main__":
    sys.exit(print_level(*sys.argv[1:3]))
