"""Print the lowest version of each dependency that pyproject.toml admits, as pip's constraints."""

import re
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
for dependency in project["project"]["dependencies"]:
    print(re.sub(r">=([^,]+).*", r"==\1", dependency))
