/** Fields that hold a `NAME=VALUE` on each line: groups, counts, the pool and the lands. */

import type { Fields } from "../../address.ts";
import type { Message } from "../../engine/types.ts";
import { linesOf } from "../../fields.ts";

function keyOf(line: string): string {
  const name = line.slice(0, Math.max(0, line.lastIndexOf("=")));
  return name.trim().replace(/^<(.*)>$/, "$1");
}

function isAbout(name: string) {
  return (line: string) => keyOf(line).toLowerCase() === name.toLowerCase();
}

export function entryOf(text: string | undefined, name: string): string | undefined {
  return linesOf(text).find(isAbout(name))?.split("=").at(-1);
}

/** An empty value takes the line away. */
export function withEntry(text: string | undefined, name: string, value: string): string {
  const others = linesOf(text).filter((line) => !isAbout(name)(line));
  return [...others, ...(value ? [`${name}=${value}`] : [])].join("\n");
}

export function keysOf(text: string | undefined): string[] {
  return [...new Set(linesOf(text).map(keyOf).filter(Boolean))];
}

/** A group may stand on several lines. */
export function cardsOf(text: string | undefined, group: string): string[] {
  const lines = linesOf(text).filter(isAbout(group));
  const cards = lines.flatMap((line) => line.slice(line.lastIndexOf("=") + 1).split(";"));
  return cards.flatMap((card) => card.trim() || []);
}

export function withCards(text: string | undefined, group: string, cards: string[]): string {
  return withEntry(text, group, cards.join("; "));
}

/** Each corrected card's entries, which may take several lines. */
export function correctionsOf({ corrections = "" }: Fields): Record<string, string> {
  return Object.fromEntries(new URLSearchParams(corrections));
}

export function withCorrection({ corrections }: Fields, card: string, text?: string): string {
  const all = new URLSearchParams(corrections);
  if (text === undefined) all.delete(card);
  else all.set(card, text);
  return `${all}`;
}

/** Why a question could not name a group so. */
export function faultOfName(name: string): string | undefined {
  const mark = /[<>=;[\]{}]/.exec(name)?.[0];
  return mark && `a group's name cannot hold “${mark}”; use words, such as “MV under 2”`;
}

export function isSoundGroup(line: string): boolean {
  return !faultOfName(keyOf(line));
}

export function faultsOfGroups(text = ""): Message[] {
  return text.split("\n").flatMap((line, at) => {
    const fault = faultOfName(keyOf(line));
    return fault ? [{ level: "error", text: fault, field: "group", line: at + 1 }] : [];
  });
}
