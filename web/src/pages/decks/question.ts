/** From the one deck to what each tab asks of the library. */

import type { Fields } from "../../address.ts";
import type { Question } from "../../engine/types.ts";
import { keywordsOf, linesOf, viewOf } from "../../fields.ts";
import { isSoundGroup } from "./groups.ts";
import { formatOf, seatOf } from "./migration.ts";

const TURNS = ["hand_size", "rules", "turn", "going"];
const PLAY = [...TURNS, "mulligans", "keep", "play"];
const SCENARIOS = ["scenario", "avoid"];
const OF_RULES = ["turn", "going", "mulligans", "keep"];
const USUAL_COSTS = ["{2}", "{3}", "{4}", "{5}"];

interface View {
  title: string;
  function: string;
  /** The keyword that takes a scenario file. */
  file: string | null;
  single: string[];
  repeated: string[];
}

export const VIEWS: Record<string, View> = {
  odds: {
    title: "Odds",
    function: "exact",
    file: "files",
    single: [...PLAY, "seed", "practice", "nb_try"],
    repeated: [...SCENARIOS, "vary", "versus"],
  },
  count: {
    title: "How many?",
    function: "count_exact",
    file: "file",
    single: ["of", ...TURNS],
    repeated: [],
  },
  mana: {
    title: "Lands on curve",
    function: "mana_exact",
    file: null,
    single: [],
    repeated: ["cost", "land"],
  },
  best: {
    title: "Best mix",
    function: "best",
    file: "file",
    single: PLAY,
    repeated: [...SCENARIOS, "weight"],
  },
  goldfish: {
    title: "Goldfish",
    function: "goldfish",
    file: null,
    single: ["aim", "life", "rules", "going", "keep", "seed", "practice", "nb_try"],
    repeated: ["versus"],
  },
  replay: {
    title: "One game",
    function: "replay",
    file: "file",
    single: [...PLAY, "seed", "practice", "game"],
    repeated: SCENARIOS,
  },
};

/** Whether the text is a scenario file with that section. */
export function hasSection(text: string | undefined, section: "deck list" | "scenarios"): boolean {
  return new RegExp(`\\b${section.replace(" ", "\\s*")}\\s*:?\\s*\\{`, "i").test(text ?? "");
}

export function hasQuestions(fields: Fields): boolean {
  const hasRows = SCENARIOS.some((name) => fields[name]?.trim());
  return hasRows || Boolean(fields.questions?.trim()) || hasSection(fields.deck, "scenarios");
}

function deckQuestion(fields: Fields, view: View): Omit<Question, "task"> {
  const asFile = view.file && hasSection(fields.deck, "deck list") ? view.file : null;
  const files: Question["files"] = {};
  if (fields.deck?.trim()) files[asFile ?? "deck"] = { name: "my-deck.txt", text: fields.deck };
  if (fields.questions?.trim() && view.file && !asFile) {
    files[view.file] = { name: "my-questions.txt", text: fields.questions };
  }
  const single = view.single.filter((each) => fields.rules || !OF_RULES.includes(each));
  const keywords = keywordsOf(
    { ...fields, group: linesOf(fields.group).filter(isSoundGroup).join("\n") },
    ["deck_size", "unknown", ...single],
    ["card", "group", "commander", ...view.repeated],
  );
  if (view.single.includes("play") && fields.auto) keywords.effects = "auto";
  if (view.single.includes("play") && fields.effects?.trim()) {
    if (fields.auto) keywords.effect = entriesOf(fields.effects);
    else files.effects = { name: "my-effects.txt", text: fields.effects };
  }
  if (view.single.includes("seed")) keywords.seed ??= "1";
  return { function: `deck.${view.function}`, keywords, files, facts: fields.facts };
}

/** The entries of an effects file, to stand beside those that are read from rules text. */
function entriesOf(text: string): string[] {
  const bare = text.replace(/\[[^\]\n]*\]|\/\/.*|\/\*[\s\S]*?\*\//g, (part) =>
    part.startsWith("[") ? part : "",
  );
  const inner = /^\s*effects\s*:?\s*\{([\s\S]*)\}\s*$/i.exec(bare)?.[1] ?? bare;
  return inner.split(/(?<=\}\s*;?)\s*\n(?=\s*[[<])/).flatMap((entry) => entry.trim() || []);
}

export function readingOf(fields: Fields) {
  const view = { ...(VIEWS.best as View), single: ["rules", "play"], repeated: SCENARIOS };
  const lean = { ...fields, play: "", deck_size: "" };
  return { task: "deck" as const, ...deckQuestion(lean, view) };
}

/** A game is played for its first scenario, so the chosen one stands alone, with all that it names. */
function replayed(fields: Fields): Fields {
  const rows = linesOf(fields.scenario);
  const at = Number(fields.replayed || 0);
  let row = rows[at];
  if (!row) return fields;
  for (const earlier of rows.slice(0, at).reverse()) {
    const [, name, expression] = /^([^=[\]<>]+)=(.*)$/.exec(earlier) ?? [];
    if (name) row = row.replaceAll(`<${name.trim()}>`, () => `(${expression?.trim()})`);
  }
  return { ...fields, scenario: row, avoid: "" };
}

export function questionOf(fields: Fields) {
  const [name, view] = viewOf(fields, VIEWS);
  const question = deckQuestion(name === "replay" ? replayed(fields) : fields, view);
  const { keywords } = question;
  if (name === "count") keywords.of ??= "";
  if (name === "best") keywords.vary = linesOf(fields.pool);
  if (name === "goldfish") {
    const own = { turn: fields.goldfish_turns ?? "", mulligans: fields.goldfish_mulligans ?? "" };
    Object.assign(keywords, keywordsOf(own, Object.keys(own)));
    if (fields.aim) delete keywords.life;
    if (fields.effects?.trim()) keywords.effect = entriesOf(fields.effects);
  }
  if (name === "mana") {
    keywords.rules = fields.mana_rules || formatOf(fields);
    keywords.going = fields.mana_going || seatOf(fields);
    if (!fields.facts) keywords.cost ??= USUAL_COSTS;
  }
  return { task: "deck answer" as const, ...question };
}
