# PostgreSQL, two brokers, a gateway and workers that share no disk. Use it instead of
# docker-compose.yml, not on top of it. See docs/deployment.md.
#
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" >>.env
#   docker compose --project-directory . -f deploy/docker-compose.postgres.yml up --detach
#
# It takes the settings of docker-compose.yml, and these:
#
#   POSTGRES_PASSWORD        Required. The database takes it only when its volume is new.
#   POSTGRES_IMAGE           The official image, or one like it.
#   LAYOUTENV_BROKER_B_PORT  The second broker's published port.

x-container: &container
  restart: unless-stopped
  # Only these containers' names resolve, so a stopped one's name never leads to another host.
  dns: 127.0.0.1
  dns_opt: ["timeout:1", "attempts:1"]
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

x-part: &part
  <<: *container
  image: ${LAYOUTENV_IMAGE:-layoutenv:latest}
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  healthcheck:
    test: [CMD, layoutenv, health]
    interval: 10s
    timeout: 10s
    start_period: 30s

x-environment: &environment
  LAYOUTENV_HEALTH_FILE: /dev/shm/layoutenv-health
  LAYOUTENV_LOG_FORMAT: ${LAYOUTENV_LOG_FORMAT:-text}

x-broker: &broker
  <<: *part
  command: [broker, --insecure]
  environment:
    <<: *environment
    LAYOUTENV_BIND: tcp://0.0.0.0:5555
    # Never publish this port: whoever reaches it can join as a worker.
    LAYOUTENV_WORKER_BIND: tcp://0.0.0.0:5556
  mem_limit: 1g

services:
  postgres:
    <<: *container
    image: ${POSTGRES_IMAGE:-postgres:15-bookworm}
    command: [postgres, -c, shared_buffers=512MB, -c, max_wal_size=4GB]
    env_file: [deploy/postgres.env]
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database, and put it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, as the server that sets up a new database listens only on its Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=layoutenv]
      interval: 10s
      timeout: 10s
      start_period: 60s
    mem_limit: 2g
    shm_size: 256m
    stop_grace_period: 1m

  broker-a:
    <<: *broker
    # The other services use this image too.
    build:
      context: .
      args:
        BASE_IMAGE: ${LAYOUTENV_BASE_IMAGE:-debian:bookworm-slim}
        PREBUILT: ${LAYOUTENV_PREBUILT:-}
    ports: ["127.0.0.1:${LAYOUTENV_BROKER_PORT:-5555}:5555"]

  broker-b:
    <<: *broker
    ports: ["127.0.0.1:${LAYOUTENV_BROKER_B_PORT:-5565}:5555"]

  gateway:
    <<: *part
    command: [gateway, --insecure]
    environment:
      <<: *environment
      LAYOUTENV_BROKER: tcp://broker-a:5555,tcp://broker-b:5555
      LAYOUTENV_ALLOW_ORIGIN: ${LAYOUTENV_ALLOW_ORIGIN:-}
    ports: ["127.0.0.1:${LAYOUTENV_GATEWAY_PORT:-8000}:8000"]
    volumes: ["${LAYOUTENV_DATASET_FOLDER:-./layouts}:/app/env/dataset:ro"]
    mem_limit: 1g
    depends_on: [broker-a, broker-b]

  worker:
    <<: *part
    command: [worker]
    environment:
      <<: *environment
      LAYOUTENV_CONNECT: tcp://broker-a:5556,tcp://broker-b:5556
      LAYOUTENV_STORE: postgresql://layoutenv@postgres/layoutenv
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database, and put it in .env}
      # Of a new store. It is the most workers that get work from one broker.
      LAYOUTENV_SHARDS: ${LAYOUTENV_SHARDS:-8}
      # Such as 50GB and 7d. Unless one is set, every episode is kept.
      LAYOUTENV_RETAIN_SIZE: ${LAYOUTENV_RETAIN_SIZE:-}
      LAYOUTENV_RETAIN_AGE: ${LAYOUTENV_RETAIN_AGE:-}
      LAYOUTENV_RULES: ${LAYOUTENV_RULES:-standard}
      LAYOUTENV_NO_ORACLES: ${LAYOUTENV_NO_ORACLES:-0}
      LAYOUTENV_CACHE_MIB: ${LAYOUTENV_CACHE_MIB:-512}
    volumes: ["${LAYOUTENV_DATASET_FOLDER:-./layouts}:/app/env/dataset:ro"]
    # The cache, and as much again for requests, pictures and datasets.
    mem_limit: ${LAYOUTENV_WORKER_MEMORY:-1g}
    deploy:
      replicas: ${LAYOUTENV_WORKERS:-2}
    depends_on: [postgres, broker-a, broker-b]

volumes:
  postgres:
