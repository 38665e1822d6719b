# A public site on one machine. docs/deployment.md says what to put in .env.
name: mob

x-mob: &mob
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    MOB_URL: ${MOB_URL:?Set MOB_URL in .env, like https://mob.example.org}
    DATABASE_URL: postgres://mob:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/mob
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

# Chromium's own sandbox needs user namespaces, which Docker's default profile forbids.
x-mob-with-chromium: &mob-with-chromium
  <<: *mob
  shm_size: 1gb
  security_opt: ["seccomp=unconfined"]

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${MOB_URL}", --to, "web:8000"]
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data

  # Commands such as `docker compose exec web mob add` render pages here.
  web:
    <<: *mob-with-chromium
    command: [serve, --host, 0.0.0.0]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://localhost:8000/healthz')"]
      start_period: 60s

  consensus:
    <<: *mob
    command: [worker, --queues, consensus]

  captures:
    <<: *mob-with-chromium
    command: [worker, --queues, captures, --concurrency, "2"]

  # Acquisition renders pages here.
  jobs:
    <<: *mob-with-chromium
    command: [worker, --queues, "jobs,upkeep"]

  postgres:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, shared_buffers=512MB, -c, random_page_cost=1.1]
    shm_size: 512mb
    environment:
      POSTGRES_USER: mob
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, localhost, --username, mob]
      interval: 5s
      start_period: 60s

  # It holds nothing that the database cannot give again, so it keeps nothing on disk.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  certificates:
  data:
  database:
