# Card Rally on a server. It needs DOMAIN and POSTGRES_PASSWORD in .env: see docs/hosting-server.md.
name: cardrally

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates, so the log can't fill the disk

services:
  app:
    <<: *service
    build: .
    environment:
      CARDRALLY_PUBLIC_URL: https://${DOMAIN:?Put DOMAIN=rally.example.org in .env}
      # Docker picks Caddy's address from these. The app has no published port, so nothing else reaches it.
      CARDRALLY_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      DATABASE_URL: postgres://cardrally@db/cardrally
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?Put a long random POSTGRES_PASSWORD in .env}
    volumes:
      - app:/data
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      db:
        condition: service_healthy

  db:
    <<: *service
    image: postgres:17
    # A statement that failed would be logged with the tokens in it.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: cardrally
      POSTGRES_PASSWORD: *password
    volumes:
      - db:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that first sets the database up listens only on a socket.
      test: pg_isready -h 127.0.0.1 -U cardrally
      interval: 5s
      start_period: 60s

  caddy:
    <<: *service
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on:
      app:
        condition: service_healthy

volumes:
  app:
  db:
  caddy:
