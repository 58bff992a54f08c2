"""What a browser opens: the odds page, the API docs and the schema. All of it is served here."""

from importlib.resources import files

from flask import Blueprint, Response, redirect, request, send_from_directory, url_for
from flask.typing import ResponseReturnValue

from dreidel_odds.server.http.openapi import openapi_document, openapi_yaml
from dreidel_odds.server.http.responses import JSON, static_response, to_json
from dreidel_odds.server.page import WEB, page_with_previews

_SWAGGER_UI = str(files("flask_swagger_ui") / "dist")
_POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' data:; "
    "base-uri 'none'; form-action 'self'"
)
_PAGE_POLICY = f"{_POLICY}; style-src 'self'; require-trusted-types-for 'script'"
_DOCS_POLICY = f"{_POLICY}; style-src 'self' 'unsafe-inline'"

pages = Blueprint("pages", __name__)


# The pages find their files by relative addresses, which a slash more or less would break.
@pages.get("/", strict_slashes=True)
def odds_page() -> Response:
    markup = page_with_previews(request.root_url, request.query_string.decode(errors="replace"))
    return _html(markup, _PAGE_POLICY)


@pages.get("/docs", strict_slashes=True)
def api_docs() -> Response:
    return _html((WEB / "docs.html").read_text(encoding="utf-8"), _DOCS_POLICY)


@pages.get("/docs/", strict_slashes=True)
def api_docs_with_a_slash() -> ResponseReturnValue:
    return redirect(url_for(".api_docs"), 308)


@pages.get("/static/<path:name>")
def page_file(name: str) -> Response:
    return send_from_directory(WEB / "static", name)


@pages.get("/docs/<name>")
def swagger_ui_file(name: str) -> Response:
    return send_from_directory(_SWAGGER_UI, name)


@pages.get("/openapi.yaml")
def schema() -> Response:
    return static_response(openapi_yaml(request.script_root).encode(), "application/yaml")


@pages.get("/openapi.json")
def schema_as_json() -> Response:
    return static_response(to_json(openapi_document(request.script_root)), JSON)


def _html(markup: str, policy: str) -> Response:
    response = static_response(markup.encode(), "text/html")
    response.headers["Content-Security-Policy"] = policy
    return response
