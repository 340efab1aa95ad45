# The speech-to-text service for Home Assistant. docs/home-assistant.md says how to run it.
FROM python:3.14-slim
COPY pyproject.toml README.md LICENSE NOTICE /source/
COPY incremental_slu /source/incremental_slu
RUN pip install --no-cache-dir '/source[serve,whisper]' && rm -r /source && useradd --create-home voice
USER voice
EXPOSE 10300
ENTRYPOINT ["incremental-slu", "home-assistant", "--host", "0.0.0.0"]
