"""How kernels are compiled. Every option is set on the kernel, and none on the process."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import compiler, compiler_machinery, lowering, typed_passes

from dreidel_odds.jit.cache import KernelCache

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function, when it is first called, to machine code that runs without the GIL."""
    return _compile(function)


def inline_kernel(function: Function) -> Function:
    """A kernel that is merged into its callers, for helpers of hot loops."""
    return _compile(function, forceinline=True)


def _compile(function: Function, **options: bool) -> Function:
    # Kernels that one factory made must not share a symbol, or one could be run for another.
    function.__qualname__ += "".join(
        f"_{cell.cell_contents}" for cell in function.__closure__ or ()
    )
    dispatcher = numba.njit(
        function,
        # Kernels never allocate. That lets them drop numba's reference counting,
        # which would cost an atomic operation for every row view and every call.
        _nrt=False,
        nogil=True,
        error_model="numpy",
        no_cfunc_wrapper=True,  # no C code calls them, and each wrapper takes time to compile
        pipeline_class=_Compiler,
        **options,
    )
    dispatcher._cache = KernelCache(function)
    return cast(Function, dispatcher)


class _ShortLoops(lowering.Lower):  # type: ignore[misc]
    """Our loops run over a few seats, where vectorising or unrolling costs more than it saves."""

    def post_lower(self) -> None:
        super().post_lower()
        self.function.attributes.add("noimplicitfloat")  # no vectors but those that we ask for
        hints = self.module.add_metadata(
            [
                self.module.add_metadata(["llvm.loop.unroll.runtime.disable"]),
                self.module.add_metadata(["llvm.loop.isvectorized", ir.IntType(32)(1)]),
            ]
        )
        if hints.operands[0] is not hints:  # LLVM wants a loop's hints to begin with themselves
            hints.operands = (hints, *hints.operands)
        for block in self.function.blocks:
            if isinstance(block.terminator, ir.Branch | ir.ConditionalBranch):
                block.terminator.set_metadata("llvm.loop", hints)


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "dreidel_odds_lowering"
    lowering_class = _ShortLoops


class _Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, description)
            for step, description in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]
