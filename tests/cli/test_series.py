"""`series` of all three families: terms, b-files, recurrences, arrays and triangles."""

import json
import math
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest

FIBONACCI = "0 1\n1 1\n2 2\n3 3\n4 5\n5 8\n"
APPEND = "tile series 2xn --to 5 -o b.txt --append"


def terms(b_file):
    return [int(line.split()[1]) for line in b_file.splitlines()]


@pytest.mark.parametrize(
    "verb, pattern, options, last",
    [
        ("tile count", "4xn", "", 6),
        ("tile count", "nx3", "--pieces monomino,L3 --mod 7", 6),
        ("tile count", "nx4", "--pieces domino,L3 --wrap cylinder", 5),
        ("tile count", "3xn", "--pieces domino,L3 --wrap torus", 5),
        ("tile count", "4xn", "--pieces L3,monomino:0..1", 6),
        ("tile count", "3xn", "--pieces squares", 5),
        ("tile count", "3xn", "--gaps --rule maximal", 5),
        ("tile count", "4xn", "--distinct", 5),
        ("tile count", "nxn", "--pieces domino,I3", 7),
        ("tile count", "2x3xn", "", 4),
        ("tile count", "3xn", "--lattice hex --pieces trihexes", 5),
        ("tile count", "hexagon:n", "", 4),
        ("light count", "3xn", "--reach knight --total", 6),
        ("light count", "nxn", "--reach king --apart --wrap torus --mod 11", 5),
        ("lightsout nullity", "nxn", "--states 3", 8),
    ],
)
def test_terms_are_single_counts(cli, verb, pattern, options, last):
    boards = [
        pattern.replace(":n", f":{n}") if ":" in pattern else pattern.replace("n", str(n))
        for n in range(1, last + 1)
    ]
    singles = [f"{n} " + cli(f"{verb} {board} {options}") for n, board in enumerate(boards, 1)]
    series = f"{verb.split()[0]} series {pattern} {options} --from 1 --to {last}"
    assert cli(series) == "".join(singles)
    assert cli(f"{series} --checkpoint saved") == "".join(singles)


def test_data_is_one_line(cli):
    assert cli("tile series 2xn --from 2 --to 5 --format data") == "2, 3, 5, 8\n"


def test_one_note_names_the_first_term_past_1000_digits(cli):
    done = cli.run("tile series 2xn --from 4780 --to 4790")
    lines = [line.split() for line in done.stdout.decode().splitlines()]
    first = next(n for n, term in lines if len(term) > 1000)
    assert done.stderr.decode().count("1,000 digits") == 1
    assert f"term {first} " in done.stderr.decode()


@pytest.mark.parametrize(
    "before, after",
    [
        ("", FIBONACCI),
        ("0 1\n1 1\n2 2", FIBONACCI),
        ("0 1\r\n1 1\r\n\r\n\r\n", FIBONACCI),
        ("# mine\n3 3\n", "# mine\n3 3\n4 5\n5 8\n"),
        (FIBONACCI, FIBONACCI),
    ],
)
def test_append_goes_on_after_the_last_term(cli, before, after):
    Path("b.txt").write_bytes(before.encode())
    cli(APPEND)
    assert Path("b.txt").read_text() == after


def test_append_makes_a_missing_file(cli):
    cli(APPEND)
    assert Path("b.txt").read_text() == FIBONACCI


@pytest.mark.parametrize(
    "text, options, reason",
    [
        ("0 1\n1 1\n2 3\n", "", "another term"),
        ("0 1\n2 2\n", "", "does not follow"),
        ("1, 1, 2\n", "", "a line of a b-file"),
        (FIBONACCI + "6 13\n", "", "ends at n = 6"),
        ("0 1\n1 1\n", "--from 4", "ends at n = 1"),
        ("0 1\n", "--json", "no other format"),
        ("0 1\n", "--format data", "no other format"),
    ],
)
def test_a_refused_append_leaves_the_file(cli, text, options, reason):
    Path("b.txt").write_text(text)
    assert reason in cli.error(2, f"{APPEND} {options}")
    assert Path("b.txt").read_text() == text


@pytest.mark.parametrize("last", [5, 6, 7])
def test_append_looks_past_a_last_term_of_zero(cli, last):
    dominoes = cli(f"tile series nxn --to {last}")
    Path("b.txt").write_text(dominoes)
    assert "another term" in cli.error(2, "tile series nxn --pieces I4 --to 9 -o b.txt --append")
    assert Path("b.txt").read_text() == dominoes


def test_append_compares_the_first_terms_too(cli):
    Path("b.txt").write_text(FIBONACCI.replace("1 1", "1 7"))
    assert "at n = 1" in cli.error(2, APPEND)
    cli(f"{APPEND} --from 2")


@pytest.mark.parametrize("series", ["tile series 2xn", "light series 2xn --by lamps"])
def test_residues_follow_only_residues(cli, series):
    exact = cli(f"{series} --to 5")
    Path("b.txt").write_text(exact)
    for modulus in (7, 1000000007):
        refusal = cli.error(2, f"{series} --to 60 --mod {modulus} -o b.txt --append")
        assert "exact terms" in refusal
    assert Path("b.txt").read_text() == exact
    cli(f"{series} --to 5 --mod 7 -o b.txt")
    assert "another term" in cli.error(2, f"{series} --to 9 -o b.txt --append")
    cli(f"{series} --to 9 --mod 7 -o b.txt --append")
    assert Path("b.txt").read_text() == cli(f"{series} --to 9 --mod 7")


def test_an_append_that_cannot_write_keeps_the_old_terms(cli):
    series = "tile series 2xn"
    old = cli(f"{series} --to 300")
    Path("b.txt").write_text(old)
    done = subprocess.run(
        [cli.path, *f"{series} --to 400 -o b.txt --append".split()],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        check=False,
    )
    assert done.returncode != 0
    assert Path("b.txt").read_text() == old


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_append_leaves_a_b_file_to_go_on_from(cli, stop):
    series, file = "tile series nxn --pieces domino,L3", Path("b.txt")
    file.write_text("0 1\n1 0\n")
    words = [cli.path, *f"{series} --to 30 -o b.txt --append --threads 1".split()]
    with subprocess.Popen(words) as process:
        while process.poll() is None and "\n8 " not in file.read_text():
            time.sleep(0.005)
        process.send_signal(stop)
    last = len(terms(file.read_text()))
    assert last > 8
    cli(f"{series} --to {last} -o b.txt --append")
    assert file.read_text() == cli(f"{series} --to {last}")


@pytest.mark.parametrize(
    "series",
    [
        "tile series mxn --pieces monomino,domino --from 1",
        "tile series 2xn --pieces monomino,domino --by domino",
        "light series nxn --reach king --by lamps --from 1",
        "lightsout series mxn --from 2",
    ],
)
def test_append_goes_on_within_a_row(cli, series):
    whole = cli(f"{series} --to 4")
    Path("b.txt").write_text("".join(whole.splitlines(keepends=True)[:4]))
    cli(f"{series} --to 4 -o b.txt --append")
    assert Path("b.txt").read_text() == whole


def test_an_array_is_read_by_antidiagonals(cli):
    options = "--pieces monomino,2x1 --orient fixed"
    boards = ["1x1", "1x2", "2x1", "1x3", "2x2", "3x1"]
    singles = [f"{i} " + cli(f"tile count {board} {options}") for i, board in enumerate(boards, 1)]
    assert cli(f"tile series mxn {options} --from 1 --to 3") == "".join(singles)


def test_a_triangle_keeps_the_zeros_within_a_row(cli):
    series = "tile series 1xn --pieces domino,I3 --by I3 --from 5 --to 6"
    assert cli(series) == "5 0\n6 2\n7 1\n8 0\n9 1\n"


@pytest.mark.parametrize(
    "series",
    [
        "tile series 5x2n",
        "tile series 3x(n+2) --pieces monomino,L3",
        "tile series nx4 --wrap cylinder",
        "tile series 3xn --gaps --rule maximal",
        "tile series 2x2xn",
        "light series 2xn --reach knight",
        "light series 3xn --reach king --apart",
    ],
)
def test_a_recurrence_holds_from_its_first_n_and_no_earlier(cli, series):
    found = json.loads(cli(f"{series} --recurrence --json"))
    signature, first = [int(c) for c in found["signature"]], found["first"]
    a = terms(cli(f"{series} --to {first + 40}"))
    wrong = [
        n
        for n in range(found["order"], len(a))
        if a[n] != sum(c * a[n - i] for i, c in enumerate(signature, 1))
    ]
    assert max(wrong, default=found["order"] - 1) == first - 1
    assert found["growth"] == pytest.approx((a[-1] / a[-21]) ** (1 / 20), rel=0.05)


@pytest.mark.parametrize(
    "series, data",
    [
        # A046741, and the rook numbers, reduced.
        (
            "tile series 2xn --pieces monomino,domino --by domino --mod 3",
            "1, 1, 1, 1, 1, 2, 1, 1, 2, 0, 1, 1, 2, 2, 2",
        ),
        (
            "light series nxn --by lamps --apart --partial --mod 2",
            "1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0",
        ),
        # C(n - k, k), though no 2x2 fits at n = 1; and the Jacobsthal numbers.
        ("tile series 2xn --pieces squares --by 2x2", "1, 1, 1, 1, 1, 2, 1, 3, 1"),
        ("tile series 2xn --pieces squares --weight 2x2=2", "1, 1, 3, 5, 11"),
    ],
)
def test_known_rows(cli, series, data):
    assert cli(f"{series} --to 4 --format data --verify") == data + "\n"


@pytest.mark.parametrize("modulus", [1, 2, 3, 4])
@pytest.mark.parametrize(
    "question",
    [
        "tile count 4x4 --by domino",
        "tile count 3x3 --by domino",
        "tile count 4x4 --by domino --distinct",
        "tile count 4x4 --by domino --weight domino=12",
        "tile count 3x3 --pieces I3,I4 --by I4",
        "tile count 3x3 --pieces L3 --by L3",
        "tile count 4x4 --pieces tetrominoes --by O4",
        "tile count 4x4 --pieces tetrominoes --by O4 --method search",
        "tile count 4x4 --pieces monomino,domino --by domino --distinct",
        "tile series 3xn --by domino --to 6",
        "tile series mxn --to 4",
        "light count 3x4 --by lamps",
        "light count 3x4 --by lamps --method sweep",
        "light count 3x4 --by lamps --partial",
        "light count 3x4 --by lamps --lamps 6",
        "light count 3x4 --by lamps --lamps 1",
        "light count 4x4 --fewest",
        "light count 4x4 --reach knight --by lamps",
        "light count 4x4 --reach king --apart --most --method search",
    ],
)
def test_the_lines_of_an_answer_do_not_depend_on_the_modulus(cli, question, modulus):
    exact = [line.split() for line in cli(question).splitlines()]
    residues = "".join(f"{k} {int(count) % modulus}\n" for k, count in exact)
    assert cli(f"{question} --mod {modulus} --verify") == residues


def test_a_generating_function(cli):
    assert cli("tile series 2xn --gf") == "(1)/(1 - x - x^2)\n"
    kings = "light series 1xn --reach king --apart --partial --gf"
    assert cli(kings) == "(1 + x)/(1 - x - x^2)\n"


@pytest.mark.parametrize(
    "arguments, reason",
    [
        ("tile series 2xn", "give the last n"),
        ("tile series 2xn --from 3 --to 2", "up to the last n"),
        ("tile series 2xn --to 3 --append", "name a b-file"),
        ("tile series nxn --gf", "fixed width"),
        ("tile series 3xn --pieces squares:0..40,-1x1,-2x2 --gf", "unlimited supply"),
        ("tile series 5xn --pieces squares,-5x5,5x5:0..999 --gf", "unlimited supply"),
        ("tile series 2xn --pieces rectangles,-1x4,-2x4 --recurrence", "fixed set"),
        ("tile series 2xn --pieces squares,-2x2 --by 2x2 --to 3", "not one of the pieces"),
        ("tile series 2xn --pieces squares --by 1x2 --to 3", "not one of the pieces"),
        ("tile series nxn --growth", "fixed width"),
        ("tile series 2xn --growth --mod 7", "does not go with"),
        ("tile series 2xn --min --max --to 3", "does not go with"),
        ("tile series 2xn --min --gf", "of counts"),
        ("light series 2xn --min --by lamps --to 3", "does not go with"),
        ("tile series 2xn --gf --mod 7", "modulus"),
        ("tile series 2xn --gf --recurrence", "not for both"),
        ("tile series 2xn --recurrence --to 4", "every term"),
        ("tile series mxn --by domino --to 3", "not for both"),
        ("light series 2xn --reach queen --gf", "radius"),
    ],
)
def test_refusals(cli, arguments, reason):
    assert reason in cli.error(2, arguments)


@pytest.mark.parametrize(
    "first, second",
    [
        ("tile series nxn --pieces domino,L3", "tile series nxn --pieces monomino,L3"),
        ("light series nxn --reach king", "light series nxn --reach knight"),
        ("lightsout series nxn", "lightsout series nxn --states 3"),
    ],
)
def test_a_checkpoint_serves_its_own_series_alone(cli, first, second):
    span = "--from 4 --checkpoint saved --to"
    cli(f"{first} {span} 5")
    assert cli(f"{first} {span} 6") == cli(f"{first} --from 4 --to 6")
    assert "checkpoint" in cli.error(2, f"{second} {span} 6")


def test_a_resumed_nullity_is_still_verified(cli):
    question = "lightsout series nxn --from 4 --to 4 --verify --checkpoint saved --json"
    assert [json.loads(cli(question))["verified"] for _ in range(2)] == [True, True]


@pytest.mark.parametrize(
    "series",
    [
        "tile series 8xn",
        "tile series 7xn",
        "tile series 5xn --pieces L3",
        "tile series 2x(3n+1) --pieces monomino,1x12",
        "tile series 4xn --pieces monomino,domino --weight domino=1000",
        "tile series nx4 --wrap cylinder",
        "tile series 3xn --rule tatami",
        "tile series 2xn --pieces O4",
        "tile series 3xn --pieces T4",
        "light series 6xn --reach neighbours --apart --partial",
        "light series 3xn --reach king",
        "light series 2xn --apart",
    ],
)
def test_the_numerical_growth_is_that_of_the_recurrence(cli, series):
    proved = json.loads(cli(f"{series} --recurrence --json"))["growth"]
    assert float(cli(f"{series} --growth")) == pytest.approx(proved, rel=1e-9)


def test_growth_takes_fractions_as_weights(cli):
    # a(n) = a(n-1)/10 + a(n-2)/100 on a strip of two rows
    found = json.loads(cli("tile series 2xn --weight domino=1/10 --growth --json"))
    assert found["growth"] == pytest.approx((1 + 5**0.5) / 20, rel=1e-9) and found["numerical"]


@pytest.mark.parametrize("offset", [1, 2, 7])
@pytest.mark.parametrize("series", ["tile series 3xn --gaps --rule maximal", "tile series 4xn"])
def test_a_function_from_an_offset(cli, series, offset):
    function = json.loads(cli(f"{series} --gf --from {offset} --json"))
    above, below = ([int(c) for c in function[part]] for part in ("numerator", "denominator"))
    a = [0] * offset + terms(cli(f"{series} --from {offset} --to 60"))
    product = [sum(c * a[n - i] for i, c in enumerate(below[: n + 1])) for n in range(len(a))]
    assert product == above + [0] * (len(a) - len(above))
    found = json.loads(cli(f"{series} --recurrence --from {offset} --json"))
    assert found["first"] == max(offset + found["order"], len(above))


def test_the_data_of_an_entry_fill_its_lines(cli):
    data, formula, *_ = cli("tile series 2xn --recurrence --format oeis").splitlines()
    assert 240 < len(data) <= 260 and formula == "a(n) = a(n-1) + a(n-2) for n >= 2."
    assert cli(f"tile series 2xn --to {data.count(',')} --format oeis") == data + "\n"


@pytest.mark.parametrize(
    "family, verb, options",
    [
        ("tile", "min", "--pieces squares,-4x4"),
        ("tile", "max", "--pieces T4"),
        ("light", "min", "--reach queen --apart"),
        ("light", "max", "--reach king"),
    ],
)
def test_a_series_of_optima(cli, family, verb, options):
    singles = [int(cli(f"{family} {verb} {n}x{n} {options}").split()[0]) for n in range(1, 6)]
    assert terms(cli(f"{family} series nxn {options} --{verb} --to 5")) == [0, *singles]


def test_a_series_of_optima_ends_where_there_is_none(cli):
    done = cli.run("tile series nxn --min --from 2 --to 4", code=1)
    assert done.stdout == b"2 2\n" and b"term 3 has no optimum" in done.stderr


def test_growth_on_a_strip_too_wide_for_a_recurrence(cli):
    # The largest eigenvalue of the transfer matrix of dominoes.
    cosines = [math.cos(j * math.pi / 41) for j in range(1, 21)]
    largest = math.prod(c + math.hypot(1, c) for c in cosines)
    assert float(cli("tile series 40xn --growth")) == pytest.approx(largest, rel=1e-9)


@pytest.mark.parametrize(
    "series",
    [
        "3xn --reach king",
        "nx3 --reach king --apart --mod 1000",
        "2x(2n+1) --reach knight --total",
        "1xn --reach knight --total",
        "nx4 --reach neighbours --wrap cylinder --apart --partial --weight 3",
        "2xn --radius 2",
        "2xn --reach bishop --apart",
        "2xn --reach neighbours --lattice triangle",
        "2xn --reach neighbours --lattice hex --weight 2",
        "2x2xn --reach neighbours",
        "2xn --reach leaper:0,3 --apart",
    ],
)
def test_lamps_read_off_a_strip_are_those_counted_one_by_one(cli, series):
    question = f"light series {series} --to 27"
    assert cli(question) == cli(f"{question} --method sweep")


def test_a_long_strip_of_lamps_takes_one_sweep(cli):
    last = terms(cli("light series 3xn --reach king --to 3000 --timeout 60"))[-1]
    assert f"{last % 1000003}\n" == cli("light count 3x3000 --reach king --mod 1000003")


def test_the_function_of_weighted_lamps(cli):
    series = "light series 3xn --reach king --weight 2"
    found = json.loads(cli(f"{series} --recurrence --json"))
    a = terms(cli(f"{series} --to 120 --method sweep"))
    assert a[-1] == sum(int(c) * a[-1 - i] for i, c in enumerate(found["signature"], 1))
