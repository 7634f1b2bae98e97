# Stands in for the official postgres:15 image where there is no registry. It has that image's
# variables, paths, user and stop signal, as far as docker-compose.postgres.yml uses them.
ARG BASE_IMAGE=debian:bookworm-slim
FROM ${BASE_IMAGE}

# Unpacking the server spares its dependencies on LLVM, Perl and the locales.
RUN apt-get update -qq \
    && apt-get install -y -qq --no-install-recommends libpq5 libicu72 libxml2 libreadline8 tzdata \
    && cd /tmp && apt-get download -qq postgresql-15 postgresql-client-15 \
    && for package in *.deb; do dpkg-deb --extract "$package" unpacked; done \
    && rm -r unpacked/usr/lib/postgresql/15/lib/bitcode unpacked/usr/lib/postgresql/15/lib/llvmjit* \
    && mv unpacked/usr/lib/postgresql /usr/lib && mv unpacked/usr/share/postgresql /usr/share \
    && rm -r /tmp/* /var/cache/apt /var/lib/apt/lists/* \
    && useradd --system --user-group --uid 999 --home-dir /var/lib/postgresql postgres \
    && install -d -o postgres -g postgres /var/run/postgresql /var/lib/postgresql/data

ENV PATH=$PATH:/usr/lib/postgresql/15/bin PGDATA=/var/lib/postgresql/data LANG=C.UTF-8
COPY entrypoint.sh /usr/local/bin/
VOLUME /var/lib/postgresql/data
EXPOSE 5432
STOPSIGNAL SIGINT
ENTRYPOINT ["entrypoint.sh"]
CMD ["postgres"]
