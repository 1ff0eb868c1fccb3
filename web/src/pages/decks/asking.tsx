/** What each tab asks, besides the deck that all of them share. */

import { linesOf, withLine } from "../../fields.ts";
import { Options, Section, Select, Text, useForm } from "../../ui/form.tsx";
import { GOING } from "./game.tsx";
import { entryOf, withEntry } from "./groups.ts";
import { hasMagicData, presentView } from "./question.ts";
import { Rows, subjectsOf } from "./rows.tsx";
import type { Reading } from "./types.ts";

const SEARCHES = "with search or dig or draw";
const GIVES_WAY = { "": "Cards that it does not ask about", ticked: "Only other ticked cards" };

interface Props {
  reading: Reading | undefined;
}

function Mana({ reading }: Props) {
  const { fields, set } = useForm();
  const lands = reading?.unknownLands ?? [];
  return (
    <>
      <Text
        name="cost"
        label="Costs"
        rows={2}
        usual={fields.facts ? "each spell's" : "{2} to {5}; with card data, each spell's"}
        hint="One on each line, such as {2}{W}{W}."
      />
      {lands.length > 0 && (
        <fieldset class="stack">
          <legend>The mana of your lands, such as WU, WU tapped, or C for colourless</legend>
          <div class="pair">
            {lands.map((land) => (
              <label key={land} class="field">
                <span>{land}</span>
                <input
                  aria-label={`Mana of ${land}`}
                  value={entryOf(fields.land, land) ?? ""}
                  onInput={(event) =>
                    set({ land: withEntry(fields.land, land, event.currentTarget.value) })
                  }
                />
              </label>
            ))}
          </div>
        </fieldset>
      )}
      <Text name="land" label="What lands make" rows={2} usual="Tundra=WU" />
      {(fields.mana_rules || fields.mana_going) && (
        <div class="pair">
          <Select
            name="mana_rules"
            label="Format, in this tab"
            choices={{ "": "The deck's", magic: "Magic", commander: "Commander" }}
          />
          <Select
            name="mana_going"
            label="Going, in this tab"
            choices={{ ...GOING, "": "The deck's", first: "First" }}
          />
        </div>
      )}
    </>
  );
}

function Race() {
  const { fields } = useForm();
  return (
    <div class="pair">
      <Select
        name="aim"
        label="Aim"
        choices={{ "": "The soonest win", development: "Development" }}
      />
      {!fields.aim && <Text name="life" label="The opponent's life" usual="the game's" />}
      <Text
        name="goldfish_turns"
        aliases={["turn"]}
        label="Turns to play"
        usual={fields.aim ? "7" : "10; Commander 12"}
      />
      <Text
        name="goldfish_mulligans"
        aliases={["mulligans"]}
        label="Mulligans, at most"
        usual="down to four cards"
      />
    </div>
  );
}

function Interruptions({ reading }: Props) {
  const { fields, set } = useForm();
  const choices = {
    "": "Add one that stops…",
    [SEARCHES]: "a search or a draw",
    ...subjectsOf(reading),
  };
  return (
    <Section title="Interruptions" foldsWithout={["interrupt"]}>
      <select
        aria-label="Add an interruption"
        value=""
        onChange={(event) =>
          set({ interrupt: withLine(fields.interrupt, event.currentTarget.value) })
        }
      >
        <Options choices={choices} />
      </select>
      <Text
        name="interrupt"
        label="The opponent can stop"
        rows={2}
        usual="[Cultivate] OR <Creature>"
        hint="Each line stops one use of a card, at the worst moment for you."
      />
    </Section>
  );
}

/** Which question the tab serves. A row goes by its place, and a file's scenario by its name. */
function Choice({ reading }: Props) {
  const { fields } = useForm();
  const [view, { choice }] = presentView(fields);
  if (!choice) return null;
  const rows = [...linesOf(fields.scenario), ...linesOf(fields.avoid)];
  const ofFile = view === "replay" ? [] : (reading?.scenarios ?? []);
  const choices = {
    ...Object.fromEntries([...rows.entries(), ...ofFile.map((name) => [`<${name}>`, name])]),
    ...(view === "best" && { all: "All questions together" }),
  };
  if (view === "best") {
    const usual = rows.length ? "The last question about a ticked card" : "All questions together";
    return <Select name={choice} label="Best for" choices={{ "": usual, ...choices }} />;
  }
  const question = view === "replay" ? "The question that takes longest" : "The last question";
  const usual = hasMagicData(fields) ? "The whole game" : question;
  const label = view === "replay" ? "Play for" : "Tune for";
  return <Select name={choice} label={label} choices={{ "": usual, ...choices }} />;
}

export function Asking({ reading }: Props) {
  const { fields } = useForm();
  const [view, { single, repeated }] = presentView(fields);
  if (view === "count")
    return <Select name="of" label="Count the copies of" choices={subjectsOf(reading)} />;
  if (view === "mana") return <Mana reading={reading} />;
  const swap = (
    <Text name="versus" label="Compare with a swap" rows={2} usual="Shock=-2; Mountain=+2" />
  );
  return (
    <>
      <Choice reading={reading} />
      {view === "best" && (
        <>
          <Select name="gives_way" label="What gives way" choices={GIVES_WAY} />
          <Text
            name="pool"
            aliases={["vary"]}
            label="Counts to try"
            rows={2}
            usual="Mountain=16..22"
          />
          {fields.mixed_for === "all" && (
            <Text name="weight" label="Weights" rows={2} usual="Keepable=2" />
          )}
        </>
      )}
      {single.includes("aim") && <Race />}
      {repeated.includes("scenario") && (
        <>
          <Rows name="scenario" noun="Question" reading={reading} />
          <Section title="Bad hands" foldsWithout={["avoid"]}>
            <Rows name="avoid" noun="Bad hand" reading={reading} />
          </Section>
          <Interruptions reading={reading} />
        </>
      )}
      {view === "goldfish" && swap}
      {view === "tune" && (
        <Section title="What may change" foldsWithout={["try_card", "lock", "cut"]}>
          <Text name="try_card" label="Cards to try" rows={2} usual="One name on each line" />
          <Text name="lock" label="Cards that stay" rows={2} />
          <Text name="cut" label="Unrated cards that may go" rows={2} />
        </Section>
      )}
      {view === "odds" && (
        <Section title="Try other counts" foldsWithout={["vary", "versus"]}>
          <Text name="vary" label="Counts to try" rows={2} usual="Mountain=16..22" />
          {swap}
        </Section>
      )}
    </>
  );
}
