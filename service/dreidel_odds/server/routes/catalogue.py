"""Every route of the API, in the order in which the docs list them."""

from dreidel_odds.server.routes import jobs, live, oembed, operations, presets, questions

ROUTES = [
    route
    for module in (questions, live, presets, jobs, oembed, operations)
    for route in module.ROUTES
]
