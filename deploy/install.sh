#!/bin/sh
# Installs or upgrades the service on Debian or Raspberry Pi OS.
#   sudo deploy/install.sh kort.example.org    on HTTPS, behind Caddy
#   sudo deploy/install.sh                     on plain HTTP, for a home network
set -eu
domain=${1:-}
cd "$(dirname "$0")/.."

fail() {
    echo "$1" >&2
    exit 1
}

# What the owner has set stays.
default() {
    grep -q "^${1%%=*}=" /etc/scorekeeper.env || printf '\n%s\n' "$1" >>/etc/scorekeeper.env
}

case $domain in
[.-]* | *[!A-Za-z0-9.-]*) fail "Give only the domain name, such as kort.example.org." ;;
esac
[ "$(id -u)" = 0 ] || fail "Run this with sudo."

# The unit is replaced below. What the owner has written in it, such as --host 127.0.0.1, would go.
unit=/etc/systemd/system/scorekeeper.service
if [ -e $unit ] && ! cmp -s $unit /opt/scorekeeper/scorekeeper.service; then
    if edits=$(grep -vxFf deploy/scorekeeper.service $unit | grep '^ *[A-Za-z]'); then
        fail "$unit has lines of your own, which an upgrade would remove:
$edits
Put flags for serve in SERVE_OPTIONS, and SCOREKEEPER_ settings, in /etc/scorekeeper.env.
Put anything else in: sudo systemctl edit scorekeeper
Then delete $unit and run this again. Nothing has been changed."
    fi
fi
if [ -n "$domain" ] && grep -s '^SERVE_OPTIONS=' /etc/scorekeeper.env | grep -qv -e --host; then
    fail "Add --host 127.0.0.1 to SERVE_OPTIONS in /etc/scorekeeper.env, so that visitors must go
through Caddy, and run this again. Nothing has been changed."
fi

apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq -y python3-venv ${domain:+caddy}

if [ -n "$domain" ] && ! grep -qF "DOMAIN:$domain}" /etc/caddy/Caddyfile; then
    if dpkg --verify caddy | grep -q Caddyfile; then
        fail "/etc/caddy/Caddyfile has been edited. Put deploy/Caddyfile at its top, with
$domain for example.org, and run this again."
    fi
    sed "s/example\.org/$domain/" deploy/Caddyfile >/etc/caddy/Caddyfile
fi

id scorekeeper >/dev/null 2>&1 || useradd --system scorekeeper
[ -e /etc/scorekeeper.env ] || install -m 600 /dev/null /etc/scorekeeper.env
if [ -n "$domain" ]; then
    default "SERVE_OPTIONS=--host 127.0.0.1"
    default SCOREKEEPER_PROXIES=1
    default "SCOREKEEPER_PUBLIC_URL=https://$domain"
fi

umask 022
python3 -m venv /opt/scorekeeper
/opt/scorekeeper/bin/pip install --quiet -r requirements/run.txt .
install deploy/scorekeeper /usr/local/bin/scorekeeper
install -m 644 deploy/scorekeeper.service $unit
# By this copy, the next upgrade can tell whether the unit has been edited.
install -m 644 deploy/scorekeeper.service /opt/scorekeeper/
systemctl daemon-reload
systemctl enable --quiet scorekeeper
systemctl restart scorekeeper ${domain:+caddy}
/usr/local/bin/scorekeeper links
