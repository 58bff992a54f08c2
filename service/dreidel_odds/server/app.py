"""Puts the service together."""

from functools import partial
from pathlib import Path

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from dreidel_odds.engines.warm_up import warm_up
from dreidel_odds.server.cache.answers import Answers
from dreidel_odds.server.cache.slots import Slots
from dreidel_odds.server.cache.store import Cache, MemoryCache, RedisCache
from dreidel_odds.server.http.cors import allow_origins
from dreidel_odds.server.http.metrics import Metrics
from dreidel_odds.server.http.observing import observe
from dreidel_odds.server.http.responses import problem_response
from dreidel_odds.server.jobs.answering import answer_job
from dreidel_odds.server.jobs.lifecycle import Jobs
from dreidel_odds.server.jobs.queues import JobQueue, RqQueue, ThreadQueue
from dreidel_odds.server.jobs.run import run
from dreidel_odds.server.jobs.store import JobStore, MemoryJobStore, RedisJobStore
from dreidel_odds.server.rate_limit import RateLimit
from dreidel_odds.server.redis_link import RedisLink
from dreidel_odds.server.routes.catalogue import ROUTES
from dreidel_odds.server.routes.pages import pages
from dreidel_odds.server.services import EXTENSION, Services
from dreidel_odds.server.settings import Settings


def create_app(settings: Settings, run_folder: Path) -> Flask:
    """A ready app. Processes that share `run_folder` share their compute slots."""
    warm_up()
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    shared = app.extensions[EXTENSION] = _services(settings, run_folder)
    for route in ROUTES:
        app.add_url_rule(route.path, route.operation_id, route.view, methods=[route.method])
    app.register_blueprint(pages)
    app.register_error_handler(Exception, problem_response)
    observe(app, shared.metrics)
    allow_origins(app, settings.allowed_origins)
    if proxies := settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_prefix=1)  # type: ignore[method-assign]
    return app


def _services(settings: Settings, run_folder: Path) -> Services:
    cache: Cache
    store: JobStore
    queue: JobQueue
    if link := RedisLink(settings.redis_url) if settings.redis_url else None:
        cache = RedisCache(link, settings.cache_seconds)
        store, queue = RedisJobStore(link), RqQueue(link)
    else:
        cache, store = MemoryCache(settings.cache_seconds), MemoryJobStore()
        queue = ThreadQueue(
            partial(run, store, settings.job_seconds, partial(answer_job, settings))
        )
    jobs = Jobs(store, queue, settings.job_seconds, settings.max_queue)
    rate_limit = RateLimit(settings.rate_limit, link)
    # One slot more than cores, so that a quick question need not wait behind a slow one.
    slots = Slots(settings.cpus + 1, run_folder)
    answers = Answers(cache, slots, rate_limit, settings.deadline_seconds)
    return Services(settings, cache, answers, rate_limit, jobs, Metrics(jobs.count_active))
