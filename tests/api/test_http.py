import gzip

import limits
import pytest

from dreidel_odds.errors import RateLimited
from dreidel_odds.server.files import FOLDER, SWAGGER_FOLDER
from dreidel_odds.server.http.responses import to_json
from dreidel_odds.server.rate_limit import RateLimit
from dreidel_odds.server.settings import Settings
from tests.support.checks import answer, assert_problem

GAME = "/v1/odds?players=2&pieces=3"


def test_a_miss_then_a_hit_then_a_304(make_client):
    client = make_client()
    miss, hit = client.get(GAME), client.get(GAME)
    assert miss.headers["Cache-Status"] == "dreidel-odds; fwd=miss"
    assert hit.headers["Cache-Status"] == "dreidel-odds; hit"
    assert "max-age" in hit.headers["Cache-Control"]
    for tag in (miss.headers["ETag"], f'"other", W/{miss.headers["ETag"]}'):
        unchanged = client.get(GAME, headers={"If-None-Match": tag})
        assert (unchanged.status_code, unchanged.data) == (304, b"")
    assert client.get(GAME, headers={"If-None-Match": '"other"'}).data == miss.data


def test_a_release_in_the_address_changes_no_answer(client):
    plain, named = client.get(GAME), client.get(f"{GAME}&release=a1")
    assert (named.data, named.headers["Cache-Status"]) == (plain.data, "dreidel-odds; hit")


@pytest.mark.parametrize(
    "path", [GAME, "/", f"/{SWAGGER_FOLDER}swagger-ui-bundle.js", "/openapi.yaml"]
)
def test_gzip_is_served_to_those_who_take_it(client, path):
    takes = {"Accept-Encoding": "br, gzip"}
    for _ in range(3):  # a miss, a hit, and a hit that is repeated
        plain, packed = client.get(path), client.get(path, headers=takes)
        assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
        assert gzip.decompress(packed.data) == plain.data
        assert packed.content_length == len(packed.data) < len(plain.data) / 1.5
        assert "Accept-Encoding" in plain.vary
        assert packed.headers["ETag"] == f"W/{plain.headers['ETag']}"
    head = client.head(path, headers=takes)
    assert (head.content_length, head.data) == (packed.content_length, b"")
    unchanged = client.get(path, headers=takes | {"If-None-Match": packed.headers["ETag"]})
    assert (unchanged.status_code, unchanged.headers["ETag"]) == (304, packed.headers["ETag"])
    assert client.get(path, headers={"Accept-Encoding": "gzip;q=0"}).data == plain.data


def test_an_answer_is_compressed_once(client, monkeypatch):
    calls, compress = [], gzip.compress
    monkeypatch.setattr(gzip, "compress", lambda *a, **k: calls.append(a) or compress(*a, **k))
    fields = {"players": 2, "pieces": 3, "seconds_per_spin": 7.25}
    for _ in range(3):
        assert client.post("/v1/odds", json=fields, headers={"Accept-Encoding": "gzip"}).data
    assert len(calls) == 1


def test_a_repeated_hit_is_only_for_the_same_request(make_client):
    client = make_client(allowed_origins=("https://a.example",))
    for _ in range(3):
        repeated = client.get(GAME, headers={"Origin": "https://a.example"})
    assert repeated.headers["Access-Control-Allow-Origin"] == "https://a.example"
    assert len(repeated.headers.getlist("X-Request-ID")) == 1
    for _ in range(2):
        assert "Access-Control-Allow-Origin" not in client.get(GAME).headers
    assert client.get(GAME, data="{}").status_code == 400
    assert client.head(GAME).data == b""
    assert 'dreidel_cache_lookups_total{result="hit"} 5' in client.get("/metrics").text


def test_a_repeated_hit_by_post_is_only_for_the_same_body_and_type(client):
    sheet = b"nun,gimel,hey,shin\n10,11,12,13\n"
    for _ in range(3):
        assert client.post("/v1/tallies", data=sheet, content_type="text/csv").status_code == 200
        two, three = (client.post("/v1/odds", json={"players": n, "pieces": 2}) for n in (2, 3))
        assert (len(two.json["seats"]), len(three.json["seats"])) == (2, 3)
    assert two.headers["Cache-Control"] == "no-store"
    assert (
        client.post("/v1/tallies", data=sheet, content_type="application/json").status_code == 400
    )
    assert client.get("/v1/odds", json={"players": 2, "pieces": 2}).status_code == 400


def test_a_problem_s_title_is_the_same_on_every_python(client):
    assert client.get("/v1/odds?players=0").json["title"] == "Unprocessable Entity"
    assert client.post("/v1/odds", json="x" * 2**17).json["title"] == "Request Entity Too Large"


def test_unknown_routes_and_methods_are_problems(client):
    assert_problem(client.get("/v1/nothing"), 404, "not_found")
    assert_problem(client.get("/static/../app.py"), 404, "not_found")
    response = client.put("/v1/odds")
    assert_problem(response, 405, "method_not_allowed")
    assert {"GET", "POST"} <= set(response.allow)


def test_a_trailing_slash_leads_to_the_route(client):
    odds = answer(client.get(GAME))
    assert client.get(GAME.replace("?", "/?")).json == odds
    assert client.post("/v1/odds/", json={"players": 2, "pieces": 3}).json == odds


def test_a_crash_is_a_problem_that_gives_nothing_away(make_client, monkeypatch):
    client = make_client()
    monkeypatch.setattr("dreidel_odds.questions.odds.solve_alone", lambda *_: 1 / 0)
    response = client.get(GAME)
    assert_problem(response, 500, "internal_error")
    assert "division" not in response.text


def test_nan_is_never_written():
    with pytest.raises(ValueError, match="not JSON compliant"):
        to_json({"value": float("nan")})


def test_any_origin_may_call_and_read_the_headers(client):
    origin = {"Origin": "https://family.example"}
    exposed = client.get(GAME, headers=origin).headers["Access-Control-Expose-Headers"]
    assert {"Cache-Status", "ETag", "Location", "Retry-After"} <= set(exposed.split(", "))
    asks = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "content-type",
    }
    preflight = client.options("/v1/odds", headers=origin | asks).headers
    assert preflight["Access-Control-Allow-Origin"] == "*"
    assert preflight["Access-Control-Allow-Headers"] == "content-type"


def test_origins_can_be_limited(make_client):
    client = make_client(allowed_origins=("https://a.example",))
    for origin, allowed in [("https://a.example",) * 2, ("https://a.example.org", None)]:
        response = client.get(GAME, headers={"Origin": origin})
        assert response.headers.get("Access-Control-Allow-Origin") == allowed
    for response in (response, client.get(GAME)):  # noqa: B020
        assert "Origin" in response.vary


def test_the_deadline_is_an_uncached_503(make_client):
    client = make_client(deadline_seconds=1e-9)
    for _ in range(2):
        response = client.get(GAME)
        assert_problem(response, 503, "busy")
        assert int(response.headers["Retry-After"]) > 0
        assert response.headers["Cache-Control"] == "no-store"


def test_only_computations_count_toward_the_rate_limit(make_client):
    client = make_client(rate_limit=limits.parse("2/minute"))
    paths = (GAME, GAME, "/v1/odds?players=1", GAME, "/v1/odds?players=2")
    assert [client.get(path).status_code for path in paths] == [200, 200, 422, 200, 200]
    refused = client.get("/v1/odds?players=3", headers={"X-Forwarded-For": "192.0.2.9"})
    assert_problem(refused, 429, "rate_limited")
    assert "may start 2 computations every minute." in refused.json["detail"]
    assert 1 <= int(refused.headers["Retry-After"]) <= 60
    assert_problem(client.post("/v1/jobs", json={}), 429, "rate_limited")
    assert client.get(GAME).status_code == 200


def test_behind_a_proxy_the_client_is_the_address_that_it_saw(make_client):
    client = make_client(rate_limit=limits.parse("1/minute"), trusted_proxies=1)
    forwarded = ["192.0.2.1", "192.0.2.2", "192.0.2.99, 192.0.2.1", "2001:db8::1", "2001:db8::2"]
    statuses = [
        client.get(f"{GAME}&seed={seed}", headers={"X-Forwarded-For": chain}).status_code
        for seed, chain in enumerate(forwarded)
    ]
    assert statuses == [200, 200, 429, 200, 429]


def test_a_forwarded_port_makes_no_new_client(make_client):
    client = make_client(rate_limit=limits.parse("1/minute"), trusted_proxies=1)
    forwarded = ["192.0.2.1:50", "192.0.2.1:51", "192.0.2.1", "[2001:db8::1]:50", "[2001:db8::1]"]
    statuses = [
        client.get(f"{GAME}&seed={seed}", headers={"X-Forwarded-For": seen}).status_code
        for seed, seen in enumerate([*forwarded, "[::ffff:192.0.2.1]:52"])
    ]
    assert statuses == [200, 429, 429, 200, 429, 429]


def test_light_work_counts_for_a_part_of_a_computation():
    rate_limit = RateLimit(limits.parse("1 per 2 hours"), None)
    for _ in range(5):
        rate_limit.check("192.0.2.1", count=True, weight=0.2)
    with pytest.raises(RateLimited, match="1 computation every 2 hours"):
        rate_limit.check("192.0.2.1", count=True, weight=0.2)


def test_a_proxy_s_path_prefix_reaches_links_and_the_schema(make_client):
    client, prefix = make_client(trusted_proxies=1), {"X-Forwarded-Prefix": "/odds"}
    created = client.post("/v1/jobs", json={"players": 2}, headers=prefix)
    assert created.headers["Location"].startswith("/odds/v1/jobs/")
    assert "servers:\n- {url: /odds}" in client.get("/openapi.yaml", headers=prefix).text


def test_a_request_id_is_kept_only_if_it_is_plain(client):
    def echoed(given):
        return client.get("/healthz", headers={"X-Request-ID": given}).headers["X-Request-ID"]

    assert echoed("abc-123") == "abc-123"
    assert echoed('"><b>').isalnum()


def test_metrics_can_be_switched_off(make_client):
    assert_problem(make_client(metrics=False).get("/metrics"), 404, "not_found")


@pytest.mark.parametrize(
    "prefix", ["//other.invalid", "/\\other.invalid", "https://other.invalid", "/..", "/a?b", "a"]
)
def test_only_a_plain_path_is_a_prefix(proxied, prefix):
    moved = proxied.get("/docs/", headers={"X-Forwarded-Prefix": prefix})
    assert moved.headers["Location"] == "/docs"


@pytest.mark.parametrize("path", ["/docs/", "/openapi.json"])
@pytest.mark.parametrize("headers", [{}, {"X-Forwarded-Prefix": "/odds"}])
def test_no_shared_cache_keeps_one_client_s_prefix_for_another(proxied, path, headers):
    assert "X-Forwarded-Prefix" in proxied.get(path, headers=headers).vary


@pytest.fixture(scope="module")
def proxied(make_client):
    return make_client(trusted_proxies=1)


def test_listed_origins_are_as_a_browser_writes_them_and_the_page_s_files_are_open(make_client):
    listed = {"DREIDEL_ALLOWED_ORIGINS": "https://A.example:443/, http://b:80, http://c:443"}
    origins = Settings.from_environment(listed).allowed_origins
    assert origins == ("https://a.example", "http://b", "http://c:443")
    client, sandboxed = make_client(allowed_origins=origins), {"Origin": "null"}
    assert client.get(f"/{FOLDER}main.js", headers=sandboxed).access_control_allow_origin == "*"
    assert client.get(GAME, headers=sandboxed).access_control_allow_origin is None


def test_a_range_never_mixes_plain_and_gzipped_bytes(client):
    path, first_ten = f"/{SWAGGER_FOLDER}swagger-ui.css", {"Range": "bytes=0-9"}
    part = client.get(path, headers=first_ten)
    assert (part.status_code, len(part.data)) == (206, 10)
    assert "Accept-Encoding" in part.vary
    whole = client.get(path, headers=first_ten | {"Accept-Encoding": "gzip"})
    assert (whole.status_code, whole.content_encoding) == (200, "gzip")
    for validator in ("ETag", "Last-Modified"):
        resuming = first_ten | {"If-Range": whole.headers[validator]}
        assert client.get(path, headers=resuming).status_code == 200
