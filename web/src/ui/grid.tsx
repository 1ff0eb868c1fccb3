import { useEffect, useRef, useState } from "preact/hooks";
import type { Cell, Grid } from "../engine/types.ts";

const MOST_ROWS_UNFOLDED = 60;

/** Short texts keep to one line. A label stays in sight while the rest scrolls, so it has less room. */
function wordsLook(text: string, room = 32) {
  return text.length < room ? "short" : undefined;
}

function Table({ grid, columns }: { grid: Grid; columns: number[] }) {
  const { across, header, labels, figures, rows } = grid;
  const look = (column: number) => (figures[column] ? "figure" : undefined);
  const cellOf = ([text, detail, chance]: Cell, column: number) =>
    column < labels ? (
      <th scope="row" class={look(column) ?? wordsLook(text, 22)}>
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
    <table>
      <thead>
        {across && (
          <tr class="across">
            <td colSpan={labels} />
            <th colSpan={columns.length - labels} scope="colgroup">
              {across}
            </th>
          </tr>
        )}
        <tr>
          {columns.map((column) => (
            <th key={column} scope="col" class={look(column)}>
              {header[column]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>{columns.map((column) => cellOf(row[column] as Cell, column))}</tr>
        ))}
      </tbody>
    </table>
  );
}

/** A table, shaded by chance. Pointing at a cell, or tapping it, shows its exact value. */
export function GridView({ grid }: { grid: Grid }) {
  const [exact, setExact] = useState("");
  const [isWide, setWide] = useState(false);
  const frame = useRef<HTMLElement>(null);
  const { title, header, printed } = grid;
  const isLong = grid.rows.length > MOST_ROWS_UNFOLDED;
  const isSplit = printed.length > 1;

  useEffect(() => {
    const scroll = frame.current as HTMLElement;
    const observer = new ResizeObserver(() => setWide(scroll.scrollWidth > scroll.clientWidth + 1));
    for (const each of [scroll, ...scroll.children]) observer.observe(each);
    return () => observer.disconnect();
  }, []);

  const show = (event: Event) => {
    const cell = event.target as HTMLElement;
    setExact(
      cell.title && cell.title !== cell.textContent ? `${cell.textContent} is ${cell.title}` : "",
    );
  };
  return (
    <>
      <div class={isSplit ? "grid unprinted" : "grid"}>
        {title && <h3>{title}</h3>}
        {isWide && <p class="hint unprinted">Scroll sideways for more columns →</p>}
        <section
          ref={frame}
          class={isLong ? "scroll long" : "scroll"}
          tabIndex={isWide || isLong ? 0 : undefined}
          aria-label={title || header.join(", ")}
          onPointerOver={show}
        >
          <Table grid={grid} columns={[...header.keys()]} />
        </section>
        <p class="exact">{exact}</p>
      </div>
      {isSplit &&
        printed.map((columns, part) => (
          <div key={`${columns}`} class="grid printed">
            {title && <h3>{part ? `${title} (continued)` : title}</h3>}
            <Table grid={grid} columns={columns} />
          </div>
        ))}
    </>
  );
}
