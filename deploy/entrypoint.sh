#!/usr/bin/env bash
# The image's entry point. It runs layoutenv, and finds `serve` a store under `docker run --read-only`.
set -euo pipefail

# A store that was chosen or mounted is never replaced: if it cannot be written, that is an error.
if [[ ${1:-} == serve && $* != *--store* && ${LAYOUTENV_STORE:-} == /data/store ]] &&
  [[ ! -w /data && ! -e /data/store ]] && ! mountpoint -q /data; then
  folder=/tmp
  [[ -w $folder ]] || folder=/dev/shm
  export LAYOUTENV_STORE=$folder/layoutenv-store
  echo "/data is read-only, so episodes go to $LAYOUTENV_STORE. Mount /data to keep them." >&2
fi
exec layoutenv "$@"
