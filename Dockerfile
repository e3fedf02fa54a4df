FROM node:22-trixie-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts \
  && npm pack --pack-destination /tmp \
  && mkdir /opt/redoubt \
  && tar -xzf /tmp/redoubt-*.tgz -C /opt/redoubt --strip-components 1 \
  && cp package-lock.json /opt/redoubt
WORKDIR /opt/redoubt
RUN npm ci --omit dev --omit optional --ignore-scripts

FROM node:22-trixie-slim
# For `redoubt backup` and `redoubt restore`.
RUN apt-get update \
  && apt-get install -y --no-install-recommends postgresql-client-17 \
  && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/redoubt /opt/redoubt
ENV NODE_ENV=production REDOUBT_HOST=0.0.0.0 REDOUBT_PORT=4000
USER node
WORKDIR /home/node
EXPOSE 4000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.REDOUBT_PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "/opt/redoubt/bin/redoubt.js"]
CMD ["serve"]
