"""Every route of the API, in the order in which the docs list them."""

from dreidel_odds.server.routes import (
    advice,
    dreidel_check,
    formula,
    jobs,
    odds,
    operations,
    presets,
    replay,
    table,
)

ROUTES = [
    route
    for resource in (odds, presets, table, advice, replay, dreidel_check, formula, jobs, operations)
    for route in resource.ROUTES
]
