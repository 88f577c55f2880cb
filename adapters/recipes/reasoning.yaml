title: Any reasoning model
source: Our choice throughout; the settings are those that most makers' protocols share
thinking: true
prompt: boxed
sampling: {temperature: 0.6, top_p: 0.95}
max_tokens: 32768
datasets: [math_500, aime24, aime25, beyondaime]
repeats: {aime*: 32, hmmt*: 32, math_500: 4, "*": 8}
