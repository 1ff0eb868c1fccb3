/** What stands above an answer: what its figures rest on, and where to go from it. */

import type { Answer } from "../../engine/types.ts";
import { useReply } from "../../engine/use-reply.ts";
import { Actions, Commands } from "../../ui/actions.tsx";
import { useForm } from "../../ui/form.tsx";
import { GridView } from "../../ui/grid.tsx";
import { withCopies } from "./cards.tsx";
import { withCards } from "./groups.ts";
import type { questionOf } from "./question.ts";
import type { Reading, Tuning } from "./types.ts";

const NEXT_VIEWS = { texts: "See what was read", replay: "Watch a game", tune: "Tune the list" };

/** They stand last among the controls, which is a long way down. */
export function ToTheCards() {
  const go = () => {
    const section = document.querySelector(".cards")?.closest("details");
    if (section) section.open = true;
    section?.querySelector("select")?.focus({ preventScroll: true });
    const panel = section?.closest(".controls");
    const top = section?.offsetTop;
    if (panel && panel.scrollHeight > panel.clientHeight) panel.scrollTo({ top });
    else section?.scrollIntoView();
  };
  return (
    <button type="button" class="quiet" onClick={go}>
      Go to the cards
    </button>
  );
}

export function Doubts({ reading }: { reading: Reading }) {
  const { fields, set } = useForm();
  const { needed, groups, lands, untickedLands, unplayable } = reading;
  const tickAgain = () => set({ unticked: withCards(fields.unticked, reading.landGroup, []) });
  return (
    <>
      {needed === "Basic" && !groups.Basic && (
        <p class="message warning">
          Tick your Basic Pokémon. Until then, this is about 7 cards, with no redraws, prizes or
          turns. <ToTheCards />
        </p>
      )}
      {needed && needed !== "Basic" && (
        <p class="message warning">
          Only basic lands and ticked cards count as lands: {lands} so far. Tick any others, or give
          card data. <ToTheCards />
        </p>
      )}
      {untickedLands.length > 0 && (
        <p class="message warning">
          These lands are unticked, and so not counted: {untickedLands.join("; ")}.{" "}
          <button type="button" class="quiet" onClick={tickAgain}>
            Count them
          </button>
        </p>
      )}
      {fields.facts && !fields.unknown && unplayable.length > 0 && (
        <p class="message warning">
          The card data lacks {unplayable.length} of the cards.{" "}
          <button type="button" class="quiet" onClick={() => set({ unknown: "blank" })}>
            Take them as blanks
          </button>
        </p>
      )}
    </>
  );
}

export function NextSteps() {
  const { set } = useForm();
  return (
    <p class="row steps">
      {Object.entries(NEXT_VIEWS).map(([view, title]) => (
        <button key={view} type="button" onClick={() => set({ view, replayed: "", tuned_for: "" })}>
          {title}
        </button>
      ))}
    </p>
  );
}

/** Where the other questions are estimated, those about the opening hand are still counted. */
export function Opening({ question }: { question: ReturnType<typeof questionOf> }) {
  const asked = useReply<{ answer: Answer | null }>({ ...question, task: "deck opening" });
  const answer = asked.state === "done" ? asked.reply?.answer : null;
  if (!answer?.question) return null;
  return (
    <section class="opening" aria-label="Opening hand">
      <div class="heading">
        <h2>The opening hand (exact)</h2>
      </div>
      {answer.grids.map((grid) => (
        <GridView key={grid.title + grid.header} grid={grid} />
      ))}
      <details>
        <summary>Its files and its command</summary>
        <Actions question={answer.question} answer={answer} panels={answer.panels} />
        <Commands question={answer.question} answer={answer} />
      </details>
    </section>
  );
}

export function Advice({ answer, reading }: { answer: Tuning; reading: Reading }) {
  const { fields, overwrite } = useForm();
  const { swaps = [], lands } = answer;
  const apply = (changes: [string, number][]) => {
    const copies = new Map(reading.cards.map((each) => [each.card, each.copies]));
    let counts = fields.card;
    for (const [card, more] of changes) {
      copies.set(card, (copies.get(card) ?? 0) + more);
      counts = withCopies(counts, reading, card, copies.get(card) ?? 0);
    }
    overwrite({ card: counts ?? "" }, "the swap");
  };
  const upTo = (last: number) =>
    swaps.slice(0, last + 1).flatMap(([out, into]): [string, number][] => [
      [out, -1],
      [into, 1],
    ]);
  return (
    <ul class="advice" aria-label="Advice">
      {swaps.map(([out, into], at) => (
        <li>
          <span>
            {at + 1}. {out} → {into}
          </span>
          <button type="button" onClick={() => apply(upTo(at))}>
            {at ? `Apply swaps 1 to ${at + 1}` : "Apply swap 1"}
          </button>
        </li>
      ))}
      {lands && (
        <li>
          <span>
            {Object.entries(lands[1])
              .map(([card, more]) => `${more > 0 ? "+" : "−"}${Math.abs(more)} ${card}`)
              .join("; ")}
          </span>
          <button type="button" onClick={() => apply(Object.entries(lands[1]))}>
            Go to {lands[0]} lands
          </button>
        </li>
      )}
    </ul>
  );
}
