import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Fields, format, parse, recall, remember, versionOf } from "./address.ts";
import { causeOf, type Direction, record, travel } from "./history.ts";
import { blackjack } from "./pages/blackjack.tsx";
import { custom } from "./pages/custom.tsx";
import { decks } from "./pages/decks/page.tsx";
import { llama } from "./pages/llama.tsx";
import { ndice } from "./pages/ndice.tsx";
import { soleilNoir } from "./pages/soleil-noir/page.tsx";
import { FailedDownload } from "./ui/failed-download.tsx";
import { Form, type Page } from "./ui/form.tsx";
import { showResult } from "./ui/result.tsx";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/results.css";
import "./styles/print.css";

const PAGES = [soleilNoir, decks, custom, ndice, llama, blackjack];

/** Browsers limit how often the address may change. */
const ADDRESS_RETRY_MS = 1000;
/** There, the result stands under the controls. */
const NARROW = "(width < 60rem)";
const DIRECTIONS = { undo: "Undo", redo: "Redo" };

interface Place {
  page: Page;
  fields: Fields;
  problem?: string;
  /** What has just taken the place of the visitor's work. */
  replacedBy?: string;
  isFromLink?: boolean;
}

function here(): Place {
  const address = parse(location.hash);
  const page = address.page ? PAGES.find((each) => each.id === address.page) : soleilNoir;
  if (!page || address.version !== versionOf(page.id)) {
    const problem = "This link is from a newer version of the site, or is damaged.";
    return { page: soleilNoir, fields: {}, problem };
  }
  const adopt = page.adopt ?? ((fields: Fields) => fields);
  const recalled = recall(page.id);
  const own = recalled && adopt(recalled);
  if (!address.fields) return { page, fields: own ?? page.example };
  const fields = adopt(address.fields);
  const replaces = own && record(page.id, own, fields, "the link");
  if (page.adopt) remember(page.id, fields);
  return { page, fields, replacedBy: replaces ? "the link" : "", isFromLink: true };
}

function App() {
  const [place, setPlace] = useState(here);
  const { page, fields, problem, replacedBy } = place;

  useLayoutEffect(() => {
    if (place.isFromLink && matchMedia(NARROW).matches) showResult();
  }, [place]);

  useLayoutEffect(() => {
    const follow = () => setPlace(here());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  useLayoutEffect(() => {
    if (problem) return;
    document.title = `${page.title} · calc`;
    let timer = 0;
    const write = () => {
      try {
        history.replaceState(null, "", format(page.id, fields));
      } catch {
        timer = window.setTimeout(write, ADDRESS_RETRY_MS);
      }
    };
    write();
    return () => clearTimeout(timer);
  }, [page, fields, problem]);

  const replace = (change: (before: Fields) => Fields, cause = "", keepsNews = false) =>
    setPlace((before) => {
      const changed = change(before.fields);
      const after = before.page.adopt?.(changed, before.fields) ?? changed;
      remember(before.page.id, after);
      const replaces = cause && record(before.page.id, before.fields, after, cause);
      const replacedBy = replaces ? cause : keepsNews ? before.replacedBy : "";
      return { page: before.page, fields: after, replacedBy };
    });
  const set = (changes: Fields) => replace((before) => ({ ...before, ...changes }));
  const overwrite = (changes: Fields, cause: string) =>
    replace((before) => ({ ...before, ...changes }), cause);
  const amend = (changes: Fields) => replace((before) => ({ ...before, ...changes }), "", true);
  const go = (direction: Direction) => replace((before) => travel(page.id, direction, before));

  return (
    <>
      <header class="masthead">
        <p class="brand">
          <span class="sun" aria-hidden="true" />
          calc <small>exact odds for tabletop games</small>
        </p>
        <nav aria-label="Games">
          {PAGES.map(({ id, title }) => (
            <a key={id} href={`#page=${id}`} aria-current={!problem && id === page.id && "page"}>
              {title}
            </a>
          ))}
        </nav>
      </header>
      <main>
        <FailedDownload />
        {problem ? (
          <p class="message error" role="alert">
            {problem}
          </p>
        ) : (
          <Form.Provider
            value={{ fields, set, overwrite, amend, link: () => format(page.id, fields) }}
          >
            <div class="introduction">
              <h1>{page.title}</h1>
              <p>{page.summary}</p>
              <button type="button" class="quiet skip" onClick={showResult}>
                Skip to the result
              </button>
              {(["undo", "redo"] as const).map((direction) => {
                const cause = causeOf(page.id, direction);
                return (
                  cause && (
                    <button
                      key={direction}
                      type="button"
                      class="quiet"
                      onClick={() => go(direction)}
                    >
                      {DIRECTIONS[direction]} {cause}
                    </button>
                  )
                );
              })}
              <button
                type="button"
                class="quiet"
                onClick={() => replace(() => page.example, "the example")}
              >
                Back to the example
              </button>
            </div>
            <div role="status">
              {replacedBy && (
                <p class="replaced row">
                  {page.replaced?.(replacedBy) ?? `Your work was replaced by ${replacedBy}.`}
                  <button type="button" onClick={() => go("undo")}>
                    Undo
                  </button>
                  <button type="button" onClick={() => setPlace({ page, fields })}>
                    OK
                  </button>
                </p>
              )}
            </div>
            <page.Body key={page.id} />
          </Form.Provider>
        )}
      </main>
      <footer>
        Everything is worked out in your browser. Nothing that you enter leaves it, unless you look
        cards up at Scryfall.
      </footer>
    </>
  );
}

document.body.replaceChildren();
render(<App />, document.body);
