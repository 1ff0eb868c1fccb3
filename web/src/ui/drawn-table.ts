/** A table on a canvas, for a picture. */

import type { Grid } from "../engine/types.ts";

export type Pen = OffscreenCanvasRenderingContext2D;

const [ROW, PADDING, GAP, FEWEST_TO_SPLIT] = [17, 6, 20, 24];

export function styled(pen: Pen, look: string, ink = "#111", textAlign = "left"): Pen {
  const font = `${look} system-ui, sans-serif`;
  return Object.assign(pen, { font, fillStyle: ink, textBaseline: "top", textAlign });
}

/** Draws those columns, and returns their height. A long, narrow table goes on beside itself. */
export function drawTable(pen: Pen, grid: Grid, columns: number[], top: number, room: number) {
  const texts = grid.rows.map((row) => row.map(([text]) => text));
  const widthOf = (text = "") => styled(pen, "bold 11px").measureText(text).width + 2 * PADDING;
  const wanted = columns.map((at) =>
    Math.max(...[grid.header, ...texts].map((row) => widthOf(row[at]))),
  );
  const whole = wanted.reduce((sum, width) => sum + width);
  const widths = wanted.map((width) => width * Math.min(1, room / whole));
  const abreast = Math.max(1, Math.floor((room + GAP) / (whole + GAP)));
  const length = Math.max(
    Math.ceil(texts.length / abreast),
    Math.min(texts.length, FEWEST_TO_SPLIT),
  );

  const line = (row: string[], left: number, y: number, isHeader: boolean) => {
    let x = left;
    for (const [place, column] of columns.entries()) {
      const [width, isFigure] = [widths[place] ?? 0, grid.figures[column]];
      const look = isHeader || column < grid.labels ? "bold 11px" : "11px";
      const start = isFigure ? x + width - PADDING : x + PADDING;
      styled(pen, look, "#111", isFigure ? "right" : "left").fillText(
        row[column] ?? "",
        start,
        y + 3,
        width - PADDING,
      );
      x += width;
    }
    styled(pen, "11px", isHeader ? "#888" : "#ddd").fillRect(left, y + ROW - 1, x - left, 1);
  };
  for (const [at, row] of texts.entries()) {
    const left = Math.floor(at / length) * (whole + GAP);
    if (at % length === 0) line(grid.header, left, top, true);
    line(row, left, top + ROW * (1 + (at % length)), false);
  }
  return ROW * (1 + length);
}
