export type Keywords = Record<string, string | string[] | true>;

/** A public function of the library, and its arguments. */
export interface Question {
  task: "answer";
  function: string;
  keywords: Keywords;
  files?: Record<string, { name: string; text: string }>;
  facts?: string;
  fractions?: boolean;
}

export type Request =
  | Question
  | (Omit<Question, "task"> & { task: "download"; format: string })
  | (Omit<Question, "task"> & { task: `deck${string}` })
  | { task: "duel"; keywords: Keywords; moves: string }
  | { task: "picked"; field: string; text: string; jokers: string; decks: string }
  | { task: "text"; name: string };

export interface Message {
  level: "note" | "warning" | "error";
  text: string;
  field?: string | null;
  line?: number | null;
  column?: number | null;
  excerpt?: string;
}

export interface Failure {
  failed: true;
  messages: Message[];
}

export type Cell = [text: string, exact: string, chance: number | null];

export interface Grid {
  title: string;
  across: string;
  header: string[];
  labels: number;
  figures: boolean[];
  rows: Cell[][];
  /** The columns, in parts that fit across a sheet of paper. */
  printed: number[][];
}

export interface Point {
  x: number | string;
  series: string;
  value: number;
  text: string;
  best: boolean;
}

export interface Panel {
  /** A grid is coloured by its points' `text`. In a mix, the series share one bar. */
  kind: "curves" | "bars" | "mix" | "heat" | "grid";
  title: string;
  xLabel: string;
  seriesLabel: string;
  valueLabel: string;
  isShare: boolean;
  range: [number, number];
  points: Point[];
  /** The series that have gaps, and so no line. */
  stems: string[];
  /** Those of all the result's grids, so that each word keeps its colour. */
  words: string[];
  mean: number | null;
}

export interface Answer {
  title: string;
  conditions: string;
  agrees: boolean | null;
  /** Best play, for each choice where a sentence can tell it. */
  rules: string[];
  grids: Grid[];
  panels: Panel[];
  remarks: string[];
  messages: Message[];
  /** By format. Those of a very long table are made when they are asked for. */
  downloads: Record<string, string>;
  command: string;
  check: string | null;
  /** A replayed game, which is told in the place of its table. */
  story: string | null;
  /** As SVG: the tiles, and the one picture of them all. */
  poster: { tiles: { title: string; svg: string }[]; whole: string } | null;
  /** What was really asked, where Python had a say in that. */
  question?: Question;
}

export interface Progress {
  task: string;
  done: number;
  total: number;
}

export type FromWorker =
  | { kind: "ready" }
  | { kind: "progress"; progress: Progress }
  | { kind: "reply"; text: string }
  | { kind: "lacking"; text: string }
  | { kind: "crash"; reason: string };

export type ToWorker = { base: string } | { request: string; file?: File };

export function isFailure(reply: object): reply is Failure {
  return "failed" in reply;
}

declare global {
  const FIRST_ANSWER: { request: string; reply: Answer };
  const KERNELS_DIGEST: string;
  const VOCABULARY: {
    games: Record<string, string>;
    words: { name: string; kind: string; usage: string; meaning: string }[];
  };
  const WHEELS: string[];
  const LIBRARY_DIGEST: string;
}
