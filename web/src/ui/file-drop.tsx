import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

interface Props {
  label: string;
  onFile: (file: File) => void;
  children?: ComponentChildren;
}

/** Takes a file that is dropped on it, or chosen with its button. */
export function FileDrop({ label, onFile, children }: Props) {
  const [isOver, setOver] = useState(false);
  const hover = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    const file = event.type === "drop" && event.dataTransfer.files[0];
    if (file) onFile(file);
  };
  const choose = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.[0]) onFile(input.files[0]);
    input.value = "";
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: its button does the same by keyboard.
    <div
      class={isOver ? "drop over" : "drop"}
      onDragOver={hover}
      onDragLeave={hover}
      onDrop={hover}
    >
      {children}
      <label class="button">
        {label}
        <input type="file" class="unseen" onChange={choose} />
      </label>
      <span class="hint">or drop it here</span>
    </div>
  );
}
