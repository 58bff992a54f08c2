"""/v1/live, which a table calls after every spin."""

from dreidel_odds.questions.following.request import LiveRequest
from dreidel_odds.questions.live import is_one_more_tap
from dreidel_odds.server.http.cached import CachedQuestion
from dreidel_odds.server.http.parsing import LARGE_BODY_KIB
from dreidel_odds.server.services import request_budget, services

_TAP_WEIGHT = 0.2  # of a computation: ten taps a second under the default rate limit
_FREE_ITEMS, _ITEMS_A_COMPUTATION = 500, 10_000


def _items(asked: LiveRequest) -> int:
    """Playing a game through takes time in proportion to these."""
    return len(asked.faces) + len(asked.events) + len(asked.eaten)


def _is_free(asked: LiveRequest) -> bool:
    return asked.detail == "position" and _items(asked) <= _FREE_ITEMS


def _weigh(asked: LiveRequest) -> float:
    if asked.detail == "position":
        return min(_items(asked) / _ITEMS_A_COMPUTATION, 1)
    return _TAP_WEIGHT if is_one_more_tap(asked, request_budget(services().settings)) else 1


_LIVE = CachedQuestion("live", body_kib=LARGE_BODY_KIB, weigh=_weigh, is_free=_is_free)

ROUTES = [_LIVE.route("POST", "post_live", {"players": 2, "pieces": 4, "faces": ["shin", "gimel"]})]
