/**
 * The address holds the whole question, as `#v=1&page=custom&program=3d6`. People keep such links,
 * so a field never changes its name or meaning within a version, and one that is absent is empty.
 */

import { upToDate } from "./pages/decks/migration.ts";

export function versionOf(page: string): string {
  return page === "decks" ? "3" : "1";
}

export type Fields = Readonly<Record<string, string>>;

export interface Address {
  version: string;
  page: string;
  /** Null where the address names just a page. */
  fields: Fields | null;
}

export function parse(hash: string): Address {
  const { v, page = "", ...fields } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (page === "decks" && (v === "1" || v === "2")) {
    return { version: versionOf(page), page, fields: upToDate(v, fields) };
  }
  return { version: v ?? versionOf(page), page, fields: v ? fields : null };
}

export function format(page: string, fields: Fields): string {
  const filled = Object.entries(fields).filter(([, text]) => text);
  return `#${new URLSearchParams([["v", versionOf(page)], ["page", page], ...filled])}`;
}

/** A browser may refuse storage. The address still holds the work then. */
export function remember(page: string, fields: Fields) {
  try {
    localStorage.setItem(`calc:${page}`, format(page, fields));
  } catch {}
}

export function recall(page: string): Fields | null {
  try {
    return parse(localStorage.getItem(`calc:${page}`) ?? "").fields;
  } catch {
    return null;
  }
}
