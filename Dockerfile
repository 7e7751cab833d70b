FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /app && /app/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /app /app
RUN useradd --uid 10001 cardrally && install -d -o cardrally -g cardrally -m 700 /data
USER 10001
ENV PATH=/app/bin:$PATH CARDRALLY_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s \
  CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["cardrally", "serve", "--lan"]
