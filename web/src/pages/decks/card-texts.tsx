/** Every card with its text, what was not read of it, and the entry that it is played by. */

import { useState } from "preact/hooks";
import { useReply } from "../../engine/use-reply.ts";
import { MessageList, useForm } from "../../ui/form.tsx";
import { Status } from "../../ui/status.tsx";
import { correctionsOf, withCorrection } from "./groups.ts";
import type { questionOf } from "./question.ts";
import type { CardText } from "./types.ts";

const STATUSES = {
  none: "Not played",
  part: "Read in part",
  own: "Your own entry",
  whole: "Read whole",
};

const STEPS =
  "draw 2; damage 3; add {G}{G}; search 1 <Land> to field tapped; scry 1; pump self +2; needs AT LEAST 3 <Creature> IN FIELD";

/** The commander, and then the cards that were read worst. A correction moves none of them. */
function placeOf({ isCommander, isWhole, hasDrawback, texts }: CardText): number {
  return isCommander ? 0 : hasDrawback || !texts.length ? 1 : isWhole ? 3 : 2;
}

function remarksOn(card: CardText): string[] {
  const remarks = [
    ...(card.hasDrawback ? ["What is not read could be a drawback, so it is not used."] : []),
    ...card.reasons,
    ...card.assumes.map((each) => `Assumed: ${each}.`),
    ...(card.needsOpponent ? ["Some of its text needs an opponent, and is idle here."] : []),
  ];
  return card.status === "own" ? [] : remarks;
}

function Card({ card }: { card: CardText }) {
  const { fields, overwrite } = useForm();
  const [draft, setDraft] = useState<string>();
  const correction = correctionsOf(fields)[card.card];
  const saved = correction ?? card.entries;
  const save = (text: string) => {
    const own = text.trim() === card.entries ? undefined : text;
    overwrite({ corrections: withCorrection(fields, card.card, own) }, "the correction");
    setDraft(undefined);
  };
  return (
    <li aria-label={card.card} data-status={card.status}>
      <h3>
        {card.copies > 1 && `${card.copies} `}
        {card.card} {card.isCommander && <small>commander</small>}
        <span class="badge">{STATUSES[card.status]}</span>
      </h3>
      <div>
        {card.texts.map((face) => (
          <p class="printed-text">
            {face.map(([part, isUnread]) => (isUnread ? <mark>{part}</mark> : part))}
          </p>
        ))}
        {remarksOn(card).map((remark) => (
          <p key={remark} class="hint">
            {remark}
          </p>
        ))}
      </div>
      <div>
        <textarea
          aria-label={`Entry of ${card.card}`}
          spellcheck={false}
          autocapitalize="off"
          rows={3}
          placeholder={`[${card.card}] = { cast; pay {1}; draw 1; }`}
          value={draft ?? saved}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onChange={(event) => save(event.currentTarget.value)}
        />
        <MessageList messages={card.messages} />
        <div class="row">
          {draft !== undefined && (
            <button type="button" class="primary" onClick={() => save(draft)}>
              Use this entry
            </button>
          )}
          {correction !== undefined && (
            <button type="button" class="quiet" onClick={() => save(card.entries)}>
              Back to what was read
            </button>
          )}
        </div>
      </div>
    </li>
  );
}

export function CardTexts({ question }: { question: ReturnType<typeof questionOf> | null }) {
  const asked = useReply<{ coverage: string; cards: CardText[] }>(
    question && { ...question, task: "deck cards" },
  );
  const reply = asked.state === "failed" ? undefined : asked.reply;
  return (
    <div class="stack texts" data-state={asked.state}>
      <div role="status">
        <Status asked={asked} />
        <MessageList messages={asked.messages} />
      </div>
      {reply && (
        <>
          <div class="heading">
            <hgroup>
              <h2>What was read of each card</h2>
              <p class="conditions">{reply.coverage}</p>
            </hgroup>
          </div>
          <p class="hint">
            Text that is <mark>marked</mark> was not read in full. A card is played as its entry
            says, so edit that to correct it. Among the steps are <code>{STEPS}</code>.
          </p>
          <ul>
            {reply.cards
              .toSorted((a, b) => placeOf(a) - placeOf(b))
              .map((card) => (
                <Card key={card.card} card={card} />
              ))}
          </ul>
        </>
      )}
    </div>
  );
}
