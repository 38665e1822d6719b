FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN pip wheel --no-cache-dir --wheel-dir /wheels /source

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        chromium fonts-liberation fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core wordnet-base \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/wheels,target=/wheels pip install --no-cache-dir --no-index /wheels/*.whl
RUN useradd --create-home --uid 1000 mob && install --directory --owner mob /data

USER mob
ENV MOB_DATA=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["mob"]
CMD ["serve", "--host", "0.0.0.0"]
