"""What can be held on Linux about other systems."""

import os
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LINUX = re.compile(r'"/proc|"/sys|<dlfcn.h>|<malloc.h>|<sched.h>|<sys/prctl.h>|<linux/|\bMADV_')


def test_only_src_system_knows_linux():
    sources = [path for top in ("src", "apps", "python") for path in (ROOT / top).rglob("*.?pp")]
    folders = {path.parent for path in sources if LINUX.search(path.read_text())}
    assert folders == {ROOT / "src/system"}


def test_without_apt_the_packages_come_from_homebrew(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    tools = tmp_path / "bin"
    tools.mkdir()
    for name in "dirname", "sed", "tr", "xargs":
        os.symlink(shutil.which(name), tools / name)
    (tools / "brew").write_text('#!/bin/sh\necho "brew $*"\n')
    (tools / "brew").chmod(0o755)
    script = f"set -eu; source {tmp_path}/scripts/setup.sh; install_packages run"
    words = [shutil.which("bash"), "-c", script]
    done = subprocess.run(words, env={"PATH": tools}, capture_output=True, text=True, check=True)
    assert done.stderr.startswith("brew install cmake ") and " highway " in done.stderr
