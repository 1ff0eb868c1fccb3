/** The controls. Each is tied to a field of the address, and shows the messages about it. */

import { type ComponentChildren, createContext, type FunctionComponent } from "preact";
import { useContext, useId } from "preact/hooks";
import type { Fields } from "../address.ts";
import type { Message } from "../engine/types.ts";
import { itemsOf, toggled } from "../fields.ts";

export interface Page {
  id: string;
  title: string;
  summary: string;
  example: Fields;
  Body: FunctionComponent;
  /** For a page that keeps several pieces of work: stores these fields, and may name them anew. */
  adopt?: (fields: Fields, before?: Fields) => Fields;
  /** What to say, where the usual words on replaced work would be untrue. */
  replaced?: (cause: string) => string | undefined;
}

interface FormState {
  fields: Fields;
  set: (changes: Fields) => void;
  /** As `set`, for changes that overwrite work. They can be undone; `cause` is what they bring. */
  overwrite: (changes: Fields, cause: string) => void;
  /** As `set`, for changes that the page makes itself. The news of replaced work stays. */
  amend: (changes: Fields) => void;
  link: () => string;
}

export const Form = createContext<FormState>({
  fields: {},
  set: () => {},
  overwrite: () => {},
  amend: () => {},
  link: () => "",
});
export const Messages = createContext<Message[]>([]);

export function useForm() {
  return useContext(Form);
}

export function useMessages(names: string[]): Message[] {
  return useContext(Messages).filter((message) => names.includes(message.field ?? ""));
}

export function MessageList({ messages, id }: { messages: Message[]; id?: string }) {
  return (
    <div id={id} class="messages">
      {messages.map(({ level, text, excerpt, line }) => (
        <p key={text + excerpt + line} class={`message ${level}`}>
          {level !== "note" && <strong>{level === "error" ? "Error: " : "Warning: "}</strong>}
          {line && `Line ${line}: `}
          {text} {excerpt && <code>{excerpt}</code>}
        </p>
      ))}
    </div>
  );
}

export interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  /** Other names that the library has for what this field holds. */
  aliases?: string[];
}

/** A label, a control, and under them the hint and the messages. */
export function useField({ name, label, hint, aliases = [] }: FieldProps) {
  const { fields, set } = useForm();
  const id = useId();
  const messages = useMessages([name, ...aliases]);
  const isInvalid = messages.some((message) => message.level === "error");
  return {
    messages,
    value: fields[name] ?? "",
    change: (value: string) => set({ [name]: value }),
    attributes: { id, "aria-describedby": `${id}-about`, "aria-invalid": isInvalid },
    around: (control: ComponentChildren) => (
      <div class="field">
        <label for={id} id={`${id}-label`}>
          {label}
        </label>
        {control}
        <div id={`${id}-about`}>
          {hint && <p class="hint">{hint}</p>}
          <MessageList messages={messages} />
        </div>
      </div>
    ),
  };
}

export function Text(props: FieldProps & { usual?: string; rows?: number }) {
  const { value, change, attributes, around } = useField(props);
  const shared = {
    ...attributes,
    value,
    placeholder: props.usual,
    spellcheck: false,
    autocapitalize: "off" as const,
    onInput: (event: Event) => change((event.target as HTMLInputElement).value),
  };
  return around(props.rows ? <textarea rows={props.rows} {...shared} /> : <input {...shared} />);
}

export function Options({ choices }: { choices: Record<string, string> }) {
  return (
    <>
      {Object.entries(choices).map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </>
  );
}

export function Select(props: FieldProps & { choices: Record<string, string> }) {
  const { value, change, attributes, around } = useField(props);
  const choices = Object.hasOwn(props.choices, value)
    ? props.choices
    : { ...props.choices, [value]: value || "The usual" };
  return around(
    <select {...attributes} value={value} onChange={(event) => change(event.currentTarget.value)}>
      <Options choices={choices} />
    </select>,
  );
}

export function Switch({ name, label }: FieldProps) {
  const { fields, set } = useForm();
  const change = () => set({ [name]: fields[name] ? "" : "yes" });
  return (
    <div>
      <label class="switch">
        <input type="checkbox" checked={Boolean(fields[name])} onChange={change} /> {label}
      </label>
      <MessageList messages={useMessages([name])} />
    </div>
  );
}

/** Any number of the choices, kept in their order. */
export function Chips({ name, label, choices }: FieldProps & { choices: Record<string, string> }) {
  const { fields, set } = useForm();
  const chosen = itemsOf(fields[name]);
  const toggle = (value: string) => {
    const after = toggled(chosen, value);
    const ordered = Object.keys(choices).filter((each) => after.includes(each));
    set({ [name]: ordered.join(",") });
  };
  return (
    <fieldset class="chips">
      <legend>{label}</legend>
      {Object.entries(choices).map(([value, text]) => (
        <label key={value}>
          <input type="checkbox" checked={chosen.includes(value)} onChange={() => toggle(value)} />
          {text}
        </label>
      ))}
      <MessageList messages={useMessages([name])} />
    </fieldset>
  );
}

interface TabsProps {
  label: string;
  choices: Record<string, { title: string }>;
  chosen: string;
  onChoose: (choice: string) => void;
}

export function Tabs({ label, choices, chosen, onChoose }: TabsProps) {
  const group = useId();
  return (
    <fieldset class="tabs" aria-label={label}>
      {Object.entries(choices).map(([value, { title }]) => (
        <label key={value}>
          <input
            type="radio"
            name={group}
            checked={value === chosen}
            onChange={() => onChoose(value)}
          />
          {title}
        </label>
      ))}
    </fieldset>
  );
}

interface SectionProps {
  title: string;
  children: ComponentChildren;
  /** A section that has fields here starts closed, unless one is filled in or at fault. */
  foldsWithout?: string[];
}

export function Section({ title, children, foldsWithout }: SectionProps) {
  const { fields } = useForm();
  const isFaulty = useMessages(foldsWithout ?? []).length > 0;
  const isWanted = !foldsWithout || isFaulty || foldsWithout.some((name) => fields[name]);
  const open = (element: HTMLDetailsElement | null) => {
    if (element && isWanted && !element.dataset.opened) element.open = true;
    if (element) element.dataset.opened = isWanted ? "yes" : "";
  };
  return (
    <details class="section" ref={open}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
