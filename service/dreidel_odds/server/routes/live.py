"""/v1/live, which a table calls after every spin."""

from dreidel_odds.questions.live import LiveRequest, is_one_more_tap
from dreidel_odds.server.http.cached import CachedQuestion
from dreidel_odds.server.http.parsing import LARGE_BODY_KIB
from dreidel_odds.server.services import request_budget, services

_TAP_WEIGHT = 0.2  # of a computation: ten taps a second under the default rate limit


def _weigh(asked: LiveRequest) -> float:
    return _TAP_WEIGHT if is_one_more_tap(asked, request_budget(services().settings)) else 1


_LIVE = CachedQuestion(
    "live", body_kib=LARGE_BODY_KIB, weigh=_weigh, is_free=lambda asked: asked.detail == "position"
)

ROUTES = [_LIVE.route("POST", "post_live", {"players": 2, "pieces": 4, "faces": ["shin", "gimel"]})]
