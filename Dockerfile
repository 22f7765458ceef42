FROM python:3.11-bookworm AS build
WORKDIR /src
RUN python -m venv /opt/leave
COPY requirements.txt ./
COPY copilot/backends/local/lean_build.cmake ./
# The local model's runtime is compiled for the CPU that builds the image.
RUN CMAKE_ARGS="-DCMAKE_PROJECT_INCLUDE=/src/lean_build.cmake" /opt/leave/bin/pip install --no-cache-dir -r requirements.txt
COPY . .
RUN /opt/leave/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home leave \
    && install -d -m 700 -o leave -g leave /data /models
COPY --from=build /opt/leave /opt/leave
ENV PATH=/opt/leave/bin:$PATH PYTHONUNBUFFERED=1 LEAVE_DATA_DIR=/data COPILOT_MODELS_DIR=/models HF_HOME=/models/hub
USER leave
WORKDIR /home/leave
EXPOSE 8000
ENTRYPOINT ["leave-copilot"]
CMD ["up", "--host", "0.0.0.0"]
