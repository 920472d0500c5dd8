# shellcheck shell=bash
# Sourced by the scripts in this folder: installs Node.js and the npm packages, and enters the folder.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source tools/packages.sh
cd web

# Node.js often comes from outside Debian, so the command decides, not the package.
command -v npm >/dev/null || need_packages nodejs npm
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --ignore-scripts --loglevel=error >&2
PATH=$PWD/node_modules/.bin:$PATH

# compile FILE.ts...: Debian's Node.js reads no TypeScript, so each becomes node_modules/.compiled/FILE.mjs.
compile() {
    esbuild "$@" --bundle --platform=node --format=esm --packages=external --log-level=warning \
        --sourcemap=inline --outdir=node_modules/.compiled --entry-names='[name]' --out-extension:.js=.mjs
}
