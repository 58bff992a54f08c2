"""The route of each cached question: /v1/ and its name, with a request worth showing."""

from dreidel_odds.server.http.cached import CachedQuestion
from dreidel_odds.server.http.parsing import LARGE_BODY_KIB

_ODDS = CachedQuestion("odds", hint="A job (POST /v1/jobs) has the largest budget.")
_TABLE = {"player_counts": [2, 3], "piece_counts": [5, 10], "within_minutes": 20}
_COMPARE = {"players": 3, "pieces": 5, "vary": "shin_cost", "values": [1, 2, 3]}
_TALLY = {"nun_count": 302, "gimel_count": 109, "hey_count": 255, "shin_count": 134}
_SHEET = {"sheet": "name,nun,gimel,hey,shin\nwooden,302,109,255,134\nclay,52,47,55,46\n"}

ROUTES = [
    *_ODDS.routes({"players": 3, "pieces": 5}),
    *CachedQuestion("table").routes(_TABLE),
    *CachedQuestion("table", as_csv=True).routes(_TABLE),
    *CachedQuestion("compare").routes(_COMPARE),
    *CachedQuestion("compare", as_csv=True).routes(_COMPARE),
    *CachedQuestion("luck").routes({"players": 3, "pieces": 5, "games": 1000}),
    *CachedQuestion("advice").routes({"players": 3, "minutes": 10}),
    *CachedQuestion("party").routes({"people": 8, "minutes": 30}),
    *CachedQuestion("dreidel_check").routes(_TALLY, get_id="check_dreidel"),
    CachedQuestion("tallies", body_kib=LARGE_BODY_KIB).route("POST", "post_tallies", _SHEET),
    *CachedQuestion("formula").routes({"preset": "zeilberger", "a": 35, "b": 22}),
]
