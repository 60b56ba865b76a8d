"""A vector of `LANE_COUNT` numbers for numba kernels, which LLVM maps to the CPU's SIMD registers.

numba unrolls a loop of a small constant length into scalar instructions, and cannot keep an array
in registers. Vectors of uint64 have the operators &, | and ^, and those of float64 have + and *.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANE_COUNT = 32


class VectorType(types.Type):
    """The numba type of `LANE_COUNT` values of type `dtype`."""

    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


class VectorModel(models.PrimitiveModel):
    """The LLVM representation of `VectorType`."""

    def __init__(self, manager: Any, vector_type: VectorType) -> None:
        element_type = manager.lookup(vector_type.dtype).get_value_type()
        super().__init__(manager, vector_type, ir.VectorType(element_type, LANE_COUNT))


def _get_vector_pointer(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    vector_type = context.get_value_type(VectorType(array_type.dtype))
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(data, vector_type.as_pointer())


def _call_llvm_intrinsic(builder: Any, name: str, return_type: Any, vector: Any) -> Any:
    suffix = f"v{LANE_COUNT}{vector.type.element.intrinsic_name}"
    function_type = ir.FunctionType(return_type, [vector.type])
    function = cgutils.get_or_insert_function(builder.module, function_type, f"{name}.{suffix}")
    return builder.call(function, [vector])


def _define_load(_typing_context: Any, array: Any) -> Any:
    """Read a contiguous array of shape (LANE_COUNT,)."""

    def generate_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(_get_vector_pointer(context, builder, array, arguments[0]), align=8)

    return (VectorType(array.dtype)(array), generate_code) if array.layout == "C" else None


def _define_store(_typing_context: Any, array: Any, vector: Any) -> Any:
    """Write `vector` to a contiguous array of shape (LANE_COUNT,)."""

    def generate_code(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        pointer = _get_vector_pointer(context, builder, array, arguments[0])
        builder.store(arguments[1], pointer, align=8)

    return (types.void(array, vector), generate_code) if array.layout == "C" else None


def _define_count_bits(_typing_context: Any, vector: Any) -> Any:
    """Count the set bits of all lanes."""

    def generate_code(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        counts = _call_llvm_intrinsic(builder, "llvm.ctpop", arguments[0].type, arguments[0])
        return _call_llvm_intrinsic(builder, "llvm.vector.reduce.add", counts.type.element, counts)

    return types.int64(vector), generate_code


def _define_absolute(_typing_context: Any, vector: Any) -> Any:
    """Compute the absolute value of each lane."""

    def generate_code(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return _call_llvm_intrinsic(builder, "llvm.fabs", arguments[0].type, arguments[0])

    return vector(vector), generate_code


def _register_operator(function: Callable[..., Any], instruction: str) -> None:
    def define_operation(_typing_context: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda _context, builder, _signature, arguments: getattr(
            builder, instruction
        )(*arguments)

    operation: Any = intrinsic(define_operation)

    def select_implementation(left, right):  # type: ignore[no-untyped-def]
        if isinstance(left, VectorType) and left == right:
            return lambda left, right: operation(left, right)
        return None

    overload(function)(select_implementation)


register_model(VectorType)(VectorModel)
load_vector: Any = intrinsic(_define_load)
store_vector: Any = intrinsic(_define_store)
count_bits: Any = intrinsic(_define_count_bits)
compute_absolute: Any = intrinsic(_define_absolute)
_register_operator(operator.and_, "and_")
_register_operator(operator.or_, "or_")
_register_operator(operator.xor, "xor")
_register_operator(operator.add, "fadd")
_register_operator(operator.mul, "fmul")
