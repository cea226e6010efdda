"""docs/architecture.md says what the sources do."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs/architecture.md").read_text()


def test_imports_point_down_the_table():
    layout = PAGE.partition("## Layout")[2].partition("\n## ")[0]
    rows = [line.split("|")[1] for line in layout.splitlines() if line.startswith("| `src/")]
    depth = {name: i for i, row in enumerate(rows) for name in re.findall(r"`src/(\w+)`", row)}
    for source in (ROOT / "src").rglob("*.?pp"):
        own = source.relative_to(ROOT / "src").parts[0]
        for other in re.findall(r'^#include "(\w+)/', source.read_text(), re.M):
            assert depth[other] >= depth[own], f"{source} includes {other}"


def test_the_centre_names_no_geometry():
    sources = [path for name in ("model", "solve") for path in (ROOT / "src" / name).rglob("*.?pp")]
    assert sources
    for source in sources:
        assert not re.search(r"\b(Cell|Board|Placement|Grid)\b", source.read_text()), source


def test_the_examples_are_those_that_are_compiled():
    blocks = re.findall(r"```cpp\n(.*?)```", PAGE, re.S)
    assert len(blocks) == 3
    sources = ["tests/tile/examples_test.cpp", "src/lattice/geometry/square.cpp"]
    for block in blocks:
        assert any(block in (ROOT / source).read_text() for source in sources)
