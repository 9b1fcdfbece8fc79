"""The processor's prefetch instruction, which Numba does not offer."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

# LLVM's arguments after the address: for reading, keep in every cache, data and not code.
HINTS = (0, 3, 1)


def prefetch(array: np.ndarray, index: int) -> None:
    """In a kernel, start loading `array.flat[index]`. It changes no result, and any index is safe."""


@overload(prefetch)
def _compiled(array: Any, index: Any) -> Any:
    def implementation(array: Any, index: Any) -> Any:
        _instruction(array, index)  # type: ignore[call-arg]

    return implementation


@intrinsic
def _instruction(typing_context: Any, array: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        items = context.make_array(array)(context, builder, arguments[0]).data
        item = builder.gep(items, [context.cast(builder, arguments[1], index, types.intp)])
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * len(HINTS)])
        function = builder.module.declare_intrinsic("llvm.prefetch", [cgutils.voidptr_t], kind)
        builder.call(function, [builder.bitcast(item, cgutils.voidptr_t), *map(cgutils.int32_t, HINTS)])

    return types.void(array, index), generate
