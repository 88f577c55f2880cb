"""The vocabulary. Each word is listed once, under the part that it plays."""


def listed(text: str) -> frozenset[str]:
    return frozenset(text.split())


_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split()
NUMBERS = {word: value for value, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
ORDINALS = {word: value for value, word in enumerate(_ORDINALS, start=1)}
ORDINAL_ENDINGS = listed("st nd rd th")
_DENOMINATORS = {"quarter": 4, "hundredth": 100, "thousandth": 1000} | dict(list(ORDINALS.items())[2:])
DENOMINATORS = {"half": 2, "halves": 2} | _DENOMINATORS | {f"{word}s": n for word, n in _DENOMINATORS.items()}
FACTORS = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7}
FACTORS |= {"billion": 10**9, "trillion": 10**12, "万": 10**4, "亿": 10**8}

ANSWER = listed(
    "answer answers 答案 答え 答 απάντηση 정답 답 ответ відповідь réponse respuesta resposta antwort risposta "
    "antwoord odpowiedź cevap jawaban उत्तर الإجابة الجواب پاسخ คำตอบ"
) | {"đáp án"}
"""The word for "answer" in the major languages."""

# What introduces a value.
COPULAS = listed(
    "is are be was were equals equal becomes get obtain gives giving yields simplifies reduces evaluates it's "
    "that's leaving comes"
)
COUNTING = listed("there has have had total altogether")
FILLERS = listed("indeed just also about to us a an of at with left total remainder therefore thus then hence ,")
CONCLUDING = listed("so therefore thus hence consequently finally then overall conclusion whose ⇒")

# What follows a value without changing it.
REASONS = listed("since because as check")
RESTATING = listed("i.e. namely equivalently approximately about roughly")
ASIDES = listed("since because as which i.e. e.g. namely not")
CONDITIONS = listed("for where when whenever with at if attained achieved reached occurring provided")
PREMISES = listed("given let if for with from when using substituting setting in after at since because as")
PREPOSITIONS = listed(
    "for where when with at if in on of to by from after before during among across that who between into using"
)
AFFIRMING = listed(
    "correct right answer confident confirms confirmed verified checked checks matches consistent satisfies works "
    "valid required desired expected claimed unique attained attainable achieved achievable occurs done hope "
    "believe follows complete free"
)

# What casts doubt on a value, or makes it another value.
NEGATIONS = listed("not no never none neither nor cannot can't couldn't isn't aren't don't doesn't didn't won't")
HEDGES = listed(
    "tested tried doubt naive maybe perhaps possibly probably might could guess unsure uncertain whether unless "
    "alternatively depending candidate tentative tentatively bound estimate"
)
REJECTING = listed(
    "rule ruled wrong incorrect false invalid impossible rejected reject excluded discarded discard extraneous "
    "spurious fails fail failed contradiction contradicts mistake error oops miscounted tempting"
)
CORRECTING = listed(
    "wait actually sorry instead rather but however correction corrected correcting correct should now mean no "
    "not right"
)
SUPERSEDED = listed(
    "i earlier previous previously initially originally before revised rechecking fixing fixed replace typo attempt"
)
GIVING_UP = listed("unable stuck insufficient unfortunately")
SOLVING = listed(
    "solve solved determine determined find finish provide give compute calculate proceed tell decide answer "
    "narrow know sure certain enough right correct verify idea"
)
"""Negated, these give up or take back: "I cannot tell", "that is not right"."""
PLANNING = listed("let let's i'll suppose assume try next consider recall wait hmm still continue check")
OPERATIONS = listed("add subtract multiply divide substitute plug")
NUMBERED = listed("step case page part problem theorem lemma equation figure")
SCALING = listed(
    "loss than plus minus half twice double doubled triple tripled halved squared cubed negated reciprocal opposite"
)
ALTERING = SCALING.union(DENOMINATORS) | listed(
    "least most over under above below beyond exceeds exceed except but negative inverse factorial root power "
    "multiple multiples divisible divides divided multiplied reversed repeating recurring nearly almost onwards "
    "upwards tens dozens hundreds thousands millions billions lakhs crores"
)
BOUNDS = listed("least most minimum maximum best worst")
"""After "at", these make a value a bound."""

ARTICLES = listed("the a an")
NAMING = (
    ARTICLES
    | ANSWER
    | listed(
        "only just exactly about approximately minimum maximum min max smallest largest greatest total final "
        "answer result value area volume length sum product difference remainder probability "
        "day year grade page point degree option choice line interval set matrix vector both either"
    )
)
"""What may stand before a value as its name."""
TOTALS = listed("total sum product difference altogether answer result remainder")

DOUBTING = NEGATIONS | HEDGES | REJECTING | ALTERING
MEANINGFUL = DOUBTING | COPULAS | CONCLUDING | ASIDES | {*NUMBERS, *FACTORS, "or", "and", "mod", "if", "at", "works"}
"""Words that are never the name of what is counted, even where the problem uses them."""

SHORT = listed("or is be no of at to if it so up by as on an we he me my do go us am pm st nd rd th")
"""The words of two letters. Any other pair of letters is a product."""

_TRANSLATIONS = {
    "is": "是 为 剩 还剩 剩下 等于 равен равна равно",
    "get": "得 得到 可得 解得",
    "so": "所以 因此 故 综上 综上所述 于是 从而 итак следовательно значит",
    "since": "因为 由于",
    "i.e.": "即",
    "where": "其中",
    "when": "当 此时",
    "if": "如果 若",
    "and": "和 与 及 以及 且 и und",
    "or": "或 或者 или oder",
    "has": "有",
    "total": "合计 共 一共 总共 共有 一共有 总共有 总计 之和 总和",
    "about": "约 大约",
    "not": "不 不是 没有 并非",
    "maybe": "可能 也许 或许 大概 不确定",
    "wrong": "不对 错了 有误 错误 舍去 矛盾",
    "unable": "无法 不知道 算不出",
    "should": "应 应该 更正",
    "wait": "等等",
    "next": "接下来 首先 我们先 假设",
    "than": "больше меньше 多 倍 负 大于 小于 超过 以上 以下 至少 至多 左右 分之 的平方 的立方 的倍数 的一半",
    "answer": "答案",
    "value": "第 最大值 最小值",
    "item": "个 只 名 支 种 条 本 人 次 件 张 位 岁",
    "yes": "是的",
    # These hold one of the words above, and mean something else.
    "different": "不同",
    "how": "多少",
    "polygon": "多边形",
    "story": "故事",
    "all": "所有",
    "inequality": "不等式",
    "rational": "有理数",
}
TRANSLATIONS = {foreign: word for word, spellings in _TRANSLATIONS.items() for foreign in spellings.split()}
