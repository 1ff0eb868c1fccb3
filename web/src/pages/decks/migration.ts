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

const OLD_PONDER = "{ pay {U}; dig 3 take 1 rest shuffle; }";
const PONDER = "{ pay {U}; dig 3 take 0 rest top; may { dig 1 take 0 rest shuffle; } draw 1; }";

/**
 * In version 2, a group had its ticked cards alone, the best mix served all questions and moved
 * only ticked cards, and a game was played for the first question. Rules text had a switch.
 */
function fromVersion2({ auto: _, ...fields }: Fields): Fields {
  const { pool, effects = "", play } = fields;
  const groups = (fields.group ?? "").match(/^[^=\n]+=/gm) ?? [];
  return {
    ...fields,
    unticked: groups.map((start) => `${start}*`).join("\n"),
    ...((pool || fields.weight) && { mixed_for: "all", gives_way: "ticked" }),
    ...(fields.view === "replay" && { replayed: fields.replayed || "0" }),
    ...(play === "simple" && { play: "learned" }),
    effects: effects.replace(
      /(?:^ *\/\/ The real card cannot both.*\n)?( *\[Ponder\] *= )(.*)/m,
      (line, start, steps) => (steps === OLD_PONDER ? start + PONDER : line),
    ),
  };
}

/** A stored deck in today's terms. */
export function upToDate(version: string, stored: Fields): Fields {
  return fromVersion2(version === "1" ? fromVersion1(stored) : stored);
}
