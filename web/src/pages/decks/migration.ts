import type { Fields } from "../../address.ts";

export function formatOf({ rules = "" }: Fields): string {
  return ["commander", "brawl"].includes(rules) ? rules : "magic";
}

export function seatOf(fields: Fields): string {
  return (fields.rules && fields.going) || "first";
}

/**
 * In version 1, Lands on curve had a format and a seat of its own. It now follows the deck's,
 * unless these two fields say otherwise, so they are kept just where they differ.
 */
function fromVersion1(fields: Fields): Fields {
  const [format, seat] = [fields.mana_rules || "magic", fields.mana_going || "first"];
  return {
    ...fields,
    mana_rules: format === formatOf(fields) ? "" : format,
    mana_going: seat === seatOf(fields) ? "" : seat,
  };
}

/** A stored deck in today's terms. One that asks for simple play gets a learned player. */
export function upToDate(version: string, stored: Fields): Fields {
  const fields = version === "1" ? fromVersion1(stored) : stored;
  return fields.play === "simple" ? { ...fields, play: "learned" } : fields;
}
