"""The image's health check: it fails unless the service beside it is ready."""

import os
from urllib.request import ProxyHandler, build_opener

if __name__ == "__main__":
    port, prefix = os.environ.get("PORT") or 8000, os.environ.get("SCRIPT_NAME", "")
    # No proxy, whatever the environment names.
    build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}{prefix}/readyz")
