# Adds keys and a token to docker-compose.postgres.yml. See docs/deployment.md.
#
#   layoutenv keygen keys --agent agent --agent gateway
#   chmod 700 keys && chmod -R a+rX keys/*
#   docker compose --project-directory . -f deploy/docker-compose.postgres.yml \
#     -f deploy/docker-compose.postgres.keys.yml up --detach
#
# docker-compose.keys.yml explains these commands and the settings.

x-broker: &broker
  command: [broker]
  environment:
    LAYOUTENV_SERVER_KEY: /run/secrets/broker.key_secret
    LAYOUTENV_AGENT_KEYS: /keys/agents
    LAYOUTENV_WORKER_KEYS: /keys/workers
  secrets: [broker.key_secret]
  volumes:
    - ${LAYOUTENV_KEYS_FOLDER:-./keys}/agents:/keys/agents:ro
    - ${LAYOUTENV_KEYS_FOLDER:-./keys}/workers:/keys/workers:ro

services:
  broker-a:
    <<: *broker
    ports: ["${LAYOUTENV_PUBLIC_ADDRESS:-127.0.0.1}:${LAYOUTENV_BROKER_PORT:-5555}:5555"]

  broker-b:
    <<: *broker
    ports: ["${LAYOUTENV_PUBLIC_ADDRESS:-127.0.0.1}:${LAYOUTENV_BROKER_B_PORT:-5565}:5555"]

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
