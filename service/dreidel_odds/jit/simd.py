"""Fixed-width vectors for kernels, with NumPy's operators.

LLVM's auto-vectoriser gives up silently, and numba widens every integer to 64 bits. These values
are LLVM vectors from the start, so they stay narrow and in registers, and LLVM maps them to
whatever the processor has. Integers are unsigned and wrap around; a scalar operand is broadcast.
Nothing is bounds-checked.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model
from numpy.typing import DTypeLike, NDArray

from dreidel_odds.jit.compiling import inline_kernel
from dreidel_odds.jit.processors import has_avx512

Vector: TypeAlias = Any  # exists only inside kernels

LANES = 64
"""Games played side by side. It is part of what a seed means: change it, and answers change."""

STRIP = LANES if has_avx512() else 16
"""The lanes that a kernel takes at once: as many as leave its values in registers.

It depends on the processor, and changes no answer.
"""
STRIPS = LANES // STRIP

_CACHE_LINE = 64
_intrinsic: Callable[[Any], Callable[..., Vector]] = intrinsic(prefer_literal=True)


def zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """As `numpy.zeros`, starting on a cache line: a vector that straddles two is slow to load."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    spare = np.zeros(size + _CACHE_LINE, np.uint8)
    return spare[-spare.ctypes.data % _CACHE_LINE :][:size].view(dtype).reshape(shape)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, width: int) -> None:
        self.dtype, self.width = dtype, width
        super().__init__(f"Vector({dtype}, {width})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.width))


def _emits(result: Any, operands: tuple[Any, ...], shape: Any, build: Callable[..., Any]) -> Any:
    """An intrinsic that calls `build(builder, *operands)`, with scalars broadcast to `shape`."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def as_vector(value: Any, kind: Any) -> Any:
            if isinstance(kind, _VectorType):
                return value
            scalar = context.cast(builder, value, kind, shape.dtype)
            blank = ir.Constant(context.get_value_type(shape), None)
            first = builder.insert_element(blank, scalar, ir.IntType(32)(0))
            return _shuffle(builder, first, [0] * shape.width)

        return build(builder, *map(as_vector, values, signature.args))

    return result(*operands), generate


def _is_float(vector: _VectorType) -> bool:
    return isinstance(vector.dtype, types.Float)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    indices = ir.Constant(ir.VectorType(ir.IntType(32), len(order)), order)
    return builder.shuffle_vector(vector, vector, indices)


def _address(context: Any, builder: Any, signature: Any, values: Any, vector: _VectorType) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    width = context.get_constant(types.intp, vector.width)
    row = context.cast(builder, values[1], signature.args[1], types.intp)
    start = builder.gep(data, [builder.mul(row, width)])
    return builder.bitcast(start, context.get_value_type(vector).as_pointer())


@_intrinsic
def load(_: Any, array: Any, row: Any, width: Any) -> Any:
    """`array[row]` of a contiguous 2-D array whose rows have this constant width."""
    vector = _VectorType(array.dtype, width.literal_value)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values, vector), align=1)

    return vector(array, row, width), generate


@_intrinsic
def store(_: Any, array: Any, row: Any, vector: Any) -> Any:
    """`array[row] = vector`."""
    assert array.dtype == vector.dtype

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, signature, values, vector), align=1)

    return types.none(array, row, vector), generate


@inline_kernel
def get(rows: Any, row: int, strip: int) -> Vector:
    """One strip of a row of lanes."""
    return load(rows, row * STRIPS + strip, STRIP)


@inline_kernel
def put(rows: Any, row: int, strip: int, vector: Vector) -> None:
    store(rows, row * STRIPS + strip, vector)


@_intrinsic
def full_like(_: Any, vector: Any, value: Any) -> Any:
    return _emits(vector, (vector, value), vector, lambda builder, _, filled: filled)


@_intrinsic
def where(_: Any, mask: Any, yes: Any, no: Any) -> Any:
    """At least one of `yes` and `no` must be a vector."""
    shape = yes if isinstance(yes, _VectorType) else no
    return _emits(shape, (mask, yes, no), shape, ir.IRBuilder.select)


@_intrinsic
def any_of(_: Any, mask: Any) -> Any:
    """Whether a mask is true in any lane."""
    bits = ir.IntType(mask.width)

    def build(builder: Any, lanes: Any) -> Any:
        return builder.icmp_unsigned("!=", builder.bitcast(lanes, bits), bits(0))

    return _emits(types.boolean, (mask,), mask, build)


@_intrinsic
def minimum(_: Any, left: Any, right: Any) -> Any:
    return _choose("<", left, right)


@_intrinsic
def maximum(_: Any, left: Any, right: Any) -> Any:
    return _choose(">", left, right)


def _choose(comparison: str, left: Any, right: Any) -> Any:
    def build(builder: Any, a: Any, b: Any) -> Any:
        compare = builder.fcmp_ordered if _is_float(left) else builder.icmp_unsigned
        return builder.select(compare(comparison, a, b), a, b)

    return _emits(left, (left, right), left, build)


@_intrinsic
def quotient(_: Any, left: Any, right: Any) -> Any:
    """`left // right` for 16 bits. Processors divide only floats in vectors; that is exact here."""
    floats = ir.VectorType(ir.FloatType(), left.width)

    def build(builder: Any, a: Any, b: Any) -> Any:
        ratio = builder.fdiv(builder.uitofp(a, floats), builder.uitofp(b, floats))
        return builder.fptoui(ratio, a.type)

    return _emits(left, (left, right), left, build)


@_intrinsic
def sqrt(_: Any, vector: Any) -> Any:
    def build(builder: Any, value: Any) -> Any:
        name = f"llvm.sqrt.v{vector.width}f{vector.dtype.bitwidth}"
        kind = ir.FunctionType(value.type, [value.type])
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [value])

    return _emits(vector, (vector,), vector, build)


@_intrinsic
def roll(_: Any, vector: Any, shift: Any) -> Any:
    """As `numpy.roll`, by a constant shift."""
    order = [(index - shift.literal_value) % vector.width for index in range(vector.width)]
    return _emits(vector, (vector, shift), vector, lambda b, value, _: _shuffle(b, value, order))


@_intrinsic
def astype(_: Any, vector: Any, dtype: Any) -> Any:
    """Integers, or a mask, as integers of another width, or as floats."""
    result = _VectorType(dtype.dtype, vector.width)
    narrows = getattr(vector.dtype, "bitwidth", 1) > result.dtype.bitwidth
    convert = "uitofp" if _is_float(result) else "trunc" if narrows else "zext"

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return getattr(builder, convert)(values[0], context.get_value_type(result))

    return result(vector, dtype), generate


def _define(operators: list[Any], instruction: str, *, compares: bool = False) -> None:
    @_intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        if compares:
            mask = _VectorType(types.boolean, left.width)
            return _emits(mask, (left, right), left, lambda b, *x: b.icmp_unsigned(instruction, *x))
        prefix = "f" if _is_float(left) else ""
        return _emits(left, (left, right), left, getattr(ir.IRBuilder, prefix + instruction))

    def choose(left, right):  # type: ignore[no-untyped-def]  # numba compares the annotations
        return (lambda left, right: apply(left, right)) if isinstance(left, _VectorType) else None

    for python_operator in operators:
        overload(python_operator, jit_options={"forceinline": True})(choose)


_define([operator.add, operator.iadd], "add")
_define([operator.sub, operator.isub], "sub")
_define([operator.mul], "mul")
_define([operator.truediv], "div")
_define([operator.and_, operator.iand], "and_")
_define([operator.or_, operator.ior], "or_")
_define([operator.xor, operator.ixor], "xor")
_define([operator.lshift], "shl")
_define([operator.rshift], "lshr")
_define([operator.eq], "==", compares=True)
_define([operator.ne], "!=", compares=True)
_define([operator.lt], "<", compares=True)
_define([operator.le], "<=", compares=True)
_define([operator.ge], ">=", compares=True)
