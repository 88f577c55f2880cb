title: Qwen3, thinking
source: github.com/QwenLM/Qwen3, page 13 of the technical report (7a2f61ff)
models: [Qwen3-*B]
thinking: true
prompt: boxed
sampling:
  temperature: 0.6
  top_p: 0.95
  top_k: 20
  extra_body: {chat_template_kwargs: {enable_thinking: true}}
max_tokens: {aime*: 38912, "*": 32768}
datasets: [math_500, aime24, aime25]
repeats: {aime*: 64, hmmt*: 64, math_500: 4, "*": 16}
our_choice:
  prompt: Not stated.
  system_prompt: Not stated.
  repeats: Outside AIME.
