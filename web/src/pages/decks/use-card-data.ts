import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Fields } from "../../address.ts";
import { ask } from "../../engine/engine.ts";
import { isFailure } from "../../engine/types.ts";
import { useReply } from "../../engine/use-reply.ts";
import { useForm } from "../../ui/form.tsx";
import { WELL_KNOWN } from "./game.tsx";
import { drop, KEPT, keep, keptFiles } from "./kept.ts";
import { readingOf } from "./question.ts";
import type { Reading } from "./types.ts";

interface Facts {
  facts: string;
  whole?: string | null;
}

function requestOf(fields: Fields, { name, size, type }: File, fills: boolean) {
  const about = { name, size, isKept: type === KEPT, fills };
  return { ...readingOf(fields), task: "deck facts" as const, ...about };
}

/** What the files say of the cards that the deck's own facts lack. */
async function filled(fields: Fields): Promise<string> {
  let { facts = "" } = fields;
  for (const file of await keptFiles()) {
    const reply = await ask<Facts>(requestOf({ ...fields, facts }, file, true), file);
    if (!isFailure(reply)) facts = reply.facts;
  }
  return facts;
}

/** A deck has the facts of its own cards. A new card, and a new deck, get theirs from a kept file. */
export function useCardData(reading: Reading | undefined, isSettled: boolean) {
  const { fields, amend } = useForm();
  const [file, setFile] = useState<File>();
  const [kept, setKept] = useState<File[]>();
  const [searched, setSearched] = useState("");
  const refresh = () => keptFiles().then(setKept);
  useEffect(() => void refresh(), []);
  // The rules text is the better start, and the well-known effects would win over it.
  const take = (facts: string) =>
    amend({ facts, ...(fields.effects === WELL_KNOWN.magic && { effects: "" }) });

  const asked = useReply<Facts>(file ? requestOf(fields, file, false) : null, file);
  useLayoutEffect(() => {
    if (!file || asked.state !== "done" || !asked.reply) return;
    if (asked.reply.whole) keep(file.name, asked.reply.whole).then(refresh);
    take(asked.reply.facts);
    setFile(undefined);
  });

  const wanted = kept?.length !== 0 && (fields.facts || fields.fresh) ? reading?.lacking : [];
  const search = isSettled && wanted?.length ? JSON.stringify([wanted, fields.facts]) : "";
  useEffect(() => {
    let isWanted = true;
    if (!search) setSearched("");
    else {
      filled(fields).then((facts) => {
        if (isWanted && facts !== (fields.facts ?? "")) take(facts);
        else if (isWanted) setSearched(search);
      });
    }
    return () => {
      isWanted = false;
    };
  }, [search]);

  return {
    asked: file && asked,
    messages: asked.messages,
    isBusy: (file && asked.state === "working") || (search !== "" && search !== searched),
    kept: kept ?? [],
    open: (chosen: File) => setFile(chosen),
    drop: (name: string) => drop(name).then(refresh),
  };
}

export type CardData = ReturnType<typeof useCardData>;
