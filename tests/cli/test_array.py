import json

import pytest

HARD_SQUARES = "--where neighbours:x*sum==0"


@pytest.mark.parametrize(
    "arguments, board, cause",
    [
        ("count 3x3 --where ab", "", "is not WINDOW: EXPRESSION"),
        ("count 3x3 --where ab:a+c", "", "column 6: 'c' is unknown"),
        ("count 3x3 --where ab:a=b", "", "column 5: equality is written =="),
        ("count 3x3 --where ab:(a", "", "column 6: expected ')'"),
        ("count 3x3 --where ab:a/b", "", "a division by zero"),
        ("count 3x3 --where ab:(a+1)<<62>0", "", "an overflow"),
        ("count 3x3 --where aa:a", "", "has this letter twice"),
        ("count 3x3 --where rook:x", "", "is no window"),
        ("count 3x3 --where ab:a --lattice hex", "", "a window of letters"),
        ("count 3x3 --values 1,1", "", "listed twice"),
        ("count 3x3 --first 2", "", "not one of the values"),
        ("count -", ".7\n..\n", "fixed at 7"),
        ("count - --first 0", "1.\n..\n", "fixed at two values"),
        ("count 3x3 --by score", "", "there is no score"),
        ("count 3x3 --score-is 1", "", "there is no score"),
        (f"count 3x3 {HARD_SQUARES} --up-to-renaming", "", "tell the values apart"),
        ("check 2x2 --given -", "0 1 0\n1 0 1\n", "the board is 2x2"),
        ("series nx2 --signature 1,,2", "", "is not a signature"),
        ("series nx2 --signature a(n)=4*a(n-1)+1", "", "is not a signature"),
        ("series nx2 --signature 2*a(n)=4*a(n-1)", "", "is not a signature"),
        ("series nx2 --signature a(n-2)+a(n)=4*a(n-1)", "", "is not a signature"),
        ("series nx2 --signature a(n)=4*a(n-1)forn>3,a(n)=5", "", "is not a signature"),
        ("series nx2 --signature 4 --gf", "", "does not go with"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, board, cause):
    assert cause in cli.error(2, f"array {arguments}", board)


@pytest.mark.parametrize(
    "arguments",
    [
        "3x3 --values 0..256",
        "3x3 --where a:" + "a+" * 2500 + "a",
        "3x3 --where a:" + "(" * 101 + "a" + ")" * 101,
        "5x5 --values 0..9 --where abc/def/ghi:a",
        f"100x100 {HARD_SQUARES}",
        f"1e9x1e9 {HARD_SQUARES}",
    ],
    ids=range(6),
)
def test_what_is_past_a_limit_is_refused(cli, arguments):
    cli.error(3, f"array count {arguments}")


@pytest.mark.parametrize(
    "expression, value",
    [
        ("1+2*3-4", 3),
        ("7-2-1", 4),
        ("-7/2", -3),
        ("-7%2", -1),
        ("1<<2+1", 8),
        ("6&3|8^1", 11),
        ("2<3==1", 1),
        ("0?1:0?2:3", 3),
        ("!5+~5", -6),
        ("1||1/0", 1),
        ("min(4,2,3)+max(1,5)+abs(-2)", 9),
    ],
)
def test_operators_are_those_of_c(cli, expression, value):
    assert cli(f"array max 1x1 --score a:{expression}").split()[0] == str(value)


@pytest.mark.parametrize("form", ["", "--json"])
@pytest.mark.parametrize("verb", ["find", "max"])
@pytest.mark.parametrize("board", ["1x1", "1x3", "3x1", "aztec:2", "2x2x2", "triangle:3"])
def test_answers_read_back(cli, verb, board, form):
    question = f"{board} --values=-1,2,10 --where neighbours:count(x)==0 --score a:a"
    cli(f"array check {question} --given -", cli(f"array {verb} {question} {form}"))


def test_find_needs_no_count(cli):
    found = json.loads(cli("array find 40x40 --values 1..4 --where king:count(x)==0 --json"))
    assert len(found["array"]) == 40
    cli.error(1, "array find 40x40 --values 1..3 --where king:count(x)==0")


@pytest.mark.parametrize(
    "signature, first",
    [("2,1", 2), ("(3,-1,-1)", 3), ("signature(2,1).", 2), ("a(n)=2*a(n-1)+a(n-2),forn>5", 2)],
)
def test_a_signature_is_proved(cli, signature, first):
    proof = cli(f"array series nx2 {HARD_SQUARES} --recurrence --signature {signature}")
    assert proof == f"proved for n >= {first}\n"


def test_a_signature_may_hold_only_later(cli):
    assert cli("array series nx1 --where a/b/c:a==c --signature 1") == "proved for n >= 3\n"


@pytest.mark.parametrize(
    "text", ["Empirical:a(n)=3*a(n-1)\u2212a(n-2)-a(n-3).-_A._,2018", "{3,-1,-1}"]
)
def test_a_signature_may_be_pasted_whole(cli, text):
    assert cli(f"array series nx2 {HARD_SQUARES} --signature {text}") == "proved for n >= 3\n"


def test_a_range_is_part_of_the_claim(cli):
    question = "array series nx1 --where a/b/c/d:a==b --from 1 --signature"
    assert "holds for n >= 4" in cli.error(1, f"{question} a(n)=a(n-1)forn>1")
    assert cli(f"{question} a(n)=a(n-1)forn>=4") == "proved for n >= 4\n"
    assert "first at n = 6" in cli.error(1, f"{question} a(n)=2*a(n-1)forn>5")


@pytest.mark.parametrize("rule, doubt", [("abc:a<b<c", b"chain"), ("ab:(a-b)^2<=1", b"power")])
def test_a_rule_that_reads_otherwise_in_c_is_warned_of(cli, rule, doubt):
    assert doubt in cli.run(f"array count 3x3 --where {rule}").stderr
    assert cli.run("array count 3x3 --where abc:a<b==b<c^1").stderr == b""


def test_blank_lines_may_follow_an_array(cli):
    cli("array check 2x2 --where ab:a!=b --given -", "0 1\n1 0\n\n  \n")


def test_a_false_signature_is_refuted(cli):
    reason = cli.error(1, "tile series 4xn --signature 1,5,1")
    assert "fails first at n = 4, where it gives 37 and the term is 36" in reason


def test_the_recurrence_of_a296310(cli):
    answer = cli("array series nx5 --where king:x==0||sum==3||sum==6 --from 1 --recurrence")
    assert answer.startswith("order 50\nsignature (1,1,67,-59,-62,-1809,")


def test_a_count_resumes(cli):
    question = f"array count 24x24 {HARD_SQUARES}"
    cli.run(f"{question} --checkpoint saved --checkpoint-every 0 --timeout 0.05", code=3)
    assert cli(f"{question} --checkpoint saved") == cli(question)


@pytest.mark.parametrize("board", ["3x4", "hexagon:2", "2x2x2"])
def test_pictures(cli, board):
    picture = cli(f"array find {board} --values 0..2 --where neighbours:count(x)==0 --format svg")
    assert picture.rstrip().endswith("</svg>")
