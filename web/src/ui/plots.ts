import * as Plot from "@observablehq/plot";
import type { Panel, Point } from "../engine/types.ts";
import { legendOf, PLAIN_COLOUR } from "./palette.ts";

const LETTER = 6.4;
const MOST_DOTS = 400;

function distinct<Value>(values: Value[]): Value[] {
  return [...new Set(values)];
}

function roomFor(labels: unknown[], most: number): number {
  return Math.min(most, 18 + LETTER * Math.max(...labels.map((label) => `${label}`.length)));
}

function valueAxis(panel: Panel) {
  const percent = (share: number) => `${Number((100 * share).toPrecision(10))}%`;
  return { label: panel.valueLabel, tickFormat: panel.isShare ? percent : undefined, grid: true };
}

function curves(panel: Panel, width: number): Plot.PlotOptions {
  const { points, range } = panel;
  const places = distinct(points.map((point) => Number(point.x))).sort((a, b) => a - b);
  const channels = { x: "x", y: "value", stroke: "series" };
  const title = (point: Point) =>
    `${point.series}\n${panel.xLabel} ${point.x}: ${point.text}`.trim();
  const isWhole = places.every(Number.isInteger);
  const isStem = (point: Point) => panel.stems.includes(point.series);
  const gaps = places.slice(1).map((place, at) => place - (places[at] ?? place));
  const span = gaps.reduce((sum, gap) => sum + gap, 0);
  const fitsEveryLabel = gaps.every((gap) => gap * width >= 36 * span);
  return {
    height: Math.min(340, Math.max(240, width * 0.55)),
    marginLeft: 46,
    marginTop: 28,
    marginBottom: 38,
    x: {
      label: panel.xLabel,
      ticks: fitsEveryLabel && span <= 4 * places.length ? places : undefined,
      tickFormat: isWhole ? "d" : undefined,
      inset: panel.stems.length ? 8 : 0,
    },
    y: { ...valueAxis(panel), domain: [Math.min(0, range[0]), range[1] || 1], nice: true },
    marks: [
      Plot.ruleX(points.filter(isStem), { ...channels, strokeOpacity: 0.5 }),
      Plot.line(
        points.filter((point) => !isStem(point)),
        { ...channels, z: "series", sort: "x", strokeWidth: 1.8 },
      ),
      points.length <= MOST_DOTS &&
        Plot.dot(points, { ...channels, fill: "series", symbol: "series", r: 2.4 }),
      panel.mean !== null && Plot.ruleX([panel.mean], { strokeDasharray: "4 3" }),
      panel.mean !== null &&
        Plot.text([panel.mean], {
          x: Plot.identity,
          text: () => "Mean",
          frameAnchor: "top",
          dy: -12,
        }),
      Plot.tip(points, Plot.pointer({ x: "x", y: "value", title })),
    ].filter((mark) => mark !== false),
  };
}

function bars(panel: Panel, width: number): Plot.PlotOptions {
  const { points } = panel;
  const names = distinct(points.map((point) => point.x));
  const marginLeft = roomFor(names, width * 0.45);
  const channels = { x: "value", y: "series", fy: "x" };
  const domain = [Math.min(0, panel.range[0]), Math.max(0, panel.range[1]) || 1];
  const label = (point: Point) => (point.best ? `${point.text}, best` : point.text);
  return {
    height: 50 + 8 * names.length + 19 * points.length,
    marginLeft,
    marginRight: points.some((point) => point.best) ? 84 : 58,
    marginBottom: 38,
    x: { ...valueAxis(panel), domain, ticks: width / 120 },
    y: { axis: null, domain: distinct(points.map((point) => point.series)) },
    fy: { domain: names, label: null },
    marks: [
      Plot.axisFy({ anchor: "left", lineWidth: marginLeft / 12 }),
      Plot.barX(points, { ...channels, fill: "series" }),
      Plot.text(points, { ...channels, text: label, textAnchor: "start", dx: 4 }),
    ],
  };
}

function mix(panel: Panel, width: number): Plot.PlotOptions {
  const points = panel.points.filter((point) => point.value > 0);
  const names = distinct(points.map((point) => point.x));
  const marginLeft = roomFor(names, width * 0.45);
  const lines = Math.ceil((roomFor(names, Infinity) - 18) / (marginLeft - 18));
  const channels = { x: "value", y: "x", z: "series" };
  const title = (point: Point) => `${point.series}: ${point.text}`;
  const text = (point: Point) =>
    [title(point), point.text].find(
      (each) => LETTER * (each.length + 1) < point.value * (width - marginLeft - 20),
    );
  return {
    height: 40 + (14 + 12 * lines) * names.length,
    marginLeft,
    marginTop: 2,
    marginBottom: 38,
    x: { ...valueAxis(panel), domain: [0, 1], ticks: width / 120 },
    y: { domain: names, label: null },
    marks: [
      Plot.axisY({ lineWidth: marginLeft / 12 }),
      Plot.barX(points, { ...channels, fill: "series", title, insetRight: 1 }),
      Plot.text(points, Plot.stackX({ ...channels, text, fill: "black", pointerEvents: "none" })),
    ],
  };
}

function heat(panel: Panel, width: number): Plot.PlotOptions {
  const { points, range } = panel;
  const tops = distinct(points.map((point) => point.x));
  const sides = distinct(points.map((point) => point.series));
  const [marginLeft, topRoom] = [24 + roomFor(sides, width * 0.35), roomFor(tops, 130)];
  const cell = (width - marginLeft) / tops.length;
  const reach = Math.max(range[1], -range[0]) || 1;
  const marginBottom = topRoom > cell + 12 ? 30 + topRoom * 0.7 : 40;
  const ink = (point: Point) => (Math.abs(point.value) > 0.55 * reach ? "white" : "black");
  return {
    height: 20 + marginBottom + Math.min(24 * sides.length, 600),
    marginLeft,
    marginBottom,
    x: { domain: tops, label: panel.xLabel, tickRotate: marginBottom > 40 ? -40 : 0 },
    y: { domain: sides, label: panel.seriesLabel },
    color:
      range[0] < 0
        ? { type: "linear", scheme: "puor", domain: [reach, -reach] }
        : { type: "linear", scheme: "blues", domain: [0, reach] },
    marks: [
      Plot.cell(points, { x: "x", y: "series", fill: "value", title: "text", inset: 0.5 }),
      Plot.text(cell > 50 ? points : [], { x: "x", y: "series", text: "text", fill: ink }),
    ],
  };
}

/** Every so many, where the room does not hold them all. */
function thinned<Label>(labels: Label[], room: number, each: number): Label[] {
  const step = Math.ceil((labels.length * each) / room);
  return labels.filter((_, at) => at % step === 0);
}

function grid(panel: Panel, width: number): Plot.PlotOptions {
  const { points, xLabel, seriesLabel } = panel;
  const ascending = (labels: Point["x"][]) => distinct(labels).sort((a, b) => +a - +b);
  const tops = ascending(points.map((point) => point.x));
  const sides = ascending(points.map((point) => point.series));
  const marginLeft = seriesLabel ? 20 + roomFor(sides, 60) : 4;
  const [across, down] = [width - marginLeft, Math.min(Math.max(22 * sides.length, 44), 520)];
  const cell = across / tops.length;
  const isRoomy = cell >= 10 && down / sides.length >= 12;
  const words = legendOf(panel).map(([word]) => word);
  const fits = words.every((word) => LETTER * word.length < cell);
  const hasInitials = distinct(words.map((word) => word[0])).length === words.length;
  const text = (point: Point) => (fits ? point.text : point.text[0]?.toUpperCase());
  const title = (point: Point) =>
    `${xLabel} ${point.x}${seriesLabel && `, ${seriesLabel} ${point.series}`}: ${point.text}`;
  const place = { x: "x", y: "series" };
  return {
    height: down + 44,
    marginTop: 4,
    marginLeft,
    marginBottom: 40,
    padding: 0,
    x: { domain: tops, label: xLabel, ticks: thinned(tops, across, roomFor(tops, 80) - 12) },
    y: seriesLabel
      ? { domain: sides, label: seriesLabel, ticks: thinned(sides, down, 14) }
      : { axis: null },
    marks: [
      Plot.cell(points, { ...place, fill: "text", inset: isRoomy ? 0.5 : 0, title }),
      Plot.text(isRoomy && (fits || hasInitials) ? points : [], {
        ...place,
        text,
        fill: "black",
        pointerEvents: "none",
      }),
    ],
  };
}

export function plotOf(panel: Panel, width: number) {
  const colours = new Map([["", PLAIN_COLOUR], ...legendOf(panel)]);
  return Plot.plot({
    width,
    ariaLabel: `${panel.valueLabel} by ${panel.xLabel}. The table has the same figures.`,
    style: { fontSize: "11px" },
    color: { type: "categorical", domain: colours.keys(), range: colours.values() },
    ...{ curves, bars, mix, heat, grid }[panel.kind](panel, width),
  });
}
