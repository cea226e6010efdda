import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("GRIDTALLY_BUILD", ROOT / "build"))


class Program:
    root = ROOT
    build = BUILD
    path = str(BUILD / "gridtally")

    def run(self, arguments, stdin="", code=0):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        words = [self.path, *arguments.split()]
        done = subprocess.run(words, input=data, capture_output=True, timeout=120, check=False)
        assert done.returncode == code, done.stderr
        return done

    def __call__(self, arguments, stdin=""):
        return self.run(arguments, stdin).stdout.decode()

    def error(self, code, arguments, stdin=""):
        done = self.run(arguments, stdin, code)
        assert done.stdout == b""
        return done.stderr.decode()


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """The built program, run in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Program()
