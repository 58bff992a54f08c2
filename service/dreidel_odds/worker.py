"""RQ stores a job's function by its import path, so queued jobs need this one for good."""

from dreidel_odds.server.worker import run_job

__all__ = ["run_job"]
