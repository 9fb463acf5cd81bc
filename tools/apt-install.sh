#!/bin/sh
# Installs those of the named Debian packages that are missing, showing the command first.
# Usage: apt-install.sh PACKAGE...    With NO_INSTALL=1 it only shows the command, and fails if one is needed.
set -eu

missing=
for package; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" -eq 0 ] || as_root='sudo '
echo "Missing:$missing. The command that installs them is"
echo "    ${as_root}apt-get update && ${as_root}apt-get install -y --no-install-recommends$missing"
if [ "${NO_INSTALL:-0}" != 0 ]; then
    echo "NO_INSTALL is set, so it was not run." >&2
    exit 1
fi
if [ -n "$as_root" ] && ! command -v sudo >/dev/null; then
    echo "There is no sudo here: run it as root, without the sudo, and try again." >&2
    exit 1
fi

# One unreachable repository fails the update, and need not fail the installation.
$as_root apt-get update -qq || true
# shellcheck disable=SC2086
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    -o DPkg::Lock::Timeout=300 $missing
