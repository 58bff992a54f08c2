"""The one door by which the library, the command, the routes and the worker all enter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from dreidel_odds.engines.approach import Approach
from dreidel_odds.engines.budget import Budget
from dreidel_odds.errors import OverBudget
from dreidel_odds.schemas.answer import Answer
from dreidel_odds.schemas.digits import rounded
from dreidel_odds.schemas.request import Request, RequestSchema

Reply = TypeVar("Reply", bound=Answer)


@dataclass(frozen=True)
class Question(Generic[Request, Reply]):
    """A request is a frozen dataclass in canonical form, so its `repr` names its answer.

    One that can say how precise its answer should be has an `approach`.
    """

    schema: RequestSchema[Request]
    work_out: Callable[[Request, Budget], Reply]
    answer_type: type[Reply]

    def read(self, fields: Mapping[str, Any]) -> Request:
        """Raises InvalidFields or EndlessGame."""
        return self.schema.read(fields)

    def answer(self, request: Request, budget: Budget) -> Reply:
        """Raises a Problem. A refusal advises only what this question takes."""
        approach: Approach = getattr(request, "approach", Approach())
        try:
            return rounded(self.work_out(request, budget.for_question(approach.is_exacting)))
        except OverBudget as refusal:
            raise refusal.advising(self.schema.fields) from None

    def ask(self, fields: Mapping[str, Any], budget: Budget) -> Reply:
        return self.answer(self.read(fields), budget)
