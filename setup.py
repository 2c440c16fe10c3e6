"""Compile the engine's busiest modules with mypyc, where there is a C compiler.

Without one, in an editable install, or with HFV_PLAIN=1, the same source runs as plain Python.
"""

import os
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# None of these may define a msgspec Struct: mypyc drops its options and erases its types.
BUSIEST = {
    "dice": "sources",
    "model": "box outcomes",
    "rules": "actions characteristics condition goals hands table_edge turn umpire victory",
    "rules/damage": "armour criticals effects injuries locations named_effects parts system_saves "
    "taking_hits weapon_criticals",
    "rules/moving": "control driving falls hazards underfoot",
    "rules/shooting": "firing passives weapons",
    "rules/rams": "bike_rams ramming",
    "odds": "columns effort memory merged notes piles recall sealed spreading states tracing "
    "trees unknowns weighted",
    "board": "board fittings geometry gunnery routes sight terrain",
    "sequence": "activation aftermath agenda move orders passages surface",
    "battle": "choices field internals legal_orders move placing surface unrecorded",
    "bots": "attacks chances cover driving firepower hit_worth judging missions on_foot "
    "pathfinding places situation standard style survey",
    "playtest": "scorer",
}
FLAGS = [
    "-ffp-contract=off",  # a fused multiply-add rounds differently, and would change battles
    "-fno-plt",  # calls into Python go direct
    "-fvisibility=hidden",  # lets the compiler inline small functions
    *("-include", "src/hfv/fast_fields.h"),
]


class BuildIfAble(build_ext):
    def build_extension(self, extension):
        if self.compiler.compiler_type != "msvc":
            extension.extra_compile_args = [*extension.extra_compile_args, *FLAGS]
        super().build_extension(extension)

    def run(self):
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            print(f"hfv will run as plain Python, since it could not be compiled: {error}")
            self.extensions = []


def extensions():
    building = "bdist_wheel" in sys.argv or "build_ext" in sys.argv
    if not building or os.environ.get("HFV_PLAIN") or sys.implementation.name != "cpython":
        return []
    from mypyc.build import mypycify

    paths = [
        str(Path("src/hfv", package, f"{module}.py"))
        for package, modules in BUSIEST.items()
        for module in modules.split()
    ]
    return mypycify(
        ["--follow-imports=silent", *paths], opt_level="2", debug_level="0", group_name="hfv.engine"
    )


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildIfAble})
