import { useState } from "preact/hooks";
import { Options } from "../../ui/form.tsx";
import {
  type Built,
  type Clause,
  DAMAGE,
  DISCARD,
  FIELD,
  FIRST,
  hasOwnTime,
  PRIZES,
  written,
} from "./clauses.ts";

const AMOUNTS = {
  "AT LEAST": "at least",
  EXACTLY: "exactly",
  "AT MOST": "at most",
  BETWEEN: "between",
};
const JOINTS = { ALSO: "all of these", OR: "any of these", AND: "all, with different cards" };
const ZONES = {
  "": "in hand or on the field",
  "IN HAND": "in hand",
  [FIELD]: "on the field",
  [DISCARD]: "in the discard pile",
  [PRIZES]: "in the prizes",
};
const TURNS = Object.fromEntries([
  ["t0", "in the opening hand"],
  ...Array.from({ length: 12 }, (_, at) => [`t${at + 1}`, `by turn ${at + 1}`]),
]);

const TURN_FOR_A_PLAY = "4";

interface Props {
  /** The cards and groups, as the language has them. */
  subjects: Record<string, string>;
  /** A question that is to be changed. */
  from?: Built;
  commanders: string[];
  /** The turn of a question that names none, if the game has turns; and the one to start with. */
  deckTurn: string | undefined;
  usualTurn: string;
  onDone: (text: string) => void;
  onCancel: () => void;
}

/** Damage has no zone, a commander is never drawn, and nothing is played in the opening hand. */
function sensible(clause: Clause, commanders: string[]): Clause {
  const { subject } = clause;
  const zone = subject === DAMAGE ? "" : commanders.includes(subject) ? FIELD : clause.zone;
  const isPlayed = subject === DAMAGE || zone === FIELD || zone === DISCARD;
  return { ...clause, zone, turn: isPlayed && clause.turn === "0" ? TURN_FOR_A_PLAY : clause.turn };
}

/** Menus that write a question. */
export function Builder(props: Props) {
  const { subjects, from, commanders, deckTurn, onDone, onCancel } = props;
  const first = { ...FIRST, turn: props.usualTurn };
  const turns = { ...TURNS, "": `by the game's turn, now ${deckTurn}` };
  const [built, setBuilt] = useState(from ?? { name: "", joint: "ALSO", clauses: [first] });
  const usual = Object.keys(subjects)[0] ?? "";
  const clauses = built.clauses.map((each) => ({ ...each, subject: each.subject || usual }));
  const text = written({ ...built, clauses });
  const change = (changes: Partial<Built>) => setBuilt({ ...built, ...changes });
  const bound = (at: number, part: keyof Clause, label: string) => ({
    "aria-label": `${label} ${at + 1}`,
    value: clauses[at]?.[part],
    onInput: ({ target }: Event) => {
      const { value } = target as HTMLInputElement;
      const changed = {
        ...FIRST,
        ...clauses[at],
        [part]: part === "turn" ? value.slice(1) : value,
      };
      change({ clauses: clauses.with(at, sensible(changed, commanders)) });
    },
  });

  return (
    <fieldset class="builder stack">
      <legend>What is the chance to have…</legend>
      {clauses.length > 1 && (
        <select
          aria-label="How many must hold"
          value={built.joint}
          onChange={(event) => change({ joint: event.currentTarget.value })}
        >
          <Options choices={JOINTS} />
        </select>
      )}
      {clauses.map(({ amount, subject, zone, turn }, at) => (
        <div class="clause">
          <select {...bound(at, "amount", "Amount")}>
            <Options choices={AMOUNTS} />
          </select>
          <input type="number" min={0} {...bound(at, "number", "Number")} />
          {amount === "BETWEEN" && <input type="number" min={0} {...bound(at, "most", "Up to")} />}
          <select {...bound(at, "subject", "Card or group")}>
            <Options choices={{ ...subjects, [subject]: subjects[subject] ?? subject }} />
          </select>
          {subject !== DAMAGE && (
            <select {...bound(at, "zone", "Zone")}>
              <Options choices={ZONES} />
            </select>
          )}
          {deckTurn && zone !== PRIZES && hasOwnTime(built, at) && (
            <select {...bound(at, "turn", "Turn")} value={turn && `t${turn}`}>
              <Options
                choices={
                  !turn ? turns : { ...turns, [`t${turn}`]: TURNS[`t${turn}`] ?? `by turn ${turn}` }
                }
              />
            </select>
          )}
        </div>
      ))}
      <input
        aria-label="Name of the question"
        placeholder="A name, if you like"
        value={built.name}
        onInput={(event) => change({ name: event.currentTarget.value })}
      />
      <code>{text}</code>
      <div class="row">
        <button type="button" class="primary" onClick={() => onDone(text)}>
          Ask this
        </button>
        <button type="button" onClick={() => change({ clauses: [...clauses, first] })}>
          One more condition
        </button>
        {clauses.length > 1 && (
          <button type="button" onClick={() => change({ clauses: clauses.slice(0, -1) })}>
            One fewer
          </button>
        )}
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
      </div>
    </fieldset>
  );
}
