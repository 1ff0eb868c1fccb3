/** Has the deck read, and makes the changes that follow from how it was. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Fields } from "../../address.ts";
import { useReply } from "../../engine/use-reply.ts";
import { useForm } from "../../ui/form.tsx";
import { gameOf } from "./game.tsx";
import { entryOf, withCards, withEntry } from "./groups.ts";
import { readingOf } from "./question.ts";
import type { Reading } from "./types.ts";

/** A new deck is `fresh`, and takes the proposals, until its user changes more than its cards. */
function proposed(fields: Fields, { proposal, fillsAHand }: Reading): Fields {
  const { rules, scenario, view } = proposal;
  const isDue = rules !== (fields.rules ?? "") || scenario !== (fields.scenario ?? "");
  return {
    ...(fields.fresh && isDue && { ...gameOf(rules), scenario }),
    ...(fields.fresh && !fields.view && { view }),
    ...(fillsAHand && { draft: "" }),
  };
}

/** A group of version 2 had only its ticked cards. Which that leaves out is now known. */
function spelt({ unticked = "" }: Fields, reading: Reading): Fields {
  if (!/=\*$/m.test(unticked)) return {};
  const groups = Object.entries(reading.unticked);
  return { unticked: groups.reduce((text, [name, cards]) => withCards(text, name, cards), "") };
}

/** An edit of a card's line takes the place of the count that was set for it. */
function recounted({ card: counts = "" }: Fields, before: Reading, reading: Reading): Fields {
  const listed = new Map(before.cards.map((each) => [each.card, each.listed]));
  const edited = reading.cards.filter(
    ({ card, listed: now }) =>
      (listed.get(card) ?? now) !== now && /^\s*\d/.test(entryOf(counts, card) ?? ""),
  );
  return { card: edited.reduce((text, { card }) => withEntry(text, card, ""), counts) };
}

export function useReading() {
  const { fields, amend } = useForm();
  const hasDeck = Boolean(fields.deck?.trim() || fields.card || fields.questions);
  const asked = useReply<Reading>(hasDeck ? readingOf(fields) : null);
  const last = useRef<{ fields: Fields; reading: Reading }>(undefined);
  const current = hasDeck && asked.state === "done" ? asked.reply : undefined;

  const isSameDeck = last.current && (last.current.fields.name ?? "") === (fields.name ?? "");
  const before = isSameDeck && last.current?.fields.card === fields.card && last.current?.reading;
  const changes = current && {
    ...proposed(fields, current),
    ...spelt(fields, current),
    ...(before && recounted(fields, before, current)),
  };
  const isDue = Object.entries(changes ?? {}).some(([name, text]) => text !== (fields[name] ?? ""));
  useLayoutEffect(() => void (changes && isDue && amend(changes)));
  if (current && !isDue) last.current = { fields, reading: current };

  // Until another deck is read, with its game, the controls must not work on the last one's cards.
  const isShown = hasDeck && asked.state !== "failed" && (isSameDeck || (current && !isDue));
  return {
    reading: isShown ? last.current?.reading : undefined,
    isSettled: !hasDeck || (asked.state !== "working" && !isDue),
    messages: hasDeck ? asked.messages : [],
  };
}
