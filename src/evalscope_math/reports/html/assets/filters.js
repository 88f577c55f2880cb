// The filters' controls, and which responses they select.

const SELECTS = ["model", "benchmark", "level", "subject"];
const TYPING_PAUSE_MS = 150;

const naturally = new Intl.Collator("en", { numeric: true }).compare;
const groupNames = (breakdown) =>
  [...new Set(problems.map((problem) => problem[breakdown]))].filter(Boolean).sort(naturally);
const same = (a, b) => a.toLowerCase() === b.toLowerCase();
const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const CHOICES = {
  model: models.map(({ name }) => [name, name]),
  benchmark: Object.entries(benchmarks).map(([name, { title }]) => [title, name]),
  level: groupNames("level").map((name) => [name, name]),
  subject: groupNames("subject").map((name) => [name, name]),
};

/** In "Level 5 Geometry circle", the level and the subject are filters, and "circle" is looked for in the text. */
function searchFor(query) {
  const groups = ["level", "subject", "contest"].flatMap((breakdown) =>
    groupNames(breakdown).map((name) => [breakdown, name]),
  );
  const wanted = {};
  const phrases = [];
  let rest = query.replace(/"([^"]+)"/g, (_, phrase) => (phrases.push(phrase), " "));
  for (const [breakdown, name] of groups.sort((a, b) => b[1].length - a[1].length)) {
    const pattern = new RegExp(`(^|\\s)${literal(name).replaceAll(" ", "\\s+")}(?=[\\s,]|$),?`, "i");
    if (!pattern.test(rest)) continue;
    (wanted[breakdown] ??= []).push(name);
    rest = rest.replace(pattern, " ");
  }
  const words = [...phrases, ...rest.split(/\s+/)].filter(Boolean).map((word) => new RegExp(literal(word), "i"));
  const textsOf = ({ problem, model, gold, answer, excerpt }) => [
    ...problemLabels(problem),
    problem.text,
    model.name,
    gold.text,
    answer.text,
    ...excerpt.flat().filter((part) => typeof part === "string"),
  ];
  return (response) =>
    Object.entries(wanted).every(([breakdown, names]) =>
      names.some((name) => same(name, response.problem[breakdown])),
    ) && words.every((word) => textsOf(response).some((text) => word.test(text)));
}

/** The responses that pass every filter but the outcome. */
function candidatesFor(state) {
  const found = searchFor(state.search);
  return responses.filter(
    (response) =>
      (!state.model || response.model.name === state.model) &&
      (!state.benchmark || response.problem.benchmark === state.benchmark) &&
      (!state.level || same(response.problem.level, state.level)) &&
      (!state.subject || same(response.problem.subject, state.subject)) &&
      (!state.problem || String(response.problem.index + 1) === state.problem) &&
      (!state.unsolved || response.problem.unsolved) &&
      found(response),
  );
}

function setUpFilters() {
  for (const name of SELECTS) {
    byId(name).addEventListener("change", () => go(addressWith({ [name]: byId(name).value })));
  }
  byId("unsolved").addEventListener("change", () => go(addressWith({ unsolved: byId("unsolved").checked ? "1" : "" })));
  let pause;
  byId("search").addEventListener("input", () => {
    clearTimeout(pause);
    const search = () => go(addressWith({ search: byId("search").value }), { replace: Boolean(currentState().search) });
    pause = setTimeout(search, TYPING_PAUSE_MS);
  });
  const occurring = Object.keys(outcomeNames).filter(
    (name) =>
      ["doubtful", "right", "wrong", "cut-off"].includes(name) || responses.some((response) => has(response, name)),
  );
  for (const outcome of ["", ...occurring]) {
    const chip = element("a.chip", { "data-outcome": outcome }, outcomeNames[outcome] ?? "All", " ", element("b", {}));
    byId("outcomes").append(chip);
  }
}

function showFilters(state, candidates) {
  for (const name of SELECTS) {
    const select = byId(name);
    // An address from another report must not show "All" above an empty list.
    const isKnown = !state[name] || CHOICES[name].some(([, value]) => value === state[name]);
    const choices = [[`All ${name}s`, ""], ...CHOICES[name], ...(isKnown ? [] : [[state[name], state[name]]])];
    if (select.length !== choices.length || !isKnown)
      select.replaceChildren(...choices.map((choice) => new Option(...choice)));
    select.value = state[name];
    select.hidden = choices.length === 1;
  }
  if (byId("search").value !== state.search) byId("search").value = state.search;
  byId("unsolved").checked = Boolean(state.unsolved);

  for (const chip of byId("outcomes").children) {
    const { outcome } = chip.dataset;
    const count = outcome ? candidates.filter((response) => has(response, outcome)).length : candidates.length;
    const isUnknown =
      outcome === "cut-off" && candidates.length && candidates.every(({ verdict }) => verdict.truncated === null);
    chip.lastChild.textContent = isUnknown ? "unknown" : count.toLocaleString("en");
    chip.href = addressWith({ outcome, response: "" });
    chip.setAttribute("aria-current", outcome === state.outcome);
  }

  const problem = problems[state.problem - 1];
  byId("one-problem").hidden = !state.problem;
  byId("one-problem").textContent = `Problem ${problem?.id ?? state.problem} ✕`;
  byId("one-problem").href = addressWith({ problem: "", response: "" });
  byId("clear").hidden = !FILTERS.some((name) => state[name]);
  byId("clear").href = addressOf({ view: state.view });
}
