#!/usr/bin/env bash
# As documented for the official image: an empty PGDATA is set up by a server that listens only on
# its Unix socket, which is trusted. Other hosts need the password.
set -euo pipefail

[[ $1 == postgres ]] || exec "$@"
if ((EUID == 0)); then
  install -d -m 0700 -o postgres -g postgres "$PGDATA"
  exec setpriv --reuid postgres --regid postgres --init-groups "$0" "$@"
fi

if [[ ! -s $PGDATA/PG_VERSION ]]; then
  user=${POSTGRES_USER:-postgres}
  database=${POSTGRES_DB:-$user}
  : "${POSTGRES_PASSWORD:?must not be empty}"
  initdb --no-sync --auth=trust --username="$user" --pwfile=<(echo "$POSTGRES_PASSWORD")
  echo "host all all all scram-sha-256" >>"$PGDATA/pg_hba.conf"
  echo "listen_addresses = '*'" >>"$PGDATA/postgresql.conf"
  pg_ctl --wait --options="-c listen_addresses=''" start
  [[ $database == postgres ]] || createdb --username="$user" "$database"
  pg_ctl --wait --mode=fast stop
fi
exec "$@"
