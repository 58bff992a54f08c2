"""The real command with other timers, so that a test need not wait out the service's own.

They are constants and not settings, because every setting is a promise to keep.
"""

import importlib
import json
import sys

from dreidel_odds.cli import main


def command_with(timers):
    """Each timer is named by its path under `dreidel_odds.server`, and must be read when used."""
    return (sys.executable, "-P", __file__, json.dumps(timers))


if __name__ == "__main__":
    for path, seconds in json.loads(sys.argv[1]).items():
        module_name, _, name = path.rpartition(".")
        module = importlib.import_module(f"dreidel_odds.server.{module_name}")
        assert hasattr(module, name), f"There is no timer {path}"
        setattr(module, name, seconds)
    assert "prometheus_client" not in sys.modules, "It must be imported after its folder is made"
    main(sys.argv[2:])
