title: QwQ-32B
source: github.com/QwenLM/QwQ, eval/ and the README (620a5ead)
models: [QwQ-32B]
thinking: true
prompt: boxed
sampling: {temperature: 0.6, top_p: 0.95, top_k: 40}
max_tokens: 32768
datasets: [math_500, aime24, aime25]
repeats: {aime*: 64, hmmt*: 64, math_500: 4, "*": 16}
our_choice:
  repeats: Outside AIME.
