/**
 * Hands requests to a worker, one at a time. Python cannot be interrupted, so work is stopped by
 * ending its worker. Long work starts a spare one, which takes over then, and runs errands meanwhile.
 */

import type { Failure, FromWorker, Progress, Request } from "./types.ts";

/** Work that nobody wants any more gets this long to finish, which is cheaper than a new worker. */
const PATIENCE_MS = 1500;
const LONG_WORK_MS = 1000;

export const STARTING: Progress = { task: "Loading Python", done: 0, total: 0 };

interface Job {
  request: string;
  file?: File;
  /** It does not wait for long work. Nor does any job with a file. */
  isErrand?: boolean;
  onProgress: (progress: Progress) => void;
  onReply: ((reply: object) => void) | null;
}

interface Runner {
  worker: Worker;
  isReady: boolean;
  job?: Job;
  isAtLongWork?: boolean;
}

const waiting: Job[] = [];
/** The main one, and then the spare. */
let runners: Runner[] = [];

function newRunner(): Runner {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const runner = { worker, isReady: false };
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(runner, data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive(runner, { kind: "crash", reason: event.message ?? "its script did not load" });
  };
  worker.postMessage({ base: new URL(".", document.baseURI).href });
  return runner;
}

function receive(runner: Runner, message: FromWorker) {
  const { job } = runner;
  if (!runners.includes(runner)) return;
  if (message.kind === "progress") return job?.onProgress(message.progress);
  if (message.kind === "crash") return crashed(runner, message.reason);
  Object.assign(runner, { isReady: true, job: undefined, isAtLongWork: false });
  if (message.kind === "reply") job?.onReply?.(JSON.parse(message.text));
  if (message.kind === "lacking") job?.onReply?.(failure(message.text));
  next();
}

function crashed(runner: Runner, reason: string) {
  const text = runner.isReady
    ? `Python stopped unexpectedly (${reason}). It has been started anew.`
    : `Python could not be loaded (${reason}). Check the connection, and try again.`;
  const struck = runner.isReady || runner !== runners[0] ? [runner.job] : waiting.splice(0);
  dismiss(runner);
  for (const job of struck) job?.onReply?.(failure(text));
}

function dismiss(runner: Runner) {
  runner.worker.terminate();
  runners = runners.filter((each) => each !== runner);
  next();
}

function next() {
  for (const job of [...waiting]) {
    runners[0] ??= newRunner();
    const [main, spare] = runners;
    const runner = main.isAtLongWork && (job.isErrand || job.file) ? (spare ?? main) : main;
    if (!runner.isReady) job.onProgress(STARTING);
    else if (!runner.job) start(job, runner);
  }
}

function start(job: Job, runner: Runner) {
  waiting.splice(waiting.indexOf(job), 1);
  runner.job = job;
  job.onProgress({ task: "Working", done: 0, total: 0 });
  runner.worker.postMessage({ request: job.request, file: job.file });
  setTimeout(() => {
    if (runner.job !== job || runner !== runners[0]) return;
    runner.isAtLongWork = true;
    runners[1] ??= newRunner();
    next();
  }, LONG_WORK_MS);
}

function failure(text: string): Failure {
  return { failed: true, messages: [{ level: "error", text }] };
}

/** Returns the way to withdraw the request, at once or after a little patience. */
export function submit(job: Job): (atOnce?: boolean) => void {
  waiting.push(job);
  next();
  return (atOnce) => {
    job.onReply = null;
    job.onProgress = () => {};
    if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
    const end = () => runners.filter((runner) => runner.job === job).forEach(dismiss);
    setTimeout(end, atOnce ? 0 : PATIENCE_MS);
  };
}

export function ask<Reply>(asked: Request, file?: File): Promise<Reply | Failure> {
  return new Promise((resolve) => {
    const onReply = (reply: object) => resolve(reply as Reply | Failure);
    submit({ request: JSON.stringify(asked), file, isErrand: true, onProgress: () => {}, onReply });
  });
}
