"""A numba compiler that stops at LLVM's text, for functions that only other compiled code calls.

numba optimises each function together with all that it calls, and makes machine code of that. The
time then grows with the square of the calls' depth. Here it is spent once, on the whole.
"""

from copy import copy
from functools import cache, partial
from typing import Any

import llvmlite.binding as llvm
from numba.core import codegen, compiler, imputils, ir_utils, ssa, transforms, typed_passes, types
from numba.core import untyped_passes as untyped
from numba.core.targetconfig import ConfigStack

from tabletop_calc._runtime.announcing import note_compiled
from tabletop_calc._runtime.lowering import ShortLower, short_call


class UnlinkedCompiler(compiler.Compiler):  # type: ignore[misc]
    """Kernels have no closures, generators, array arithmetic or counted references. So most of
    numba's passes would find nothing to do, and nothing needs to know how long a variable lives."""

    def _compile_core(self) -> Any:
        state = self.state
        state.library = _Library(state.targetctx.codegen(), state.func_id.func_name)
        state.typingctx = _remembering(state.typingctx)
        # numba asks for this whenever it tries a way that does not exist, and would import anew.
        refresh = partial(state.targetctx.install_registry, imputils.builtin_registry)
        state.targetctx = state.targetctx.subtarget(refresh=refresh, typing_context=state.typingctx)
        with ConfigStack().enter(state.flags.copy()):
            untyped.TranslateByteCode().run_pass(state)
            untyped.FixupArgs().run_pass(state)
            state.func_ir.blocks = transforms.canonicalize_cfg(state.func_ir.blocks)
            untyped.GenericRewrites().run_pass(state)
            state.func_ir = ssa.reconstruct_ssa(state.func_ir)
            state.func_ir._definitions = ir_utils.build_definitions(state.func_ir.blocks)
            typed_passes.NopythonTypeInference().run_pass(state)
            state.func_ir = typed_passes.PreLowerStripPhis()._strip_phi_nodes(state.func_ir)
            state.func_ir.blocks = transforms.canonicalize_cfg(state.func_ir.blocks)
            _Lowering().run_pass(state)
            typed_passes.NoPythonBackend().run_pass(state)
        note_compiled(state.func_id.func)
        return state.cr


class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    lowering_class = ShortLower


@cache
def _remembering(context: Any) -> Any:
    """A typing context that works out each call once. numba's own would also compile a function
    twice, where one of its callers is inlined and another is not."""
    known: dict[object, Any] = {}

    def resolve(function: Any, arguments: Any, keywords: Any) -> Any:
        if keywords or not all(isinstance(each, types.Type) for each in arguments):
            return context.resolve_function_type(function, arguments, keywords)
        if (key := (function, *arguments)) not in known:
            short = short_call(context, function, arguments)
            known[key] = short or context.resolve_function_type(function, arguments, keywords)
        return known[key]

    other = copy(context)
    other.resolve_function_type = resolve
    other.resolve_setitem = cache(context.resolve_setitem)
    other.resolve_getattr = cache(context.resolve_getattr)
    return other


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

    def add_ir_module(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        self._final_module.link_in(llvm.parse_assembly(str(module)))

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
