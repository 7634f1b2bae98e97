# A whole fleet in one container, for OpenEnv's clients on port 8000. See docs/openenv.md.

# No step relies on a file being executable, as `openenv push` uploads no modes.

# Any image of Debian 12.
ARG BASE_IMAGE=debian:bookworm-slim

FROM ${BASE_IMAGE} AS system
COPY scripts/install scripts/packages /tmp/scripts/
RUN bash /tmp/scripts/install run \
    && rm -rf /tmp/scripts /var/cache/apt /var/lib/apt/lists/* \
              /usr/share/info /usr/share/locale /usr/share/man \
    && find /usr/share/doc -type f ! -name copyright -delete

FROM ${BASE_IMAGE} AS build
# build/bin/layoutenv, to skip compiling and take a program that was built on Debian 12.
ARG PREBUILT=
WORKDIR /src
COPY scripts/install scripts/packages scripts/
RUN [ -n "$PREBUILT" ] || bash scripts/install build
COPY . .
RUN [ -n "$PREBUILT" ] || { chmod +x scripts/* && scripts/build release layoutenv; }
RUN install "${PREBUILT:-build/bin/layoutenv}" /usr/local/bin/layoutenv \
    && install deploy/entrypoint.sh /usr/local/bin/

# One layer without what was removed above, so that a base's leftovers add nothing to the size.
FROM scratch
COPY --from=system / /
COPY --from=build /usr/local/bin/layoutenv /usr/local/bin/entrypoint.sh /usr/local/bin/
# The store's folder is open to all, as platforms choose the uid.
RUN install -d /app/env/dataset && install -d -m 0777 /data && fc-cache --system-only \
    && layoutenv --version
ENV HOME=/tmp \
    LAYOUTENV_HTTP=0.0.0.0:8000 \
    LAYOUTENV_STORE=/data/store \
    LAYOUTENV_DATASET=/app/env/dataset
WORKDIR /app/env
USER 1000:1000
EXPOSE 8000
HEALTHCHECK --interval=5s --timeout=5s --start-period=20s CMD ["bash", "-c", \
    "exec 3<>/dev/tcp/127.0.0.1/${LAYOUTENV_HTTP##*:} && printf 'GET /health HTTP/1.0\\r\\n\\r\\n' >&3 && grep -q '\"healthy\"' <&3"]
ENTRYPOINT ["entrypoint.sh"]
# OpenEnv's clients send no token. With LAYOUTENV_TOKEN set, the gateway demands it all the same.
CMD ["serve", "--insecure"]
