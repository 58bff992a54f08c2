"""Runs a question under the job budget, with what someone waiting for it needs."""

import os
import signal
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from types import FrameType
from typing import Any

from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from dreidel_odds.engines.budget import STANDARD, Budget, Watcher
from dreidel_odds.jit.cache import FILLERS
from dreidel_odds.questions.question import Question, Reply
from dreidel_odds.runtime.capacity import Capacity, CapacityVariables, read_variables

_BAR = "{percentage:3.0f}% |{bar}| {elapsed}"
_SECONDS_BEFORE_BAR = 1
# Someone is waiting, so do not spend minutes on digits past those that a simulation gives at once.
_MOST_EXACT_WORK_FOR_AUTO = 5 * STANDARD.exact_work


def ask(question: Question[Any, Reply], fields: Mapping[str, Any]) -> Reply:
    """Raises a Problem, or BadSettings. It leaves the process as it found it."""
    request = question.read(fields)
    capacity = Capacity(**read_variables(CapacityVariables(), os.environ))
    with ExitStack() as stack:
        interrupted, bar = threading.Event(), None
        # Only the main thread hears signals, and only one thread may change BLAS and restore it.
        if threading.current_thread() is threading.main_thread():
            stack.enter_context(_noting_ctrl_c(interrupted))
            stack.enter_context(_thread_pools().limit(limits=1))  # as in the service
        if sys.stderr and sys.stderr.isatty():
            bar = stack.enter_context(
                tqdm(total=1, bar_format=_BAR, delay=_SECONDS_BEFORE_BAR, leave=False, miniters=0)
            )

        def watch(share_done: float) -> None:
            if interrupted.is_set():
                raise KeyboardInterrupt
            if bar is not None:
                bar.update(share_done - bar.n)

        stack.enter_context(FILLERS.offering(lambda: _compile(capacity.cpus, watch)))
        budget = Budget.on_machine(capacity.job_budget, capacity.job_memory_mb, capacity.cpus)
        budget = replace(budget, watcher=watch, spare_memory=capacity.spare_mb * 2**20)
        return question.answer(request, budget.at_most(auto_exact_work=_MOST_EXACT_WORK_FOR_AUTO))


@cache
def _thread_pools() -> Any:
    return ThreadpoolController()


@contextmanager
def _noting_ctrl_c(interrupted: threading.Event) -> Iterator[None]:
    """Python interrupts only the main thread, which would then wait for the engines' threads."""
    previous = signal.getsignal(signal.SIGINT)
    if previous is not signal.default_int_handler:  # the program has its own plans for Ctrl-C
        yield
        return

    def on_ctrl_c(number: int, frame: FrameType | None) -> None:
        interrupted.set()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, on_ctrl_c)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)


def _compile(cpus: int, watch: Watcher) -> None:
    from dreidel_odds.engines.warm_up import compile_all  # it imports every engine

    print("dreidel-odds is compiling for its first use. The result is kept.", file=sys.stderr)
    compile_all(cpus, watch)
