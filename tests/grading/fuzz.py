"""Fuzz the extractor and the structure reader: `pip install atheris; python tests/grading/fuzz.py -max_total_time=300`.

Any exception is a finding. Add its input to the tests.
"""

import sys

import atheris

with atheris.instrument_imports(include=["evalscope_math"]):
    import evalscope_math.grading.numeric._sampling  # noqa: F401
    from evalscope_math.grading import grade, group_answers

PIECES = [
    *r"""\boxed{ \text{ \frac \sqrt \binom \sum_{k=1}^ \log \sin \gcd( \max \lfloor \rfloor
    \begin{pmatrix} \end{pmatrix} \\ & \pm
    \mp \cup \setminus \in \le \ne \infty \pi \circ \overline \dot \ldots \{ \} \% \$ \( \) \[ \]
    \pmod \over \mathbb{R} \approx
    { } ( ) [ ] | ^ _ + - * / = < > , ; : . ! ' " $ ** 0 1 2 10 000 x y n i e A m E and or is the not cm million three
    base when Answer: answer <answer> </answer> "answer": </think> So 答案 或 万 ² ½ √ ٣ ① ǅ""".split(),
    " ",
    " ",
    "\n",
]
GOLDS = ["1", "x+1", "(1,2)", "1,2", "x>1", "y=2x", r"\text{(A)}", r"10\%", "x=1,y=2", r"\frac13"]


def check(data):
    text = "".join(PIECES[byte] if byte < len(PIECES) else chr(byte - 128 + 32) for byte in data[1:])
    gold = GOLDS[data[0] % len(GOLDS)] if data else "1"
    grade(response=text, gold=gold, problem=text)
    grade(response=f"\\boxed{{{text}}}", gold=gold)
    group_answers([text, text + " ", gold])
    grade(response=f"\\boxed{{{gold}}}", gold=text.replace("boxed", "") + "1")


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
