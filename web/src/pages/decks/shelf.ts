/** The decks that the browser keeps, each as its address under its name. */

import { type Fields, format, parse } from "../../address.ts";

const PREFIX = "calc:deck:";
const UNNAMED = "My deck";
const OF_THE_TAB = ["view", "fractions"];
const NO_PART_OF_A_DECK = ["name", ...OF_THE_TAB];

/** Where the browser refuses storage, the decks last as long as the visit. */
const unsaved = new Map<string, string>();

export function shelf(): Map<string, Fields> {
  const addresses = new Map<string, string>();
  try {
    for (const key of Object.keys(localStorage).filter((each) => each.startsWith(PREFIX))) {
      addresses.set(key.slice(PREFIX.length), localStorage.getItem(key) ?? "");
    }
  } catch {}
  const all = [...new Map([...addresses, ...unsaved])].sort(([a], [b]) => a.localeCompare(b));
  return new Map(all.map(([name, address]) => [name, { ...parse(address).fields, name }]));
}

export function discard(name: string) {
  unsaved.delete(name);
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {}
}

function store(name: string, fields: Fields): Fields {
  const named = { ...fields, name };
  try {
    localStorage.setItem(PREFIX + name, format("decks", named));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, format("decks", named));
  }
  return named;
}

function contentOf(fields: Fields): string {
  const parts = Object.entries(fields).filter(
    ([k, text]) => text && !NO_PART_OF_A_DECK.includes(k),
  );
  return JSON.stringify(parts.sort());
}

/** Another tab may have changed the stored deck, so only this one's edits are laid over it. */
function edited(name: string, before: Fields, after: Fields): Fields {
  const stored = shelf().get(name);
  const all = Object.entries(inPlaceOf(before, after));
  const edits = all.filter(([field, text]) => text !== (before[field] ?? ""));
  const own = OF_THE_TAB.map((field) => [field, after[field] ?? ""]);
  const fields = { ...(stored ?? after), ...Object.fromEntries([...edits, ...own]) };
  return edits.length ? store(name, fields) : fields;
}

/** Calls back when another tab stores that deck. Returns the way to stop. */
export function watchShelf(name: string | undefined, onChange: () => void): () => void {
  const listen = ({ key, newValue }: StorageEvent) =>
    key === PREFIX + name && newValue && onChange();
  addEventListener("storage", listen);
  return () => removeEventListener("storage", listen);
}

/**
 * Only an edit of a deck writes over it. Any other that comes under its name gets a new one. What
 * is pasted is a `draft`, and is not kept, until it has been read as a list.
 */
export function adopt(fields: Fields, before?: Fields): Fields {
  if (fields.name && fields.name === before?.name) return edited(fields.name, before, fields);
  if (!fields.name && (fields.draft || !(fields.deck?.trim() || fields.card))) return fields;
  const decks = shelf();
  const content = contentOf(fields);
  const twins = [...decks].filter(([, deck]) => contentOf(deck) === content).map(([name]) => name);
  const wanted = fields.name || twins[0] || UNNAMED;
  let name = wanted;
  for (let n = 2; decks.has(name) && !twins.includes(name); n++) name = `${wanted} ${n}`;
  return store(name, fields);
}

/** The changes that leave nothing of one deck in the next. */
export function inPlaceOf(before: Fields, after: Fields): Fields {
  return { ...Object.fromEntries(Object.keys(before).map((name) => [name, ""])), ...after };
}
