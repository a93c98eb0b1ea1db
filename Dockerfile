FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
# Building the wheel fetches Node for itself. Only the installed result goes on to the image.
RUN python -m venv --without-pip /opt/foighne \
 && python -m pip --python /opt/foighne/bin/python install --no-cache-dir \
      --constraint constraints.txt ".[cluster]"

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home --shell /usr/sbin/nologin foighne \
 && install --directory --owner foighne --group foighne /data
COPY --from=build /opt/foighne /opt/foighne
# The solver is compiled for the processor that it finds, so that waits for the first start.
ENV PATH=/opt/foighne/bin:$PATH \
    FOIGHNE_HOST=0.0.0.0 \
    FOIGHNE_PORT=8080 \
    FOIGHNE_DATABASE=/data/foighne.db \
    NUMBA_CACHE_DIR=/data/solver-cache
USER 10001
WORKDIR /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['FOIGHNE_PORT']), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["foighne-server", "serve"]
