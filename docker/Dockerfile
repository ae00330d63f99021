# From the top of the repository: docker build -t zeno -f docker/Dockerfile .

FROM debian:bookworm-slim AS build
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        gcc libc6-dev cmake make pkg-config libuv1-dev libenet-dev libcjson-dev libsodium-dev \
    && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY . .
RUN cmake --preset programs \
    && cmake --build --preset programs --parallel "$(nproc)" --target zeno-server zeno-bots

# Debian has no static ENet or cJSON, so the image holds the shared libraries that the programs load, and their licences.
RUN install -D --strip --target-directory=/image/usr/bin build/bin/zeno-server build/bin/zeno-bots \
    && ldd /image/usr/bin/* | grep -o '/[^ ]*\.so[^ ]*' | sort -u | xargs cp --dereference --parents -t /image \
    && install -D --mode=644 LICENSE /image/usr/share/doc/zeno/copyright \
    && cd /usr/share/doc \
    && cp --dereference --parents -t /image/usr/share/doc \
        libc6/copyright libuv1/copyright libenet7/copyright libcjson1/copyright libsodium23/copyright

FROM scratch
LABEL org.opencontainers.image.title="Zeno" \
      org.opencontainers.image.description="An authoritative multiplayer game server with bit-exact prediction" \
      org.opencontainers.image.licenses="MIT"
COPY --from=build /image /
ENV PATH=/usr/bin
USER 65532:65532
EXPOSE 7777/udp
ENTRYPOINT ["/usr/bin/zeno-server"]
