# A broker, a gateway and workers on one host, without authentication. See docs/deployment.md.
#
#   docker compose up --detach --scale worker=4
#
# Set these in the environment or in .env. Their defaults stand where they are used.
#
#   LAYOUTENV_WORKERS         The number of workers, whenever `up` is given no --scale.
#   LAYOUTENV_DATASET_FOLDER  Your layouts and media, readable by uid 1000. Restart the workers
#                             after you change them.
#   LAYOUTENV_BROKER_PORT     The published port for ZeroMQ.
#   LAYOUTENV_GATEWAY_PORT    The published port for HTTP.
#   LAYOUTENV_WORKER_MEMORY   A worker's limit. Keep it at twice LAYOUTENV_CACHE_MIB.
#   LAYOUTENV_IMAGE           The image of every part. It is built if it is missing.
#   LAYOUTENV_BASE_IMAGE      The Dockerfile's BASE_IMAGE.
#   LAYOUTENV_PREBUILT        The Dockerfile's PREBUILT.
#
# These mean what `layoutenv serve --help` says: LAYOUTENV_SHARDS, LAYOUTENV_RETAIN_SIZE,
# LAYOUTENV_RETAIN_AGE, LAYOUTENV_RULES, LAYOUTENV_NO_ORACLES, LAYOUTENV_CACHE_MIB,
# LAYOUTENV_ALLOW_ORIGIN and LAYOUTENV_LOG_FORMAT.

x-part: &part
  image: ${LAYOUTENV_IMAGE:-layoutenv:latest}
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Only these containers' names resolve, so a stopped one's name never leads to another host.
  # Remove these two settings to use a database elsewhere.
  dns: 127.0.0.1
  dns_opt: ["timeout:1", "attempts:1"]
  healthcheck:
    test: [CMD, layoutenv, health]
    interval: 10s
    timeout: 10s
    start_period: 30s
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

x-environment: &environment
  LAYOUTENV_HEALTH_FILE: /dev/shm/layoutenv-health
  LAYOUTENV_LOG_FORMAT: ${LAYOUTENV_LOG_FORMAT:-text}

services:
  broker:
    <<: *part
    # The other services use this image too.
    build:
      context: .
      args:
        BASE_IMAGE: ${LAYOUTENV_BASE_IMAGE:-debian:bookworm-slim}
        PREBUILT: ${LAYOUTENV_PREBUILT:-}
    command: [broker, --insecure]
    environment:
      <<: *environment
      LAYOUTENV_BIND: tcp://0.0.0.0:5555
      # Never publish this port: whoever reaches it can join as a worker.
      LAYOUTENV_WORKER_BIND: tcp://0.0.0.0:5556
    ports: ["127.0.0.1:${LAYOUTENV_BROKER_PORT:-5555}:5555"]
    mem_limit: 1g

  gateway:
    <<: *part
    command: [gateway, --insecure]
    environment:
      <<: *environment
      LAYOUTENV_BROKER: tcp://broker:5555
      LAYOUTENV_ALLOW_ORIGIN: ${LAYOUTENV_ALLOW_ORIGIN:-}
    ports: ["127.0.0.1:${LAYOUTENV_GATEWAY_PORT:-8000}:8000"]
    volumes: ["${LAYOUTENV_DATASET_FOLDER:-./layouts}:/app/env/dataset:ro"]
    mem_limit: 1g
    depends_on: [broker]

  worker:
    <<: *part
    command: [worker]
    environment:
      <<: *environment
      LAYOUTENV_CONNECT: tcp://broker:5556
      LAYOUTENV_STORE: /data/store
      # Of a new store. It is the most workers that get work.
      LAYOUTENV_SHARDS: ${LAYOUTENV_SHARDS:-8}
      # Such as 50GB and 7d. Unless one is set, every episode is kept.
      LAYOUTENV_RETAIN_SIZE: ${LAYOUTENV_RETAIN_SIZE:-}
      LAYOUTENV_RETAIN_AGE: ${LAYOUTENV_RETAIN_AGE:-}
      LAYOUTENV_RULES: ${LAYOUTENV_RULES:-standard}
      LAYOUTENV_NO_ORACLES: ${LAYOUTENV_NO_ORACLES:-0}
      LAYOUTENV_CACHE_MIB: ${LAYOUTENV_CACHE_MIB:-512}
    volumes:
      - episodes:/data
      - ${LAYOUTENV_DATASET_FOLDER:-./layouts}:/app/env/dataset:ro
    # The cache, and as much again for requests, pictures and datasets.
    mem_limit: ${LAYOUTENV_WORKER_MEMORY:-1g}
    deploy:
      replicas: ${LAYOUTENV_WORKERS:-2}
    depends_on: [broker]

volumes:
  episodes:
