"""The route of each cached question: /v1/ and its name, with a request worth showing."""

from dreidel_odds.server.http.cached import CachedQuestion
from dreidel_odds.server.http.parsing import LARGE_BODY_KIB

_ODDS = CachedQuestion("odds", hint="A job (POST /v1/jobs) has the largest budget.")
_AS_CSV = "The same rows, for a spreadsheet"
_TABLE = {"player_counts": [2, 3], "piece_counts": [5, 10], "within_minutes": 20}
_COMPARE = {"players": 3, "pieces": 5, "vary": "shin_cost", "values": [1, 2, 3]}
_TALLY = {"nun_count": 302, "gimel_count": 109, "hey_count": 255, "shin_count": 134}
_SHEET = {"sheet": "name,nun,gimel,hey,shin\nwooden,302,109,255,134\nclay,52,47,55,46\n"}

ROUTES = [
    _ODDS.route("GET", "get_odds", {"preset": "speed", "players": 2, "pieces": 3}),
    _ODDS.route(
        "POST",
        "post_odds",
        {"players": 4, "pieces": 10, "detail": "summary"},
        "The same, with the fields as a JSON object",
    ),
    CachedQuestion("table").route("GET", "get_table", _TABLE),
    CachedQuestion("table", as_csv=True).route("GET", "get_table_csv", _TABLE, _AS_CSV),
    CachedQuestion("compare").route("GET", "get_compare", _COMPARE),
    CachedQuestion("compare", as_csv=True).route("GET", "get_compare_csv", _COMPARE, _AS_CSV),
    CachedQuestion("luck").route("GET", "get_luck", {"players": 3, "pieces": 5, "games": 1000}),
    CachedQuestion("advice").route("GET", "get_advice", {"players": 3, "minutes": 10}),
    CachedQuestion("party").route("GET", "get_party", {"people": 8, "minutes": 30}),
    CachedQuestion("dreidel_check").route("GET", "check_dreidel", _TALLY),
    CachedQuestion("tallies", body_kib=LARGE_BODY_KIB).route("POST", "post_tallies", _SHEET),
    CachedQuestion("formula").route(
        "GET", "get_formula", {"preset": "zeilberger", "a": 35, "b": 22}
    ),
]
