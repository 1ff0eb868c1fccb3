import { keywordsOf } from "../fields.ts";
import { type Page, Section, Text, useForm } from "../ui/form.tsx";
import { Workbench } from "../ui/workbench.tsx";

const FIELDS = ["players", "hand_size", "discard", "kinds", "copies"];

function Body() {
  const keywords = keywordsOf(useForm().fields, FIELDS);
  return (
    <Workbench question={{ task: "answer", function: "llama.exact", keywords }} shown={FIELDS}>
      <Section title="The deal">
        <div class="pair">
          <Text name="players" label="Players" usual="2..8" hint="Such as 4, or 2..6." />
          <Text name="hand_size" label="Cards for each" usual="6" />
        </div>
        <Text name="discard" label="Top of the discard pile" usual="none" hint="1 to 6, or L." />
      </Section>
      <Section title="A different deck" foldsWithout={["kinds", "copies"]}>
        <div class="pair">
          <Text name="kinds" label="Kinds of card" usual="7" />
          <Text name="copies" label="Copies of each" usual="8" />
        </div>
      </Section>
    </Workbench>
  );
}

export const llama: Page = {
  id: "llama",
  title: "L.L.A.M.A.",
  summary: "A hand is llamable when its kinds form one unbroken run: 5, 6, Llama, 1.",
  example: { players: "2..4" },
  Body,
};
