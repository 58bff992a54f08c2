x-dreidel-odds: &dreidel-odds
  build: .
  environment:
    PORT: ${PORT:-8000} # the one that is published
  env_file:
    - compose.env
    - path: .env # REDIS_URL, PORT and any DREIDEL_* settings
      required: false
  depends_on:
    redis:
      condition: service_healthy
  init: true
  restart: unless-stopped
  stop_grace_period: 40s # longer than the deadline of a request

services:
  api:
    <<: *dreidel-odds
    ports:
      - "${PORT:-8000}:${PORT:-8000}"

  worker: # docker compose up --scale worker=3
    <<: *dreidel-odds
    command: [dreidel-odds, worker]
    healthcheck:
      disable: true # the image's check is of the API

  redis:
    image: redis:7-alpine
    # Only cache entries have a lifetime to speak of, so volatile-lru never evicts the queue.
    command: redis-server --appendonly yes --maxmemory 512mb --maxmemory-policy volatile-lru
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep PONG]
      interval: 2s
      timeout: 2s
      retries: 30
    restart: unless-stopped
    volumes:
      - redis-data:/data

volumes:
  redis-data:
