import { useState } from "preact/hooks";
import type { Fields } from "../../address.ts";
import { toggled } from "../../fields.ts";
import { MessageList, Options, Section, Text, useForm } from "../../ui/form.tsx";
import { GridView } from "../../ui/grid.tsx";
import { cardsOf, entryOf, faultOfName, keysOf, withCards, withEntry } from "./groups.ts";
import type { Reading } from "./types.ts";

/** Neither can be a group's name. */
const [NEW, POOL] = ["<new>", "<pool>"];

/** The reading lags behind quick ticks, so they are taken from the fields. */
function membersOf(fields: Fields, group: string, given: string[]): string[] {
  const unticked = cardsOf(fields.unticked, group);
  return [...given.filter((card) => !unticked.includes(card)), ...cardsOf(fields.group, group)];
}

function withTick(fields: Fields, group: string, card: string, given: string[]): Fields {
  const [isOn, isGiven] = [!membersOf(fields, group, given).includes(card), given.includes(card)];
  const lineOf = (text: string | undefined, has: boolean) => {
    const others = cardsOf(text, group).filter((each) => each !== card);
    return withCards(text, group, has ? [...others, card] : others);
  };
  return {
    group: lineOf(fields.group, isOn && !isGiven),
    unticked: lineOf(fields.unticked, !isOn && isGiven),
  };
}

/** A count that is the list's own again is no change. */
export function withCopies(counts: string | undefined, reading: Reading, card: string, n: number) {
  const read = reading.cards.find((each) => each.card === card);
  return withEntry(counts, card, n === (read ? read.listed : 0) ? "" : `${n}`);
}

function Copies({ reading, card, copies }: { reading: Reading; card: string; copies: number }) {
  const { fields, set } = useForm();
  const [typed, setTyped] = useState<string>();
  return (
    <input
      type="number"
      min={0}
      aria-label={`Copies of ${card}`}
      value={typed ?? copies}
      onBlur={() => setTyped(undefined)}
      onInput={({ currentTarget: { value } }) => {
        setTyped(value);
        if (value) set({ card: withCopies(fields.card, reading, card, Number(value)) });
      }}
    />
  );
}

/** The deck as it was read. Its ticks show and change a group, or the pool of the best mix. */
export function Cards({ reading }: { reading: Reading | undefined }) {
  const { fields, set, overwrite } = useForm();
  const [picked, setPicked] = useState<string[]>([]);
  const [name, setName] = useState("");
  const isMixing = fields.view === "best";
  const [chosen, setChosen] = useState<{ target: string; isMixing: boolean }>();
  const { cards = [], groups = {}, needed, commanders = [] } = reading ?? {};
  const named = [...(needed ? [needed] : []), ...keysOf(fields.group), ...Object.keys(groups)];
  const targets: Record<string, string> = {
    ...(isMixing && { [POOL]: "the cards whose best mix is sought" }),
    [NEW]: "a new group",
    ...Object.fromEntries(named.map((group) => [group, `the group ${group}`])),
  };
  const usual = isMixing ? POOL : (needed ?? (reading?.lands ? reading.landGroup : NEW));
  const target = chosen?.isMixing === isMixing ? chosen.target : usual;

  const names = cards.map(({ card }) => card);
  const given = reading?.given[target] ?? [];
  const inPool = keysOf(fields.pool).filter((key) => !(key in groups) || names.includes(key));
  const ticked =
    target === NEW ? picked : target === POOL ? inPool : membersOf(fields, target, given);
  const strays = ticked.filter((card) => ![...names, ...given].includes(card) && !/\*/.test(card));
  const tick = (card: string, range: number[]) => {
    setChosen({ target, isMixing });
    if (target === NEW) setPicked(toggled(picked, card));
    else if (target !== POOL) set(withTick(fields, target, card, given));
    else set({ pool: withEntry(fields.pool, card, ticked.includes(card) ? "" : range.join("..")) });
  };
  const box = (card: string, range: number[], remark: string) => (
    <label>
      <input
        type="checkbox"
        aria-label={card}
        checked={ticked.includes(card)}
        onChange={() => tick(card, range)}
      />
      <span>
        {card} <small>{remark}</small>
      </span>
    </label>
  );
  const fault = faultOfName(name);
  const makeGroup = () => {
    const group = withCards(fields.group, name.trim(), picked);
    if (entryOf(fields.group, name.trim())) overwrite({ group }, "the new group");
    else set({ group });
    setPicked([]);
    setName("");
  };
  const groupsOf = (card: string) => Object.keys(groups).filter((g) => groups[g]?.includes(card));

  return (
    <>
      <label class="field">
        <span>Tick the cards of</span>
        <select
          aria-label="Tick the cards of"
          value={target}
          onChange={(event) => setChosen({ target: event.currentTarget.value, isMixing })}
        >
          <Options choices={{ ...targets, [target]: targets[target] ?? `the group ${target}` }} />
        </select>
      </label>
      <ul class="cards">
        {commanders.map((card) => (
          <li key={`commander ${card}`} class="commander">
            <span>
              {card} <small>the commander</small>
            </span>
          </li>
        ))}
        {reading && strays.map((card) => <li key={card}>{box(card, [], "not in the list")}</li>)}
        {reading?.cards.map(({ card, copies, listed, range }) => {
          const change = listed !== null && listed !== copies ? [`the list has ${listed}`] : [];
          return (
            <li key={card} class={change.length ? "changed" : undefined}>
              {box(card, range, [...change, ...groupsOf(card)].join(", "))}
              <Copies reading={reading} card={card} copies={copies} />
            </li>
          );
        })}
      </ul>
      {target === NEW && (
        <div class="field naming">
          <input
            aria-label="Name of the new group"
            aria-invalid={Boolean(fault)}
            placeholder="Name the ticked cards"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <button
            type="button"
            disabled={!picked.length || !name.trim() || Boolean(fault)}
            onClick={makeGroup}
          >
            Make a group
          </button>
          <MessageList messages={fault ? [{ level: "error", text: fault }] : []} />
        </div>
      )}
      {reading?.otherLines.map((grid) => (
        <Section key={grid.title} title={grid.title} foldsWithout={[]}>
          <GridView grid={{ ...grid, title: "" }} />
        </Section>
      ))}
      <Section
        title="Groups and changes, as text"
        foldsWithout={["group", "unticked", "card", "deck_size", "commander"]}
      >
        <Text name="group" label="Groups" rows={2} usual="Fetch=Scalding Tarn; Flooded*" />
        {fields.unticked && <Text name="unticked" label="Unticked" rows={2} />}
        <Text name="card" label="Changed counts" rows={2} usual="Mountain=20" />
        <Text name="commander" label="Commander" rows={1} usual="the one that the list marks" />
        <Text name="deck_size" label="Fill up with blanks to" usual="the list's size" />
      </Section>
    </>
  );
}
