"use strict";

const PAGE_SIZE = 50;
const byId = (id) => document.getElementById(id);
const wrong = JSON.parse(byId("wrong-answers").textContent);
let matching = [];

// Text only ever enters the page through append and textContent, never as markup.
function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function mathElement([tag, attributes, text, children]) {
  const node = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(text, ...children.map(mathElement));
  return node;
}

function answerCell(index) {
  const [text, tree] = wrong.answers[index];
  const cell = element("td", tree ? mathElement(tree) : text || element("small", "none"));
  cell.title = text;
  return cell;
}

function answerRow([problem, answer, reason, truncated, count]) {
  const [run, id, groups, text, gold, attempts] = wrong.problems[problem];
  const labels = [wrong.runs.length > 1 && wrong.runs[run], id, groups].filter(Boolean).join(" · ");
  const tally = element("td", `${count} of ${attempts}`);
  tally.className = "number";
  return element(
    "tr",
    element("td", element("details", element("summary", text || id)), element("small", labels)),
    answerCell(gold),
    answerCell(answer),
    element("td", truncated ? `${reason} (cut off)` : reason),
    tally,
  );
}

function showMore() {
  const body = byId("answers").tBodies[0];
  body.append(...matching.slice(body.rows.length, body.rows.length + PAGE_SIZE).map(answerRow));
  byId("shown").textContent = `${body.rows.length} of ${matching.length}`;
  byId("more").hidden = body.rows.length >= matching.length;
}

function applyFilters() {
  const [run, reason, search] = ["run", "reason", "search"].map((id) => byId(id).value);
  const has = (text) => text.toLowerCase().includes(search.toLowerCase());
  const answerFound = wrong.answers.map(([text]) => has(text));
  const problemFound = wrong.problems.map(([, id, groups, text, gold]) => answerFound[gold] || [id, groups, text].some(has));
  matching = wrong.rows.filter(
    ([problem, answer, why]) =>
      (run === "" || wrong.problems[problem][0] === Number(run)) &&
      (reason === "" || why === reason) &&
      (problemFound[problem] || answerFound[answer]),
  );
  byId("answers").tBodies[0].replaceChildren();
  showMore();
}

wrong.runs.forEach((name, index) => byId("run").add(new Option(name, index)));
for (const reason of [...new Set(wrong.rows.map((row) => row[2]))].sort()) byId("reason").add(new Option(reason, reason));
for (const id of ["run", "reason"]) byId(id).addEventListener("change", applyFilters);
byId("search").addEventListener("input", applyFilters);
byId("more").addEventListener("click", showMore);
applyFilters();

for (const plot of document.querySelectorAll(".plot")) {
  const { data, layout } = JSON.parse(plot.nextElementSibling.textContent);
  Plotly.newPlot(plot, data, layout, { responsive: true, displaylogo: false, modeBarButtons: [["toImage"]] });
}
