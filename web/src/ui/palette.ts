import type { Panel } from "../engine/types.ts";

/** Okabe and Ito's colours, and then others that also show on light and dark paper. */
const COLOURS = [
  ...["#2b8cce", "#e69f00", "#009e73", "#d55e00", "#56b4e9", "#cc79a7", "#8a8a8a"],
  ...["#8c6bdb", "#9bb500", "#e0457b", "#00b5b8", "#a9744f", "#5d6fe0"],
];

function colourOf(series: number): string {
  return COLOURS[series % COLOURS.length] as string;
}

/** The names that have a colour of their own, each with it. */
export function legendOf({ kind, points, words }: Panel): [string, string][] {
  const named = new Set(points.map((point) => (kind === "grid" ? point.text : point.series)));
  const all = kind === "grid" ? words : kind === "heat" ? [] : [...named].filter(Boolean);
  return all.flatMap((name, at) => (named.has(name) ? [[name, colourOf(at)]] : []));
}

export const PLAIN_COLOUR = colourOf(0);

export function addressOf(svg: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
