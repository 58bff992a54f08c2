FROM python:3.11-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY requirements.txt ./
RUN python3 -m venv /opt/venv && /opt/venv/bin/pip install --quiet --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY service ./service
RUN /opt/venv/bin/pip install --quiet --no-deps /src

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home dreidel
COPY --from=build /opt/venv /opt/venv
ENV PATH=/opt/venv/bin:$PATH
USER 10001
# Kernels are compiled for the processor that builds the image. On another, a start compiles anew.
RUN ["dreidel-odds", "warm-up"]
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=120s \
  CMD ["python3", "-c", "from urllib.request import *; build_opener(ProxyHandler({})).open('http://127.0.0.1:8000/readyz')"]
CMD ["dreidel-odds", "serve", "--host", "0.0.0.0", "--port", "8000"]
