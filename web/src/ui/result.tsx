import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { ask } from "../engine/engine.ts";
import {
  type Answer,
  isFailure,
  type Message,
  type Panel,
  type Question,
} from "../engine/types.ts";
import type { Asked } from "../engine/use-reply.ts";
import { Chart } from "./chart.tsx";
import { MessageList, Switch, useForm } from "./form.tsx";
import { GridView } from "./grid.tsx";

interface Props {
  question: Question | null;
  asked: Asked<Answer>;
  messages: Message[];
  /** With these controls, the charts come before the tables. */
  aboveCharts?: ComponentChildren;
  showsPanel?: (panel: Panel) => boolean;
}

export function Status({ asked }: { asked: Asked<unknown> }) {
  const { task, done, total } = asked.progress;
  if (asked.state === "working") {
    return (
      <div class="status working">
        <progress aria-label={task} {...(total ? { max: total, value: done } : {})} />
        <span>{task}…</span>
        <button type="button" onClick={asked.stop}>
          Stop
        </button>
      </div>
    );
  }
  if (asked.state === "done") return null;
  return (
    <div class="status">
      <span>{asked.state === "stopped" ? "Stopped." : "This could not be answered."}</span>
      <button type="button" onClick={asked.retry}>
        Try again
      </button>
    </div>
  );
}

export function Result({ question, asked, messages, aboveCharts, showsPanel }: Props) {
  const { reply, state } = asked;
  const isCurrent = state === "done";
  const answer = isCurrent || state === "working" ? reply : undefined;
  const panels = answer?.panels.filter(showsPanel ?? Boolean) ?? [];
  const grids = useMemo(
    () => answer?.grids.map((grid) => <GridView key={grid.title + grid.header} grid={grid} />),
    [answer],
  );
  const charts = (
    <div class="charts">
      {panels.map((panel) => (
        <Chart key={panel.title + panel.valueLabel + panel.kind} panel={panel} />
      ))}
    </div>
  );
  return (
    <section class="result" aria-label="Result" aria-busy={state === "working"} data-state={state}>
      <div role="status">
        <Status asked={asked} />
        {isCurrent && <span class="unseen">The result is up to date.</span>}
        {state !== "working" && <MessageList messages={messages} />}
      </div>
      {answer && question && (
        <div class={isCurrent ? "answer" : "answer outdated"} inert={!isCurrent}>
          <div class="heading">
            <h2>{answer.title}</h2>
            <Switch name="fractions" label="Fractions" />
          </div>
          {aboveCharts}
          {aboveCharts && charts}
          <div class="grids">{grids}</div>
          {!aboveCharts && charts}
          <ul class="remarks">
            {answer.remarks.map((remark) => (
              <li key={remark}>{remark}</li>
            ))}
          </ul>
          <Actions question={question} answer={answer} panels={panels} />
        </div>
      )}
    </section>
  );
}

function save(name: string, content: Blob | string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function Actions(props: { question: Question; answer: Answer; panels: Panel[] }) {
  const { question, answer, panels } = props;
  const { link } = useForm();
  const [news, setNews] = useState("");
  const stem = question.function.replace(/[._]/g, "-");

  async function download(format: string) {
    const reply = await ask<{ text: string }>({ ...question, task: "download", format });
    if (isFailure(reply)) setNews(reply.messages.map(({ text }) => text).join(" "));
    else save(`${stem}.${format}`, reply.text);
  }

  async function picture() {
    const { pictureOf } = await import("./plots.ts");
    save(`${stem}.png`, await pictureOf(answer.title, panels));
  }

  async function copyLink() {
    try {
      await navigator.clipboard.writeText(new URL(link(), location.href).href);
      setNews("The link is copied.");
    } catch {
      setNews("Copy the address from the browser's bar: it holds the whole question.");
    }
  }

  const buttons: Record<string, (() => unknown) | false> = {
    CSV: () => download("csv"),
    JSON: () => download("json"),
    Picture: panels.length > 0 && picture,
    Print: () => print(),
    "Copy link": copyLink,
  };
  const files = Object.values(question.files ?? {});
  return (
    <div class="actions">
      <div class="row">
        {Object.entries(buttons).map(
          ([label, act]) =>
            act && (
              <button key={label} type="button" onClick={act}>
                {label}
              </button>
            ),
        )}
        <span role="status">{news}</span>
      </div>
      <h3>On the command line</h3>
      <p>This repeats the result:</p>
      <pre data-command>{answer.command}</pre>
      {answer.check && (
        <>
          <p>This tests it against a simulation. Simulations run only on the command line.</p>
          <pre data-check>{answer.check}</pre>
        </>
      )}
      <div class="row">
        {files.map(({ name, text }) => (
          <button key={name} type="button" onClick={() => save(name, text)}>
            Save {name}
          </button>
        ))}
      </div>
    </div>
  );
}
