// The two views of the selected responses: one row a response, and problems by model.

const PAGE_SIZE = 25;
const PREVIEW_LENGTH = 90;
const MOST_NAMED_COLUMNS = 6;

const badges = (response) =>
  response.verdict.outcomes.map((name) => element(`span.badge.${name}`, {}, outcomeNames[name]));

function responseRow(response) {
  const { problem, model, answer, gold, excerpt } = response;
  const ending = typeof excerpt.at(-1) === "string" ? excerpt.at(-1).trimEnd() : "";
  const preview = element(
    "span.ending",
    {},
    `none; ends “${ending.length > PREVIEW_LENGTH ? "…" : ""}${ending.slice(-PREVIEW_LENGTH)}”`,
  );
  const link = element(
    "a.response",
    { href: addressWith({ response: response.index + 1 }) },
    element("span.badges", {}, ...badges(response)),
    element(
      "span.about",
      {},
      problemOpening(problem),
      element("small", {}, swatch(model), element("b", {}, model.name), ` · ${problemLabels(problem).join(" · ")}`),
    ),
    element("span.value", { "data-label": "Gold" }, typesetAnswer(gold)),
    element("span.value", { "data-label": "Answer" }, answer.text || !ending ? typesetAnswer(answer) : preview),
  );
  return element("li", {}, link);
}

/** A model's attempts at one problem. It leads to the response, or to the list of them. */
function gridCell(problem, model) {
  const attempts = problem.responses.filter((response) => response.model === model);
  if (!attempts.length) return element("span.cell.absent", { title: `${model.name}: not asked` }, "·");
  const right = attempts.filter((response) => has(response, "right")).length;
  const others = Object.keys(outcomeNames).filter(
    (name) => !["right", "wrong"].includes(name) && attempts.some((response) => has(response, name)),
  );
  const label = [
    `${model.name}: ${right} of ${attempts.length} right`,
    ...others.map((name) => outcomeNames[name]),
  ].join("; ");
  const href =
    attempts.length === 1
      ? addressWith({ response: attempts[0].index + 1 })
      : addressOf({ problem: problem.index + 1, model: model.name });
  const allMissing = attempts.every((response) => has(response, "missing"));
  const sign = allMissing ? "–" : attempts.length > 1 ? `${right}/${attempts.length}` : right ? "✓" : "✗";
  const kind = allMissing ? "missing" : right === attempts.length ? "right" : right ? "mixed" : "wrong";
  const cell = element(`a.cell.${kind}`, { href, title: label, "aria-label": label }, sign);
  cell.classList.toggle("doubtful", others.includes("doubtful"));
  return cell;
}

function gridRow(problem, columns) {
  const title = element(
    "a.about",
    { href: addressOf({ problem: problem.index + 1 }) },
    problemOpening(problem),
    element(
      "small",
      {},
      problem.unsolved && element("span.badge.wrong", {}, "Nobody solved"),
      " ",
      problemLabels(problem).join(" · "),
    ),
  );
  return element(
    "li.grid-row",
    {},
    title,
    element("span.cells", {}, ...columns.map((model) => gridCell(problem, model))),
  );
}

function gridHead(columns, shownProblems) {
  const shownBenchmarks = [...new Set(shownProblems.map((problem) => benchmarks[problem.benchmark]))];
  const signs = (model) =>
    [...new Set(shownBenchmarks.flatMap(({ runs }) => [...(runs[model.index]?.signs ?? "")]))].join("");
  const number = (model) => element("span.cell", { title: model.name }, swatch(model), String(model.index + 1));
  byId("grid-key").replaceChildren(
    ...columns.map((model) => element("li", {}, number(model), `${model.name} ${signs(model)}`)),
  );
  const named = (model) =>
    element("span.cell.name", {}, element("span", {}, ...breakable(model.name), ` ${signs(model)}`));
  byId("grid-columns").replaceChildren(...columns.map(number), ...columns.map(named));
  byId("responses").classList.toggle("few-models", columns.length <= MOST_NAMED_COLUMNS);
}

/** Fills the list with one page of rows, and lets the button add more. */
function showPaged(items, noun, row) {
  const [list, more] = [byId("rows"), byId("more")];
  const showMore = (count) => {
    const rows = items.slice(list.children.length, list.children.length + count).map(row);
    list.append(...rows);
    byId("shown").textContent = items.length
      ? `${list.children.length.toLocaleString("en")} of ${counted(items.length, noun)}`
      : "No response matches these filters.";
    more.hidden = list.children.length >= items.length;
    return rows;
  };
  more.onclick = () =>
    showMore(4 * PAGE_SIZE)[0]
      .querySelector("a")
      .focus({ preventScroll: true });
  list.replaceChildren();
  showMore(PAGE_SIZE);
}

function showList(state, selected) {
  const byProblem = state.view === "problems";
  for (const tab of document.querySelectorAll("[data-view]")) {
    tab.href = addressWith({ view: tab.dataset.view, response: "" });
    tab.setAttribute("aria-current", Boolean(tab.dataset.view) === byProblem);
  }
  byId("response-head").hidden = byProblem;
  byId("grid-head").hidden = !byProblem;
  if (!byProblem) return showPaged(selected, "response", responseRow);

  const shownProblems = [...new Set(selected.map((response) => response.problem))];
  shownProblems.sort((a, b) => b.unsolved - a.unsolved || a.index - b.index);
  const columns = models.filter((model) => shownProblems.some((problem) => runOf(model, problem)));
  gridHead(columns, shownProblems);
  showPaged(shownProblems, "problem", (problem) => gridRow(problem, columns));
}
