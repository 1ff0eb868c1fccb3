"""Linear programs in floats, by HiGHS. Nothing else knows the solver."""

from functools import cache
from threading import Lock
from typing import Any, NamedTuple

_FEW_ROWS = 200
_LOCK = Lock()


class LinearProgram(NamedTuple):
    """Maximize the `costs`. The first `plain` columns are at least 0, and the others are free.

    The first `slack` rows are at most their `limits`, and the others equal them. The matrix is by
    rows, each of which `starts` somewhere among the `columns` and `values`.
    """

    costs: list[float]
    plain: int
    limits: list[float]
    slack: int
    starts: list[int]
    columns: list[int]
    values: list[float]


class Optimum(NamedTuple):
    """The value of each column and the price of each row, and which of them are in the basis."""

    is_found: bool
    iterations: int
    values: list[float]
    prices: list[float]
    basic_columns: list[bool]
    basic_rows: list[bool]


def optimum(program: LinearProgram, most_iterations: int) -> Optimum:
    options = {
        "output_flag": False,
        "solver": "simplex",
        "presolve": "on" if len(program.limits) > _FEW_ROWS else "off",
        "primal_feasibility_tolerance": 1e-10,
        "dual_feasibility_tolerance": 1e-10,
        "small_matrix_value": 1e-12,
        "simplex_iteration_limit": min(most_iterations, 2**31 - 1),
    }
    with _LOCK:
        return run(program, options)


@cache
def _solver() -> Any:
    import highspy

    return highspy.Highs()  # type: ignore[no-untyped-call]


def run(program: LinearProgram, options: dict[str, Any]) -> Optimum:
    """The site puts its own build of HiGHS in the place of this."""
    import highspy

    model, solver, far = highspy.HighsLp(), _solver(), highspy.kHighsInf
    model.num_col_, model.num_row_ = len(program.costs), len(program.limits)
    model.sense_, model.col_cost_ = highspy.ObjSense.kMaximize, program.costs
    model.col_lower_ = [0.0] * program.plain + [-far] * (len(program.costs) - program.plain)
    model.col_upper_ = [far] * len(program.costs)
    model.row_lower_ = [-far] * program.slack + program.limits[program.slack :]
    model.row_upper_ = program.limits
    matrix = model.a_matrix_
    matrix.format_ = highspy.MatrixFormat.kRowwise
    matrix.start_, matrix.index_, matrix.value_ = program.starts, program.columns, program.values
    for name, value in options.items():
        solver.setOptionValue(name, value)
    solver.passModel(model)
    solver.run()
    solution, basis = solver.getSolution(), solver.getBasis()
    return Optimum(
        solver.getModelStatus() == highspy.HighsModelStatus.kOptimal,
        solver.getInfo().simplex_iteration_count,
        solution.col_value,
        solution.row_dual,
        [status == highspy.HighsBasisStatus.kBasic for status in basis.col_status],
        [status == highspy.HighsBasisStatus.kBasic for status in basis.row_status],
    )
