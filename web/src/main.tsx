import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Fields, format, parse, recall, remember, VERSION } from "./address.ts";
import { blackjack } from "./pages/blackjack.tsx";
import { custom } from "./pages/custom.tsx";
import { decks } from "./pages/decks/page.tsx";
import { llama } from "./pages/llama.tsx";
import { ndice } from "./pages/ndice.tsx";
import { soleilNoir } from "./pages/soleil-noir/page.tsx";
import { Form, type Page } from "./ui/form.tsx";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/results.css";

const PAGES = [soleilNoir, decks, custom, ndice, llama, blackjack];

/** Browsers limit how often the address may change. */
const ADDRESS_RETRY_MS = 1000;

interface Place {
  page: Page;
  fields: Fields;
  problem?: string;
}

function here(): Place {
  const address = parse(location.hash);
  const page = address.page ? PAGES.find((each) => each.id === address.page) : soleilNoir;
  if (!page || address.version !== VERSION) {
    const problem = "This link is from a newer version of the site, or is damaged.";
    return { page: soleilNoir, fields: {}, problem };
  }
  return { page, fields: address.fields ?? recall(page.id) ?? page.example };
}

function App() {
  const [{ page, fields, problem }, setPlace] = useState(here);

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

  const replace = (change: (before: Fields) => Fields) =>
    setPlace((before) => {
      const after = change(before.fields);
      remember(before.page.id, after);
      return { page: before.page, fields: after };
    });
  const set = (changes: Fields) => replace((before) => ({ ...before, ...changes }));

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
        {problem ? (
          <p class="message error" role="alert">
            {problem}
          </p>
        ) : (
          <Form.Provider value={{ fields, set, link: () => format(page.id, fields) }}>
            <div class="introduction">
              <h1>{page.title}</h1>
              <p>{page.summary}</p>
              <button type="button" class="quiet" onClick={() => replace(() => page.example)}>
                Back to the example
              </button>
            </div>
            <page.Body key={page.id} />
          </Form.Provider>
        )}
      </main>
      <footer>Everything is worked out in your browser. Nothing that you enter leaves it.</footer>
    </>
  );
}

render(<App />, document.body);
