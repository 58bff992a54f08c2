FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY requirements.txt ./
RUN python3 -m venv /opt/venv && /opt/venv/bin/pip install --quiet --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY service ./service
RUN /opt/venv/bin/pip install --quiet --no-deps /src

FROM python:3.11-slim
# The kernels are kept outside any home, so that every uid finds them.
RUN useradd --uid 10001 dreidel && install -d -o dreidel /var/cache/dreidel-odds
COPY --from=build /opt/venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH XDG_CACHE_HOME=/var/cache PORT=8000
USER 10001
# The second run loads what the first made, or compiles for a processor that has no such level.
RUN dreidel-odds warm-up --portable && dreidel-odds warm-up && chmod -R a+rX /var/cache/dreidel-odds
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=180s \
  CMD ["python3", "-m", "dreidel_odds.server.health_check"]
CMD ["dreidel-odds", "serve", "--host", "0.0.0.0"]
