# The server alone:          docker compose -f docker/compose.yaml up --build --detach
# With bots and Prometheus:  add --profile bots --profile monitoring before `up`
name: zeno

x-locked-down: &locked-down
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-zeno: &zeno
  <<: *locked-down
  image: zeno

services:
  server:
    <<: *zeno
    build: {context: .., dockerfile: docker/Dockerfile}
    restart: unless-stopped
    command: [--config, /etc/zeno/server.json]
    environment:
      # All of the container's addresses, so that Prometheus and the published port reach it.
      ZENO_ADMIN_BIND: 0.0.0.0
      ZENO_PASSWORD:
    ports:
      - ${GAME_PORT:-7777}:7777/udp
      - 127.0.0.1:${ADMIN_PORT:-7778}:7778
    volumes:
      - state:/var/lib/zeno
      - ./config:/etc/zeno:ro

  bots:
    <<: *zeno
    profiles: [bots]
    # The server's build makes this image.
    pull_policy: never
    restart: unless-stopped
    entrypoint: [zeno-bots, --connect, "server:7777", --behavior, brawl, --count, "${BOTS:-12}"]
    environment:
      ZENO_PASSWORD:
    healthcheck: {disable: true}
    depends_on: [server]

  prometheus:
    <<: *locked-down
    profiles: [monitoring]
    image: prom/prometheus:v2.53.0
    restart: unless-stopped
    ports:
      - 127.0.0.1:${PROMETHEUS_PORT:-9090}:9090
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - metrics:/prometheus

volumes:
  state:
  metrics:
