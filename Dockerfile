# docker build -t gridtally . && docker run --rm gridtally tile count 8x8
FROM debian:12 AS build
WORKDIR /source
COPY . .
RUN scripts/run --version \
  && apt-get install -y --no-install-recommends dpkg-dev file \
  && cmake --build build --target gridtally_help \
  && cpack --config build/CPackConfig.cmake -B build/dist

FROM debian:12-slim
COPY --from=build /source/build/dist/*.deb /tmp/
RUN apt-get update \
  && apt-get install -y --no-install-recommends /tmp/gridtally_*.deb \
  && rm -rf /var/lib/apt/lists/* /tmp/gridtally_*.deb
USER nobody
WORKDIR /data
ENTRYPOINT ["gridtally"]
