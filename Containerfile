# gavel in a container. docs/server.md has the commands that build and run it.
ARG BASE=debian:12

FROM ${BASE} AS package
# A package that scripts/package has built on the base's release, such as build/gavel_0.6.0_amd64.deb.
# Without one, gavel is built here, so the host may be any Linux.
ARG DEB=""
WORKDIR /source
COPY . .
RUN if [ -n "$DEB" ]; then cp "$DEB" /gavel.deb; \
    else rm -rf build && scripts/package && cp build/gavel_*.deb /gavel.deb; fi

FROM ${BASE}
# Debian's packages for more languages, such as --build-arg LANGUAGES="default-jdk-headless pypy3".
ARG LANGUAGES=""
COPY --from=package /gavel.deb /tmp/gavel.deb
# The user has a fixed number, so that a volume still belongs to it in the next image.
# Without setuid programs, nothing in the container can become root.
RUN groupadd --system --gid 572 gavel \
    && useradd --system --uid 572 --gid gavel --home-dir /var/lib/gavel --shell /usr/sbin/nologin gavel \
    && apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
       /tmp/gavel.deb ca-certificates curl pandoc python3 tini $LANGUAGES \
    && apt-get clean && rm -rf /tmp/gavel.deb /var/lib/apt/lists/* \
    && install -d -m 700 -o gavel -g gavel /var/cache/gavel \
    && find / -xdev -type f -perm /6000 -exec chmod a-s {} +

USER 572:572
ENV XDG_DATA_HOME=/var/lib XDG_CACHE_HOME=/var/cache
VOLUME /var/lib/gavel
HEALTHCHECK --start-period=60s CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:8080/healthz"]
# tini passes SIGTERM on, and collects what a killed sandbox leaves. Named settings that gavel cannot read are an error.
ENTRYPOINT ["tini", "--", "gavel", "--config", "/etc/gavel/gavel.toml"]
CMD ["serve"]
