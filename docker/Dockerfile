# From the top of the repository: docker build -t zeno -f docker/Dockerfile .

FROM debian:bookworm-slim AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends gcc libc6-dev cmake make pkg-config \
        libuv1-dev libenet-dev libcjson-dev libsodium-dev libmicrohttpd-dev libssl-dev libusrsctp-dev \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY . .
RUN cmake --preset programs \
    && cmake --build --preset programs --parallel "$(nproc)" --target zeno-server zeno-bots

# Debian has no static ENet or cJSON, so the image holds the shared libraries that the programs load, and their licences.
# iconv loads its UTF-16 module only when it reads such a file, so ldd does not list it.
RUN install -D --strip --target-directory=/image/usr/bin build/bin/zeno-server build/bin/zeno-bots \
    && install -D --mode=644 LICENSE /image/usr/share/doc/zeno/copyright \
    && if [ -d build/web ]; then mkdir /image/usr/share/zeno && cp --recursive build/web /image/usr/share/zeno; fi \
    && ldd /image/usr/bin/* | grep -o '/[^ ]*\.so[^ ]*' | sort -u > libraries \
    && xargs cp --dereference --parents -t /image < libraries \
    && sed 's|.*/|*/|' libraries | xargs dpkg-query --search | sed 's|:.*|/copyright|; s|^|/usr/share/doc/|' | sort -u \
        | xargs cp --dereference --parents -t /image \
    && cp --parents /usr/lib/*/gconv/UTF-16.so /usr/lib/*/gconv/gconv-modules /image \
    && cp --recursive --parents /usr/share/common-licenses /image \
    && install --directory --mode=700 /state/zeno

FROM scratch
LABEL org.opencontainers.image.title="Zeno" \
      org.opencontainers.image.description="An authoritative multiplayer game server with bit-exact prediction" \
      org.opencontainers.image.licenses="MIT"
COPY --from=build /image /
COPY --from=build --chown=65532:65532 /state /var/lib/
# Variables, not flags, so that the health check and `zeno-server ctl` find the port and the token too.
ENV PATH=/usr/bin \
    ZENO_STATE_DIR=/var/lib/zeno \
    ZENO_ADMIN_PORT=7778
USER 65532:65532
WORKDIR /var/lib/zeno
VOLUME /var/lib/zeno
EXPOSE 7777/udp 7778/tcp
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["/usr/bin/zeno-server", "ctl", "health", "--timeout", "3"]
ENTRYPOINT ["/usr/bin/zeno-server"]
