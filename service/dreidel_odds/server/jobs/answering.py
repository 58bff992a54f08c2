"""A job's work."""

from dataclasses import replace

from dreidel_odds.engines.budget import Budget, Watcher
from dreidel_odds.questions import odds
from dreidel_odds.server.jobs.record import Json
from dreidel_odds.server.settings import Settings


def answer_job(settings: Settings, stored_request: Json, watcher: Watcher) -> Json:
    """The request is stored in the API's own terms, which every release reads."""
    budget = Budget.on_machine(settings.job_budget, settings.job_memory_mb, settings.cpus)
    return odds.QUESTION.ask(stored_request, replace(budget, watcher=watcher)).to_dict()
