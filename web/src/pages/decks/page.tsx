import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import emberList from "../../../../examples/ember-list.txt?raw";
import type { Fields } from "../../address.ts";
import type { Answer, Question } from "../../engine/types.ts";
import { Form, type Page, Section, useForm } from "../../ui/form.tsx";
import { Workbench } from "../../ui/workbench.tsx";
import { Asking } from "./asking.tsx";
import { CardSources } from "./card-data.tsx";
import { CardTexts } from "./card-texts.tsx";
import { Cards } from "./cards.tsx";
import { Game } from "./game.tsx";
import { entryOf, faultsOfGroups } from "./groups.ts";
import { ListSection, NEW_DECK } from "./list.tsx";
import { Advice, Doubts, NextSteps, Opening, ToTheCards } from "./notices.tsx";
import { hasMagicData, hasQuestions, isMagic, presentView, questionOf, VIEWS } from "./question.ts";
import { subjectsOf } from "./rows.tsx";
import { adopt, watchShelf } from "./shelf.ts";
import type { Reading } from "./types.ts";
import { useCardData } from "./use-card-data.ts";
import { useReading } from "./use-reading.ts";
import "./decks.css";

const OF_DECK = ["deck", "file", "files", "card", "group", "deck_size", "card_data", "commander"];
const STAYS_FRESH = ["deck", "view", "name", "fractions", "commander", "unknown"];
const NEWS: Record<string, string> = {
  [NEW_DECK]: "This is a new deck. The last one is under “Your decks”.",
  "the link": "The link is open as a deck of its own. Yours are under “Your decks”.",
  "the other deck": "What you had pasted was no whole list, and is not kept.",
  "the deletion": "The deck is deleted.",
  "the removal": "The question is removed.",
  "the forgetting": "This deck has no card data now.",
  "the change of game": "The other game's hand, mulligans and counts to try are cleared.",
  "the correction": "The card's entry is changed.",
  "the swap": "The deck's counts are changed.",
};

/** What the user has yet to give, before there is anything to ask. */
function adviceFor(fields: Fields, reading: Reading | undefined): ComponentChildren {
  const [view, { repeated }] = presentView(fields);
  if (!fields.deck?.trim() && !fields.card && !fields.questions) return "Paste your deck list.";
  if (view === "best" && !fields.pool?.trim()) {
    return (
      <p>
        Tick the cards whose counts may change. <ToTheCards />
      </p>
    );
  }
  if (view === "mana") {
    if (!isMagic(fields) && !fields.cost && !fields.facts) return "Lands on curve is for Magic.";
    const blank = reading?.unknownLands.filter((land) => !entryOf(fields.land, land)?.trim());
    if (blank?.length) {
      return `Say under “The questions” which colours these lands make, or give card data: ${blank.join("; ")}.`;
    }
  }
  if (["goldfish", "texts"].includes(view) && !hasMagicData(fields)) {
    return isMagic(fields)
      ? "This tab reads your cards' own text. Look the cards up under “Card data”, or open a file of card data there."
      : "This tab is for Magic.";
  }
  const needsQuestions = repeated.includes("scenario") && !fields.fresh;
  return needsQuestions && !hasQuestions(fields) ? "Add a question." : undefined;
}

function isPlayedOut(question: Question): boolean {
  return question.function === "deck.exact" && "rules" in question.keywords;
}

function Body() {
  const form = useForm();
  const { fields } = form;
  const [view, { single, repeated }] = presentView(fields);
  const { reading, isSettled, messages } = useReading();
  const data = useCardData(reading, isSettled);
  useEffect(() => watchShelf(fields.name, () => form.amend({})), [fields.name]);

  const settling = (changes: Fields) =>
    Object.keys(changes).every((name) => STAYS_FRESH.includes(name))
      ? changes
      : { fresh: "", draft: "", ...changes };
  const set = (changes: Fields) => form.set(settling(changes));
  const overwrite = (changes: Fields, cause: string) => form.overwrite(settling(changes), cause);

  const subjects = Object.keys(subjectsOf(reading));
  const of = fields.of || (subjects.includes("<Land>") ? "<Land>" : (subjects[0] ?? ""));
  const shown = view === "count" ? { ...fields, of } : fields;
  const question = isSettled && !data.isBusy ? questionOf(shown) : null;

  const game = Number(fields.game || 1);
  const aboveAnswer = (answer?: Answer) => (
    <>
      {reading && question && <Doubts reading={reading} />}
      {view === "odds" && question && hasMagicData(fields) && <Opening question={question} />}
      {view === "goldfish" && <NextSteps />}
      {view === "tune" && answer && reading && <Advice answer={answer} reading={reading} />}
      {view === "replay" && (
        <p class="row steps">
          <button type="button" onClick={() => set({ game: `${game + 1}` })}>
            Deal another game
          </button>
        </p>
      )}
    </>
  );
  const texts = view === "texts" && <CardTexts key={fields.name} question={question} />;
  const isDataDue = isMagic(fields) && (!fields.facts || reading?.unplayable.length);
  return (
    <Form.Provider value={{ ...form, fields: shown, set, overwrite }}>
      <Workbench
        question={question}
        advice={adviceFor(fields, reading) ?? texts}
        shown={[...OF_DECK, ...single, ...repeated, "effects", "vary", "land"]}
        views={{ choices: VIEWS, chosen: view }}
        otherMessages={[...faultsOfGroups(fields.group), ...messages]}
        aboveAnswer={aboveAnswer}
        canSimulate={isPlayedOut}
      >
        <ListSection reading={reading}>
          <Section title="Card data" foldsWithout={isDataDue ? undefined : ["card_data"]}>
            <CardSources reading={reading} data={data} />
          </Section>
        </ListSection>
        {view !== "texts" && (
          <Section title="The questions">
            <Asking key={fields.name} reading={reading} />
          </Section>
        )}
        <Game asked={single} />
        <Section title={reading ? `The cards: ${reading.size}, as they were read` : "The cards"}>
          <Cards key={fields.name} reading={reading} />
        </Section>
      </Workbench>
    </Form.Provider>
  );
}

export const decks: Page = {
  id: "decks",
  title: "Decks",
  summary: "Paste your list from any card game, and ask what you will draw.",
  example: {
    name: "The example",
    deck: emberList,
    scenario:
      "Keepable = BETWEEN 2 AND 4 <Land>\nOn curve = <Keepable> AND <One drop> AND <Two drop>",
    rules: "magic",
    mulligans: "0",
    cost: "{R}{R}\n{2}{R}{R}",
    land: "Forge Ruins=C tapped",
    pool: "Mountain=14..22\nCinder Scout=0..4\nKiln Raider=0..4\nAsh Hound=0..4",
  },
  Body,
  adopt,
  replaced: (cause) => NEWS[cause],
};
