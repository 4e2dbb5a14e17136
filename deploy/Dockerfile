# From the top of the checkout: docker build -f deploy/Dockerfile .
# A 32-bit Raspberry Pi must compile some libraries, and only the full image has a compiler.
FROM python:3.11 AS build
WORKDIR /source
COPY requirements/run.txt pyproject.toml README.md ./
COPY migrations migrations
COPY scorekeeper scorekeeper
COPY static static
COPY templates templates
RUN python -m venv /opt/scorekeeper
# Not the extra: a 32-bit Pi often calls itself aarch64, and has no wheel for psycopg's binary.
RUN /opt/scorekeeper/bin/pip install --no-cache-dir -r run.txt . psycopg

FROM python:3.11-slim
# For pg_dump before an upgrade, and for psycopg's libpq.
RUN apt-get update -qq && apt-get install -qq -y --no-install-recommends postgresql-client \
    && rm -rf /var/lib/apt/lists
COPY --from=build /opt/scorekeeper /opt/scorekeeper
ENV PATH=/opt/scorekeeper/bin:$PATH
RUN useradd --system scorekeeper && install -d -o scorekeeper -m 700 /data
USER scorekeeper
ENV SCOREKEEPER_DATA_DIR=/data
VOLUME /data
EXPOSE 5555
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:5555/healthz')"]
CMD ["scorekeeper", "serve"]
