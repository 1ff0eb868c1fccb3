"""From a Python function to code that needs nothing but the C library, for any processor.

Its C signature is `int32 NAME(result *, failure *, ...)`. An array is passed as its address and the
length of each axis, and a named tuple as its fields in turn. The function returns one of `SUCCESS`
unless it raised an exception.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple, get_args

import numpy as np

from tabletop_calc._runtime.announcing import EMITTING, OPTIMISING, note_compiled
from tabletop_calc._runtime.compiled import array_over, built_in, helper, load_numba, with_numba

NAME = "entry"
SUCCESS = (0, -2)

_OF_THE_C_LIBRARY = re.compile(r"llvm\..*|(exp|expm1|log|log1p|log2|pow|sqrt|tanh|erfc?)f?")
_MOST_LINES_INLINED = 500
_NUMBERS = {int: np.int64, float: np.float64, bool: np.bool}


class Parameter(NamedTuple):
    """A number of that `dtype`, or with `axes`, an array of them."""

    dtype: np.dtype[Any]
    axes: int = 0


def parameters_of(holder: Any) -> Iterator[Parameter]:
    """Of a function or a named tuple, in the order of the C signature."""
    for annotation in _annotations(holder):
        if annotation in _NUMBERS:
            yield Parameter(np.dtype(_NUMBERS[annotation]))
        elif _is_named_tuple(annotation):
            yield from parameters_of(annotation)
        else:
            _, kind, *axes = get_args(annotation)
            yield Parameter(np.dtype(kind), *axes or [1])


def _annotations(holder: Any) -> list[Any]:
    return [each for name, each in holder.__annotations__.items() if name != "return"]


def _is_named_tuple(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, tuple)


def object_code(function: Callable[..., Any], machine: Any, is_large: bool = False) -> bytes:
    """An object file for one of llvmlite's target machines."""
    import llvmlite.binding as llvm

    module, name = _llvm_module(function)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    # What the entry does not call is then dropped, numba's wrappers for Python among it.
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration:
            each.linkage = "external" if each.name == name else "internal"
    module.get_function(name).name = NAME
    module.verify()
    if is_large:
        _keep_long_functions_apart(module)
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.loop_interleaving = not is_large
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    note_compiled(OPTIMISING)
    outside = (each.name for each in module.functions if each.is_declaration)
    if missing := [name for name in outside if not _OF_THE_C_LIBRARY.fullmatch(name)]:
        raise TypeError(f"{function.__name__} needs numba's own library: {', '.join(missing)}")
    code = bytes(machine.emit_object(module))
    note_compiled(EMITTING)
    return code


def _keep_long_functions_apart(module: Any) -> None:
    """LLVM inlines all that is called once, and then optimises it again as part of each caller."""
    for function in module.functions:
        is_helper = b"alwaysinline" in b" ".join(function.attributes)
        if not is_helper and str(function).count("\n") > _MOST_LINES_INLINED:
            function.add_function_attribute("noinline")


def _llvm_module(function: Callable[..., Any]) -> tuple[Any, str]:
    """numba's module, and the function's name in it."""
    numba = load_numba()
    from tabletop_calc._runtime.unlinked import OPTIONS, whole_module

    kinds, names, arguments = [], [], []
    for number, (dtype, axes) in enumerate(parameters_of(function)):
        name, kind = f"a{number}", numba.from_dtype(dtype)
        shape = [f"{name}_{axis}" for axis in range(axes)]
        kinds += [numba.types.CPointer(kind) if axes else kind, *[numba.types.int64] * axes]
        names += [name, *shape]
        arguments.append(f"array({name}, ({', '.join(shape)},))" if axes else name)
    scope = {"array": _array}

    def call_of(holder: Any) -> str:
        scope[name := f"make{len(scope)}"] = holder
        parts = (
            call_of(each) if _is_named_tuple(each) else arguments.pop(0)
            for each in _annotations(holder)
        )
        return f"{name}({', '.join(parts)})"

    # numba compiles only functions whose parameters are written out.
    flat = eval(f"lambda {', '.join(names)}: {call_of(helper(function))}", scope)
    returned = function.__annotations__["return"]
    result = numba.from_dtype(_NUMBERS[returned]) if returned else numba.types.void
    return whole_module(numba.njit(result(*kinds), no_cpython_wrapper=True, **OPTIONS)(flat))


def _array(address: Any, shape: tuple[int, ...]) -> None:
    """As numba's `carray`, which needs its runtime."""


def _teach_numba() -> None:
    from numba.core import cgutils, types

    def kind(address: Any, shape: Any) -> Any:
        return types.Array(address.dtype, len(shape), "C")

    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        shape = cgutils.unpack_tuple(builder, given[1])
        return array_over(context, builder, signature.return_type, given[0], shape)

    built_in(_array, kind, generate)


with_numba(_teach_numba)


@cache
def this_processor() -> tuple[str, str, str]:
    """Its triple, name and features."""
    import llvmlite.binding as llvm

    features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def this_machine(is_wide: bool = False) -> Any:
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, name, features = this_processor()
    if is_wide and "+avx512bw" in features:  # LLVM would leave half of Intel's vectors unused.
        features += ",-prefer-256-bit"
    return llvm.Target.from_triple(triple).create_target_machine(name, features, opt=3, jit=True)


def load(code: bytes) -> tuple[int, object]:
    """The address of the entry in that object file, and what keeps it in memory."""
    import llvmlite.binding as llvm

    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), this_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    return engine.get_function_address(NAME), engine
