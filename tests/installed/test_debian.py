"""The Debian package, unpacked outside the checkout."""

import os
import re
import subprocess
from pathlib import Path

import pytest

BUILD = Path(os.environ.get("GRIDTALLY_BUILD", Path(__file__).resolve().parents[2] / "build"))


def output(*words):
    return subprocess.check_output(words, text=True)


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    if not (BUILD / "CPackConfig.cmake").exists():
        pytest.skip("not a Debian system")
    folder = tmp_path_factory.mktemp("debian")
    output("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    (package,) = folder.glob("gridtally_*.deb")
    output("dpkg-deb", "--raw-extract", package, folder / "root")
    return folder / "root"


def test_every_library_that_it_loads_is_a_dependency(unpacked, cli):
    program = unpacked / "usr/bin/gridtally"
    assert output(program, "tile", "count", "8x8") == "12988816\n"
    depends = re.search("^Depends: (.*)", (unpacked / "DEBIAN/control").read_text(), re.M)[1]
    names = {entry.split()[0] for entry in depends.split(", ")}
    (module,) = unpacked.rglob("gridtally-http.so")
    libraries = re.findall(r"NEEDED.*\[(.*)\]", output("readelf", "--dynamic", program, module))
    assert any("httplib" in library for library in libraries)
    for library in libraries:
        owners = output("dpkg-query", "--search", f"*/{library}")
        assert names & set(re.findall(r"^([^:]+):", owners, re.M)), library
    assert "mpi" not in depends


def test_the_libraries_that_it_holds_have_their_notices(unpacked):
    notices = {
        path.name: path.read_text() for path in unpacked.glob("usr/share/doc/gridtally/licences/*")
    }
    assert "Eclipse Public License" in notices["coinor-libcbc-dev"]
    assert "MPL" in notices["libeigen3-dev"]
    for name in "cadical", "cli11", "hwy", "qd", "xxhash", "json", "cgl", "clp", "osi", "coinutils":
        assert any(name in package and "Copyright" in text for package, text in notices.items())


def test_the_server_finds_its_module(unpacked, cli, serve):
    cli.path = str(unpacked / "usr/bin/gridtally")
    assert serve().startswith("http://127.0.0.1:")


def test_the_man_page_is_clean_and_whole(unpacked):
    page = unpacked / "usr/share/man/man1/gridtally.1.gz"
    shown = subprocess.run(["man", "--warnings", "-l", page], capture_output=True, text=True)
    assert shown.stderr == ""
    for words in ("tile count BOARD", "--checkpoint DIR", "serve", "EXIT STATUS"):
        assert words in shown.stdout


@pytest.mark.parametrize(
    "line, expected",
    [
        ("gridtally li", "light lightsout"),
        ("gridtally tile s", "series sample"),
        ("gridtally tile count 8x8 --m", "--mod --method --many --max-memory"),
        ("gridtally serve --p", "--port"),
        ("gridtally tile count boa", ""),
    ],
)
def test_completion(unpacked, line, expected):
    script = f"""source {unpacked}/usr/share/bash-completion/completions/gridtally
        COMP_WORDS=({line}) COMP_CWORD={line.count(" ")}
        _gridtally gridtally {line.split()[-1]}; echo "${{COMPREPLY[*]}}" """
    assert output("bash", "-c", script).strip() == expected


def test_threads_start_with_little_to_clear(unpacked):
    headers = output("readelf", "--program-headers", "--wide", unpacked / "usr/bin/gridtally")
    assert int(re.search(r"TLS .*", headers)[0].split()[5], 16) < 1 << 14
