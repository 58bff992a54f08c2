"""Our changes to numba's pipeline: code for short loops, and no time spent on code never run."""

from typing import Any

from llvmlite import ir
from numba.core import codegen, compiler, compiler_machinery, lowering, typed_passes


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


class _Library(codegen.JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        """The code that unpacks Python's arguments is long, and the final passes are enough."""
        if module.name.startswith("wrapper"):
            module.data_layout = self._codegen._data_layout
        else:
            super()._optimize_functions(module)


class _HelperLibrary(_Library):
    def _finalize_final_module(self) -> None:
        """This is where numba would make machine code."""
        self._finalized = True


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "dreidel_odds_lowering"
    lowering_class = _ShortLoops

    def run_pass(self, state: Any) -> Any:
        is_helper = state.flags.no_cpython_wrapper
        library = _HelperLibrary if is_helper else _Library
        state.library = library(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        if not is_helper:
            return super().run_pass(state)
        state.flags.no_compile = True
        super().run_pass(state)
        # Callers find a function by its entry point, and any object will do for one.
        state.cr = state.cr._replace(cfunc=object())
        state.targetctx.insert_user_function(state.cr.cfunc, state.cr.fndesc, [state.library])
        return True


class Compiler(compiler.CompilerBase):  # type: ignore[misc]
    def define_pipelines(self) -> list[Any]:
        pipeline = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [
            (_Lowering if step is typed_passes.NativeLowering else step, description)
            for step, description in pipeline.passes
        ]
        pipeline.finalize()
        return [pipeline]
