import type { Panel, Question } from "../engine/types.ts";
import { keywordsOf, viewOf } from "../fields.ts";
import { Editor } from "../ui/editor.tsx";
import { Options, type Page, Section, Switch, Tabs, Text, useForm } from "../ui/form.tsx";
import { Workbench } from "../ui/workbench.tsx";

const FILES = import.meta.glob<string>("../../../examples/custom/*.calc", {
  query: "?raw",
  import: "default",
  eager: true,
});
const RECIPES = Object.fromEntries(
  Object.keys(FILES).map((path) => [
    path,
    path
      .replace(/.*\/|\.calc/g, "")
      .replaceAll("-", " ")
      .replace(/\b\w/g, (first) => first.toUpperCase()),
  ]),
);

const WORDS = VOCABULARY.words;
const OPERATORS = ["and", "or", "not", "if", "elif", "else", "in"];
const COMPLETIONS = [
  ...WORDS.map(({ name, kind, meaning }) => ({
    label: name,
    detail: meaning,
    type: kind === "keyword" ? "keyword" : "word",
  })),
  ...OPERATORS.filter((label) => !WORDS.some(({ name }) => name === label)).map((label) => ({
    label,
    type: "keyword",
  })),
];
const VIEWS = {
  odds: { title: "Odds" },
  policy: { title: "Best play" },
  simulate: { title: "Estimate" },
};

const CHARTS: Record<string, { title: string }> = {
  "": { title: "Equal" },
  least: { title: "At least" },
  most: { title: "At most" },
};

function isOfValues(panel: Panel): boolean {
  return panel.kind === "curves" && panel.xLabel === "Value";
}

function chartOf({ valueLabel }: Panel): string {
  return Object.keys(CHARTS).find((name) => CHARTS[name]?.title === valueLabel) ?? "";
}

function Body() {
  const { fields, set, overwrite } = useForm();
  const chart = Object.hasOwn(CHARTS, fields.chart ?? "") ? (fields.chart ?? "") : "";
  const showsPanel = (panel: Panel) => !isOfValues(panel) || chartOf(panel) === chart;
  const [view] = viewOf(fields, VIEWS);
  const keywords = {
    program: fields.program ?? "",
    ...keywordsOf(fields, ["effort"], view === "policy" ? ["let", "at"] : ["given", "let"]),
    ...(view === "policy" && fields.worths ? { worths: true as const } : {}),
    ...(view === "simulate" && { seed: "1", ...keywordsOf(fields, ["seed", "nb_try"]) }),
  };
  const verb = view === "odds" ? "exact" : view;
  const question: Question = { task: "answer", function: `custom.${verb}`, keywords };
  const tabs = (
    <Tabs
      label="Chart"
      choices={CHARTS}
      chosen={chart}
      onChoose={(choice) => set({ chart: choice })}
    />
  );
  const load = (path: string) =>
    overwrite({ program: FILES[path] ?? "", given: "", let: "", at: "", view: "" }, "the recipe");
  return (
    <Workbench
      question={question}
      shown={["program", "given", "let", "seed", "nb_try", "effort", "at", "worths"]}
      views={{ choices: VIEWS, chosen: view }}
      canSimulate={view === "odds"}
      aboveCharts={({ panels }) => panels.some(isOfValues) && tabs}
      showsPanel={showsPanel}
    >
      <Section title="The mechanic">
        <select
          aria-label="Cookbook"
          value=""
          onChange={(event) => load(event.currentTarget.value)}
        >
          <Options choices={{ "": "Start from the cookbook…", ...RECIPES }} />
        </select>
        <Editor
          name="program"
          label="Program"
          words={COMPLETIONS}
          isProgram
          hint="name = … names one roll. Every other line is shown. Ctrl+] and Ctrl+[ indent."
        />
        <div class="pair">
          {view !== "policy" && <Text name="given" label="Given that" usual="r >= 8" rows={2} />}
          <Text name="let" label="Try each value" usual="n=1..6" rows={2} />
          {view === "simulate" && <Text name="seed" label="Seed" usual="1" />}
          {view === "simulate" && <Text name="nb_try" label="Trials" usual="1,000,000" />}
          {view === "policy" && <Text name="at" label="One situation" usual="total=20" rows={2} />}
        </div>
        {view === "policy" && <Switch name="worths" label="Show what each move is worth" />}
      </Section>
      <Section title="A large game" foldsWithout={["effort"]}>
        <Text name="effort" label="Effort" usual="1" hint="10 allows ten times the usual steps." />
      </Section>
      <Section title="The words" foldsWithout={[]}>
        <dl class="words">
          {WORDS.flatMap(({ usage, meaning }) => [
            <dt key={usage}>
              <code>{usage}</code>
            </dt>,
            <dd key={`${usage} means`}>{meaning}</dd>,
          ])}
        </dl>
        <p class="hint">
          Also 3d6, whole numbers, <code>{"+ - * // % **"}</code>, comparisons, in, and, or, not, x
          if test else y.
        </p>
      </Section>
    </Workbench>
  );
}

export const custom: Page = {
  id: "custom",
  title: "Custom",
  summary: "Any mechanic of cards and dice, from one roll to a whole game for one player or two.",
  example: { program: "# Two ways to roll an ability score.\n3d6\nhighest(4d6, 3)" },
  Body,
};
