"""What RQ needs of Redis. Without it a worker would fail in riddles, for ever."""

import redis
from redis.exceptions import NoPermissionError

from dreidel_odds.runtime.capacity import BadSettings
from dreidel_odds.server.redis_link import PREFIX

_NEEDED = "REDIS_URL: Jobs need Redis 6.2 or Valkey 7.2, or newer,"


def require_fit_redis(client: redis.Redis) -> None:
    """Raises BadSettings for what no retry will mend, and Redis's own errors for the rest."""
    try:
        if client.info("cluster").get("cluster_enabled"):
            raise BadSettings(f"{_NEEDED} and not in cluster mode, as this one is.")
        # Hosted servers report versions of their own, so try a command that came with 6.2.
        client.lmove("rq:nothing", f"{PREFIX}:nothing")
    except NoPermissionError as error:
        raise BadSettings(
            f"{_NEEDED} with a user that may use INFO and the keys `rq:*` and `dreidel-odds:*`. "
            f"Redis said: {error}"
        ) from None
    except redis.ResponseError as error:
        if "unknown command" not in str(error):
            raise
        raise BadSettings(f"{_NEEDED} and this one lacks a command of theirs.") from None
