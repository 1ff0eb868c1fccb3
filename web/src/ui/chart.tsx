import { useEffect, useRef, useState } from "preact/hooks";
import type { Panel } from "../engine/types.ts";
import { legendOf } from "./palette.ts";

/** The plotting library loads after the table has been shown. */
export function Chart({ panel }: { panel: Panel }) {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);

  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  useEffect(() => {
    let isWanted = width > 0;
    import("./plots.ts").then(({ plotOf }) => {
      if (isWanted) frame.current?.replaceChildren(plotOf(panel, width));
    });
    return () => {
      isWanted = false;
    };
  }, [panel, width]);

  return (
    <figure>
      {panel.title && <figcaption>{panel.title}</figcaption>}
      <ul class="legend" aria-label={panel.seriesLabel}>
        {legendOf(panel).map(([name, colour]) => (
          <li key={name} style={{ "--colour": colour }}>
            {name}
          </li>
        ))}
      </ul>
      <div ref={frame} class="plot" />
    </figure>
  );
}
