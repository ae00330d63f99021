# Lets browsers join: docker compose -f docker/compose.yaml -f docker/compose.web.yaml up --build --detach
services:
  server:
    environment:
      ZENO_WEB_PORT: "7779"
    ports:
      - ${WEB_PORT:-7779}:7779/udp
      - ${WEB_PORT:-7779}:7779/tcp
