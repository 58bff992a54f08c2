"""What the service and the worker both do as they start."""

import logging

from dreidel_odds.server.logs import configure_logging
from dreidel_odds.server.redis_url import overruled_options
from dreidel_odds.server.settings import Settings

log = logging.getLogger(__name__)


def configure() -> Settings:
    """Read the settings and start the log. Raises BadSettings."""
    settings = Settings.from_environment()
    configure_logging(settings.redis_url)
    for name in overruled_options(settings.redis_url or ""):
        log.warning("REDIS_URL: Its option `%s` is ignored, as the service sets its own", name)
    return settings
