import pytest

from evalscope_math.grading import grade


@pytest.mark.parametrize(
    ("gold", "response", "correct"),
    [
        pytest.param("1250", "Yhteensä siis 1,250 omenaa", False, id="another language"),
        pytest.param(r"\frac{3}{7}", "<result><num>3</num><den>7</den></result", False, id="another markup"),
        pytest.param("Ann", "Ann runs fastest of them all.", False, id="a word in a sentence"),
        pytest.param("5", r"\boxed{5 \text{ give or take}}", False, id="unreadable"),
        pytest.param("5", r"\boxed{9^{9^{9^9}}}", False, id="past a limit"),
        pytest.param("5", r"\boxed{x = 5. \text{ So the point is } (6, 0).}", False, id="working that holds the gold"),
        pytest.param("5", r"\boxed{4} or rather five, 5", False, id="last words that hold the gold"),
        pytest.param("5", r"So $\boxed{5}$. Then $\boxed{6}$.", False, id="another box"),
        pytest.param("0.33", r"\boxed{0.3333}", False, id="a rounded gold"),
        pytest.param("5 cm", r"\boxed{5 \text{ mm}}", False, id="only the unit differs"),
        pytest.param("2k", r"\boxed{\text{all even numbers}}", False, id="words for a formula"),
        pytest.param("5", r"\boxed{(5, 0)}", False, id="the gold inside the answer"),
        pytest.param(r"\oint x", r"\boxed{5}", False, id="an unreadable gold"),
        pytest.param("12", "So she buys 12 boxes.", True, id="a weak reading"),
        pytest.param("0.5", r"\boxed{\sin 30^\circ}", True, id="not worked out"),
    ],
)
def test_in_doubt(gold, response, correct):
    verdict = grade(response=response, gold=gold)
    assert (verdict.doubtful, verdict.correct) == (True, correct)


@pytest.mark.parametrize(
    ("gold", "response"),
    [
        ("5", r"\boxed{5}"),
        ("5", "The answer is 5."),
        ("5", "So the total is 5."),
        ("5", r"We tried 5, which fails. \boxed{6}"),
        ("5", r"\boxed{15}"),
        ("x + 1", r"\boxed{x + 2}"),
        ("even", r"\boxed{odd}"),
        (r"\frac13", r"\boxed{0.33}"),
        ("5", "I give up."),
        ("5", r"<think>\boxed{5}"),
    ],
)
def test_beyond_doubt(gold, response):
    assert not grade(response=response, gold=gold).doubtful


def test_an_answer_before_a_runaway_may_be_thinking():
    runaway = "\n\nBut let us check again, and " * 100
    verdict = grade(response=rf"So \boxed{{14}}.{runaway}", gold=14)
    assert (verdict.correct, verdict.doubtful) == (True, True)
    assert grade(response=f"Yes. So final answer: 14.{runaway}", gold=14).answer is None
