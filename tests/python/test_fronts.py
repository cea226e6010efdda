"""Every console example of the manual gets the same answer from the shell, Python and the page.

A page of the manual runs in bash, where `gridtally` also records its words, its standard input and
the files around it. Each recorded call is then put to the other two fronts.
"""

import json
import os
import re
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

import gridtally
from gridtally import _native

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
RECORDER = """
gridtally() {
  local call code
  call=$(mktemp -d "$CALLS/XXXXXXXX")
  printf '%s\\0' "$@" > "$call/words"
  cat > "$call/stdin"
  cp -r . "$call/files"
  "$PROGRAM" "$@" < "$call/stdin" > "$call/stdout" && code=0 || code=$?
  echo "$code" > "$call/code"
  cat "$call/stdout"
  return "$code"
}
"""
# These say how an answer is printed or where it is kept, so the question is asked without them.
PRINTING_FLAGS = {"json", "quiet", "append"}
PRINTING_VALUES = {"format", "o", "checkpoint"}
# These run a command or write a folder, which no other front does.
FOR_THE_SHELL = {"--stress", "--package"}
EXIT_CODES = {gridtally.NoSolution: 1, gridtally.BadInput: 2, gridtally.OverLimit: 3}

# All that cannot be asked: by page and command, what each front lacks.
NO_MANY = {"python": "--many", "page": "--many"}
NO_BOOKLET = {"page": "--booklet"}
ONLY_FIRST = {"page": "answers after the first"}
CANNOT_BE_ASKED = {
    "docs/akari.md": {
        "akari generate 10x10 -n 12 --difficulty medium --seed 1 --booklet -o booklet.svg": (
            NO_BOOKLET
        ),
    },
    "docs/many.md": {
        "tile count - --many": NO_MANY,
        "tile count - --pieces L3 --many": NO_MANY,
        "tile find - --many": NO_MANY,
    },
    "docs/pictures.md": {
        "light sum - --cell-size 2 --quiet": {"page": "--cell-size"},
        "light sum - --mod 9901 --quiet": {"page": "input that is not text"},
    },
    "docs/series.md": {
        "tile series mxn --pieces monomino,domino --from 1 --to 4 --format data": ONLY_FIRST,
        "tile series 2xn --pieces monomino,domino --by domino --to 3 --format data": ONLY_FIRST,
    },
    "docs/setters.md": {"judge dominoes --generate -n 3 --seed 1 -o tests": ONLY_FIRST},
    "docs/puzzles.md": {
        "tile generate 5x5 --pieces pentominoes:0..1 -n 2 --seed 1": ONLY_FIRST,
        "tile list -": ONLY_FIRST,
    },
    "docs/tutorials/puzzles.md": {
        "tile generate 6x6 --pieces @pieces.txt -n 2 --seed 1": ONLY_FIRST,
        "tile generate 6x6 --pieces @pieces.txt -n 20 --seed 1 --booklet --cell 20mm"
        " -o challenges.pdf": NO_BOOKLET,
        "akari generate 10x10 -n 12 --seed 1 --booklet -o akari.pdf": NO_BOOKLET,
    },
}


class Lacks(Exception):
    """What a front would need to be asked the question."""


@dataclass
class Question:
    family: str
    verb: str
    input: str | None
    options: dict  # a flag's value is None
    stdin: bytes

    def words(self):
        words = [self.family, self.verb, *([] if self.input is None else [self.input])]
        for name, value in self.options.items():
            words += [f"--{name}", *([] if value is None else [value])]
        return words

    def content(self, name):
        return self.stdin if name in ("-", None) else Path(name).read_bytes()

    def input_itself(self):
        is_named = self.input in ("-", None) or Path(self.input).is_file()
        return self.content(self.input) if is_named else self.input.encode()


def keyword_of(name):
    return {"from": "from_", "samples": "n"}.get(name, name.replace("-", "_"))


def question_in(words, stdin):
    family, verb, *rest = words
    rows = _native.keywords_of(family, verb)
    question = Question(family, verb, None, {}, stdin)
    while rest:
        word = rest.pop(0)
        if word == "-" or not word.startswith("-"):
            question.input = word
            continue
        name = "samples" if word == "-n" else word.lstrip("-")
        kind = rows[keyword_of(name)][0] if keyword_of(name) in rows else "flag"
        value = rest.pop(0) if kind != "flag" or name in PRINTING_VALUES else None
        if name not in PRINTING_FLAGS | PRINTING_VALUES:
            if kind == "lines" and name in question.options:
                value = f"{question.options.pop(name)}\n{value}"
            assert name not in question.options, f"join the values of {word} with commas"
            question.options[name] = value
    return question


def lines_in(text):
    return [line for line in text.splitlines() if line]


def printed(answer):
    """What Python returned, as the command line prints it."""
    if isinstance(answer, dict):
        return "\n".join(map(printed, answer.items()))
    if isinstance(answer, list | Iterator):
        return "\n".join(map(printed, answer))
    if isinstance(answer, gridtally.judge.Case):
        return answer.test
    if type(answer) is tuple:
        return " ".join(map(str, answer))
    return str(answer)


def ask_python(question):
    rows = _native.keywords_of(question.family, question.verb)
    keywords = {}
    for name, value in question.options.items():
        if keyword_of(name) not in rows:
            raise Lacks(f"--{name}")
        if rows[keyword_of(name)][0] == "path":
            value = question.content(value).decode()
        elif name == "pieces" and "@-" in value:
            Path("stdin").write_bytes(question.stdin)
            value = value.replace("@-", "@stdin")
        keywords[keyword_of(name)] = True if value is None else value
    verb = getattr(getattr(gridtally, question.family), question.verb)
    try:
        answer = verb(question.input_itself(), **keywords)
        return 0, list(answer) if isinstance(answer, Iterator) else answer
    except gridtally.Error as error:
        return EXIT_CODES[type(error)], None


def check_python(question, code, text):
    own_code, answer = ask_python(question)
    if question.verb == "check" and isinstance(answer, list):
        assert code == (1 if answer else 0)
        return
    assert own_code == code
    if code != 0:
        return
    if isinstance(answer, float):
        assert answer == pytest.approx(float(text), rel=1e-9)
    elif isinstance(answer, gridtally.akari.Grade):
        assert text.startswith(answer.level) and answer.deduction in text
    elif isinstance(answer, int) and question.options.keys() & {"fewest", "most"}:
        assert answer == int(text.split()[-1])  # the shell puts the number of lamps before it
    else:
        assert lines_in(printed(answer)) == lines_in(text)


class Page:
    def __init__(self, address):
        self.address = address
        self.opener = build_opener(ProxyHandler({}))
        table = self.opener.open(address + "table.js").read().decode()
        self.table = json.loads(re.match(r"export const TABLE = (.*);", table)[1])

    def ask(self, question, **more):
        rows = self.table[question.family][question.verb]
        body = {"family": question.family, "verb": question.verb, "options": {}}
        for name, value in (question.options | more).items():
            if name not in rows:
                raise Lacks(f"--{name}")
            if rows[name]["type"] == "path":
                assert "laid" not in body, "the route carries one file beside the pieces"
                body["laid"], value = question.content(value).decode(), "laid"
            elif name == "pieces" and (file := re.search(r"@([^,:]+)", value)):
                body["drawn"] = question.content(file[1]).decode()
                value = value.replace(file[0], "@drawn")
            body["options"][name] = value or ""
        try:
            body["input"] = question.input_itself().decode()
        except UnicodeDecodeError:
            raise Lacks("input that is not text") from None
        headers = {"Content-Type": "application/json"}
        request = Request(self.address + "run", json.dumps(body).encode(), headers)
        return json.loads(self.opener.open(request, timeout=120).read().splitlines()[-1])

    def check(self, question, code, text):
        """The route gives one answer: the first of several, or each term that is asked for."""
        reply = self.ask(question)
        assert reply.get("code", 0) == code, reply.get("error")
        if code != 0:
            return
        lines, expected = lines_in(reply["text"]), lines_in(text)
        is_table = "by" in question.options or "m" in (question.input or "")
        if question.verb == "series" and not is_table:
            for term in expected[len(lines) :]:
                lines += lines_in(self.ask(question, **{"from": term.split()[0]})["text"])
        gives_several = question.verb in ("list", "series") or "samples" in question.options
        if gives_several and lines and len(lines) < len(expected):
            assert lines == expected[: len(lines)]
            raise Lacks("answers after the first")
        assert lines == expected


def commands_on(page):
    blocks = re.findall(r"```console\n(.*?)```", page.read_text(), re.S)
    return [command for block in blocks for command in re.findall(r"^\$ (.*)", block, re.M)]


def recorded_calls(commands, program, folder):
    calls, work = folder / "calls", folder / "work"
    calls.mkdir()
    work.mkdir()
    environment = os.environ | {"CALLS": str(calls), "PROGRAM": program}
    for command in commands:
        before, own = len(os.listdir(calls)), command.partition("--stress")[0]
        words = ["bash", "-c", RECORDER + command]
        subprocess.run(words, cwd=work, env=environment, input=b"", capture_output=True, check=True)
        assert len(os.listdir(calls)) - before >= own.count("gridtally "), command
    return sorted(calls.iterdir())


def shell_answer(call, words, question, program):
    """The exit code and the plain text. The recorded ones serve if no option was set aside."""
    if len(question.words()) == len(words):
        return int((call / "code").read_text()), (call / "stdout").read_text()
    done = subprocess.run([program, *question.words()], input=question.stdin, capture_output=True)
    return done.returncode, done.stdout.decode()


def name_of(page):
    return str(page.relative_to(ROOT))


@pytest.mark.filterwarnings("ignore::gridtally.GridtallyWarning")
@pytest.mark.parametrize("page", [page for page in PAGES if commands_on(page)], ids=name_of)
def test_the_fronts_agree(page, cli, serve, tmp_path, monkeypatch):
    fronts = {"python": check_python, "page": Page(serve()).check}
    lacking = {}
    for call in recorded_calls(commands_on(page), cli.path, tmp_path):
        monkeypatch.chdir(call / "files")
        words = (call / "words").read_text().split("\0")[:-1]
        if FOR_THE_SHELL & {*words}:
            continue
        question = question_in(words, (call / "stdin").read_bytes())
        code, text = shell_answer(call, words, question, cli.path)
        for front, check in fronts.items():
            print(f"{front}: {' '.join(words)}")  # a failure shows the last
            try:
                check(question, code, text)
            except Lacks as lack:
                lacking.setdefault(" ".join(words), {})[front] = str(lack)
    assert lacking == CANNOT_BE_ASKED.get(name_of(page), {})


@pytest.mark.parametrize(
    "pieces",
    [
        "domino:2,#./##",
        "#./##,domino:2",
        "##/#.:4,##:2",
        "#,##",
        "trominoes,monomino:1,-###",
        " domino : 2 , XX/X ",
        "# #/###",
        "##/#.,",
    ],
)
def test_a_list_of_pieces_is_read_alike(pieces, cli, serve):
    question = Question("tile", "count", "4x4", {"pieces": pieces}, b"")
    done = subprocess.run([cli.path, *question.words()], capture_output=True, text=True)
    check_python(question, done.returncode, done.stdout)
    Page(serve()).check(question, done.returncode, done.stdout)


def test_the_page_gets_warnings_and_then_notes(serve):
    question = Question("akari", "count", "-", {"verify": None}, b"*.\n..\n")
    warning, note = Page(serve()).ask(question)["notes"]
    assert "left out" in warning and note.startswith("verified by")
