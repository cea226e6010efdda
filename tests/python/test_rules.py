import numpy
import pytest

from gridtally import BadInput, NoSolution, array


def test_a_function_stands_for_an_expression():
    assert array.count("3x3", where=("neighbours", lambda x, around: x * sum(around) == 0)) == 63
    unequal = [(window, lambda a, b: a != b) for window in ("ab", "a/b")]
    assert array.count("3x3", values=range(3), where=unequal) == 246


def test_a_function_that_fails_is_reported():
    with pytest.raises(BadInput, match="fails where the window has"):
        array.count("2x2", where=("ab", lambda a, b: a // b))


def test_an_array_reads_back():
    rule = "king: count(x) == 0"
    found = array.find("3x4", values=range(4), where=rule)
    assert numpy.asarray(found).shape == (3, 4)
    assert not array.check("3x4", given=found, values=range(4), where=rule)


def test_a_signature_is_proved_or_refuted():
    rule = "neighbours: x * sum == 0"
    assert array.series("nx2", where=rule, signature="2,1").proved_from == 2
    with pytest.raises(NoSolution, match="n = 2"):
        array.series("nx2", where=rule, signature="2,2")
