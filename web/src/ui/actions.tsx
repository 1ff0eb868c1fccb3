/** What can be taken away from a result: files, a print, its link and its command. */

import { useState } from "preact/hooks";
import { ask } from "../engine/engine.ts";
import { type Answer, isFailure, type Panel, type Question } from "../engine/types.ts";
import { useForm } from "./form.tsx";

interface Props {
  question: Question;
  answer: Answer;
}

function save(name: string, content: Blob | string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function Actions({ question, answer, panels }: Props & { panels: Panel[] }) {
  const link = useForm().link();
  const [news, setNews] = useState({ link, text: "" });
  if (news.link !== link) setNews({ link, text: "" });
  const tell = (text: string) => setNews({ link, text });
  const stem = question.function.replace(/[._]/g, "-");

  async function download(format: string) {
    const ready = answer.downloads[format];
    if (ready) return save(`${stem}.${format}`, ready);
    tell("The file is being written…");
    const reply = await ask<{ text: string }>({ ...question, task: "download", format });
    tell(isFailure(reply) ? reply.messages.map(({ text }) => text).join(" ") : "");
    if (!isFailure(reply)) save(`${stem}.${format}`, reply.text);
  }

  async function picture() {
    const { pictureOf } = await import("./picture.ts");
    save(`${stem}.png`, await pictureOf(answer, panels));
  }

  async function copyLink() {
    try {
      await navigator.clipboard.writeText(new URL(link, location.href).href);
      tell("The link is copied.");
    } catch {
      tell("Copy the address from the browser's bar: it holds the whole question.");
    }
  }

  const buttons: Record<string, (() => unknown) | false> = {
    "Copy link": copyLink,
    CSV: () => download("csv"),
    JSON: () => download("json"),
    Picture: !answer.story && picture,
    Print: () => print(),
  };
  return (
    <div class="row actions">
      {Object.entries(buttons).map(
        ([label, act]) =>
          act && (
            <button key={label} type="button" onClick={act}>
              {label}
            </button>
          ),
      )}
      <span role="status">{news.text}</span>
    </div>
  );
}

export function Commands({ question, answer }: Props) {
  return (
    <div class="commands">
      <h3>On the command line</h3>
      <p>This repeats the result:</p>
      <pre data-command>{answer.command}</pre>
      {answer.check && (
        <>
          <p>This tests it against a simulation:</p>
          <pre data-check>{answer.check}</pre>
        </>
      )}
      <div class="row">
        {Object.values(question.files ?? {}).map(({ name, text }) => (
          <button key={name} type="button" onClick={() => save(name, text)}>
            Save {name}
          </button>
        ))}
      </div>
    </div>
  );
}
