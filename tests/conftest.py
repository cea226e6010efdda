import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("GRIDTALLY_BUILD", ROOT / "build"))


sys.path.insert(0, str(BUILD / "python"))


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

    def mpi(self, ranks, arguments, placement="--oversubscribe"):
        """The words that run gridtally-mpi on this machine. By default no rank is bound."""
        program = self.build / "gridtally-mpi"
        if not program.exists():
            pytest.skip("built without MPI")
        options = "--allow-run-as-root --host localhost --mca btl self,vader"
        options += f" --mca oob_tcp_if_include lo {placement}"
        return ["mpirun", *options.split(), "-n", str(ranks), str(program), *arguments.split()]


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """The built program, run in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return Program()


@pytest.fixture
def serve(cli):
    """Starts `gridtally serve` with these options on a free port, and gives its address."""
    servers = []

    def start(options=""):
        words = [cli.path, "serve", "--port", "0", *options.split()]
        servers.append(subprocess.Popen(words, stdout=subprocess.PIPE, text=True))
        return servers[-1].stdout.readline().strip()

    yield start
    for server in servers:
        assert server.poll() is None
        server.kill()
        server.communicate()
