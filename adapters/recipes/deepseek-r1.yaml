title: DeepSeek-R1 and its distills
source: github.com/deepseek-ai/DeepSeek-R1, the paper's "Evaluation Setup" (0cf78561) and the README (00f3296a)
models: [DeepSeek-R1, DeepSeek-R1-Distill-*]
thinking: true
prompt: boxed
sampling: {temperature: 0.6, top_p: 0.95}
max_tokens: 32768
datasets: [math_500, aime24]
repeats: {aime*: 64, hmmt*: 64, math_500: 4, "*": 16}
our_choice:
  prompt: The maker advises this instruction, but does not say that it was the evaluation's.
  thinking: The maker starts each reply with <think>; here the server's chat template must do that.
  repeats: Outside AIME. The paper says only "between 4 and 64", by the size of the benchmark.
