# One server, for a reverse proxy on the same machine.
# Put the variables in a file named .env: see docs/hosts/hosting.md.
services:
  spillway:
    build: .
    restart: unless-stopped
    # Longer than the 20 seconds that the server allows itself to save.
    stop_grace_period: 30s
    ports:
      - '127.0.0.1:2567:2567'
    environment:
      SPILLWAY_PUBLIC_URL: ${SPILLWAY_PUBLIC_URL:-}
      SPILLWAY_TRUST_PROXY: ${SPILLWAY_TRUST_PROXY:-}
      SPILLWAY_HOST_KEY: ${SPILLWAY_HOST_KEY:-}
      SPILLWAY_METRICS_TOKEN: ${SPILLWAY_METRICS_TOKEN:-}
    volumes:
      - worlds:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL

volumes:
  worlds:
