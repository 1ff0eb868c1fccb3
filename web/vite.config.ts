import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vite";
import { EXAMPLE, questionOf } from "./src/pages/soleil-noir/question.ts";

function python(...words: string[]): string {
  const env = { ...process.env, PYTHONPATH: ".." };
  return execFileSync("../.venv/bin/python", words, { env }).toString();
}

/** The first page's table, so that it shows before Python has loaded. */
function firstAnswer() {
  const request = JSON.stringify(questionOf(EXAMPLE));
  const program = "import sys, bridge; print(bridge.respond(sys.argv[1]))";
  return { request, reply: JSON.parse(python("-c", program, request)) };
}

/** It goes into the file's address, so that a browser keeps no stale one. */
function digestOf(path: string): string {
  return JSON.stringify(createHash("sha256").update(readFileSync(path)).digest("hex").slice(0, 12));
}

export default defineConfig({
  base: "./",
  worker: { format: "es" },
  define: {
    FIRST_ANSWER: JSON.stringify(firstAnswer()),
    KERNELS_DIGEST: digestOf("public/kernels/all.zip"),
    VOCABULARY: python("vocabulary.py"),
    WHEELS: JSON.stringify(readdirSync("public/wheels")),
    LIBRARY_DIGEST: digestOf("public/library.zip"),
  },
});
