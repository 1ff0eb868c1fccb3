"""Short ways from numba's typed code to LLVM's, for what kernels do most.

numba copies an array's description to the stack for each look at a cell. Writing those instructions
and optimising them away again takes long. It also compiles a function for each call of `min`,
`max` or `int` with new types.
"""

import operator
from collections import Counter
from typing import Any

from numba.core import cgutils, ir, lowering, types
from numba.core.types.containers import BaseTuple
from numba.core.types.misc import unliteral
from numba.cpython.builtins import do_minmax
from numba.cpython.slicing import fix_index

_BEATS = {min: operator.lt, max: operator.gt}
_PAIR = ("pair_first", "pair_second")
"""What a loop asks of each step: its value, and whether there is one."""


def short_call(typing: Any, function: Any, arguments: Any) -> Any:
    """The signature of `min`, `max` or `int` on plain numbers. None for any other call."""
    called, kinds = getattr(function, "typing_key", None), list(map(unliteral, arguments))
    if not all(isinstance(kind, types.Integer | types.Float | types.Boolean) for kind in kinds):
        return None
    if called in _BEATS and len(kinds) > 1:
        return typing.unify_types(*kinds)(*kinds)
    if called is int and len(kinds) == 1:
        return (kinds[0] if isinstance(kinds[0], types.Integer) else types.intp)(*kinds)
    return None


class ShortLower(lowering.Lower):  # type: ignore[misc]
    def init(self) -> None:
        """What the first block sets for good, as most parameters, needs no place on the stack."""
        super().init()
        names = {
            label: [each.target.name for each in block.find_insts(ir.Assign)]
            for label, block in self.blocks.items()
        }
        times = Counter(name for each in names.values() for name in each)
        self._singly_assigned_vars |= {name for name in names[self.firstblk] if times[name] == 1}

    def lower_block(self, block: Any) -> None:
        for statement in block.body:
            self.loc = statement.loc
            if isinstance(statement, ir.Assign):
                name = statement.target.name
                self.storevar(self.lower_assign(self.typeof(name), statement), name)
            else:
                self.lower_inst(statement)

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        """The old value holds no reference to give back."""
        if name in self._singly_assigned_vars:
            self._blk_local_varmap[name] = value
        else:
            self.builder.store(value, self.getvar(name))

    def alloca_lltype(self, name: str, kind: Any, datamodel: Any = None) -> Any:
        """With no notes for a debugger."""
        return cgutils.alloca_once(self.builder, kind)

    def lower_call(self, result: Any, expression: Any) -> Any:
        function, call = self.typeof(expression.func.name), self.fndesc.calltypes[expression]
        if not short_call(self.context.typing_context, function, call.args):
            return super().lower_call(result, expression)
        numbers = self.fold_call_args(function, call, expression.args, expression.vararg, ())
        if beats := _BEATS.get(function.typing_key):
            value = do_minmax(self.context, self.builder, call.args, numbers, beats)
        else:
            value = self.context.cast(self.builder, *numbers, *call.args, call.return_type)
        return self.context.cast(self.builder, value, call.return_type, result)

    def lower_binop(self, result: Any, expression: Any, operation: Any) -> Any:
        """numba first looks for special code for constant operands, which only powers have."""
        if operation.__name__ in ("pow", "ipow"):
            return super().lower_binop(result, expression, operation)
        typing, signature = self.context.typing_context, self.fndesc.calltypes[expression]
        operands = list(map(self._loaded_as, (expression.lhs, expression.rhs), signature.args))
        function = typing.resolve_value_type(operation)
        exact = typing.resolve_function_type(function, signature.args, {})
        value = self.context.get_function(function, exact)(self.builder, operands)
        return self.context.cast(self.builder, value, signature.return_type, result)

    def lower_expr(self, result: Any, expression: Any) -> Any:
        if expression.op in _PAIR:
            pair, at = self.typeof(expression.value.name), _PAIR.index(expression.op)
            value = self.builder.extract_value(self.loadvar(expression.value.name), at)
            return self.context.cast(self.builder, value, pair.key[at], result)
        if expression.op == "getattr" and isinstance(result, types.NestedArray):
            holder = self.typeof(expression.value.name)
            if isinstance(holder, types.Record):
                record = self.loadvar(expression.value.name)
                return self._array_in(record, holder.offset(expression.attr), result)
        return super().lower_expr(result, expression)

    def lower_getitem(self, result: Any, expression: Any, array: Any, index: Any, call: Any) -> Any:
        if (cell := self._cell(array, index, call)) is None:
            return super().lower_getitem(result, expression, array, index, call)
        value = self.context.unpack_value(self.builder, call.return_type, cell)
        return self.context.cast(self.builder, value, call.return_type, result)

    def lower_setitem(self, array: Any, index: Any, value: Any, call: Any) -> None:
        if (cell := self._cell(array, index, call)) is None:
            super().lower_setitem(array, index, value, call)
            return
        given, kind = call.args[2], call.args[0].dtype
        stored = self.context.cast(self.builder, self._loaded_as(value, given), given, kind)
        self.context.pack_value(self.builder, kind, stored, cell)

    def _loaded_as(self, variable: Any, kind: Any) -> Any:
        name = variable.name
        return self.context.cast(self.builder, self.loadvar(name), self.typeof(name), kind)

    def _array_in(self, record: Any, offset: int, kind: Any) -> Any:
        """All but its address is a constant."""
        model, cell = self.context.data_model_manager[kind], self.context.get_data_type(kind.dtype)
        known = {"shape": kind.shape, "strides": kind.strides}
        known |= {"nitems": kind.nitems, "itemsize": kind.strides[-1]}
        array = model.get_value_type()([known.get(field) for field in model._fields])
        data = cgutils.get_record_member(self.builder, record, offset, cell)
        return model.set(self.builder, array, data, "data")

    def _cell(self, array: Any, index: Any, call: Any) -> Any:
        """Its address, where whole numbers pick one cell of a contiguous array. Otherwise None."""
        kind, picker = self.typeof(array.name), call.args[1]
        is_tuple = isinstance(picker, BaseTuple)
        axes = list(picker) if is_tuple else [picker]
        is_plain = isinstance(kind, types.Array) and kind.layout == "C" and kind.aligned
        if not is_plain or [isinstance(axis, types.Integer) for axis in axes] != [True] * kind.ndim:
            return None
        builder, model = self.builder, self.context.data_model_manager[kind]
        whole, picked = self.loadvar(array.name), self._loaded_as(index, picker)
        if isinstance(kind, types.NestedArray):
            shape = list(map(cgutils.intp_t, kind.shape))
        else:
            shape = cgutils.unpack_tuple(builder, model.get(builder, whole, "shape"))
        numbers, place = cgutils.unpack_tuple(builder, picked) if is_tuple else [picked], None
        for axis, number, length in zip(axes, numbers, shape, strict=True):
            at = self.context.cast(builder, number, axis, types.intp)
            at = fix_index(builder, at, length) if axis.signed else at
            place = at if place is None else builder.add(builder.mul(place, length), at)
        return builder.gep(model.get(builder, whole, "data"), [place])
