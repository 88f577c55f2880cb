title: Seed-OSS-36B-Instruct
source: github.com/ByteDance-Seed/seed-oss, the README (98e12be7)
models: [Seed-OSS-36B-Instruct]
thinking: true
prompt: boxed
sampling: {temperature: 1.1, top_p: 0.95}
max_tokens: 65536
datasets: [aime24, aime25, beyondaime]
repeats: {aime*: 32, hmmt*: 32, math_500: 4, "*": 16}
our_choice:
  prompt: Not stated.
  system_prompt: Not stated.
  max_tokens: Not stated. The model's thinking is unlimited by default.
  repeats: Not stated.
