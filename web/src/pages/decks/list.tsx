import type { ComponentChildren } from "preact";
import { useContext, useRef, useState } from "preact/hooks";
import type { Fields } from "../../address.ts";
import { ask } from "../../engine/engine.ts";
import { isFailure, type Message } from "../../engine/types.ts";
import { useReply } from "../../engine/use-reply.ts";
import { FileDrop } from "../../ui/file-drop.tsx";
import {
  Form,
  MessageList,
  Messages,
  Options,
  Section,
  Select,
  Text,
  useForm,
} from "../../ui/form.tsx";
import { formatOf } from "./migration.ts";
import { hasSection, readingOf } from "./question.ts";
import { discard, inPlaceOf, shelf } from "./shelf.ts";
import type { Reading } from "./types.ts";

export const NEW_DECK = "the new deck";
const NEW = { fresh: "yes", draft: "yes" };

function Shelf({ start }: { start: (list: string) => void }) {
  const { fields, set, overwrite } = useForm();
  const [problem, setProblem] = useState("");
  const [decks, name] = [shelf(), fields.name ?? ""];
  const names = Object.fromEntries([name, ...decks.keys()].map((n) => [n, n || "A new deck"]));
  const rename = (wanted: string) => {
    const isTaken = wanted !== name && decks.has(wanted);
    setProblem(isTaken ? `another deck is named “${wanted}”` : "");
    if (isTaken || !wanted) return;
    discard(name);
    set({ name: wanted });
  };
  const open = (other: string) => {
    const changes = inPlaceOf(fields, decks.get(other) ?? {});
    if (!name && fields.deck?.trim()) overwrite(changes, "the other deck");
    else set(changes);
  };
  const remove = () => {
    discard(name);
    overwrite(inPlaceOf(fields, [...shelf().values()][0] ?? NEW), "the deletion");
  };
  return (
    <>
      <div class="pair">
        <label class="field">
          <span>Your decks</span>
          <select
            aria-label="Your decks"
            value={name}
            onChange={(event) => open(event.currentTarget.value)}
          >
            <Options choices={names} />
          </select>
        </label>
        <label class="field">
          <span>Name</span>
          <input
            key={name}
            defaultValue={name}
            onChange={(event) => rename(event.currentTarget.value.trim())}
          />
        </label>
      </div>
      <MessageList messages={problem ? [{ level: "error", text: problem }] : []} />
      <div class="row">
        <button type="button" onClick={() => start("")}>
          New deck
        </button>
        <button type="button" disabled={!name} onClick={() => set({ name: `${name} (copy)` })}>
          Make a copy
        </button>
        <button type="button" disabled={!name} onClick={remove}>
          Delete
        </button>
      </div>
    </>
  );
}

/** For a list that marks none. Such a list may be refused, so its names are asked for apart. */
function CommanderMenu() {
  const asked = useReply<{ names: string[] }>({
    ...readingOf(useForm().fields),
    task: "deck names",
  });
  const names = asked.reply?.names.toSorted().map((name) => [name, name]) ?? [];
  const choices = Object.fromEntries([["", "Choose…"], ["none", "None"], ...names]);
  return <Select name="commander" label="The commander" choices={choices} />;
}

interface Props {
  reading: Reading | undefined;
  children: ComponentChildren;
}

export function ListSection({ reading, children }: Props) {
  const form = useForm();
  const { fields, set, overwrite } = form;
  const [problems, setProblems] = useState<Message[]>([]);
  const replacesAll = useRef(false);
  const start = (deck: string) => {
    const changes = inPlaceOf(fields, { deck, ...NEW });
    if (fields.deck?.trim()) overwrite(changes, NEW_DECK);
    else if (fields.fresh) set({ deck });
    else set(changes);
  };
  const watch = ({ target }: Event) => {
    const { selectionStart, selectionEnd, value } = target as HTMLTextAreaElement;
    replacesAll.current = !(value.slice(0, selectionStart) + value.slice(selectionEnd)).trim();
  };
  const edit = ({ deck = "" }: Fields) => {
    const isNew = replacesAll.current && (fields.deck?.trim() || deck.includes("\n"));
    if (isNew) start(deck);
    else set({ deck });
  };
  async function open(file: File) {
    const reply = await ask<{ text: string }>({ task: "text", name: file.name }, file);
    setProblems(isFailure(reply) ? reply.messages : []);
    if (isFailure(reply)) return;
    const { text } = reply;
    if (hasSection(text, "scenarios") && !hasSection(text, "deck list")) {
      overwrite({ questions: text, scenario: "", avoid: "" }, "the file");
    } else start(text);
  }
  const isAskedFor = useContext(Messages).some(({ text }) => text.includes("“Commander”"));
  const lacksOne = formatOf(fields) !== "magic" && reading?.commanders.length === 0;
  const ofFile = ["file", "files"];
  return (
    <Section title="The deck">
      <Shelf start={start} />
      <FileDrop label="Open a list or a scenario file" onFile={open}>
        <div onBeforeInput={watch}>
          <Form.Provider value={{ ...form, set: edit }}>
            <Text
              name="deck"
              aliases={fields.questions ? [] : ofFile}
              label="Deck list"
              rows={5}
              usual="Paste an export from Arena, Moxfield, YGOPRODeck, Limitless…"
              hint="A list that is pasted over all of this starts a new deck."
            />
          </Form.Provider>
        </div>
      </FileDrop>
      <MessageList messages={problems} />
      {(isAskedFor || lacksOne || fields.commander) && <CommanderMenu />}
      {fields.questions && (
        <Text name="questions" aliases={ofFile} label="Scenario file" rows={6} />
      )}
      {reading?.changedList && (
        <Section title="The list with your changed counts" foldsWithout={[]}>
          <pre>{reading.changedList}</pre>
        </Section>
      )}
      {children}
    </Section>
  );
}
