/** Runs the Python library. It answers one request at a time. */

import type { PyodideAPI } from "pyodide";
import type { FromWorker, ToWorker } from "./types.ts";

const PROGRESS_EVERY_MS = 100;
/** A request starts over after each load, so what goes together is loaded together. */
const NEEDS: Record<string, string[]> = {
  numpy: ["kernels"],
  sympy: ["mpmath"],
  openpyxl: ["et_xmlfile"],
};

// Gives the name of a module that must be loaded first, or else the reply.
const GLUE = `
import gc, importlib, sys
sys.path[:0] = "/library.zip", "/kernels"
gc.set_threshold(100_000, 50, 100)
import bridge, bridge.solver
bridge.solver.take_the_place_of_highspy()

def respond(request, progress, content):
    try:
        return "reply", bridge.respond(request, progress, lambda: content().to_bytes())
    except ModuleNotFoundError as error:
        importlib.invalidate_caches()
        return "missing", error.name.partition(".")[0]

respond
`;

declare class FileReaderSync {
  readAsArrayBuffer(file: Blob): ArrayBuffer;
}

interface Python {
  pyodide: PyodideAPI;
  base: string;
  respond: (...given: unknown[]) => { toJs(): [string, string]; destroy(): void };
}

let python: Promise<Python>;
let reportedAt = 0;

function tell(message: FromWorker) {
  postMessage(message);
}

async function download(address: string): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  return response.arrayBuffer();
}

async function start(base: string): Promise<Python> {
  // Pyodide only logs a failure to load its WebAssembly, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const started = instantiate(...given);
    started.catch(crash);
    return started;
  };
  const library = download(`${base}library.zip?${LIBRARY_DIGEST}`);
  const { loadPyodide } = await import(/* @vite-ignore */ `${base}pyodide/pyodide.mjs`);
  const pyodide: PyodideAPI = await loadPyodide({ indexURL: `${base}pyodide/` });
  pyodide.FS.writeFile("/library.zip", new Uint8Array(await library));
  const respond = pyodide.runPython(GLUE);
  tell({ kind: "ready" });
  return { pyodide, base, respond };
}

function report(task: string, done: number, total: number) {
  if (performance.now() - reportedAt > PROGRESS_EVERY_MS) {
    reportedAt = performance.now();
    tell({ kind: "progress", progress: { task, done: Number(done), total: Number(total) } });
  }
}

async function install({ pyodide, base }: Python, name: string, wheel?: string) {
  if (name === "kernels") {
    const archive = await download(`${base}kernels/all.zip?${KERNELS_DIGEST}`);
    pyodide.unpackArchive(archive, "zip", { extractDir: "/kernels" });
  } else if (name === "highs") {
    const { loadSolver } = await import("./highs.ts");
    pyodide.registerJsModule(name, await loadSolver(download));
  } else {
    const errors: string[] = [];
    const callbacks = { messageCallback() {}, errorCallback: (text: string) => errors.push(text) };
    await pyodide.loadPackage(`${base}wheels/${wheel}`, callbacks);
    if (errors.length) throw new Error(errors.at(-1));
  }
}

/** Returns what to tell the visitor, if it fails. */
async function load(running: Python, module: string): Promise<string | undefined> {
  const wheelOf = (name: string) => WHEELS.find((file) => file.startsWith(`${name}-`));
  if (module !== "highs" && !wheelOf(module)) return "Only the command line can work this out.";
  tell({ kind: "progress", progress: { task: `Loading ${module}`, done: 0, total: 0 } });
  try {
    for (const name of [...(NEEDS[module] ?? []), module])
      await install(running, name, wheelOf(name));
  } catch {
    return "A part of this site could not be downloaded. Check the connection and try again, or reload the page.";
  }
}

async function answer(request: string, file?: File) {
  const running = await python;
  const content = () => file && new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
  const tried = new Set<string>();
  for (;;) {
    const result = running.respond(request, report, content);
    const [kind, text] = result.toJs();
    result.destroy();
    if (kind === "reply") return tell({ kind, text });
    if (tried.has(text)) throw new Error(`${text} could not be loaded`);
    tried.add(text);
    const problem = await load(running, text);
    if (problem) return tell({ kind: "lacking", text: problem });
  }
}

function crash(error: unknown) {
  tell({ kind: "crash", reason: String(error).trim().split("\n").at(-1) ?? "" });
}

self.onunhandledrejection = (event) => {
  event.preventDefault();
  crash(event.reason);
};

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("base" in data) {
    python = start(data.base);
    python.catch(crash);
  } else {
    answer(data.request, data.file).catch(crash);
  }
};
