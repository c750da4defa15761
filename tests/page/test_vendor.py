"""The vendored libraries are the pinned packages' own files."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
VENDOR = ROOT / "daemon" / "answersift" / "page" / "vendor"
SOURCES = dict(
    re.findall(r"^\| `(\S+)` \| `(\S+)`", (VENDOR / "README.md").read_text(encoding="utf-8"), re.M)
)


@pytest.mark.parametrize("name", sorted(path.name for path in VENDOR.glob("*.js")))
def test_a_library_is_unchanged_and_has_its_licence(name):
    assert (VENDOR / name).with_suffix(".LICENSE.txt").read_text(encoding="utf-8")
    installed = ROOT / "node_modules" / SOURCES[name]
    if not installed.exists():
        pytest.skip("`npm install` has not been run")
    vendored = (VENDOR / name).read_text(encoding="utf-8")
    assert vendored.partition("\n")[2] == installed.read_text(encoding="utf-8")
