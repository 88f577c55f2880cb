"""One spelling for each symbol, however LaTeX, Unicode or plain text writes it."""

import unicodedata

FUNCTIONS = frozenset(
    "sin cos tan cot sec csc arcsin arccos arctan arccot arcsec arccsc sinh cosh tanh log ln exp sqrt cbrt "
    "gcd lcm max min floor ceil abs binom".split()
)

OPENERS = frozenset(("(", "[", "{", r"\{", "⟨", "⌊", "⌈", r"\begin{matrix}", r"\begin{cases}"))
CLOSERS = frozenset((")", "]", "}", r"\}", "⟩", "⌋", "⌉", r"\end"))

WRAPPERS = frozenset("mathbf mathit mathsf mathtt mathcal mathbb Bbb boldsymbol bm boxed fbox underline vec".split())
"""Commands that only change how their argument looks."""
TEXT_WRAPPERS = frozenset(
    "text textbf textit textrm textsf texttt textnormal mbox hbox mathrm emph operatorname".split()
)

INEQUALITIES = frozenset("<≤>≥≠")
RELATIONS = INEQUALITIES | {"="}

NUMBER_SETS = {"R": "ℝ", "Z": "ℤ", "N": "ℕ", "Q": "ℚ", "C": "ℂ"}

_SPELLINGS = {
    "": r"\left \right \middle \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \biggl \biggr \Biggl \Biggr \limits"
    r" \large \Large \LARGE \huge \Huge \small"
    r" \displaystyle \textstyle \rm \bf \it \! \hline \checkmark \blacksquare \qed \( \) \[ \] \ $ ` \" \' \n "
    '" “ ” 「 」 ✅ ✓ ✔ ∎ \u200b \u2060 \ufeff \ufe0f',
    " ": r"\, \; \: \> \quad \qquad \enspace \thinspace \space ~",
    "-": "− – ‐ ‑",
    "*": r"\cdot \times \ast × · ⋅ ∙ ∗",
    "/": r"\div ÷ ⁄ ∕",
    "±": r"\pm +/-",
    "∓": r"\mp",
    "<": r"\lt",
    ">": r"\gt",
    "≤": r"\le \leq \leqslant \leqq <= ⩽ ≦",
    "≥": r"\ge \geq \geqslant \geqq >= ⩾ ≧",
    "≠": r"\ne \neq \not= \not\equiv !=",
    "=": r"\equiv ≡ == :=",
    "≈": r"\approx \simeq \doteq",
    "∈": r"\in",
    "∤": r"\nmid",
    "∉": r"\notin \not\in",
    "∪": r"\cup \bigcup union",
    "∩": r"\cap \bigcap",
    "∖": r"\setminus \backslash \smallsetminus",
    "∞": r"\infty infinity inf oo",
    "∅": r"\emptyset \varnothing \empty Ø ⌀",
    "°": r"\circ \degree \textdegree º ˚ ∘",
    "%": r"\%",
    "&": r"\&",
    "#": r"\#",
    r"\{": r"\lbrace",
    r"\}": r"\rbrace",
    "⟨": r"\langle 〈",
    "⟩": r"\rangle 〉",
    "[": r"\lbrack 【",
    "]": r"\rbrack 】",
    "⌊": r"\lfloor",
    "⌋": r"\rfloor",
    "⌈": r"\lceil",
    "⌉": r"\rceil",
    "|": r"\vert \lvert \rvert \mid \| ∣",
    ":": r"\colon ∶",
    ",": "、",
    ".": "。",
    "…": r"\ldots \cdots \dots ... ⋯",
    "∠": r"\angle \measuredangle",
    "△": r"\triangle",
    "'": r"\prime ′ ’",
    "\\\\": r"\newline \cr",
    "⇒": r"\implies \Rightarrow \Longrightarrow \iff \Leftrightarrow \leadsto \therefore => ⟹ ⇔ ∴",
    "→": r"\to \rightarrow \longrightarrow ->",
    "since": r"\Leftarrow \because",
    "mod": r"\mod \bmod \pmod modulo",
    "or": r"\lor \vee",
    "and": r"\land \wedge",
    "for": r"\forall ∀",
    "dollar": r"\$ \textdollar",
    "€": r"\euro",
    "£": r"\pounds",
    "celsius": "℃",
    "fahrenheit": "℉",
    r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
    r"\binom": r"\dbinom \tbinom",
    r"\overline": r"\bar",
    r"\log": r"\lg lg",
    r"\sqrt": "√",
    r"\cbrt": "∛",
    r"\arcsin": "asin",
    r"\arccos": "acos",
    r"\arctan": "atan arctg",
    "T": r"\top \intercal",
    "l": r"\ell",
    "ħ": r"\hbar",
    "Å": r"\AA",
    "π": "pi",
    "α": "alpha",
    "β": "beta",
    "λ": r"\lambda",
    "Λ": r"\Lambda",
    "ε": r"\varepsilon ϵ",
    "φ": r"\varphi ϕ",
    "θ": r"\vartheta theta",
}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta kappa mu nu xi pi rho sigma tau phi chi psi omega".split()

SYMBOLS = {
    spelling: symbol for symbol, spellings in _SPELLINGS.items() for spelling in spellings.split(" ") if spelling
}
SYMBOLS |= {"\\ ": " ", "\\\n": " "}
SYMBOLS |= {f"\\{name}": unicodedata.lookup(f"GREEK SMALL LETTER {name}") for name in _GREEK}
SYMBOLS |= {f"\\{name.title()}": unicodedata.lookup(f"GREEK CAPITAL LETTER {name}") for name in _GREEK}
