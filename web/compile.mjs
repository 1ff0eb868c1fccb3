// Runs precompile.py in Pyodide, since only its own Python can compile for it.

import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.FS.mkdirTree("/mnt");
pyodide.mountNodeFS("/mnt", "..");
pyodide.runPython("import runpy; runpy.run_path('/mnt/web/precompile.py', run_name='__main__')");
