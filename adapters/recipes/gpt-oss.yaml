title: gpt-oss, at high reasoning effort
source: github.com/openai/gpt-oss, gpt_oss/evals/aime_eval.py and the README (7b583341)
models: [gpt-oss-20b, gpt-oss-120b]
thinking: true
prompt: "\n{question}\nPlease reason step by step, and put your final answer within \\boxed{}.\n"
sampling: {temperature: 1.0, top_p: 1.0, reasoning_effort: high}
max_tokens: 131072
whole_context: true
datasets: [aime25]
repeats: {math_500: 4, "*": 8}
our_choice:
  sampling: The effort; the maker's script runs low, medium and high.
  repeats: Outside AIME 2025, the one maths benchmark in the maker's script.
