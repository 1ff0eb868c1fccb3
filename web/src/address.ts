/**
 * The address holds the whole question, as `#v=1&page=custom&program=3d6`. People keep such links,
 * so a field never changes its name or meaning, and one that is absent is empty.
 */

export const VERSION = "1";

export type Fields = Readonly<Record<string, string>>;

export interface Address {
  version: string;
  page: string;
  /** Null where the address names just a page. */
  fields: Fields | null;
}

export function parse(hash: string): Address {
  const { v, page, ...fields } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  return { version: v ?? VERSION, page: page ?? "", fields: v ? fields : null };
}

export function format(page: string, fields: Fields): string {
  const filled = Object.entries(fields).filter(([, text]) => text);
  return `#${new URLSearchParams([["v", VERSION], ["page", page], ...filled])}`;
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
