import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import {
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
} from "@codemirror/view";
import type { Message } from "../engine/types.ts";
import { indenting } from "./indenting.ts";

export interface Word {
  label: string;
  detail?: string;
  type?: string;
}

const TOKEN = /(#.*)|("[^"]*"|'[^']*'|\b\d*d\d+\b|\b\d+\b)|\b[A-Za-z_]\w*/g;

function highlighting(words: Word[]) {
  const types = new Map(words.map(({ label, type }) => [label, type]));
  const matcher = new MatchDecorator({
    regexp: TOKEN,
    decoration: ([token, comment, literal]) => {
      const look = comment ? "comment" : literal ? "literal" : types.get(token);
      return look ? Decoration.mark({ class: look }) : null;
    },
  });
  return ViewPlugin.define(
    (view) => ({
      marks: matcher.createDeco(view),
      update(update) {
        this.marks = matcher.updateDeco(update, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}

type Latest = () => { value: string; change: (text: string) => void; words: Word[] };

export class CodeEditor {
  private readonly view: EditorView;
  private marked = "";

  constructor(parent: HTMLElement, id: string, latest: Latest, isProgram = false) {
    const complete = (context: CompletionContext) => {
      const typed = context.matchBefore(/\[[^[\]]*|<[^<>=\s][^<>]*|<|[A-Za-z_]+/);
      const isInComment = context.matchBefore(/(^|\s)#.*/) && !/^[[<]/.test(typed?.text ?? "");
      if ((!typed || isInComment) && !context.explicit) return null;
      return {
        from: typed?.from ?? context.pos,
        options: [...latest().words, ...(isProgram ? namesIn(context.state.doc) : [])],
      };
    };
    this.view = new EditorView({
      parent,
      doc: latest().value,
      extensions: [
        history(),
        lineNumbers(),
        isProgram ? [indenting(), highlighting(latest().words)] : [],
        keymap.of([...defaultKeymap, ...historyKeymap]),
        // Enter starts a new line, unless a completion was chosen with the arrow keys.
        autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({
          "aria-labelledby": `${id}-label`,
          "aria-describedby": `${id}-about`,
        }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          const text = state.doc.toString();
          if (docChanged && text !== latest().value) latest().change(text);
        }),
      ],
    });
  }

  show(text: string, messages: Message[]) {
    const { view } = this;
    const lines = view.state.toText(text);
    if (!lines.eq(view.state.doc)) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: lines } });
    }
    const marks = messages.flatMap((message) => markOf(message, view.state.doc));
    if (JSON.stringify(marks) !== this.marked) {
      this.marked = JSON.stringify(marks);
      view.dispatch(setDiagnostics(view.state, marks));
    }
  }

  destroy() {
    this.view.destroy();
  }
}

/** Those that a program gives to outcomes and functions. */
function namesIn(doc: Text): Word[] {
  const found = doc.toString().matchAll(/\bdef (\w+)|\b([A-Za-z_]\w*) *=(?!=)/g);
  const names = new Set(Array.from(found, ([, routine, name]) => routine ?? name ?? ""));
  return Array.from(names, (label) => ({ label }));
}

/** Where each line is a value of its own, the library counts each as line 1, and quotes it. */
function markOf({ level, text, line, column, excerpt }: Message, doc: Text): Diagnostic[] {
  const quoted = excerpt?.replace(/^\.\.\.|\.\.\.$/g, "") ?? "";
  const lines = Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1));
  const found =
    lines.find((each) => each.number >= (line ?? 1) && each.text.trim() === quoted) ??
    lines.find((each) => each.text.includes(quoted));
  if (!quoted || !found || level === "note") return [];
  const from = Math.max(found.from, Math.min(found.from + (column ?? 1), found.to) - 1);
  const word = /^(\[[^\]]*\]|<[^>]*>|\w+|.)?/.exec(doc.sliceString(from, found.to));
  return [{ from, to: from + (word?.[0].length ?? 0), severity: level, message: text }];
}
