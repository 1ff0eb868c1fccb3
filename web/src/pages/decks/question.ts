/** From the one deck to what each tab asks of the library. */

import type { Fields } from "../../address.ts";
import type { Question } from "../../engine/types.ts";
import { keywordsOf, linesOf, viewOf } from "../../fields.ts";
import { correctionsOf, isSoundGroup } from "./groups.ts";
import { formatOf, seatOf } from "./migration.ts";

const TURNS = ["hand_size", "rules", "turn", "going"];
const GAME = [...TURNS, "mulligans", "keep"];
const SAMPLE = ["seed", "practice"];
const SCENARIOS = ["scenario", "avoid"];
const ASKED = [...SCENARIOS, "interrupt"];
const OF_TUNING = ["lock", "cut", "try_card"];
const RACE = ["aim", "life", "rules", "going", "keep", ...SAMPLE];
const OF_RULES = ["turn", "going", "mulligans", "keep"];
const NAMING_CARDS = ["card", "commander", "vary", "versus", "pool", "try_card"];
const USUAL_COSTS = ["{2}", "{3}", "{4}", "{5}"];

export interface View {
  title: string;
  function: string;
  /** The keyword that takes a scenario file. */
  file: string | null;
  single: string[];
  repeated: string[];
  /** The field that chooses one of the questions. */
  choice?: string;
  /** What it takes where a Magic list is played for its win, and for no question. */
  forTheWin?: Pick<View, "single" | "repeated">;
}

export const VIEWS: Record<string, View> = {
  odds: {
    title: "Odds",
    function: "exact",
    file: "files",
    single: [...GAME, "play", ...SAMPLE, "nb_try"],
    repeated: [...ASKED, "vary", "versus"],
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
    repeated: ["cost"],
  },
  best: {
    title: "Best mix",
    function: "best",
    file: "file",
    single: [...GAME, "play"],
    repeated: [...ASKED, "weight"],
    choice: "mixed_for",
  },
  goldfish: {
    title: "Goldfish",
    function: "goldfish",
    file: null,
    single: [...RACE, "nb_try"],
    repeated: ["versus"],
  },
  texts: { title: "Card texts", function: "effects", file: null, single: ["rules"], repeated: [] },
  replay: {
    title: "One game",
    function: "replay",
    file: "file",
    single: [...GAME, "play", ...SAMPLE, "game"],
    repeated: ASKED,
    choice: "replayed",
    forTheWin: { single: [...RACE, "game"], repeated: [] },
  },
  tune: {
    title: "Tune",
    function: "tune",
    file: "file",
    single: [...GAME, ...SAMPLE, "nb_try"],
    repeated: [...ASKED, ...OF_TUNING],
    choice: "tuned_for",
    forTheWin: { single: [...RACE, "nb_try"], repeated: OF_TUNING },
  },
};

/** A deck with no game may be a Magic deck too. */
export function isMagic({ rules = "" }: Fields): boolean {
  return ["", "magic", "commander", "brawl"].includes(rules);
}

export function hasMagicData(fields: Fields): boolean {
  return Boolean(fields.facts) && isMagic(fields);
}

export function presentView(fields: Fields): [string, View] {
  const [name, view] = viewOf(fields, VIEWS);
  const isForTheWin = view.forTheWin && hasMagicData(fields) && !fields[view.choice ?? ""];
  return [name, isForTheWin ? { ...view, ...view.forTheWin, file: null } : view];
}

/** Whether the text is a scenario file with that section. */
export function hasSection(text: string | undefined, section: "deck list" | "scenarios"): boolean {
  return new RegExp(`\\b${section.replace(" ", "\\s*")}\\s*:?\\s*\\{`, "i").test(text ?? "");
}

export function hasQuestions(fields: Fields): boolean {
  const hasRows = SCENARIOS.some((name) => fields[name]?.trim());
  return hasRows || Boolean(fields.questions?.trim()) || hasSection(fields.deck, "scenarios");
}

function deckQuestion(fields: Fields, view: View) {
  const asFile = view.file && hasSection(fields.deck, "deck list") ? view.file : null;
  const files: Question["files"] = {};
  if (fields.deck?.trim()) files[asFile ?? "deck"] = { name: "my-deck.txt", text: fields.deck };
  if (fields.questions?.trim() && view.file && !asFile) {
    files[view.file] = { name: "my-questions.txt", text: fields.questions };
  }
  if (fields.effects?.trim() && !["count_exact", "mana_exact"].includes(view.function)) {
    files.effects = { name: "my-effects.txt", text: fields.effects };
  }
  const single = view.single.filter((each) => fields.rules || !OF_RULES.includes(each));
  const keywords = keywordsOf(
    { ...fields, group: linesOf(fields.group).filter(isSoundGroup).join("\n") },
    ["unknown", "deck_size", ...single],
    ["card", "group", "commander", ...view.repeated],
  );
  if (view.single.includes("seed")) keywords.seed ??= "1";
  const own = {
    unticked: linesOf(fields.unticked),
    land: linesOf(fields.land),
    corrections: correctionsOf(fields),
    chosen: fields[view.choice ?? ""] ?? "",
    givesWay: view.function === "best" ? fields.gives_way : "",
  };
  return { function: `deck.${view.function}`, keywords, files, facts: fields.facts, own };
}

export function readingOf(fields: Fields) {
  const view = {
    title: "",
    function: "check",
    file: "file",
    single: ["rules"],
    repeated: SCENARIOS,
  };
  const question = deckQuestion({ ...fields, deck_size: "" }, view);
  const typed = NAMING_CARDS.flatMap((name) => linesOf(fields[name]));
  return { task: "deck" as const, ...question, own: { ...question.own, typed } };
}

export function questionOf(fields: Fields) {
  const [name, view] = presentView(fields);
  const question = deckQuestion(fields, view);
  const { keywords } = question;
  if (name === "count") keywords.of ??= "";
  if (name === "best") keywords.vary = linesOf(fields.pool);
  if (name === "best" && fields.mixed_for !== "all") delete keywords.weight;
  if (view.single.includes("aim")) {
    const own = { turn: fields.goldfish_turns ?? "", mulligans: fields.goldfish_mulligans ?? "" };
    Object.assign(keywords, keywordsOf(own, Object.keys(own)));
    if (fields.aim) delete keywords.life;
  }
  if (name === "mana") {
    keywords.rules = fields.mana_rules || formatOf(fields);
    keywords.going = fields.mana_going || seatOf(fields);
    if (!fields.facts) keywords.cost ??= USUAL_COSTS;
  }
  return { task: "deck answer" as const, ...question };
}
