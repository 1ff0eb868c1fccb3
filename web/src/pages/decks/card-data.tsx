import { useState } from "preact/hooks";
import type { Message } from "../../engine/types.ts";
import { FileDrop } from "../../ui/file-drop.tsx";
import { MessageList, Select, useForm, useMessages } from "../../ui/form.tsx";
import { Status } from "../../ui/status.tsx";
import { isMagic } from "./question.ts";
import { lookUp } from "./scryfall.ts";
import type { Reading } from "./types.ts";
import type { CardData } from "./use-card-data.ts";

const UNKNOWN = { "": "Refuse", blank: "Blank: they do nothing" };

export function CardSources({ reading, data }: { reading: Reading | undefined; data: CardData }) {
  const { fields, overwrite } = useForm();
  const [isLooking, setLooking] = useState(false);
  const [problems, setProblems] = useState<Message[]>([]);
  const names = reading?.lacking ?? [];
  const look = async () => {
    setLooking(true);
    setProblems([]);
    try {
      data.open(await lookUp(names));
    } catch (error) {
      const text = `${(error as Error).message}. A file of card data works without it.`;
      setProblems([{ level: "error", text }]);
    }
    setLooking(false);
  };
  const messages = useMessages(["card_data"]);
  return (
    <>
      {isMagic(fields) && names.length > 0 && (
        <div>
          <button type="button" disabled={isLooking} onClick={look}>
            {isLooking ? "Asking Scryfall…" : "Look the cards up at Scryfall"}
          </button>
          <p class="hint">This sends the names of your cards to scryfall.com, and nothing else.</p>
        </div>
      )}
      <FileDrop label="Open card data" onFile={data.open} />
      <p class="hint">
        It gives each card's types as groups, and Magic's cards are then played from their text. A
        file may be Scryfall's Oracle Cards, MTGJSON's AtomicCards, EDOPro's cards.cdb or a CSV. A
        further file adds to the first.
      </p>
      {data.asked && <Status asked={data.asked} />}
      <MessageList messages={[...problems, ...data.messages, ...messages]} />
      {data.kept.map((file) => (
        <p key={file.name} class="row hint">
          Kept in this browser: {file.name}
          {names.length > 0 && (
            <button type="button" class="quiet" onClick={() => data.open(file)}>
              Use<span class="unseen"> {file.name}</span>
            </button>
          )}
          <button type="button" class="quiet" onClick={() => data.drop(file.name)}>
            Remove<span class="unseen"> {file.name}</span>
          </button>
        </p>
      ))}
      {(fields.unknown || fields.view === "mana" || (fields.facts && names.length > 0)) && (
        <Select name="unknown" label="Cards that the data lacks" choices={UNKNOWN} />
      )}
      {fields.facts && (
        <div>
          <button
            type="button"
            onClick={() => overwrite({ facts: "", fresh: "" }, "the forgetting")}
          >
            Take the card data off this deck
          </button>
        </div>
      )}
    </>
  );
}
