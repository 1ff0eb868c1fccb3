import type { Fields } from "../../address.ts";
import type { Question } from "../../engine/types.ts";
import { keywordsOf, linesOf, viewOf } from "../../fields.ts";

const TURNS = ["hand_size", "rules", "turn", "going"];
const PLAY = [...TURNS, "mulligans", "keep", "play"];
const SCENARIOS = ["scenario", "avoid"];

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
    single: PLAY,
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
};

const OF_RULES = ["turn", "going", "mulligans", "keep"];

/** Whether the text is a scenario file with that section. */
export function hasSection(text: string | undefined, section: "deck list" | "scenarios"): boolean {
  return new RegExp(`\\b${section.replace(" ", "\\s*")}\\s*:?\\s*\\{`, "i").test(text ?? "");
}

function deckQuestion(fields: Fields, name: string, fileKeyword: string | null): Question {
  const asFile = fileKeyword && hasSection(fields.deck, "deck list");
  const files: Question["files"] = {};
  if (fields.deck?.trim()) {
    files[asFile ? fileKeyword : "deck"] = { name: "my-deck.txt", text: fields.deck };
  }
  if (fields.questions?.trim() && fileKeyword && !asFile) {
    files[fileKeyword] = { name: "my-questions.txt", text: fields.questions };
  }
  const keywords = keywordsOf(fields, ["deck_size"], ["card", "group"]);
  return { task: "answer", function: `deck.${name}`, keywords, files, facts: fields.facts };
}

/** How the deck was read. It leaves out the questions, whose faults must not hide the deck. */
export function readingOf(fields: Fields): Question {
  return deckQuestion({ ...fields, questions: "", deck_size: "" }, "check", "file");
}

export function questionOf(fields: Fields): Question {
  const [name, view] = viewOf(fields, VIEWS);
  const question = deckQuestion(fields, view.function, view.file);
  const single = view.single.filter((each) => fields.rules || !OF_RULES.includes(each));
  Object.assign(question.keywords, keywordsOf(fields, single, view.repeated));
  if (view.single.includes("play") && fields.effects?.trim()) {
    question.files = {
      ...question.files,
      effects: { name: "my-effects.txt", text: fields.effects },
    };
  }
  if (name === "count") question.keywords.of ??= "";
  if (name === "best") question.keywords.vary = linesOf(fields.pool);
  if (name === "mana") {
    const { mana_rules: rules, mana_going: going } = fields;
    Object.assign(question.keywords, rules && { rules }, going && { going });
  }
  return question;
}
