/** HiGHS, for games with secrets. `bridge/solver.py` is the other side. */

import loadHighs from "highs";
import address from "highs/runtime?url";

/** As `LinearProgram` in the library's `highs.py`, which says what each field means. */
interface Program {
  costs: number[];
  plain: number;
  limits: number[];
  slack: number;
  starts: number[];
  columns: number[];
  values: number[];
}

export async function loadSolver(download: (address: string) => Promise<ArrayBuffer>) {
  const wasmModule = await WebAssembly.compile(await download(address));
  const highs = await loadHighs({ wasmModule });
  const { basisStatus, modelStatus, objectiveSense } = highs.constants;
  const areBasic = (all: Int32Array) => Array.from(all, (each) => each === basisStatus.basic);

  function modelOf({ costs, plain, limits, slack, starts, columns, values }: Program) {
    const size = { numCols: costs.length, numRows: limits.length };
    return {
      ...size,
      sense: objectiveSense.maximize,
      colCost: costs,
      colLower: costs.map((_, at) => (at < plain ? 0 : -highs.infinity)),
      colUpper: costs.map(() => highs.infinity),
      rowLower: limits.map((limit, at) => (at < slack ? -highs.infinity : limit)),
      rowUpper: limits,
      matrix: { ...size, format: "csr" as const, starts, indices: columns, values },
    };
  }

  function run(request: string): string {
    const { options, ...program } = JSON.parse(request);
    const model = highs.createModel();
    try {
      model.options.set(options);
      model.passModel(modelOf(program));
      model.run();
      const [solution, basis] = [model.getSolution(), model.getBasis()];
      return JSON.stringify({
        is_found: model.getModelStatus() === modelStatus.optimal,
        iterations: model.info.get("simplex_iteration_count"),
        values: [...solution.colValue],
        prices: [...solution.rowDual],
        basic_columns: areBasic(basis.colStatus),
        basic_rows: areBasic(basis.rowStatus),
      });
    } finally {
      model.dispose();
    }
  }

  return { run };
}
