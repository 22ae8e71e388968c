#!/usr/bin/env bash
# Rehearses a release in a temporary copy: versions, builds, packs and lints the packages, then installs the
# tarballs outside the workspace and runs them on Node 20. Publishes nothing. Start it with `npm run release:dry-run`.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/copy" "$work/user"
git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C "$work/copy"

cd "$work/copy"
git init --quiet
npm run -s build
# Between releases there may be no changeset.
if compgen -G '.changeset/*.md' >/dev/null; then npm run -s pnpm -- exec changeset version; fi
npm run -s pnpm -- --filter './packages/*' pack --pack-destination "$work/tarballs" >/dev/null
for tarball in "$work"/tarballs/*.tgz; do node_modules/.bin/publint --strict "$tarball"; done

cd "$work/user"
echo '{ "private": true, "type": "module" }' >package.json
npm install --no-audit --no-fund "$work"/tarballs/*.tgz node@20
node20=node_modules/.bin/node
"$node20" --version
for folder in node_modules/upsweep node_modules/@upsweep/*; do
  "$node20" --input-type=module --eval "await import('${folder#node_modules/}')"
done
cp "$work/copy/apps/start/dist/main.js" start.js
backends=${UPSWEEP_REQUIRE_BACKENDS:-cpu}
for backend in ${backends//,/ }; do "$node20" start.js "$backend"; done
