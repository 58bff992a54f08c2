"""Every route of the API, in the order in which the docs list them."""

from dreidel_odds.server.routes import jobs, live, operations, presets, questions

ROUTES = [*questions.ROUTES, *live.ROUTES, *presets.ROUTES, *jobs.ROUTES, *operations.ROUTES]
