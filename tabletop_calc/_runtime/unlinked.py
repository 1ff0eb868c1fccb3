"""A numba compiler that stops at LLVM's text, for functions that only other compiled code calls.

numba optimises each function together with all that it calls, and makes machine code of that. The
time then grows with the square of the calls' depth. Here it is spent once, on the whole.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core import codegen, compiler


class UnlinkedCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        self.state.library = _Library(self.state.targetctx.codegen(), function.__name__)
        return super().compile_extra(function)


OPTIONS = {
    "pipeline_class": UnlinkedCompiler,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": False,  # The caller owns every array, so there are no references to count.
}


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Has no machine code, and so no addresses."""

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0

    @property
    def codegen(self) -> "_Library":
        return self

    def set_env(self, name: str, environment: object) -> None:
        """numba would write an address into the machine code."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _get_module_for_linking(self) -> Any:
        """With all that it calls. Every function may be there twice, or be dropped if unused."""
        whole, pending, linked = self._final_module.clone(), [*self._linking_libraries], {self}
        while pending:
            if (library := pending.pop()) not in linked:
                linked.add(library)
                is_unlinked = isinstance(library, _Library)
                module = library._final_module if is_unlinked else library._get_module_for_linking()
                whole.link_in(module, preserve=True)
                pending += library._linking_libraries if is_unlinked else []
        for function in whole.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "linkonce_odr"
        return whole


def whole_module(compiled: Any) -> tuple[Any, str]:
    """Of a function that was compiled so: its module with all that it calls, and its name there."""
    (result,) = compiled.overloads.values()
    return result.library._get_module_for_linking(), result.fndesc.mangled_name
