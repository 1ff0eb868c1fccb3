import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { STARTING, submit } from "./engine.ts";
import { type Failure, isFailure, type Message, type Progress, type Request } from "./types.ts";

export interface Asked<Reply> {
  /** The latest reply that succeeded. It may be to an earlier request: see `state`. */
  reply: Reply | undefined;
  messages: Message[];
  /** While it is "firming", the reply is a rough one, and a firmer one is on its way. */
  state: "working" | "firming" | "done" | "failed" | "stopped";
  progress: Progress;
  stop: () => void;
  retry: () => void;
}

interface Outcome<Reply> {
  request: string;
  file?: File;
  state: "firming" | "done" | "failed" | "stopped";
  reply?: Reply;
  messages: Message[];
}

const MOST_REMEMBERED = 16;
/** A deck can take minutes to learn, so its tabs and its Undo find their latest replies again. */
const remembered = new Map<string, object>();

function remember(request: string, reply: object) {
  remembered.delete(request);
  remembered.set(request, reply);
  for (const old of [...remembered.keys()].slice(0, -MOST_REMEMBERED)) remembered.delete(old);
}

/** Keeps a reply up to date with its request. */
export function useReply<Reply extends object>(asked: Request | null, file?: File): Asked<Reply> {
  const request = JSON.stringify(asked);
  const [outcome, setOutcome] = useState<Outcome<Reply> | undefined>(() =>
    request === FIRST_ANSWER.request
      ? { request, state: "done", reply: FIRST_ANSWER.reply as Reply, messages: [] }
      : undefined,
  );
  const [progress, setProgress] = useState(STARTING);
  const [attempt, setAttempt] = useState(0);
  const withdraw = useRef<(atOnce?: boolean) => void>(() => {});

  useLayoutEffect(() => {
    if (request === "null") return;
    const onReply = (found: object) => {
      const messages = (found as Partial<Failure>).messages ?? [];
      const { next } = found as { next?: object };
      if (asked?.task === "deck answer" && !isFailure(found)) remember(request, found);
      if (next) send(JSON.stringify(next));
      setOutcome((before) =>
        isFailure(found)
          ? { request, file, state: "failed", reply: before?.reply, messages }
          : { request, file, state: next ? "firming" : "done", reply: found as Reply, messages },
      );
    };
    const send = (text: string) => {
      withdraw.current = submit({ request: text, file, onProgress: setProgress, onReply });
    };
    const known = remembered.get(request);
    if (known) onReply(known);
    else send(request);
    return () => withdraw.current();
  }, [request, file, attempt]);

  const current = outcome?.request === request && outcome.file === file ? outcome : undefined;
  return {
    reply: outcome?.reply,
    messages: outcome?.messages ?? [],
    state: current?.state ?? "working",
    progress,
    stop: () => {
      withdraw.current(true);
      const isRough = current?.state === "firming";
      setOutcome(
        isRough ? { ...current, state: "done" } : { request, file, state: "stopped", messages: [] },
      );
    },
    retry: () => {
      setOutcome(undefined);
      setAttempt(attempt + 1);
    },
  };
}
