// The report's data, with its pointers resolved.

const { models, benchmarks } = readJson("report");
const { outcomeNames, problems, responses } = unpack(readJson("verdicts"), readJson("texts"));

function unpack(saved, excerpts) {
  const answers = saved.answers.map(([text, tree]) => ({ text, tree }));
  const problems = saved.problems.map((problem, index) => ({ ...problem, index, responses: [] }));
  const responses = saved.responses.map(
    ([problem, model, gold, answer, verdict, file, line, length, tokens], index) => ({
      index,
      problem: problems[problem],
      model: models[model],
      gold: answers[gold],
      answer: answers[answer],
      verdict: saved.verdicts[verdict],
      where: [saved.files[file], line].filter(Boolean).join(", "),
      length,
      tokens,
      excerpt: excerpts[index],
    }),
  );
  for (const response of responses) response.problem.responses.push(response);
  return { outcomeNames: saved.outcomeNames, problems, responses };
}

const has = (response, outcome) => response.verdict.outcomes.includes(outcome);
const runOf = (model, problem) => benchmarks[problem.benchmark].runs[model.index];

function problemLabels(problem) {
  return [benchmarks[problem.benchmark].title, problem.level, problem.subject, problem.contest, problem.id].filter(
    Boolean,
  );
}

const PALETTE = [
  "#2a78c8",
  "#e58a00",
  "#169c74",
  "#d5485a",
  "#9068d8",
  "#1bb3cc",
  "#9c6a35",
  "#e878c4",
  "#8aab18",
  "#ad2f86",
  "#5552e0",
  "#d4b800",
];

/** Past the palette, the golden angle keeps each new hue far from the last ones. */
const colourOf = (index) => PALETTE[index] ?? `hsl(${Math.round(index * 137.5) % 360}, 55%, ${index % 2 ? 42 : 60}%)`;

function swatch(model) {
  const node = element("span.swatch", { "aria-hidden": "true" });
  node.style.background = colourOf(model.index);
  return node;
}
