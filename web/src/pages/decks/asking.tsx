/** What each tab asks, besides the deck that all of them share. */

import type { Reading } from "../../engine/types.ts";
import { linesOf } from "../../fields.ts";
import { Section, Select, Text, useForm } from "../../ui/form.tsx";
import { GOING } from "./game.tsx";
import { entryOf, withEntry } from "./groups.ts";
import { Rows, subjectsOf } from "./rows.tsx";

interface Props {
  view: string;
  reading: Reading | undefined;
}

function Mana({ reading }: Pick<Props, "reading">) {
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
          <legend>The mana of your lands, such as WU, or WU tapped</legend>
          <div class="pair">
            {lands.map((land) => (
              <label key={land} class="field">
                <span>{land}</span>
                <input
                  aria-label={`Mana of ${land}`}
                  placeholder="colourless"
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

export function Asking({ view, reading }: Props) {
  const { fields } = useForm();
  if (view === "count")
    return <Select name="of" label="Count the copies of" choices={subjectsOf(reading)} />;
  if (view === "mana") return <Mana reading={reading} />;
  const swap = (
    <Text name="versus" label="Compare with a swap" rows={2} usual="Shock=-2; Mountain=+2" />
  );
  if (view === "goldfish") {
    return (
      <>
        <div class="pair">
          <Select
            name="aim"
            label="Play for"
            choices={{ "": "The soonest win", development: "Development" }}
          />
          {!fields.aim && <Text name="life" label="The opponent's life" usual="the game's" />}
        </div>
        <div class="pair">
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
        {swap}
      </>
    );
  }
  const rows = linesOf(fields.scenario).map((row, at) => [at ? `${at}` : "", row]);
  return (
    <>
      {view === "replay" && rows.length > 1 && (
        <Select name="replayed" label="Play for" choices={Object.fromEntries(rows)} />
      )}
      <Rows name="scenario" noun="Question" reading={reading} />
      <Section title="Bad hands" foldsWithout={["avoid"]}>
        <Rows name="avoid" noun="Bad hand" reading={reading} />
      </Section>
      {view === "best" && (
        <div class="pair">
          <Text
            name="pool"
            aliases={["vary"]}
            label="Counts to try"
            rows={3}
            usual="Mountain=16..22"
          />
          <Text name="weight" label="Weights" rows={3} usual="Keepable=2" />
        </div>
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
