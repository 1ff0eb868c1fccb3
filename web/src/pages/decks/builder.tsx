import { useState } from "preact/hooks";
import { withLine } from "../../fields.ts";
import { Options, useForm } from "../../ui/form.tsx";

interface Clause {
  amount: string;
  number: string;
  subject: string;
}

const AMOUNTS = { "AT LEAST": "at least", EXACTLY: "exactly", "AT MOST": "at most" };
const JOINTS = { ALSO: "all of these", OR: "any of these", AND: "all, with different cards" };
const FIRST: Clause = { amount: "AT LEAST", number: "1", subject: "" };

/** Menus that write a scenario. `subjects` are the cards and groups, as the language has them. */
export function Builder({ subjects }: { subjects: Record<string, string> }) {
  const { fields, set } = useForm();
  const [clauses, setClauses] = useState([FIRST]);
  const [joint, setJoint] = useState("ALSO");
  const subjectOf = ({ subject }: Clause) =>
    subject in subjects ? subject : (Object.keys(subjects)[0] ?? "");
  const parts = clauses.map((each) => `${each.amount} ${each.number || 0} ${subjectOf(each)}`);
  const written = parts.join(` ${joint} `);

  const add = () => {
    set({ scenario: withLine(fields.scenario, written) });
    setClauses([FIRST]);
  };
  const bound = (at: number, part: keyof Clause, label: string) => ({
    "aria-label": `${label} ${at + 1}`,
    onInput: ({ target }: Event) => {
      const changed = { ...FIRST, ...clauses[at], [part]: (target as HTMLInputElement).value };
      setClauses(clauses.with(at, changed));
    },
  });

  return (
    <fieldset class="builder stack">
      <legend>What is the chance to hold…</legend>
      {clauses.length > 1 && (
        <select
          aria-label="How many must hold"
          value={joint}
          onChange={(event) => setJoint(event.currentTarget.value)}
        >
          <Options choices={JOINTS} />
        </select>
      )}
      {clauses.map((clause, at) => (
        <div class="clause">
          <select {...bound(at, "amount", "Amount")} value={clause.amount}>
            <Options choices={AMOUNTS} />
          </select>
          <input type="number" min={0} {...bound(at, "number", "Number")} value={clause.number} />
          <select {...bound(at, "subject", "Card or group")} value={subjectOf(clause)}>
            <Options choices={subjects} />
          </select>
        </div>
      ))}
      <code>{written}</code>
      <div class="row">
        <button type="button" class="primary" onClick={add}>
          Ask this
        </button>
        <button type="button" onClick={() => setClauses([...clauses, FIRST])}>
          One more condition
        </button>
        {clauses.length > 1 && (
          <button type="button" onClick={() => setClauses(clauses.slice(0, -1))}>
            One fewer
          </button>
        )}
      </div>
    </fieldset>
  );
}
