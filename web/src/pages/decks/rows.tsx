import { useState } from "preact/hooks";
import type { Fields } from "../../address.ts";
import { Editor } from "../../ui/editor.tsx";
import { Form, Messages, useForm } from "../../ui/form.tsx";
import { Builder } from "./builder.tsx";
import { builtFrom, DAMAGE } from "./clauses.ts";
import { isMagic } from "./question.ts";
import type { Reading } from "./types.ts";

const KEYWORDS = [
  ...["AND", "OR", "NOT", "ALSO", "AT LEAST", "AT MOST", "EXACTLY", "BETWEEN", "GIVEN"],
  ...["BY TURN", "IN HAND", "IN FIELD", "IN DISCARD", "IN PRIZES", "CAN PAY"],
];

/** The groups and cards of the deck, as the language writes them, and as a menu shows them. */
export function subjectsOf(reading: Reading | undefined): Record<string, string> {
  return Object.fromEntries([
    ...Object.keys(reading?.groups ?? {}).map((group) => [`<${group}>`, `any ${group}`]),
    ...(reading?.cards ?? []).map(({ card }) => [`[${card}]`, card]),
  ]);
}

interface Props {
  name: "scenario" | "avoid";
  noun: string;
  reading: Reading | undefined;
}

/** A field's lines, each as a row with its own messages. */
export function Rows({ name, noun, reading }: Props) {
  const form = useForm();
  const [building, setBuilding] = useState<number>();
  const rows = (form.fields[name] ?? "").split("\n");
  const { rules, turn } = form.fields;
  const commanders = reading?.commanders.map((card) => `[${card}]`) ?? [];
  const subjects = {
    ...subjectsOf(reading),
    ...Object.fromEntries(commanders.map((each) => [each, `the commander, ${each.slice(1, -1)}`])),
    [DAMAGE]: "damage",
  };
  const names = rows.flatMap((row) => /^([^=[\]<>]+)=/.exec(row)?.[1]?.trim() ?? []);
  const named = [...(reading?.scenarios ?? []), ...names].map((each) => `<${each}>`);
  const words = [...Object.keys(subjects), ...named, ...KEYWORDS].map((label) => ({ label }));
  const changed = (at: number, ...texts: string[]) => ({
    [name]: rows.toSpliced(at, 1, ...texts).join("\n"),
  });
  const end = rows.at(-1)?.trim() ? rows.length : rows.length - 1;
  const builder = (at: number) =>
    building === at && (
      <Builder
        subjects={subjects}
        from={builtFrom(rows[at] ?? "")}
        commanders={commanders}
        deckTurn={rules && (turn || "1")}
        usualTurn={rules && isMagic(form.fields) && !turn ? "0" : ""}
        onCancel={() => setBuilding(undefined)}
        onDone={(text) => {
          form.set(changed(at, text));
          setBuilding(undefined);
        }}
      />
    );

  return (
    <>
      {rows.map((row, at) => {
        const place = rows.slice(0, at).filter((each) => each.trim()).length;
        const messages = (row.trim() && reading?.rows[name]?.[place]) || [];
        const set = (changes: Fields) => form.set(changed(at, changes.row ?? ""));
        const label = `${noun} ${at + 1}`;
        return (
          <div class="question">
            <Form.Provider value={{ ...form, fields: { row }, set }}>
              <Messages.Provider value={messages.map((each) => ({ ...each, field: "row" }))}>
                <Editor name="row" label={label} words={words} />
              </Messages.Provider>
            </Form.Provider>
            <div class="row">
              {builtFrom(row) && (
                <button
                  type="button"
                  class="quiet"
                  aria-label={`Menus for ${label.toLowerCase()}`}
                  onClick={() => setBuilding(at)}
                >
                  Menus
                </button>
              )}
              <button
                type="button"
                class="quiet"
                aria-label={`Remove ${label.toLowerCase()}`}
                onClick={() => {
                  setBuilding(undefined);
                  if (row.trim()) form.overwrite(changed(at), "the removal");
                  else form.set(changed(at));
                }}
              >
                Remove
              </button>
            </div>
            {builder(at)}
          </div>
        );
      })}
      {builder(rows.length)}
      <div class="row">
        <button type="button" onClick={() => setBuilding(end)}>
          Add a {noun.toLowerCase()}
        </button>
        <button type="button" class="quiet" onClick={() => form.set(changed(end, ""))}>
          or type a {noun.toLowerCase()}
        </button>
      </div>
    </>
  );
}
