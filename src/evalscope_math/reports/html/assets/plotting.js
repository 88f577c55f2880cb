// What every kind of figure shares: themes, labels, axes and whiskers.

const FONT = { family: "system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif", size: 12 };
const LINE_HEIGHT = 16;
const MOST_BARS = 4;
const TALLEST = 720; // leaves room for the legend on a sheet of A4
const SYMBOLS = {
  circle: "●",
  square: "■",
  diamond: "◆",
  "triangle-up": "▲",
  "triangle-down": "▼",
  star: "★",
  cross: "✚",
};
const THEMES = {
  light: {
    ink: "#1c2530",
    soft: "#5a6675",
    line: "#e3e7ec",
    paper: "#ffffff",
    published: "#c3cad3",
    shares: ["#f4b98a", "#2a6fb8"],
  },
  dark: {
    ink: "#e4e9ef",
    soft: "#9ba7b5",
    line: "#2e3743",
    paper: "#181e26",
    published: "#566170",
    shares: ["#7a4522", "#6cb2f5"],
  },
};

const symbolOf = (index) => Object.keys(SYMBOLS)[index % Object.keys(SYMBOLS).length];
const usesBars = (chart) => chart.kind === "groups" && chart.series.length <= MOST_BARS;
const ruler = document.createElement("canvas").getContext("2d");

/** Plotly reads a few HTML tags and entities in labels, links among them. */
const escaped = (text) => text.replace(/[&<>]/g, (sign) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[sign]);

function textWidth(text, size = FONT.size) {
  ruler.font = `${size}px ${FONT.family}`;
  return ruler.measureText(text).width;
}

/** Lines no wider than `width`, broken after a space, slash, hyphen or underscore where there is one. */
function wrapped(text, width, size = FONT.size) {
  const pieces = text.split(/(?<=[\s/_-])/).flatMap((piece) => (textWidth(piece, size) > width ? [...piece] : piece));
  const lines = [""];
  for (const piece of pieces) {
    if (lines.at(-1) && textWidth(lines.at(-1) + piece.trimEnd(), size) > width) lines.push("");
    lines[lines.length - 1] += piece;
  }
  return lines;
}

const label = (lines) => lines.map(escaped).join("<br>");
const heading = (lines, y, more = {}) => ({
  text: label(lines),
  xref: "paper",
  x: 0,
  xanchor: "left",
  y,
  yanchor: "top",
  align: "left",
  showarrow: false,
  borderpad: 0,
  ...more,
});

function whiskers(points, colour) {
  return {
    array: points.map(({ value, high }) => high - value),
    arrayminus: points.map(({ value, low }) => value - low),
    color: colour,
    thickness: 1.2,
    width: 2.5,
  };
}

const hover = (name, points) => ({
  hoverinfo: "text",
  hovertext: points.map((point) => label([...wrapped(name, 260), ...wrapped(`${point.label}: ${point.text}`, 260)])),
});

/** The legend has the signs that a series carries anywhere. Where only some points do, this shows which. */
function pointSigns(name, points, across, places, theme) {
  if (points.every(({ signs }) => signs === points[0].signs)) return [];
  const [along, textposition] = across === "x" ? ["y", "top center"] : ["x", "middle right"];
  return {
    name: escaped(name),
    mode: "text",
    text: points.map(({ signs }) => signs),
    textposition,
    cliponaxis: false,
    hoverinfo: "skip",
    textfont: { size: 11, color: theme.soft },
    [across]: places,
    [along]: points.map(({ high }) => high),
  };
}

const axis = (theme, more) => ({
  fixedrange: true,
  zeroline: false,
  gridcolor: theme.line,
  tickfont: { color: theme.soft },
  ...more,
});
const axisTitle = (text, theme) => ({ text: escaped(text), standoff: 6, font: { size: 12, color: theme.soft } });
const scoreAxis = (theme) => axis(theme, { title: axisTitle("Accuracy (%)", theme), range: [-1.5, 102], dtick: 20 });

/** A layout whose y axis counts pixels from the top, for rows that each have their name above them. */
function stackedLayout(height, xaxis, theme, annotations) {
  const margin = { l: 8, r: 14, t: 2, b: 44 };
  return {
    height: height + margin.t + margin.b,
    margin,
    xaxis,
    yaxis: axis(theme, { range: [height, 0], visible: false }),
    annotations,
  };
}
