"""The guards of `gridtally serve`, against a server that each test starts for itself."""

import http.client
import json
import resource
import socket
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest

COUNT = {"family": "tile", "verb": "count", "input": "8x8"}
SLOW = {**COUNT, "input": "11x2000", "options": {"pieces": "tetrominoes", "mod": "7"}}


def send(address, body=None, path="/run", headers=None):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=30)
    data = json.dumps(body) if isinstance(body, dict) else body
    headers = {"Content-Type": "application/json", **(headers or {})}
    connection.request("GET" if body is None else "POST", path, data, headers)
    return connection.getresponse()


def reply(address, question):
    return json.loads(send(address, question).read().splitlines()[-1])


def test_a_lack_of_memory_in_gmp_fails_the_job_alone(cli):
    words = [cli.path, "serve", "--port", "0", "--max-memory", "100G"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert reply(address, COUNT)["fields"]["count"] == "12988816"
            pages = int(Path(f"/proc/{server.pid}/statm").read_text().split()[0])
            limit = pages * resource.getpagesize() + (400 << 20)
            resource.prlimit(server.pid, resource.RLIMIT_AS, (limit, limit))
            failed = reply(address, {**COUNT, "input": "aztec:100000"})
            assert failed["code"] == 3 and "out of memory" in failed["error"]
            assert reply(address, COUNT)["fields"]["count"] == "12988816"
        finally:
            server.kill()


def test_answers_and_serves_its_own_files(serve):
    address = serve()
    assert reply(address, COUNT)["fields"]["count"] == "12988816"
    page = send(address, path="/", headers={"Range": "bytes=5-2,99999-"})
    assert page.status in (200, 416)
    page = send(address, path="/", headers={"Range": "bytes=0-1,99999-999999"})
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert page.read().startswith(b"<!doctype html>")
    for path in ["/../CMakeLists.txt", "/%2e%2e/x", "/run", "/" + "a" * 8000]:
        assert send(address, path=path).status == 404


def test_listens_on_the_loopback_alone(serve, cli):
    port = urlsplit(serve()).port
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6")]
    rows = [line.split() for t in tables if t.exists() for line in t.read_text().splitlines()]
    bound = [row[1] for row in rows if row[1].endswith(f":{port:04X}") and row[3] == "0A"]
    assert bound == [f"0100007F:{port:04X}"]
    assert "--port" in cli.error(5, f"serve --port {port}")
    assert "--port" in cli.error(2, "serve --port 65536")
    assert "--max-memory" in cli.error(2, "serve --max-memory lots")


def test_refuses_a_foreign_host_or_origin(serve):
    address = serve()
    port = urlsplit(address).port
    for name in [f"other.test:{port}", "127.0.0.1", f"127.0.0.1.other.test:{port}", "localhost:1"]:
        assert send(address, COUNT, headers={"Host": name}).status == 403
        assert send(address, path="/", headers={"Host": name}).status == 403
        assert send(address, COUNT, headers={"Origin": f"http://{name}"}).status == 403
    assert send(address, COUNT, headers={"Origin": "null"}).status == 403
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert send(address, COUNT, headers=own).status == 200


def test_the_body_of_a_refused_request_is_not_a_request(serve):
    host = urlsplit(serve())
    inner = f"GET / HTTP/1.1\r\nHost: {host.netloc}\r\n\r\n"
    outer = f"POST /run HTTP/1.1\r\nHost: other.test\r\nContent-Length: {len(inner)}\r\n\r\n"
    with socket.create_connection((host.hostname, host.port), 10) as connection:
        connection.sendall((outer + inner).encode())
        assert connection.makefile("rb").read().count(b"HTTP/1.1 ") == 1


def test_touches_no_file(serve):
    Path("board.txt").write_text("..\n")
    Path("piece.txt").write_text("##\n")
    Path("weights.txt").write_text("1\n\n1\n")
    address = serve()
    assert reply(address, {**COUNT, "input": "board.txt"})["code"] == 2
    for options in [
        {"pieces": "@piece.txt"},
        {"weights": "weights.txt"},
        {"checkpoint": "saved"},
        {"output": "out.txt"},
    ]:
        assert reply(address, {**COUNT, "options": options})["code"] == 2
    assert len(list(Path().iterdir())) == 3


def test_caps_the_body(serve):
    address = serve()
    assert send(address, {**COUNT, "input": "." * 2**20}).status == 413
    assert send(address, COUNT, headers={"Transfer-Encoding": "chunked"}).status == 411
    assert send(address, COUNT, headers={"Content-Encoding": "gzip"}).status == 415
    assert send(address, COUNT, headers={"Content-Type": "text/plain"}).status == 415


@pytest.mark.parametrize(
    "body",
    [
        "{",
        "[]",
        "[" * 100_000,
        b'"\xff"',
        {"family": "tile"},
        {**COUNT, "verb": "fold"},
        {**COUNT, "input": 8},
        {**COUNT, "input": "2e2", "hex": True},
        {**COUNT, "options": {"mod": 7}},
        {**COUNT, "options": {"timeout": "1e6"}},
        {**COUNT, "options": {"max-memory": "1T"}},
    ],
    ids=lambda body: str(body)[-30:],
)
def test_a_malformed_question_is_bad_input(serve, body):
    assert reply(serve(), body)["code"] == 2


def test_caps_time_memory_and_output(serve):
    assert "time limit" in reply(serve("--timeout 0.3"), SLOW)["error"]
    assert "memory" in reply(serve("--max-memory 2M"), SLOW)["error"]
    huge = {"family": "board", "verb": "random", "input": "5000x5000"}
    assert "16 MiB" in reply(serve(), huge)["error"]
    assert "16 MiB" in reply(serve(), {**COUNT, "input": "aztec:40000"})["error"]


def test_caps_jobs_and_frees_those_that_are_dropped(serve):
    address = serve("--threads 1")
    running = [send(address, SLOW) for _ in range(2)]
    assert all("progress" in json.loads(job.readline()) for job in running)
    assert send(address, COUNT).status == 429
    for job in running:
        job.close()
    deadline = time.monotonic() + 30
    while send(address, COUNT).status == 429:
        assert time.monotonic() < deadline


def test_pasted_lights_are_read_for_their_states(serve):
    address = serve()
    paste = {"family": "lightsout", "verb": "paste", "input": "2 2\n1 0\n0 1\n"}
    assert len(reply(address, paste)["fields"]["cells"]) == 2
    refusal = reply(address, {**paste, "options": {"states": "3"}})["error"]
    assert refusal.endswith("put the line 3x2 above it, and if not, remove it")
    assert reply(address, {**paste, "input": "04\n31\n"})["fields"]["cells"][0] == ["0", "4"]
    assert "lit cells" not in reply(address, {**paste, "input": "O#\n#O\n"})["error"]
    akari = {"family": "akari", "verb": "paste", "input": "-x\n-1\n", "options": {"cells": "-"}}
    assert reply(address, akari)["fields"]["cells"] == [[".", "#"], [".", "1"]]
    assert reply(address, {**paste, "input": "13 21\n4 5\n"})["fields"]["cells"][0] == ["13", "21"]


def test_advice_names_only_controls_that_the_page_has(serve):
    address = serve()
    for family, verb, text in [
        ("array", "count", "1001\n0110\n"),
        ("spray", "paste", "1 0\n0 x\n"),
        ("lightsout", "paste", "O#\n#O\n"),
    ]:
        said = reply(address, {"family": family, "verb": verb, "input": text})
        words = " ".join([said.get("error", ""), *said["notes"]]).strip()
        assert words and "characters of" not in words
    pasted = {"family": "akari", "verb": "paste", "input": "-x\n--\n"}
    assert "characters of open cells" in reply(address, pasted)["error"]


def test_the_page_is_told_the_options_that_it_may_send(serve):
    address = serve()
    module = send(address, path="/table.js").read().decode()
    rows = json.loads(module.splitlines()[0].partition("=")[2].rstrip(";"))["tile"]["count"]
    assert rows["wrap"]["choices"] == ["none", "cylinder", "torus"]
    for name in [*rows, "checkpoint", "checkpoint-every", "estimate", "threads", "json"]:
        error = reply(address, {**COUNT, "options": {name: "1"}}).get("error", "")
        assert ("is not an option here" not in error) == (name in rows) and "--" not in error
