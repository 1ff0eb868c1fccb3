"""The `calc` command. It imports nothing slow until Ctrl-C can be caught."""

import gc
import os
import sys

INTERRUPTED = 130


def run(arguments: list[str], program: str = "calc") -> int:
    """Run a command line, and return its exit code."""
    from tabletop_calc._commands.app import exit_code_of

    return exit_code_of(arguments, program)


def _on_unraisable(problem: "sys.UnraisableHookArgs") -> None:
    # Ctrl-C may land in a callback from LLVM or from an import, which would swallow it.
    if problem.exc_type is KeyboardInterrupt:
        os._exit(INTERRUPTED)
    sys.__unraisablehook__(problem)


def main() -> None:
    # Most of a short run is importing: spare it the collector's passes and idle BLAS threads.
    gc.set_threshold(200_000, 50, 100)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    sys.unraisablehook = _on_unraisable
    try:
        from pathlib import Path

        from tabletop_calc._commands import console

        sys.stdout = console.forgiving(sys.stdout, vital=True)
        sys.stderr = console.forgiving(sys.stderr, vital=False)
        program, *arguments = sys.argv
        code = run(arguments, Path(program).stem)
    except (KeyboardInterrupt, Exception) as error:
        if KeyboardInterrupt not in (type(error), type(error.__context__)):  # Some imports wrap it.
            raise
        code = INTERRUPTED
    gc.freeze()
    sys.exit(code)
