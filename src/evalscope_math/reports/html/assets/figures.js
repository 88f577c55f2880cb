// A chart's data -> a Plotly figure for a given width and theme. No name is an axis label, so none can squeeze a plot.

function rankingFigure(chart, width, theme) {
  const annotations = [];
  let top = 0;
  const data = chart.series.map(({ name, colour, points }) => {
    const lines = wrapped(name, width - 76);
    const published = colour === null;
    annotations.push(heading(lines, top, { font: { color: published ? theme.soft : theme.ink } }));
    annotations.push(heading([points[0].value.toFixed(1)], top, { x: 1, xanchor: "right" }));
    top += lines.length * LINE_HEIGHT + 20;
    return {
      type: "bar",
      orientation: "h",
      x: [points[0].value],
      y: [top - 13],
      width: 10,
      marker: { color: published ? theme.published : colourOf(colour) },
      error_x: published ? { visible: false } : whiskers(points, theme.ink),
      ...hover(name, points),
    };
  });
  // Each bar has its value, and gridlines would run through the names and values.
  const scores = { ...scoreAxis(theme), showgrid: false, ticks: "outside", tickcolor: theme.soft };
  return { data, layout: { ...stackedLayout(top, scores, theme, annotations), barmode: "overlay" } };
}

function groupsFigure(chart, width, theme) {
  const { series } = chart;
  const ticks = [...new Map(series.flatMap(({ points }) => points.map((point) => [point.x, point]))).values()].sort(
    (a, b) => a.x - b.x,
  );
  const slot = (width - 60) / ticks.length;
  const longestWord = Math.max(...ticks.flatMap(({ label }) => label.split(" ")).map((word) => textWidth(word, 11)));
  const upright = slot >= longestWord + 4 && slot / (series.length + 1) >= 6;
  const step = upright
    ? Math.min(0.8 / series.length, 0.5)
    : Math.max(5, Math.min(11, (TALLEST / ticks.length - 26) / series.length));
  const block = LINE_HEIGHT + step * series.length + 10;
  const place = (group, rank) =>
    upright ? group + step * (rank - (series.length - 1) / 2) : group * block + LINE_HEIGHT + step * (rank + 0.6);

  const [across, along] = upright ? ["x", "y"] : ["y", "x"];
  const data = series.map(({ name, colour, points }, rank) => ({
    ...(usesBars(chart)
      ? { type: "bar", orientation: upright ? "v" : "h", width: step * 0.88, marker: { color: colourOf(colour) } }
      : { mode: "markers", cliponaxis: false, marker: { color: colourOf(colour), symbol: symbolOf(colour), size: 8 } }),
    name: escaped(name),
    [across]: points.map(({ x }) => place(x, rank)),
    [along]: points.map(({ value }) => value),
    [`error_${along}`]: whiskers(points, usesBars(chart) ? theme.ink : colourOf(colour)),
    ...hover(name, points),
  }));
  data.push(
    ...series.flatMap(({ name, points }, rank) =>
      pointSigns(
        name,
        points,
        across,
        points.map(({ x }) => place(x, rank)),
        theme,
      ),
    ),
  );
  if (!upright) {
    const names = ticks.map(({ x, label }) => heading([label], x * block));
    return {
      data,
      layout: { ...stackedLayout(ticks.length * block, scoreAxis(theme), theme, names), barmode: "overlay" },
    };
  }
  const names = ticks.map(({ label }) => wrapped(label, slot - 4, 11));
  const bottom = 12 + 14 * Math.max(...names.map((lines) => lines.length));
  const xaxis = axis(theme, {
    range: [-0.5, ticks.length - 0.5],
    tickvals: ticks.map(({ x }) => x),
    ticktext: names.map(label),
    tickangle: 0,
    tickfont: { size: 11, color: theme.ink },
    showgrid: false,
  });
  const shapes = ticks
    .slice(1)
    .map(({ x }) => ({
      type: "line",
      x0: x - 0.5,
      x1: x - 0.5,
      yref: "paper",
      y0: 0,
      y1: 1,
      layer: "below",
      line: { color: theme.line, width: 1 },
    }));
  return {
    data,
    layout: {
      height: 250 + bottom,
      margin: { l: 50, r: 8, t: 14, b: bottom },
      barmode: "overlay",
      xaxis,
      yaxis: scoreAxis(theme),
      shapes,
    },
  };
}

/** At most `count` of them, evenly thinned, between `first` and `last`. */
function powersOfTwo(first, last, count) {
  const [low, high] = [Math.floor(Math.log2(first)), Math.ceil(Math.log2(last))];
  const step = Math.ceil((high - low + 1) / count);
  return Array.from({ length: Math.floor((high - low) / step) + 1 }, (_, index) => 2 ** (low + index * step));
}

function linesFigure(chart, width, theme) {
  const data = chart.series.flatMap(({ name, colour, points }, rank) => {
    // Whiskers at one x would hide each other, so each series is nudged sideways a little.
    const nudge = chart.bands
      ? 1
      : 1 + Math.min(0.02, 0.12 / chart.series.length) * (rank - (chart.series.length - 1) / 2);
    const xs = points.map(({ x }) => x * nudge);
    const line = {
      name: escaped(name),
      mode: "lines+markers",
      x: xs,
      y: points.map(({ value }) => value),
      cliponaxis: false,
      line: { color: colourOf(colour), width: 1.8 },
      marker: { symbol: symbolOf(colour), size: 7 },
      ...hover(name, points),
    };
    if (!chart.bands)
      return { ...line, error_y: { ...whiskers(points, colourOf(colour)), thickness: 0.8, width: 1.5 } };
    const band = {
      x: [...xs, ...xs.toReversed()],
      y: [...points.map(({ high }) => high), ...points.map(({ low }) => low).toReversed()],
      name: escaped(name),
      mode: "none",
      fill: "toself",
      fillcolor: colourOf(colour),
      hoverinfo: "skip",
      opacity: Math.min(0.18, 0.5 / chart.series.length),
    };
    return [band, line].concat(pointSigns(name, points, "x", xs, theme));
  });
  const xs = chart.series.flatMap(({ points }) => points.map(({ x }) => x));
  const [first, last] = [Math.min(...xs), Math.max(...xs)];
  for (const {
    name,
    colour,
    points: [point],
  } of chart.levels) {
    const line = { color: colourOf(colour), width: 1.5, dash: "dash" };
    data.push({
      name: escaped(name),
      mode: "lines",
      x: [first, last],
      y: [point.value, point.value],
      line,
      ...hover(name, [point, point]),
    });
  }
  const mostTicks = Math.floor(
    (width - 66) / (14 + textWidth(last.toLocaleString("en", { maximumFractionDigits: 0 }))),
  );
  const tickvals = chart.across === "k" ? [...new Set(xs)] : powersOfTwo(first, last, mostTicks);
  const scale = chart.logarithmic ? { type: "log", tickvals } : { nticks: Math.min(mostTicks, 8) };
  const xaxis = axis(theme, { title: axisTitle(chart.across, theme), tickangle: 0, tickformat: ",", ...scale });
  // A training curve gains a few points, which the whole scale would flatten.
  const yaxis = { ...scoreAxis(theme), ...(chart.logarithmic ? {} : { range: undefined, dtick: undefined }) };
  return { data, layout: { height: 290, margin: { l: 50, r: 16, t: 14, b: 44 }, xaxis, yaxis } };
}

function gridFigure(chart, width, theme) {
  const columns = problems.filter((problem) => problem.benchmark === chart.benchmark);
  const [annotations, edges, z, hovertext] = [[], [0], [], []];
  for (const { name, shares } of chart.strips) {
    const lines = wrapped(name, width - 24);
    annotations.push(heading(lines, edges.at(-1) + 4));
    edges.push(edges.at(-1) + lines.length * LINE_HEIGHT + 5);
    edges.push(edges.at(-1) + 14);
    z.push(
      shares.map(() => null),
      shares,
    );
    hovertext.push(
      [],
      shares.map((share, index) => `${escaped(columns[index].id)}: ${Math.round(100 * share)}% right`),
    );
  }
  const unsolved = columns.filter((problem) => problem.unsolved).length;
  const shapes = unsolved
    ? [
        {
          type: "line",
          x0: 0.5,
          x1: unsolved + 0.5,
          y0: edges.at(-1) + 5,
          y1: edges.at(-1) + 5,
          line: { color: theme.ink, width: 2 },
        },
      ]
    : [];
  annotations.push(heading([`${unsolved} solved by nobody`], edges.at(-1) + 8, { font: { color: theme.soft } }));
  const heatmap = {
    type: "heatmap",
    x: columns.map((_, index) => index + 1),
    y: edges,
    z,
    zmin: 0,
    zmax: 1,
    showscale: false,
    colorscale: theme.shares.map((colour, share) => [share, colour]),
    xgap: width / columns.length >= 6 ? 1 : 0,
    hoverinfo: "text",
    hovertext,
    hoverongaps: false,
  };
  const xaxis = axis(theme, {
    title: axisTitle("Problems, hardest first", theme),
    showgrid: false,
    range: [0.5, columns.length + 0.5],
  });
  return { data: [heatmap], layout: { ...stackedLayout(edges.at(-1) + 26, xaxis, theme, annotations), shapes } };
}

function figureOf(chart, width, theme) {
  const draw = { ranking: rankingFigure, groups: groupsFigure, lines: linesFigure, grid: gridFigure }[chart.kind];
  const { data, layout } = draw(chart, width, theme);
  const shared = {
    width,
    font: { ...FONT, color: theme.ink },
    paper_bgcolor: theme.paper,
    plot_bgcolor: theme.paper,
    showlegend: false,
    dragmode: false,
    hovermode: "closest",
    hoverlabel: { bgcolor: theme.paper, bordercolor: theme.soft, font: { ...FONT, color: theme.ink }, align: "left" },
  };
  return { data, layout: { ...shared, ...layout } };
}
