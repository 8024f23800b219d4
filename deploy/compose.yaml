# From the root of the checkout: docker compose --env-file .env --file deploy/compose.yaml up --detach --build
name: quotebot

services:
  quotebot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file: ../.env
    environment:
      REDIS_URL: redis://redis:6379
      QUOTEBOT_HOST: 0.0.0.0
      QUOTEBOT_PORT: "3978"
      # QUOTEBOT_RATES: /rates
    # volumes:
    #   - ../rates:/rates:ro
    depends_on:
      redis:
        condition: service_healthy
    networks: [outside, store]
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 35s
    restart: unless-stopped

  redis:
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 24
    networks: [store]
    volumes: ["redis:/data"]
    restart: unless-stopped

  proxy:
    image: caddy:2-alpine
    environment:
      PUBLIC_HOST: ${PUBLIC_HOST:?Set PUBLIC_HOST in .env to this machine's public DNS name}
    ports: ["80:80", "443:443"]
    networks: [outside]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    restart: unless-stopped

networks:
  outside:
  store:
    internal: true

volumes:
  redis:
  certificates:
