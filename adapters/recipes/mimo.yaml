title: MiMo-7B-RL
source: github.com/XiaomiMiMo/MiMo, the README and the technical report (3a3fe65e)
models: [MiMo-7B-RL*]
thinking: true
prompt: boxed
sampling: {temperature: 0.6, top_p: 0.95}
max_tokens: 32768
datasets: [math_500, aime24, aime25]
repeats: {aime*: 32, hmmt*: 32, math_500: 1, "*": 16}
our_choice:
  prompt: Not stated.
  system_prompt: The maker advises an empty one; none is sent.
  repeats: Outside AIME and MATH-500.
