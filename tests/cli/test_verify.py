"""--verify names only a route that ran, and --estimate covers the whole job."""

import json

import pytest


def answer(cli, command, stdin=""):
    return json.loads(cli(f"{command} --json", stdin).splitlines()[0])


@pytest.mark.parametrize(
    "command, route",
    [
        ("akari count 20x20", "rows modulo 998244353"),
        ("akari count 200x200", "rows modulo 998244353"),
        ("akari list 2x2", "checking the rules"),
        ("light count 20x20 --mod 7", "rows"),
        ("lightsout count 5x5 --reach lines", "an equation for each cell"),
        ("tile count 4x4 --pieces L3", "dense"),
        ("tile count 4x6 --pieces L3", "dense"),
        ("tile count 8x8 --method formula", "dense"),
        ("tile count 9x9 --pieces L3 --method dense", "sweep"),
        ("light sum 30x30 --mod 7", "stream"),
    ],
)
def test_a_check_is_another_route(cli, command, route):
    checked = answer(cli, f"{command} --verify")
    assert checked.pop("verified") is True and checked.pop("verified_by") == route
    assert checked == answer(cli, command)


@pytest.mark.parametrize(
    "command", ["tile count aztec:1e12 --mod 7", "light count 1e6x1e6 --partial --mod 7"]
)
def test_without_a_second_route_nothing_is_claimed(cli, command):
    done = cli.run(f"{command} --verify --json")
    checked = json.loads(done.stdout)
    assert checked["verified"] is False and "verified_by" not in checked
    assert b"not verified" in done.stderr


@pytest.mark.parametrize(
    "command, stdin",
    [
        ("tile count 10x18 --pieces hexominoes:0..1 --method search", ""),
        ("tile find 20x20 --pieces pentominoes", ""),
        ("light min aztec:30", ""),
        ("spray count -", "? 1 ?\n1 ? 1\n"),
    ],
)
def test_a_search_has_no_time(cli, command, stdin):
    assert answer(cli, f"{command} --estimate", stdin)["seconds"] is None
    assert "time unknown" in cli(f"{command} --estimate", stdin)


@pytest.mark.parametrize(
    "command, more, factor",
    [
        ("tile sample 200x200", "-n 1000", 900),
        ("tile count 12x12 --pieces monomino,domino --method sweep", "--by domino", 3),
        ("tile count 10x10 --pieces tetrominoes", "--distinct", 1),
        ("tile count 10x10 --pieces tetrominoes", "--verify", 1.3),
    ],
)
def test_an_estimate_grows_with_the_job(cli, command, more, factor):
    part = answer(cli, f"{command} --estimate")
    assert answer(cli, f"{command} {more} --estimate")["seconds"] > factor * part["seconds"]
    assert answer(cli, f"{command} --estimate") == part


def test_quiet_does_not_hide_that_nothing_was_verified(cli):
    assert b"not verified" in cli.run("board random 3x3 --verify --quiet").stderr
    assert cli.run("tile count 4x4 --verify --quiet").stderr == b""


def test_a_count_by_a_piece_says_if_it_keeps_fewer_symmetries(cli):
    question = "tile count 4x4 --pieces L4,J4 --orient one-sided --distinct"
    assert b"only 4 of the 8 symmetries" in cli.run(f"{question} --by L4").stderr
    assert cli.run("tile count 4x4 --pieces L4,O4 --distinct --by L4").stderr == b""
