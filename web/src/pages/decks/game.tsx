import lorcanaEffects from "../../../../examples/effects/lorcana.txt?raw";
import magicEffects from "../../../../examples/effects/magic.txt?raw";
import pokemonEffects from "../../../../examples/effects/pokemon.txt?raw";
import yugiohEffects from "../../../../examples/effects/yugioh.txt?raw";
import type { Fields } from "../../address.ts";
import { Form, Options, Section, Select, Text, useForm } from "../../ui/form.tsx";
import { hasMagicData } from "./question.ts";

const RULES = { "": "None: just one hand", ...VOCABULARY.games };
export const GOING = { "": "First", second: "Second", both: "Both" };
const PLAYS = {
  "": "Best play if it is quick, or else learned",
  best: "Best play, which may take minutes",
  learned: "Learned play",
  none: "No card is played",
};
export const WELL_KNOWN: Record<string, string> = {
  magic: magicEffects,
  yugioh: yugiohEffects,
  pokemon: pokemonEffects,
  lorcana: lorcanaEffects,
};
const KNOWN = {
  "": "Start from well-known cards…",
  magic: "Magic",
  yugioh: "Yu-Gi-Oh",
  pokemon: "Pokémon",
  lorcana: "Lorcana",
};
const OF_ONE_GAME = ["hand_size", "keep", "pool", "mana_rules", "mana_going"];

/** A game starts without mulligans, so that a chance is that of the hand as it is drawn. */
export function gameOf(rules: string): Fields {
  const mulligans = ["", "yugioh", "pokemon"].includes(rules) ? "" : "0";
  return { ...Object.fromEntries(OF_ONE_GAME.map((name) => [name, ""])), rules, mulligans };
}

/** `asked` are the settings that the present tab takes. */
export function Game({ asked }: { asked: string[] }) {
  const form = useForm();
  const { fields, set, overwrite } = form;
  const change = ({ rules = "" }: Fields) => {
    const isLoss = OF_ONE_GAME.some((name) => fields[name]) || Number(fields.mulligans || 0) !== 0;
    if (isLoss) overwrite(gameOf(rules), "the change of game");
    else set(gameOf(rules));
  };
  const takes = (name: string) => fields.rules && asked.includes(name);
  return (
    <Section title="The game">
      <div class="pair">
        <Form.Provider value={{ ...form, set: change }}>
          <Select name="rules" label="Game" choices={RULES} />
        </Form.Provider>
        {fields.rules && <Select name="going" label="Going" choices={GOING} />}
        {asked.includes("hand_size") && (
          <Text name="hand_size" label="Cards in the hand" usual="the game's" />
        )}
        {takes("turn") && <Text name="turn" label="By turn" usual="1" />}
        {takes("mulligans") && (
          <Text name="mulligans" label="Mulligans, at most" usual="the game's" />
        )}
        {takes("keep") && (
          <Text
            name="keep"
            label="Keep a hand with"
            usual={asked.includes("aim") ? "enough lands" : "best play"}
          />
        )}
      </div>
      {(asked.includes("play") || asked.includes("practice")) && (
        <Section title="What the cards do" foldsWithout={["effects", "play"]}>
          {!hasMagicData(fields) && (
            <select
              aria-label="Well-known effects"
              value=""
              onChange={({ currentTarget: { value } }) =>
                overwrite({ effects: WELL_KNOWN[value] ?? "" }, "the well-known effects")
              }
            >
              <Options choices={KNOWN} />
            </select>
          )}
          <Text
            name="effects"
            aliases={["effect"]}
            label="Effects"
            rows={5}
            usual="[Opt] = { scry 1; draw 1; }"
          />
          {asked.includes("play") && (
            <Select name="play" label="How they are played" choices={PLAYS} />
          )}
        </Section>
      )}
      {asked.includes("seed") && (
        <Section title="Simulated games" foldsWithout={["seed", "practice", "nb_try"]}>
          <div class="pair">
            <Text name="seed" label="Seed" usual="1" />
            <Text name="practice" label="Games of practice" usual="enough" />
            {asked.includes("nb_try") && (
              <Text name="nb_try" label="Games to rate" usual="enough" />
            )}
          </div>
        </Section>
      )}
    </Section>
  );
}
