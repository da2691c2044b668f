# Two replicas behind a balancer, sharing one Redis. See docs/deploying.md.
name: fetchcache

x-replica: &replica
  build: ..
  environment:
    OMNIFEED_API_KEY: ${OMNIFEED_API_KEY:?set OMNIFEED_API_KEY to a long random string}
    OMNIFEED_REDIS_URL: redis://fetchcache:${REDIS_PASSWORD:?set REDIS_PASSWORD to random letters and digits}@redis:6379
    OMNIFEED_METRICS_ADDR: ":9090" # It needs no key, so it stays off the port that the balancer serves.
  depends_on: [redis]
  read_only: true
  volumes: [/tmp] # Large bodies wait here for memory, so it must be on disk. The zstd decoder unpacks its library here too.
  cap_drop: [ALL]
  mem_limit: 768m
  stop_grace_period: 40s # Longer than the 30 s that requests in hand are given.
  restart: unless-stopped

services:
  replica-1: *replica
  replica-2: *replica

  balancer:
    image: nginx:1.28-alpine
    ports: ["127.0.0.1:8080:8080"]
    volumes: [./nginx.conf:/etc/nginx/nginx.conf:ro]
    depends_on:
      replica-1: {condition: service_healthy, restart: true}
      replica-2: {condition: service_healthy, restart: true}
    restart: unless-stopped

  redis:
    image: redis:8-alpine
    command: [
      redis-server, --save, "", --maxmemory, 512mb, --maxmemory-policy, allkeys-lru,
      --user, default, "off",
      --user, fetchcache, "on", ">${REDIS_PASSWORD}", "~omnifeed:cache:*", "~omnifeed:ratelimit:*", +get, +set
    ]
    restart: unless-stopped

  open-webui:
    profiles: [open-webui]
    image: ghcr.io/open-webui/open-webui:main
    ports: ["127.0.0.1:3000:8080"]
    environment:
      WEB_LOADER_ENGINE: external
      EXTERNAL_WEB_LOADER_URL: http://balancer:8080/crawl
      EXTERNAL_WEB_LOADER_API_KEY: ${OMNIFEED_API_KEY}
    volumes: [open-webui:/app/backend/data]
    depends_on: [balancer]
    restart: unless-stopped

volumes:
  open-webui:
