import { useLayoutEffect, useState } from "preact/hooks";

/** Charts, pictures and the editor load when they are needed. A browser tries each only once. */
export function FailedDownload() {
  const [hasFailed, setFailed] = useState(false);
  useLayoutEffect(() => addEventListener("vite:preloadError", () => setFailed(true)), []);
  if (!hasFailed) return null;
  return (
    <p class="failed-download row message error" role="alert">
      A part of this site could not be downloaded. Check the connection, and reload. Your work is
      kept.
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </p>
  );
}
