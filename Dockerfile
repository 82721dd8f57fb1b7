FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
# Native libraries come prebuilt, and our own build has to wait for the source.
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build \
  && npm prune --omit=dev --ignore-scripts \
  && mkdir /image \
  && mv package.json LICENSE assets locales dist node_modules /image

FROM node:24-slim
# FOURS_IMAGE lets the bot refuse to start when its games are in no volume.
ENV NODE_ENV=production FOURS_IMAGE=1
WORKDIR /app
COPY --from=build /image ./
# DATA_DIR's default, so that an empty DATA_DIR in an env file still lands in a volume
# mounted here. It is not declared as one, because Railway refuses an image that does so.
RUN install -d -o 1000 -g 1000 data
# For `docker exec`, which skips the entry point.
RUN ln -s /app/dist/src/cli/main.js /usr/local/bin/fours
USER 1000:1000

# The port's default is not an ENV, which an empty METRICS_PORT in an env file would wipe.
HEALTHCHECK --start-period=30s CMD ["node", "-e", \
  "fetch(`http://127.0.0.1:${process.env.METRICS_PORT || 9464}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
# `exec` puts node in the shell's place, so that SIGTERM reaches it.
ENTRYPOINT ["sh", "-c", "METRICS_PORT=${METRICS_PORT:-9464} exec node /app/dist/src/cli/main.js \"$@\"", "fours"]
