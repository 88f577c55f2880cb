// Building elements. Text only ever enters the page through `append`, never as markup.

const byId = (id) => document.getElementById(id);
const readJson = (id) => JSON.parse(byId(id).textContent);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** element("a.cell.right", {href}, ...children). Children that are empty are left out. */
function element(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  return filled(node, attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) if (child) node.append(child);
  return node;
}

function formula(tree) {
  if (typeof tree === "string") return tree;
  const [tag, attributes, ...children] = tree;
  const node = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  return filled(node, attributes, children.map(formula));
}

function typesetAnswer({ text, tree }) {
  if (!text) return element("span.soft", {}, "none");
  return tree ? element("span.formula", { title: text }, formula(tree)) : element("code", {}, text);
}

function typesetProblem(problem) {
  const drawing = (code) => element("details", {}, element("summary", {}, "Drawing code"), element("pre", {}, code));
  const parts = problem.parts.map((part) =>
    Array.isArray(part) && part[0] === "pre" ? drawing(part[2]) : formula(part),
  );
  return element(
    "div.problem",
    {},
    ...(parts.length ? parts : [`Problem ${problem.id}: the file holds no text for it.`]),
  );
}

/** The problem's opening, to be clipped by the list that shows it. */
function problemOpening(problem) {
  const inline = (part) => {
    if (typeof part === "string") return part;
    if (part[0] === "pre") return "[drawing]";
    return part[1].display ? [" ", formula(["math", {}, ...part.slice(2)]), " "] : formula(part);
  };
  return element(
    "span.opening",
    {},
    ...(problem.parts.length ? problem.parts.slice(0, 16).flatMap(inline) : [problem.id]),
  );
}

/** A model's name that may break after each slash. */
const breakable = (name) => name.split(/(?<=\/)/).flatMap((part) => [part, element("wbr", {})]);
