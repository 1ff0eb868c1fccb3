/** A program's indentation: made for those who type none, and left to those who type their own. */

import { indentUnit } from "@codemirror/language";
import type { Extension, Line, Text } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

const INDENT = "    ";
const OPENS_BLOCK = /^[^#]*:\s*(#.*)?$/;
const ENDS_BLOCK = /^\s*(break|continue|pass|return)\b/;
const FURTHER_BRANCH = /^\s*(else\s*|elif\b.*)$/;

function indentOf(text: string): string {
  return /^\s*/.exec(text)?.[0] ?? "";
}

function indentAfter(text: string): string {
  if (OPENS_BLOCK.test(text)) return indentOf(text) + INDENT;
  return indentOf(text).slice(ENDS_BLOCK.test(text) ? INDENT.length : 0);
}

/** That of the nearest `if` which the line can still belong to. */
function indentOfBranch(doc: Text, line: Line): string {
  let deepest = indentOf(line.text).length;
  for (const text of [...doc.iterLines(1, line.number)].reverse()) {
    const indent = indentOf(text);
    if (/^\s*(#|$)/.test(text) || indent.length > deepest) continue;
    if (/^\s*(el)?if\b/.test(text)) return indent;
    deepest = indent.length - 1;
  }
  return indentOf(line.text);
}

/** Tab is left to move the focus. */
export function indenting(): Extension {
  let typesOwn = false;
  /** The text, just after Enter indented a line. */
  let indented: Text | undefined;

  function newLine(view: EditorView): boolean {
    const { state } = view;
    const { from } = state.selection.main;
    const indent = typesOwn ? "" : indentAfter(state.sliceDoc(state.doc.lineAt(from).from, from));
    const change = state.replaceSelection(`\n${indent}`);
    view.dispatch(change, { scrollIntoView: true, userEvent: "input" });
    indented = indent ? view.state.doc : undefined;
    return true;
  }

  function typed(view: EditorView, from: number, to: number, text: string): boolean {
    const { doc } = view.state;
    const line = doc.lineAt(from);
    const before = doc.sliceString(line.from, from);
    let start: string;
    if (doc === indented && text.startsWith(" ") && before === indentOf(line.text)) {
      typesOwn = true;
      start = text;
    } else if (text === ":" && FURTHER_BRANCH.test(before)) {
      start = indentOfBranch(doc, line) + before.trimStart() + text;
    } else return false;
    view.dispatch({
      changes: { from: line.from, to, insert: start },
      selection: { anchor: line.from + start.length },
      userEvent: "input.type",
    });
    return true;
  }

  return [
    indentUnit.of(INDENT),
    keymap.of([{ key: "Enter", run: newLine }]),
    EditorView.inputHandler.of(typed),
  ];
}
