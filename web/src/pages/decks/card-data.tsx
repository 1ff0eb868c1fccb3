import { useEffect, useState } from "preact/hooks";
import type { Message, Reading } from "../../engine/types.ts";
import { useReply } from "../../engine/use-reply.ts";
import { FileDrop } from "../../ui/file-drop.tsx";
import { MessageList, Select, useForm, useMessages } from "../../ui/form.tsx";
import { Status } from "../../ui/status.tsx";
import { isMagic } from "./game.tsx";
import { lookUp } from "./scryfall.ts";

const UNKNOWN = { "": "Refuse", blank: "Blank: they do nothing" };

/** The file stays in this page. What it says about the deck's cards goes into the address. */
export function CardData({ reading }: { reading: Reading | undefined }) {
  const { fields, set, overwrite } = useForm();
  const [{ file, known }, setOpened] = useState<{ file?: File; known: string }>({ known: "" });
  const setFile = (file?: File) => setOpened({ file, known: fields.facts ?? "" });
  const [isLooking, setLooking] = useState(false);
  const [problems, setProblems] = useState<Message[]>([]);
  const id = `${file?.name} ${file?.size} ${file?.lastModified}`;
  const asked = useReply<{ text: string }>(
    file ? { task: "facts", name: file.name, id, list: fields.deck ?? "", known } : null,
    file,
  );
  const facts = asked.state === "done" ? asked.reply?.text : undefined;
  useEffect(() => void (facts && set({ facts })), [facts]);
  const look = async () => {
    setLooking(true);
    setProblems([]);
    try {
      setFile(await lookUp(reading?.names ?? []));
    } catch (error) {
      const text = `${(error as Error).message}. A file of card data works without it.`;
      setProblems([{ level: "error", text }]);
    }
    setLooking(false);
  };
  const forget = () => {
    setFile(undefined);
    overwrite({ facts: "", auto: "" }, "the forgetting");
  };
  const messages = useMessages(["card_data"]);
  return (
    <>
      {isMagic(fields) && (
        <div>
          <button type="button" disabled={isLooking || !reading?.names.length} onClick={look}>
            {isLooking ? "Asking Scryfall…" : "Look the cards up at Scryfall"}
          </button>
          <p class="hint">This sends the names of your cards to scryfall.com, and nothing else.</p>
        </div>
      )}
      <FileDrop label="Open card data" onFile={setFile} />
      <p class="hint">
        Card data gives each card's types as groups, and Magic's costs, lands and rules text. A file
        may be Scryfall's Oracle Cards, MTGJSON's AtomicCards, EDOPro's cards.cdb or a CSV. A
        further file adds to the first.
      </p>
      {file && <Status asked={asked} />}
      <MessageList messages={[...problems, ...(file ? asked.messages : []), ...messages]} />
      {(fields.facts || fields.view === "mana") && (
        <Select name="unknown" label="Cards that the data lacks" choices={UNKNOWN} />
      )}
      {fields.facts && (
        <div>
          <button type="button" onClick={forget}>
            Forget the card data
          </button>
        </div>
      )}
    </>
  );
}
