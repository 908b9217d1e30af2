#!/usr/bin/env bash
# Measures the command as a whole process: bench/command.sh [small] [large] [many]
# Needs hyperfine, jq and GNU time, and 3 GB in TMPDIR.
set -euo pipefail

cd "$(dirname "$0")/.."
if [[ ! ${PICNIC:-} ]]; then
    cargo build -q --locked --release -p picnic-cli
    PICNIC=$(realpath "${CARGO_TARGET_DIR:-target}")/release/picnic
fi
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cd "$scratch"
"$PICNIC" keygen --no-passphrase -o k >/dev/null

# measure LABEL ARGUMENT...
measure() {
    command time -f "$1: %e s elapsed, %U s user, %S s system, %M KiB" "$PICNIC" "${@:2}" >/dev/null
}

# One small file, with the default set and with the largest signature.
small() {
    head -c 1000 /dev/urandom >small
    for set in picnic-L1-FS picnic-L5-UR; do
        "$PICNIC" keygen --no-passphrase --set $set -o $set >/dev/null
        "$PICNIC" sign -k $set.key small >/dev/null
        hyperfine -N --runs 300 --export-json times "'$PICNIC' verify -p $set.pub small" &>/dev/null
        jq -r --arg set $set 'def ms: . * 1e5 | round / 100; .results[] |
            "verify 1 kB, \($set): least \(.min | ms) ms, median \(.median | ms) ms"' times
    done
}

large() {
    head -c 1000000000 /dev/zero >large
    measure "sign 1 GB, path" sign -k k.key large
    measure "verify 1 GB, path" verify -p k.pub large
    measure "sign 1 GB, pipe" sign -k k.key -o large.sig - < <(cat large)
    measure "verify 1 GB, pipe" verify -p k.pub -s large.sig - < <(cat large)
    rm large
}

many() {
    for count in 1000 10000; do
        for jobs in 1 2; do
            # Nothing is deleted in between: ext4 is slow to make files just after that.
            mkdir $count.$jobs
            head -c $((count * 1000)) /dev/urandom | split -a 5 -d -b 1000 - $count.$jobs/
            local names=("$count.$jobs"/*)
            measure "sign $count files, --jobs $jobs" sign -k k.key -j $jobs "${names[@]}"
            measure "verify $count files, --jobs $jobs" verify -p k.pub -j $jobs "${names[@]}"
        done
    done
}

(($#)) || set -- small large many
for part; do
    case $part in
    small | large | many) "$part" ;;
    *) echo "usage: $0 [small] [large] [many]" >&2 && exit 2 ;;
    esac
done
