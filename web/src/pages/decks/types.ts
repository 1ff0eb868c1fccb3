import type { Answer, Grid, Message } from "../../engine/types.ts";

/** A deck as it was read. */
export interface Reading {
  size: number;
  fillsAHand: boolean;
  /** `listed` are the copies before any change, and `range` the counts that the best mix tries. */
  cards: { card: string; copies: number; listed: number | null; range: [number, number] }[];
  commanders: string[];
  changedList: string;
  groups: Record<string, string[]>;
  /** The members that each group has without a tick, and those of them that are unticked. */
  given: Record<string, string[]>;
  unticked: Record<string, string[]>;
  /** A group that the game needs, and that only ticks can give. */
  needed: string | null;
  /** A list may head it `Lands`. */
  landGroup: string;
  lands: number;
  unknownLands: string[];
  untickedLands: string[];
  /** The names, of any field, that the deck's card data lacks; and those of them that are drawn. */
  lacking: string[];
  unplayable: string[];
  /** Those of a scenario file. */
  scenarios: string[];
  proposal: { rules: string; scenario: string; view: string };
  otherLines: Grid[];
  /** The messages on each question that is not blank. */
  rows: Record<string, Message[][]>;
}

export interface CardText {
  card: string;
  copies: number;
  isCommander: boolean;
  status: "whole" | "part" | "none" | "own";
  /** For each face, the parts of its text. */
  texts: [text: string, isUnread: boolean][][];
  /** As it was read, before any correction. */
  isWhole: boolean;
  reasons: string[];
  hasDrawback: boolean;
  assumes: string[];
  needsOpponent: boolean;
  entries: string;
  messages: Message[];
}

/** Each swap is on top of those before it. `lands` is a better count, with its changes. */
export interface Tuning extends Answer {
  swaps?: [out: string, into: string][];
  lands?: [count: number, changes: Record<string, number>] | null;
}
