"""Lets pages on other sites call the API."""

from flask import Flask, Response, request
from flask_cors import CORS

_EXPOSED = "Cache-Control, Cache-Status, ETag, Location, Retry-After, X-Request-ID"


def allow_origins(app: Flask, origins: tuple[str, ...]) -> None:
    allows_any = origins == ("*",)
    CORS(
        app,
        origins=list(origins),
        send_wildcard=allows_any,
        always_send=allows_any,
        vary_header=False,
        expose_headers=_EXPOSED,
        max_age=86_400,
    )

    @app.after_request  # runs before flask-cors, which skips a response that has its header
    def add_headers(response: Response) -> Response:
        if not allows_any:
            # flask-cors leaves this off a refusal, which a shared cache would then serve to all.
            response.vary.add("Origin")
        elif request.method != "OPTIONS":  # working these out took a tenth of a cache hit
            response.headers.add("Access-Control-Allow-Origin", "*")
            response.headers.add("Access-Control-Expose-Headers", _EXPOSED)
        return response
