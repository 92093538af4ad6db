FROM node:20-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --ignore-scripts --no-audit --no-fund \
  && node scripts/build.js \
  && npm ci --omit=dev --workspaces=false --ignore-scripts --no-audit --no-fund

FROM node:20-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
RUN ln -s /app/bin/spillway.js /usr/local/bin/spillway && install -d -o node -g node /data

ENV NODE_ENV=production SPILLWAY_HOST=0.0.0.0 SPILLWAY_DATA=/data SPILLWAY_PRINT_LINKS=false
USER node
VOLUME /data
EXPOSE 2567
# It asks over plain http. With --https, replace it.
HEALTHCHECK --start-period=30s --timeout=5s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.SPILLWAY_PORT || 2567}/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["spillway"]
