import { useState } from "preact/hooks";
import type { Cell, Grid } from "../engine/types.ts";

function wordsLook(text: string) {
  return text.length < 32 ? "short" : undefined;
}

/** A table, shaded by chance. Pointing at a cell, or tapping it, shows its exact value. */
export function GridView({ grid }: { grid: Grid }) {
  const [exact, setExact] = useState("");
  const { title, across, header, labels, figures, rows } = grid;
  const look = (column: number) => (figures[column] ? "figure" : undefined);
  const show = (event: Event) => {
    const cell = event.target as HTMLElement;
    setExact(
      cell.title && cell.title !== cell.textContent ? `${cell.textContent} is ${cell.title}` : "",
    );
  };
  const cellOf = ([text, detail, chance]: Cell, column: number) =>
    column < labels ? (
      <th scope="row" class={look(column)}>
        {text}
      </th>
    ) : (
      <td
        class={chance === null ? (look(column) ?? wordsLook(text)) : "figure chance"}
        style={chance === null ? undefined : { "--chance": chance }}
        title={detail || undefined}
      >
        {text}
      </td>
    );
  return (
    <div class="grid">
      {title && <h3>{title}</h3>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section class="scroll" tabIndex={0} aria-label={title || header.join(", ")}>
        <table onPointerOver={show}>
          <thead>
            {across && (
              <tr class="across">
                <td colSpan={labels} />
                <th colSpan={header.length - labels} scope="colgroup">
                  {across}
                </th>
              </tr>
            )}
            <tr>
              {header.map((heading, column) => (
                <th key={heading} scope="col" class={look(column)}>
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr>{row.map(cellOf)}</tr>
            ))}
          </tbody>
        </table>
      </section>
      <p class="exact">{exact}</p>
    </div>
  );
}
