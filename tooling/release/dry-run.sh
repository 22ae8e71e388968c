#!/usr/bin/env bash
# Rehearses a release in a temporary copy: versions, builds, packs and lints the packages. Then it installs them outside
# the workspace in each way that users do, and runs the programs in user/ on Node 20. Publishes nothing.
# Start it with `npm run release:dry-run`.
set -euo pipefail
unset NODE_OPTIONS
# Gzipped kilobytes of a page that sorts: with the WebGPU backend alone, and through createDevice(). These guard
# against growth, and are well above the aim that docs/limits.md states.
SCOPED_LIMIT=64.5
UMBRELLA_LIMIT=68.7

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
copy=$work/copy
tools=$copy/node_modules/.bin
backends=${UPSWEEP_REQUIRE_BACKENDS:-cpu}
export npm_config_audit=false npm_config_fund=false npm_config_loglevel=error npm_config_prefer_offline=true

mkdir "$copy"
git ls-files -z --cached --others --exclude-standard | tar -c --null -T - | tar -x -C "$copy"
cd "$copy"
git init --quiet
git add --all
git -c user.name=Rehearsal -c user.email=rehearsal@example.com -c commit.gpgsign=false commit --quiet -m Rehearsal
npm run -s build -- --filter='./packages/*'
# Between releases there may be no changeset.
if compgen -G '.changeset/*.md' >/dev/null; then npm run -s pnpm -- exec changeset version; fi
npm run -s pnpm -- --filter './packages/*' pack --out "$work/tarballs/%s.tgz" >/dev/null
for tarball in "$work"/tarballs/*.tgz; do "$tools/publint" --strict "$tarball"; done

npm install --prefix "$work/node20" node@20
node20=$work/node20/node_modules/.bin/node

# Enters an empty project in which the scoped packages come from the tarballs, as they would from a registry.
new_project() {
  echo "== $1"
  cp -r "$copy/tooling/release/user" "$work/$1"
  cd "$work/$1"
  echo '{ "private": true, "type": "module" }' >package.json
  npm pkg set $(for name in $(ls "$copy/packages"); do echo "overrides.@upsweep/$name=file:../tarballs/upsweep-$name.tgz"; done)
}

# Checks a program and all the declarations that it reaches, as Node and as a bundler resolve them, and compiles it.
compile() {
  local flags=(--strict --target es2023 --lib es2023,esnext.disposable,dom --skipLibCheck false)
  "$tools/tsc" "${flags[@]}" --module preserve --customConditions browser --noEmit "$1"
  "$tools/tsc" "${flags[@]}" --module nodenext "$1"
}

# Node 20 must print the right answer, and then exit by itself.
sorts() {
  local printed
  printed=$(timeout 120 "$node20" "$@")
  echo "$*: $printed"
  [ "$printed" = "1,2,3 1,2,0" ]
}

bundle_sorts() {
  node "$copy/tooling/release/bundle.ts" "$1" "$2"
  if [[ $backends == *webgpu* ]]; then sorts --import ./navigator.js bundle/page.js webgpu; fi
}

umbrella_sorts() {
  compile umbrella.ts
  for backend in cpu webgpu opencl; do
    if [[ $backends == *$backend* ]]; then sorts umbrella.js $backend; else echo "Skipped $backend: not in UPSWEEP_REQUIRE_BACKENDS."; fi
  done
  bundle_sorts umbrella.js $UMBRELLA_LIMIT
}

new_project umbrella
npm install ../tarballs/upsweep.tgz
umbrella_sorts

new_project scoped
npm install ../tarballs/upsweep-{core,device-primitives,backend-cpu}.tgz
if ls node_modules | grep -vx @upsweep; then echo "The CPU backend must bring no other package." && exit 1; fi
compile scoped.ts
sorts scoped.js
npm install ../tarballs/upsweep-{backend-webgpu,testing}.tgz
"$node20" --input-type=module --eval 'await import("@upsweep/testing")'
bundle_sorts page.js $SCOPED_LIMIT

new_project git
npm pkg delete overrides
# With Node 20 first on the path and none of the workspace's tools, as on a user's machine.
PATH=$(dirname "$node20"):$(tr : '\n' <<<"$PATH" | grep -v node_modules/.bin | paste -sd :) npm install "upsweep@git+file://$copy"
"$tools/publint" --strict --pack false node_modules/upsweep
umbrella_sorts
