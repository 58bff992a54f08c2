"""How kernels are compiled. Every option is set on the kernel, and none on the process."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import registry

from dreidel_odds.jit.cache import KernelCache
from dreidel_odds.jit.pipeline import Compiler
from dreidel_odds.runtime.interpreter import cached_property

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {
    "nopython": True,
    # Kernels never allocate. That lets them drop numba's reference counting,
    # which would cost an atomic operation for every row view and every call.
    "_nrt": False,
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,  # no C code calls them, and each wrapper takes time to compile
}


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
    return cast(Function, _Kernel(function, _OPTIONS | options))


class _Kernel(registry.CPUDispatcher):  # type: ignore[misc]
    """A kernel as Python calls it. Its machine code includes all its helpers, and is kept."""

    def __init__(self, function: Callable[..., Any], options: dict[str, Any]) -> None:
        super().__init__(function, targetoptions=options, pipeline_class=Compiler)
        self._cache = KernelCache(self)

    @cached_property
    def _helper(self) -> "_Helper":
        options = self.targetoptions | {"no_cpython_wrapper": True}
        return _Helper(self.py_func, targetoptions=options, pipeline_class=Compiler)

    @property
    def _numba_type_(self) -> Any:
        """What numba takes this for, where another kernel names it."""
        return self._helper._numba_type_


class _Helper(registry.CPUDispatcher):  # type: ignore[misc]
    """A kernel as other kernels call it. It is only linked into them, which saves much time:
    it needs neither code to unpack Python's arguments, nor machine code of its own.
    """

    def add_overload(self, compiled: Any) -> None:
        self.overloads[tuple(compiled.signature.args)] = compiled

    def get_call_template(self, args: Any, kws: Any) -> Any:
        if self.targetoptions.get("forceinline"):
            # numba would compile it for each constant argument, which LLVM folds in any case.
            args = tuple(map(numba.types.unliteral, args))
        return super().get_call_template(args, kws)
