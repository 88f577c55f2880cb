// Draws the charts for the screen and for paper, and saves them.

const SAVED_WIDTH = 672; // 7 inches
const PNG_SCALE = 300 / 96; // 300 dots an inch
const PRINTED_WIDTH = { wide: 680, half: 330 }; // within the margins of A4 and of Letter; print.css has the same

const prefersDark = matchMedia("screen and (prefers-color-scheme: dark)");
const onPaper = matchMedia("print");
const figures = [...document.querySelectorAll("figure")].map((node) => ({
  node,
  plot: node.querySelector(".plot"),
  chart: JSON.parse(node.querySelector("script").textContent),
  drawnAs: "",
}));
let printing = false;

function legendOf(chart) {
  const sign = (colour) => (usesBars(chart) ? SYMBOLS.square : SYMBOLS[symbolOf(colour)]);
  const series = chart.kind === "ranking" ? [] : chart.series;
  return [
    ...series.map((one) => ({ ...one, sign: sign(one.colour) })),
    ...chart.levels.map((one) => ({ ...one, sign: "--" })),
  ];
}

function draw(figure) {
  const paper = printing || onPaper.matches;
  const width = paper
    ? PRINTED_WIDTH[figure.node.classList.contains("wide") ? "wide" : "half"]
    : figure.node.clientWidth;
  const theme = prefersDark.matches && !paper ? "dark" : "light";
  const drawnAs = `${width} ${theme} ${figure.alone}`;
  if (drawnAs === figure.drawnAs) return;
  figure.drawnAs = drawnAs;
  const { data, layout } = figureOf(figure.chart, width, THEMES[theme]);
  for (const trace of data)
    if (figure.alone && trace.name && trace.name !== escaped(figure.alone)) trace.opacity = trace.fill ? 0 : 0.12;
  Plotly.react(figure.plot, data, layout, {
    displayModeBar: false,
    scrollZoom: false,
    doubleClick: false,
    showTips: false,
  });
}

/** The legend is text below the plot, where it wraps and covers nothing. Pressing a name dims the other series. */
function addLegend(figure) {
  const buttons = legendOf(figure.chart).map(({ name, colour, sign }) => {
    const key = element("span", { "aria-hidden": "true" }, sign);
    key.style.color = colourOf(colour);
    const button = element(
      "button",
      { type: "button", "aria-pressed": false },
      key,
      element("span", {}, ...breakable(name)),
    );
    button.addEventListener("click", () => {
      figure.alone = figure.alone === name ? undefined : name;
      for (const other of buttons) other.setAttribute("aria-pressed", other === button && Boolean(figure.alone));
      draw(figure);
    });
    return button;
  });
  figure.node.querySelector(".legend").append(...buttons);
}

/** The figure as it stands alone: on white, with its title above it, and its legend and caption below. */
function standalone(chart) {
  const theme = THEMES.light;
  const { data, layout } = figureOf(chart, SAVED_WIDTH, theme);
  const { margin } = layout;
  const annotations = (layout.annotations ??= []);
  const at = (y, x, down) => ({ yref: "paper", y, xshift: x - margin.l, yshift: -down });

  const title = wrapped(chart.title, SAVED_WIDTH - 24, 15);
  const above = 16 + 20 * title.length;
  annotations.push(heading(title, 1, { ...at(1, 8, 8 - above - margin.t), font: { size: 15 } }));

  let below = 4;
  const series = legendOf(chart);
  const columns = Math.max(
    1,
    Math.floor((SAVED_WIDTH - 16) / (36 + Math.max(0, ...series.map(({ name }) => textWidth(name))))),
  );
  for (let first = 0; first < series.length; first += columns) {
    const heights = series.slice(first, first + columns).map(({ name, colour, sign }, column) => {
      const [x, lines] = [8 + (column * (SAVED_WIDTH - 16)) / columns, wrapped(name, SAVED_WIDTH - 44)];
      annotations.push(heading([sign], 0, { ...at(0, x, margin.b + below), font: { color: colourOf(colour) } }));
      annotations.push(heading(lines, 0, at(0, x + 18, margin.b + below)));
      return lines.length * LINE_HEIGHT + 2;
    });
    below += Math.max(...heights);
  }
  const caption = wrapped(chart.notes.join(" "), SAVED_WIDTH - 24, 11);
  annotations.push(heading(caption, 0, { ...at(0, 8, margin.b + below + 4), font: { size: 11, color: theme.soft } }));
  below += 14 + 15 * caption.length;

  layout.margin = { ...margin, t: margin.t + above, b: margin.b + below };
  layout.height += above + below;
  return { data, layout };
}

async function save(chart, format) {
  const figure = standalone(chart);
  const { width, height } = figure.layout;
  const href = await Plotly.toImage(figure, { format, width, height, scale: format === "png" ? PNG_SCALE : 1 });
  const name = chart.title
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    .join("-");
  element("a", { href, download: `${name}.${format}` }).click();
}

function openFromGrid(chart, { x, pointIndex: [row] }) {
  const problem = problems.filter(({ benchmark }) => benchmark === chart.benchmark)[x - 1];
  const address = gridCell(problem, models[chart.strips[Math.floor(row / 2)].colour]).getAttribute("href");
  if (address) follow(address);
}

function setUpCharts() {
  const drawAll = () => figures.forEach(draw);
  drawAll();
  for (const figure of figures) {
    addLegend(figure);
    if (figure.chart.kind === "grid")
      figure.plot.on("plotly_click", ({ points }) => openFromGrid(figure.chart, points[0]));
    for (const button of figure.node.querySelectorAll("[data-format]")) {
      button.addEventListener("click", () => save(figure.chart, button.dataset.format));
    }
  }
  let pause;
  addEventListener("resize", () => {
    clearTimeout(pause);
    pause = setTimeout(drawAll, 100);
  });
  for (const medium of [prefersDark, onPaper]) medium.addEventListener("change", drawAll);
  for (const name of ["beforeprint", "afterprint"]) {
    addEventListener(name, () => {
      printing = name === "beforeprint";
      drawAll();
    });
  }
}
