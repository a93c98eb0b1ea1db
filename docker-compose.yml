# docker compose up          one server on SQLite, at http://localhost:8080
# docker compose up proxy    the `cluster` profile: three servers, at http://localhost:8081
name: foighne

x-server: &server
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

# A name with no value is taken from your shell or from .env, and is otherwise left unset.
x-settings: &settings
  FOIGHNE_ADMIN_TOKEN:
  FOIGHNE_PUBLIC_URL:
  FOIGHNE_TIMEZONE:
  FOIGHNE_RATE_LIMITS:
  FOIGHNE_MAX_CONNECTIONS:
  FOIGHNE_MAX_MOVES_PER_SECOND:
  FOIGHNE_SOLVER_WORKERS:

x-cluster-server: &cluster-server
  <<: *server
  profiles: [cluster]
  environment:
    <<: *settings
    FOIGHNE_DATABASE: postgresql://foighne:${POSTGRES_PASSWORD:-foighne}@postgres/foighne
    FOIGHNE_REDIS_URL: redis://valkey:6379
    FOIGHNE_TRUSTED_PROXIES: ${CLUSTER_NETWORK:-172.29.83}.10
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_healthy }

services:
  foighne:
    <<: *server
    environment:
      <<: *settings
      FOIGHNE_TRUSTED_PROXIES:
    ports: ["${FOIGHNE_PORT:-8080}:8080"]
    volumes: ["data:/data"]

  # Addresses are fixed because nginx looks a name up only once, and because the servers
  # believe forwarding headers from the proxy alone.
  proxy:
    profiles: [cluster]
    image: nginx:1.30-alpine
    restart: unless-stopped
    environment:
      NGINX_ENVSUBST_OUTPUT_DIR: /etc/nginx
      PROXY_LISTEN: "8080"
      PROXY_SERVERS: >-
        server ${CLUSTER_NETWORK:-172.29.83}.11:8080 fail_timeout=3s;
        server ${CLUSTER_NETWORK:-172.29.83}.12:8080 fail_timeout=3s;
        server ${CLUSTER_NETWORK:-172.29.83}.13:8080 fail_timeout=3s;
    ports: ["${CLUSTER_PORT:-8081}:8080"]
    volumes: ["./deploy/nginx.conf.template:/etc/nginx/templates/nginx.conf.template:ro"]
    networks:
      default:
      cluster: { ipv4_address: "${CLUSTER_NETWORK:-172.29.83}.10" }
    depends_on:
      server-1: { condition: service_healthy }
      server-2: { condition: service_healthy }
      server-3: { condition: service_healthy }

  server-1:
    <<: *cluster-server
    networks:
      cluster: { ipv4_address: "${CLUSTER_NETWORK:-172.29.83}.11" }

  server-2:
    <<: *cluster-server
    networks:
      cluster: { ipv4_address: "${CLUSTER_NETWORK:-172.29.83}.12" }

  server-3:
    <<: *cluster-server
    networks:
      cluster: { ipv4_address: "${CLUSTER_NETWORK:-172.29.83}.13" }

  postgres:
    profiles: [cluster]
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: foighne
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-foighne}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [cluster]
    healthcheck:
      # Over TCP, since the server that first fills the volume listens on a Unix socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=foighne]
      interval: 3s
      retries: 20

  # It only wakes servers up and counts requests, so it saves nothing.
  valkey:
    profiles: [cluster]
    image: valkey/valkey:9-alpine
    restart: unless-stopped
    command: [valkey-server, --save, ""]
    networks: [cluster]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 3s
      retries: 20

networks:
  cluster:
    internal: true
    ipam:
      config:
        - subnet: ${CLUSTER_NETWORK:-172.29.83}.0/24
          ip_range: ${CLUSTER_NETWORK:-172.29.83}.128/25

volumes:
  data:
  postgres:
