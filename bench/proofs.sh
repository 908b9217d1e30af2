#!/usr/bin/env bash
# Times proofs for one SHA-256 compression, and for chains of 1 and 10 million gates. For the chains,
# it also measures the peak memory of the whole command. Needs GNU time and 1 GB of temporary space.
set -euo pipefail
circuit=$(realpath "${1:?usage: bench/proofs.sh SHA256_CIRCUIT}")
cd "$(dirname "$0")/.."
cargo build --quiet --locked --release -p picnic-bench -p picnic-cli
PATH=$(realpath "${CARGO_TARGET_DIR:-target}/release"):$PATH
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

picnic-bench proofs "$circuit" --seconds 10
for calls in 8 75; do
    picnic-bench chain "$circuit" "$calls" >chain.txt
    head -c $((128 * calls)) /dev/zero | tr '\0' a >secret.hex
    statement=(--circuit chain.txt --public "1=$(printf %064d 1)")
    echo
    picnic-bench proofs chain.txt --seconds 5
    printf '\n| System | Peak memory to prove, MB | To verify, MB |\n|---|--:|--:|\n'
    for system in zkbpp zkbpp-unruh kkw; do
        output=$(env time -f %M -o prove.kib \
            picnic proof create "${statement[@]}" --system $system --secret 0=secret.hex -o proof)
        env time -f %M -o verify.kib \
            picnic proof verify "${statement[@]}" --output "$output" proof >/dev/null
        echo "| $system | $(($(<prove.kib) * 1024 / 1000000)) | $(($(<verify.kib) * 1024 / 1000000)) |"
    done
done
