import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Answer, Message, Panel, Question } from "../engine/types.ts";
import type { Asked } from "../engine/use-reply.ts";
import { Actions, Commands } from "./actions.tsx";
import { Chart } from "./chart.tsx";
import { MessageList, Switch } from "./form.tsx";
import { GridView } from "./grid.tsx";
import { addressOf } from "./palette.ts";
import { Simulation } from "./simulation.tsx";
import { Status } from "./status.tsx";

export interface Extras {
  /** With these controls, the charts come before the tables. */
  aboveCharts?: (answer: Answer) => ComponentChildren;
  showsPanel?: (panel: Panel) => boolean;
  /** Whether the question's `compare` runs in the browser. */
  canSimulate?: boolean | ((question: Question) => boolean);
  /** It is given the answer while that is up to date. */
  aboveAnswer?: (answer?: Answer) => ComponentChildren;
}

interface Props extends Extras {
  question: Question | null;
  asked: Asked<Answer>;
  messages: Message[];
}

export function Result(props: Props) {
  const { asked, messages, aboveCharts, showsPanel, canSimulate, aboveAnswer } = props;
  const { reply, state } = asked;
  const question = reply?.question ?? props.question;
  const isCurrent = state === "done" || state === "firming";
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
    <section
      class="result"
      aria-label="Result"
      aria-busy={state === "working"}
      data-state={state}
      tabIndex={-1}
    >
      <div role="status">
        <Status asked={asked} />
        {state === "done" && <span class="unseen">The result is up to date.</span>}
        {state !== "working" && <MessageList messages={messages} />}
      </div>
      {aboveAnswer?.(isCurrent ? answer : undefined)}
      {answer && question && (
        <>
          {/* An outdated answer is inert, which would take the focus from the switch. */}
          <div class="heading">
            <hgroup class={isCurrent ? "" : "outdated"}>
              <h2>{answer.title}</h2>
              {answer.conditions && <p class="conditions">{answer.conditions}</p>}
            </hgroup>
            <Switch name="fractions" label="Fractions" />
          </div>
          <div class={isCurrent ? "answer" : "answer outdated"} inert={!isCurrent}>
            <Actions question={question} answer={answer} panels={panels} />
            {answer.rules.map((rule) => (
              <p key={rule} class="rule">
                {rule}
              </p>
            ))}
            {aboveCharts?.(answer)}
            {aboveCharts && charts}
            {answer.poster && (
              <div class="poster">
                {answer.poster.tiles.map(({ title, svg }) => (
                  <img key={title} alt={title} src={addressOf(svg)} />
                ))}
              </div>
            )}
            {answer.story ? (
              <pre class="story">{answer.story}</pre>
            ) : (
              <div class="grids">{grids}</div>
            )}
            {!aboveCharts && charts}
            <ul class="remarks">
              {(answer.story ? [] : answer.remarks).map((remark) => (
                <li key={remark}>{remark}</li>
              ))}
            </ul>
            {(typeof canSimulate === "function" ? canSimulate(question) : canSimulate) && (
              <Simulation key={JSON.stringify(question)} question={question} />
            )}
            <Commands question={question} answer={answer} />
          </div>
        </>
      )}
    </section>
  );
}

export function showResult() {
  const result = document.querySelector<HTMLElement>(".result");
  result?.focus({ preventScroll: true });
  result?.scrollIntoView();
}
