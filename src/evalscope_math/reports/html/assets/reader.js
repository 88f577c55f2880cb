// One response, opened.

const REASONING_END = "</think>";
const MOST_NEIGHBOURS = 64;

/** The excerpt as text, with its answer marked, its cuts named and its reasoning dimmed. */
function excerptNodes(excerpt) {
  const closing = excerpt.findLastIndex((part) => typeof part === "string" && part.includes(REASONING_END));
  return excerpt.flatMap((part, index) => {
    if (typeof part === "number") return element("span.cut", {}, `${counted(part, "character")} left out`);
    if (Array.isArray(part)) return element("mark", {}, part[0]);
    if (index > closing) return part;
    const end = index < closing ? part.length : part.lastIndexOf(REASONING_END) + REASONING_END.length;
    return [element("span.soft", {}, part.slice(0, end)), part.slice(end)];
  });
}

function textNote(response) {
  const { excerpt, answer, verdict } = response;
  if (has(response, "missing")) return "There is no response.";
  if (!excerpt.length) return "The response is empty.";
  if (excerpt.every((part) => typeof part === "number")) return "The text was not kept; its file has it.";
  return [
    verdict.truncated && "The server cut this response off at its token limit.",
    answer.text &&
      !excerpt.some(Array.isArray) &&
      "The extracted answer does not stand word for word in the text shown.",
  ]
    .filter(Boolean)
    .join(" ");
}

function answerCard(title, answer) {
  const written = answer.tree && element("code.soft", {}, answer.text);
  return element("div.card", {}, element("h3", {}, title), element("div.large", {}, typesetAnswer(answer)), written);
}

function facts(response) {
  const { verdict, model, problem, length, tokens, where } = response;
  const harness = runOf(model, problem).harness || "the harness";
  const rows = {
    Reason: verdict.reason,
    "Found by": verdict.rule,
    Doubt: has(response, "doubtful") && "The grader may be wrong here; a person should look",
    Harness: verdict.harnessCorrect !== null && `Judged ${verdict.harnessCorrect ? "right" : "wrong"} by ${harness}`,
    Length: [length && counted(length, "character"), tokens && counted(tokens, "token")].filter(Boolean).join(", "),
    Source: where,
  };
  return Object.entries(rows).flatMap(([name, value]) =>
    value ? [element("dt", {}, name), element("dd", {}, value)] : [],
  );
}

/** Each model's attempts at the same problem, the open one ringed. */
function neighbours(open) {
  const link = (response) => {
    const [kind] = response.verdict.outcomes;
    const label = `${response.model.name}: ${outcomeNames[kind]}; answer ${response.answer.text || "none"}`;
    const attributes = { href: addressWith({ response: response.index + 1 }), title: label, "aria-label": label };
    const cell = element(
      `a.cell.${kind}`,
      { ...attributes, "aria-current": response === open },
      { right: "✓", wrong: "✗" }[kind] ?? "–",
    );
    cell.classList.toggle("doubtful", has(response, "doubtful"));
    return cell;
  };
  return models.flatMap((model) => {
    const attempts = open.problem.responses.filter((response) => response.model === model);
    const all = element(
      "a",
      { href: addressOf({ problem: open.problem.index + 1, model: model.name }) },
      `all ${attempts.length}`,
    );
    const cells = element(
      "span.cells",
      {},
      ...attempts.slice(0, MOST_NEIGHBOURS).map(link),
      attempts.length > MOST_NEIGHBOURS && all,
    );
    return attempts.length
      ? element("li", {}, element("span", {}, swatch(model), ...breakable(model.name)), cells)
      : [];
  });
}

function showReader(state, selected) {
  const [reader, response] = [byId("reader"), responses[state.response - 1]];
  if (!response) return reader.close();
  const { model, problem } = response;
  byId("reader-title").replaceChildren(...badges(response), element("span", {}, ...breakable(model.name)));
  byId("reader-labels").textContent = problemLabels(problem).join(" · ");
  byId("reader-problem").replaceChildren(typesetProblem(problem));
  byId("reader-source").textContent = problem.text;
  byId("reader-answers").replaceChildren(
    answerCard("Gold", response.gold),
    answerCard("Extracted answer", response.answer),
  );
  byId("reader-facts").replaceChildren(...facts(response));
  byId("reader-note").textContent = textNote(response);
  byId("reader-text").replaceChildren(...excerptNodes(response.excerpt));
  byId("reader-text").hidden = !response.excerpt.length;
  byId("reader-others").replaceChildren(...neighbours(response));

  const position = selected.indexOf(response);
  byId("reader-position").textContent =
    position < 0 ? "" : `${position + 1} of ${selected.length.toLocaleString("en")}`;
  for (const [id, step] of [
    ["previous", -1],
    ["next", 1],
  ]) {
    const other = position < 0 ? undefined : selected[position + step];
    byId(id).setAttribute("aria-disabled", !other);
    byId(id).onclick = () => other && go(addressWith({ response: other.index + 1 }), { replace: true });
  }

  if (!reader.open) reader.showModal();
  const text = byId("reader-text");
  const mark = [...text.querySelectorAll("mark")].at(-1);
  text.scrollTop = mark ? mark.offsetTop - text.clientHeight / 2 : text.scrollHeight;
  if (!reader.contains(document.activeElement)) text.focus({ preventScroll: true });
}

function setUpReader() {
  const reader = byId("reader");
  const leave = () => {
    const last = currentState().response;
    go(addressWith({ response: "" }), { replace: true });
    // The browser returns to the row that was opened, but the reader may have leafed on from it.
    if (byId("rows").contains(document.activeElement))
      byId("rows")
        .querySelector(`[href$="response=${Number(last)}"]`)
        ?.focus();
  };
  byId("close").addEventListener("click", leave);
  reader.addEventListener("click", (event) => event.target === reader && leave());
  reader.addEventListener("close", () => !reader.open && currentState().response && leave());
  reader.addEventListener("keydown", (event) => {
    const button = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
    if (button && !event.altKey && !event.metaKey && !event.shiftKey) byId(button).click();
  });
}
