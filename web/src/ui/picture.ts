/** A result's charts, or else its tables, in one PNG, on white paper, with all that is needed to read them. */

import type { Answer, Panel } from "../engine/types.ts";
import { drawTable, type Pen, styled } from "./drawn-table.ts";
import { addressOf, legendOf } from "./palette.ts";
import { plotOf } from "./plots.ts";

const [WIDTH, MARGIN, LINE, ZOOM] = [760, 20, 18, 2];
const [MOST_REMARKS, MOST_ROWS] = [14, 260];
/** In the canvas's own pixels, of which a phone allows only so many. */
const MOST_HEIGHT = 9000;

export async function pictureOf(answer: Answer, panels: Panel[]): Promise<Blob> {
  if (answer.poster) return zoomed(await imageOf(answer.poster.whole));
  const svgs = panels.map((panel) => new XMLSerializer().serializeToString(plotOf(panel, WIDTH)));
  const images = await Promise.all(svgs.map(imageOf));
  const canvas = new OffscreenCanvas(1, 1);
  const pen = canvas.getContext("2d") as Pen;
  // The first drawing only finds the height.
  const height = draw(pen, answer, panels, images) + 2 * MARGIN;
  const zoom = ZOOM * height > MOST_HEIGHT ? 1 : ZOOM;
  Object.assign(canvas, { width: zoom * (WIDTH + 2 * MARGIN), height: zoom * height });
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(zoom, zoom);
  pen.translate(MARGIN, MARGIN);
  draw(pen, answer, panels, images);
  return canvas.convertToBlob();
}

function zoomed(image: HTMLImageElement): Promise<Blob> {
  const canvas = new OffscreenCanvas(ZOOM * image.width, ZOOM * image.height);
  (canvas.getContext("2d") as Pen).drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

function draw(pen: Pen, answer: Answer, panels: Panel[], images: HTMLImageElement[]): number {
  let [top, isCut] = [0, false];
  const isFull = () => {
    isCut ||= top > MOST_HEIGHT;
    return top > MOST_HEIGHT;
  };
  const paragraph = (text: string, look: string, ink?: string) => {
    styled(pen, look, ink);
    for (const line of wrapped(pen, text)) {
      pen.fillText(line, 0, top, WIDTH);
      top += LINE;
    }
  };
  paragraph(answer.title, "bold 16px");
  top += 4;
  paragraph(answer.conditions, "14px");
  for (const rule of answer.rules) paragraph(rule, "bold 14px");
  for (const [number, panel] of panels.entries()) {
    if (isFull()) break;
    top += LINE / 2;
    paragraph(panel.title, "bold 12px");
    const [series, image] = [legendOf(panel), images[number] as HTMLImageElement];
    for (const [at, [name, colour]] of series.entries()) {
      const [x, y] = [((at % 3) * WIDTH) / 3, top + LINE * Math.floor(at / 3)];
      styled(pen, "12px", colour).fillRect(x, y, 10, 10);
      styled(pen, "12px").fillText(name, x + 16, y, WIDTH / 3 - 22);
    }
    top += LINE * Math.ceil(series.length / 3);
    pen.drawImage(image, 0, top);
    top += image.height;
  }
  // Best play has charts for only some of its choices.
  const tables = panels.every(({ kind }) => kind === "grid" || kind === "mix") ? answer.grids : [];
  for (const grid of tables) {
    const rows = grid.rows.slice(0, MOST_ROWS);
    for (const columns of grid.printed) {
      if (isFull()) break;
      isCut ||= rows.length < grid.rows.length;
      top += LINE / 2;
      paragraph(
        [grid.title, grid.across && `Across: ${grid.across}`].filter(Boolean).join(" · "),
        "bold 12px",
      );
      top += drawTable(pen, { ...grid, rows }, columns, top, WIDTH);
    }
  }
  top += LINE / 2;
  if (isCut) paragraph("The rest does not fit here. The CSV file has it all.", "bold 12px");
  paragraph(answer.remarks.slice(0, MOST_REMARKS).join(" "), "11px", "#444");
  return top;
}

function wrapped(pen: Pen, text: string): string[] {
  const lines: string[] = [];
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= WIDTH) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

async function imageOf(svg: string): Promise<HTMLImageElement> {
  const image = new Image();
  image.src = addressOf(svg);
  await image.decode();
  return image;
}
