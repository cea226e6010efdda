"""Usage: tidy.py BUILD. Runs clang-tidy on every C++ source, and compiles each of src by itself.

The build and clang-tidy both take many sources as one unit, which hides a missing include.

Nearly all of clang-tidy's time goes to the headers of libraries, so the sources that the build
takes as one unit are checked as one, and with them those in other namespaces, whose names cannot
clash. Its analyser follows included sources if the unit is named UnifiedSource.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Headers that many files include, the largest first.
COMMON = ["run/ladder.hpp", "run/context.hpp", "model/cover.hpp", "base/base.hpp"]
# The libraries' templates that a file does not use take a third of the time to parse.
QUICK = ["-w", "-fdelayed-template-parsing"]


def compiler_flags(build: Path) -> list[str]:
    """Every include path and definition that the build uses."""
    flags = ["-std=c++20", "-DHWY_COMPILE_ONLY_STATIC", "-msse4.2", "-maes", "-mpclmul"]
    flags = flags if os.uname().machine == "x86_64" else flags[:2]
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags += [word for word in words if word.startswith(("-I", "-D", "-isystem"))]
    return [*dict.fromkeys(flags)]


def bundled(folders: dict[str, list[Path]]) -> dict[str, list[Path]]:
    """The library's parts in bundles, each with at most one part of any namespace."""
    bundles: dict[str, list[Path]] = defaultdict(list)
    taken: dict[str, set[str]] = defaultdict(set)
    for folder, sources in folders.items():
        text = "".join(source.read_text() for source in sources)
        spaces = set(re.findall(r"^namespace (gridtally(?:::\w+)?)", text, re.M))
        free = (name for name in taken if not taken[name] & spaces)
        name = next(free, folder) if folder.startswith("src/") else folder
        bundles[name] += sources
        if folder.startswith("src/"):
            taken[name] |= spaces
    return bundles


def group_of(name: str) -> str:
    """As cmake/units.cmake groups the library's sources."""
    if not name.startswith("src/"):
        return "tests" if name.startswith("tests/") else str(Path(name).parent)
    [parts] = re.findall(r'set\(parts "(.*)"\)', (ROOT / "cmake/units.cmake").read_text())
    part = re.match(f"src/({parts})", name)
    return part[0] if part else "src/basis"


def units(build: Path) -> list[Path]:
    listed = subprocess.check_output(["git", "ls-files", "*.cpp"], cwd=ROOT, text=True).split()
    groups: dict[str, list[Path]] = defaultdict(list)
    for name in listed:
        source = ROOT / name
        folder = group_of(name)
        stands_alone = "int main(" in source.read_text() and folder not in ("tests", "apps/cli")
        groups[name if stands_alone else folder].append(source)
    (build / "tidy").mkdir(exist_ok=True)
    written = []
    for name, sources in sorted(bundled(groups).items(), key=lambda group: -len(group[1])):
        unit = build / "tidy" / f"UnifiedSource-{name.replace('/', '-')}.cpp"
        unit.write_text("".join(f'#include "{source}"\n' for source in sources))
        written.append(unit)
    return written


def tidy_command(unit: Path, flags: list[str]) -> list[str]:
    # A budget for each function, or the analyser spends minutes in the standard library's code.
    shallow = ["-Xclang", "-analyzer-config", "-Xclang", "mode=shallow,max-nodes=10000"]
    config = f"--config-file={ROOT / '.clang-tidy'}"
    return ["clang-tidy", "--quiet", config, str(unit), "--", *flags, *shallow, "-Wcomma"]


@cache
def reached_from(path: Path) -> frozenset[str]:
    """The headers of src that it includes, at any depth."""
    names = re.findall(r'^#include "(.*)"', path.read_text(), re.M)
    return frozenset(names).union(*(reached_from(ROOT / "src" / name) for name in names))


def precompiled(header: str, build: Path) -> Path:
    return build / "tidy" / f"{Path(header).stem}.pch"


def precompile_command(header: str, build: Path, flags: list[str]) -> list[str]:
    output = ["-fpch-instantiate-templates", "-o", str(precompiled(header, build))]
    return ["clang++", *flags, *QUICK, "-xc++-header", str(ROOT / "src" / header), *output]


def alone_command(source: Path, build: Path, flags: list[str]) -> list[str]:
    """A precompiled header hides nothing if the file, and its own header, include that anyway."""
    own = source.with_suffix(".hpp")
    reached = reached_from(own if own.exists() else source)
    header = next((name for name in COMMON if name in reached), None)
    start = ["-include-pch", str(precompiled(header, build))] if header else []
    return ["clang++", *flags, *QUICK, *start, "-fsyntax-only", "-xc++", str(source)]


def lone_files() -> list[Path]:
    """A header with a source of its own is checked there, where it comes first."""
    sources = sorted((ROOT / "src").rglob("*.?pp"))
    return [
        path for path in sources if path.suffix == ".cpp" or not path.with_suffix(".cpp").exists()
    ]


def passes(command: list[str]) -> bool:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main(build: Path) -> int:
    flags = compiler_flags(build)
    commands = [tidy_command(unit, flags) for unit in units(build)]
    commands += [alone_command(source, build, flags) for source in lone_files()]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, (precompile_command(h, build, flags) for h in COMMON)))
        results += pool.map(passes, commands)
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve()))
