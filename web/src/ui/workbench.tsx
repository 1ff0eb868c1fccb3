import type { ComponentChildren } from "preact";
import type { Answer, Message, Question } from "../engine/types.ts";
import { useReply } from "../engine/use-reply.ts";
import { Messages, Tabs, useForm } from "./form.tsx";
import { type Extras, Result, showResult } from "./result.tsx";

interface Props extends Extras {
  question: (Omit<Question, "task"> & { task: "answer" | "deck answer" }) | null;
  /** It stands in the place of the result, while there is nothing to ask. */
  advice?: ComponentChildren;
  /** The fields that have a control, and so show their own messages. */
  shown: string[];
  children: ComponentChildren;
  views?: { choices: Record<string, { title: string }>; chosen: string };
  otherMessages?: Message[];
}

/** The controls of a question, beside its result. */
export function Workbench({
  question,
  shown,
  children,
  views,
  otherMessages = [],
  advice,
  ...rest
}: Props) {
  const { fields, set } = useForm();
  const request = advice
    ? null
    : question && { ...question, fractions: fields.fractions ? true : undefined };
  const asked = useReply<Answer>(request);
  const texts = new Set(otherMessages.map(({ text }) => text));
  const messages = [...otherMessages, ...asked.messages.filter(({ text }) => !texts.has(text))];
  const atResult = messages.filter(
    ({ field, level }) => level === "error" || !shown.includes(field ?? ""),
  );
  return (
    <Messages.Provider value={messages}>
      {views && <Tabs label="Question" {...views} onChoose={(view) => set({ view })} />}
      <div class="workbench">
        <form class="controls" aria-label="Settings" onSubmit={(event) => event.preventDefault()}>
          {children}
          <button type="button" class="primary to-result" onClick={showResult}>
            See the result ↓
          </button>
        </form>
        {advice ? (
          <section class="result" aria-label="Result" data-state="idle" tabIndex={-1}>
            {advice}
          </section>
        ) : (
          <Result
            question={request && { ...request, task: "answer" }}
            asked={asked}
            messages={atResult}
            {...rest}
          />
        )}
      </div>
    </Messages.Provider>
  );
}
