"""Help, completion and messages, as the shell makes them from the table of options."""

import re
import subprocess
from pathlib import Path

import pytest

# Comments and characters are matched too, so that a quote within one starts no string.
TOKEN = re.compile(r"""//.*|'(?:\\.|[^'\\\n])'|R"\((?s:(.*?))\)"|"((?:\\.|[^"\\\n])*)\"""")
FLAG = re.compile(r"(?<![\w-])(--[a-z{]|-[on]\b)")


def test_the_library_spells_no_flag(cli):
    strings = [
        (source.name, raw or plain)
        for source in (cli.root / "src").rglob("*.?pp")
        for raw, plain in TOKEN.findall(source.read_text())
        # On every front, a judge's question is written as a command.
        if source.parent.name != "judge"
    ]
    spelled = [(name, text) for name, text in strings if FLAG.search(text)]
    examples = [(name, text) for name, text in spelled if re.search(r"(^|\| )gridtally \w", text)]
    assert examples and spelled == examples


@pytest.mark.parametrize(
    "command, words",
    [
        (
            "tile series 2xn --from 3 --to 2",
            "the first n (--from) must be from 0 up to the last n (--to)",
        ),
        ("tile series 2xn --gf --mod 7", "a generating function (--gf) is exact"),
        (
            "tile count 4x4 --distinct --wrap torus",
            "symmetry (--distinct) do not go with a wrap (--wrap)",
        ),
        ("tile series 4xn --to 4 --distinct --wrap torus", "a wrap (--wrap) or weights\n"),
        ("tile count 4x4 --checkpoint-every 1", "--checkpoint-every needs --checkpoint"),
        ("tile count 4x4 --orient up", "--orient: 'up' is not one of free, one-sided, fixed"),
        ("akari generate 4x4 --format jpeg", "svg, png, pdf, tatham, url"),
        ("tile count 4x4 --format url", "svg, png, pdf\n"),
    ],
)
def test_messages_name_the_flags_of_their_verb(cli, command, words):
    assert words in cli.error(2, command)


def test_the_words_of_the_user_are_left_alone(cli):
    for command in [
        "weights.txt",
        "2x2 --pieces @my/modulus",
        "2x2 --by wrap",
        "2x2 --method JSON",
    ]:
        assert not re.search(
            r"(weights|modulus|wrap|JSON) \(", cli.error(2, f"tile count {command}")
        )
    Path("w").write_text("1\n\n1;it's a wrap\n")
    assert "'it's a wrap' is not" in cli.error(2, "tile count 2x2 --weights w")


def test_help_has_choices_ranges_and_defaults(cli):
    text = " ".join(cli("lightsout count --mod 0 --help").split())
    assert "none (default), cylinder or torus" in text
    assert "(from 2 to 32767; default 2)" in text and "(from 1 to 2^63-1)" in text
    assert cli("lightsout count 4x4 --reach neighbors") == "16\n"


@pytest.mark.parametrize(
    "line, expected",
    [
        ("gridtally tile count 8x8 --orient f", "free fixed"),
        ("gridtally tile find 8x8 --method s", "search sweep"),
        ("gridtally akari generate 8x8 --format t", "text tatham"),
        ("gridtally akari generate 8x8 --s", "--symmetry --samples --seed"),
        ("gridtally tile count 8x8 --weights f", ""),
    ],
)
def test_completion_offers_choices(cli, line, expected):
    script = f"""source {cli.build}/apps/gridtally.bash
        COMP_WORDS=({line}) COMP_CWORD={line.count(" ")}
        _gridtally gridtally {line.split()[-1]}; echo "${{COMPREPLY[*]}}" """
    assert subprocess.check_output(["bash", "-c", script], text=True).strip() == expected
