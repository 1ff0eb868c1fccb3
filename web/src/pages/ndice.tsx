import { keywordsOf, viewOf } from "../fields.ts";
import { Chips, type Page, Section, Text, useForm } from "../ui/form.tsx";
import { Workbench } from "../ui/workbench.tsx";

const BLOW = ["attack", "attack_sigma", "defense", "defense_sigma"];
const MARGINS = ["critical_success", "critical_failure"];
const VIEWS = {
  checks: {
    title: "Checks",
    function: "exact",
    fields: ["skill", "difficulty", "outcome", ...MARGINS],
  },
  opposed: { title: "Opposed", function: "opposed_exact", fields: ["skill", "versus"] },
  damage: { title: "Damage", function: "damage_exact", fields: [...BLOW, "at_least"] },
  fight: { title: "Fight", function: "fight_exact", fields: [...BLOW, "hp"] },
  levels: { title: "Named levels", function: "levels", fields: [] },
};
const OUTCOMES = {
  "critical-success": "Critical success",
  success: "Success",
  failure: "Failure",
  "critical-failure": "Critical failure",
};
const LEVELS = "Numbers, a range such as -1..1:0.5, named levels, or all.";
const TEXTS = [
  { name: "skill", label: "Skill", usual: "0", hint: LEVELS },
  { name: "difficulty", label: "Difficulty", usual: "0" },
  { name: "versus", label: "Their skill", usual: "0" },
  { name: "critical_success", label: "Margin of a critical success", usual: "3" },
  { name: "critical_failure", label: "Margin of a critical failure", usual: "3" },
  { name: "attack", label: "Attack" },
  { name: "attack_sigma", label: "Deviation of the attack", usual: "0" },
  { name: "defense", label: "Defence", usual: "0" },
  { name: "defense_sigma", label: "Deviation of the defence", usual: "0" },
  { name: "at_least", label: "Amounts of damage", usual: "the likely range" },
  { name: "hp", label: "Hit points" },
];

function Body() {
  const { fields } = useForm();
  const [chosen, view] = viewOf<{ function: string; fields: string[] }>(fields, VIEWS);
  const keywords = keywordsOf(fields, view.fields);
  return (
    <Workbench
      question={{ task: "answer", function: `ndice.${view.function}`, keywords }}
      shown={view.fields}
      views={{ choices: VIEWS, chosen }}
    >
      <Section title="The roll">
        {TEXTS.filter(({ name }) => view.fields.includes(name)).map((props) => (
          <Text key={props.name} {...props} />
        ))}
        {chosen === "checks" && <Chips name="outcome" label="Outcomes" choices={OUTCOMES} />}
        {chosen === "levels" && (
          <p class="hint">Any of these names can stand for a skill or a difficulty.</p>
        )}
      </Section>
    </Workbench>
  );
}

export const ndice: Page = {
  id: "ndice",
  title: "NDice",
  summary:
    "The die is a normal curve. A check succeeds where die − skill + difficulty is at most 0.",
  example: {
    ...{ skill: "competent", difficulty: "all", outcome: "critical-success,success" },
    ...{
      versus: "amateur",
      attack: "10",
      attack_sigma: "3",
      defense: "6",
      defense_sigma: "2",
      hp: "20",
    },
  },
  Body,
};
