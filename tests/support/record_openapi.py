"""Writes openapi.yaml and the library's stub."""

from pathlib import Path

from dreidel_odds.server.http.openapi import openapi_yaml
from tests.support.record_stub import STUB, stub

PUBLISHED = Path(__file__).parents[2] / "openapi.yaml"

if __name__ == "__main__":
    PUBLISHED.write_text(openapi_yaml(), encoding="utf-8")
    STUB.write_text(stub(), encoding="utf-8")
