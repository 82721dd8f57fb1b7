name: fours

services:
  bot:
    build: .
    env_file: .env
    environment:
      REDIS_URL: redis://redis:6379
    # The board page, for a proxy or tunnel on this machine. Without PUBLIC_URL, any free port is taken.
    ports:
      - "127.0.0.1:${PUBLIC_URL:+${PORT}}:${PORT:-8080}"
    depends_on:
      redis:
        condition: service_healthy
    volumes:
      - bot:/app/data
    restart: unless-stopped
    # As process 1, node would ignore a SIGTERM that comes before the bot has logged in.
    init: true
    stop_grace_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # Unlike the default driver, this one rotates its files.
    logging:
      driver: local

  # Redis has no password, so its port must stay unpublished.
  redis:
    image: redis:7-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    healthcheck:
      # While it loads its data, Redis answers with an error.
      test: ["CMD-SHELL", "redis-cli ping | grep -q PONG"]
      interval: 5s
      start_period: 1m
    volumes:
      - redis:/data
    restart: unless-stopped
    logging:
      driver: local

volumes:
  bot:
  redis:
