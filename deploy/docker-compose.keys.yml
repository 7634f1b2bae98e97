# Adds keys and a token to docker-compose.yml. See docs/deployment.md.
#
#   layoutenv keygen keys --agent agent --agent gateway
#   chmod 700 keys && chmod -R a+rX keys/*
#   docker compose -f docker-compose.yml -f deploy/docker-compose.keys.yml up --detach
#
# The chmod lets uid 1000 read what is mounted, while the folder keeps the host's other users out.
# Where only Docker is installed, `layoutenv` above is
#
#   docker run --rm --user "$(id -u)" -v "$PWD:/here" -w /here layoutenv:latest
#
# There are two more settings:
#
#   LAYOUTENV_KEYS_FOLDER     The folder that keygen wrote.
#   LAYOUTENV_PUBLIC_ADDRESS  One more address of the host to publish on, but not 0.0.0.0.

services:
  broker:
    command: [broker]
    environment:
      LAYOUTENV_SERVER_KEY: /run/secrets/broker.key_secret
      LAYOUTENV_AGENT_KEYS: /keys/agents
      LAYOUTENV_WORKER_KEYS: /keys/workers
    secrets: [broker.key_secret]
    volumes:
      - ${LAYOUTENV_KEYS_FOLDER:-./keys}/agents:/keys/agents:ro
      - ${LAYOUTENV_KEYS_FOLDER:-./keys}/workers:/keys/workers:ro
    ports: ["${LAYOUTENV_PUBLIC_ADDRESS:-127.0.0.1}:${LAYOUTENV_BROKER_PORT:-5555}:5555"]

  gateway:
    command: [gateway]
    environment:
      LAYOUTENV_KEY: /run/secrets/gateway.key_secret
      LAYOUTENV_TOKEN_FILE: /run/secrets/token
    secrets: [gateway.key_secret, token]
    ports: ["${LAYOUTENV_PUBLIC_ADDRESS:-127.0.0.1}:${LAYOUTENV_GATEWAY_PORT:-8000}:8000"]

  worker:
    environment:
      LAYOUTENV_KEY: /run/secrets/worker.key_secret
    secrets: [worker.key_secret]

secrets:
  broker.key_secret:
    file: ${LAYOUTENV_KEYS_FOLDER:-./keys}/broker.key_secret
  gateway.key_secret:
    file: ${LAYOUTENV_KEYS_FOLDER:-./keys}/gateway.key_secret
  worker.key_secret:
    file: ${LAYOUTENV_KEYS_FOLDER:-./keys}/worker.key_secret
  token:
    file: ${LAYOUTENV_KEYS_FOLDER:-./keys}/token
