#!/usr/bin/env bash
# Usage: compare.sh OPENSSL
#
# Holds `picnic` to what that OpenSSL does with subjects, name constraints and containers. It needs
# `picnic` in PATH, and the provider in OPENSSL_CONF.
table=$(realpath "$(dirname "$0")/../data/name-constraints.txt")
source "$(dirname "$0")/../../../../.ci/lib.sh"

openssl=$1
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
picnic keygen --set picnic-L1-full --no-passphrase -o k >/dev/null

# request SUBJECT [OPTION...]: prints OpenSSL's request.
request() { "$openssl" req -new -key k.key -utf8 -subj "$@"; }

subject_of() { "$openssl" req -noout -subject -nameopt RFC2253,oid,show_type; }

step "subjects are read alike"
while IFS= read -r subject; do
    theirs=$(request "$subject" | subject_of)
    ours=$(picnic cert request -k k.key --subject "$subject" -o - | subject_of)
    [[ $ours == "$theirs" ]] || fail "$subject is $ours, but for OpenSSL $theirs"
done <<'END'
/CN=#0c03626f62
/CN=#1 fan
/CN=a\41\\\/\+
/O= a /CN="b, c"
/C=DE/O=Zoë, Inc.+OU=a=b/CN=a;O=b/
/dnQualifier=a/serialNumber=1/DC=a/emailAddress=a@b/mail=a@b/pseudonym=a/title=a
/SN=a/GN=b/UID=c/street=d/postalCode=e/businessCategory=f/organizationIdentifier=g
/jurisdictionC=DE/jurisdictionST=a/jurisdictionL=b
/jurisdictionCountryName=DE/jurisdictionStateOrProvinceName=a/jurisdictionLocalityName=b
/unstructuredName=a/unstructuredAddress=b
END

# verdict COMMAND...: the first column of the table, from what the command says.
verdict() {
    local said
    said=$("$@" 2>&1) && echo valid && return
    case $said in
    *'permitted subtree violation'* | *'name constraints permit'*) echo permit ;;
    *'excluded subtree violation'* | *'name constraints exclude'*) echo exclude ;;
    *'cannot be checked'*) echo unchecked ;;
    *) echo "$said" ;;
    esac
}

step "name constraints give the same verdicts"
request /CN=CA >ca.csr
while IFS='|' read -r expected constraints subject names; do
    request "$subject" ${names:+-addext "subjectAltName=$names"} >leaf.csr
    # A directory name is given as a section with one attribute on each line.
    section=
    if [[ $constraints == *dirName:* ]]; then
        section=$(tr / '\n' <<<"${constraints#*dirName:}")
        constraints=${constraints%%dirName:*}dirName:base
    fi
    for critical in '' 'critical,'; do
        printf '%s\n' basicConstraints=critical,CA:TRUE "nameConstraints=$critical$constraints" \
            '[base]' "$section" | iconv -f UTF-8 -t LATIN1 >ca.ext
        "$openssl" x509 -req -in ca.csr -key k.key -extfile ca.ext -out ca.pem 2>/dev/null
        "$openssl" x509 -req -in leaf.csr -copy_extensions copy -CA ca.pem -CAkey k.key \
            -out leaf.pem 2>/dev/null
        found=(
            "$(verdict picnic cert issue -k k.key --ca ca.pem -o - leaf.csr)"
            "$(verdict picnic cert verify --ca ca.pem leaf.pem)"
        )
        theirs=$(verdict "$openssl" verify -CAfile ca.pem leaf.pem)
        case $expected in
        unchecked) ;;
        *+) [[ $theirs == valid ]] || fail "$constraints for $subject: OpenSSL says $theirs" ;;
        *) found+=("$theirs") ;;
        esac
        for each in "${found[@]}"; do
            [[ $each == "${expected%+}" ]] ||
                fail "$critical$constraints for $subject $names: ${found[*]}, and not $expected"
        done
    done
done < <(grep '|' "$table")

step "an intermediate holds its issuer's constraints and its own"
"$openssl" req -x509 -key k.key -subj /CN=root -addext basicConstraints=critical,CA:TRUE \
    -addext 'nameConstraints=permitted;DNS:a.test,excluded;DNS:x.b.a.test' -out root.pem
picnic keygen --set picnic-L1-full --no-passphrase -o middle >/dev/null
"$openssl" req -new -key middle.key -subj /CN=ca.corp.example -addext 'nameConstraints=permitted;DNS:b.a.test' |
    picnic cert issue -k k.key --ca root.pem --intermediate --days 1 -o middle.pem -
for row in valid:b.a.test permit:c.a.test exclude:x.b.a.test; do
    request /CN=x -addext "subjectAltName=DNS:${row#*:}" |
        "$openssl" x509 -req -copy_extensions copy -CA middle.pem -CAkey middle.key -out leaf.pem 2>/dev/null
    ours=$(verdict picnic cert verify --ca middle.pem leaf.pem)
    theirs=$(verdict "$openssl" verify -CAfile root.pem -untrusted middle.pem leaf.pem)
    [[ $ours == "${row%:*}" && $theirs == "$ours" ]] || fail "$row is $ours, and for OpenSSL $theirs"
done

step "a trusted certificate is a CA only without trust settings"
"$openssl" x509 -in root.pem -trustout -setalias root | picnic cert verify --ca - middle.pem
for option in -addtrust -addreject; do
    "$openssl" x509 -in root.pem -trustout $option clientAuth -out trusted.pem
    [[ $(verdict picnic cert verify --ca trusted.pem middle.pem) == *'trust settings'* ]] ||
        fail "$option was passed over"
    "$openssl" x509 -in trusted.pem | picnic cert verify --ca - middle.pem
done

step "the command that inspect gives for a container extracts its certificate"
"$openssl" pkcs12 -export -in ca.pem -inkey k.key -passout pass:secret -out p12
"$openssl" crl2pkcs7 -nocrl -certfile ca.pem -out p7b.pem
"$openssl" crl2pkcs7 -nocrl -certfile ca.pem -outform DER -out p7b.der
"$openssl" req -x509 -newkey rsa:2048 -noenc -subj /CN=CA -keyout rsa.key -out rsa.pem 2>/dev/null
for form in PEM DER; do
    "$openssl" cms -sign -stream -in ca.ext -signer rsa.pem -inkey rsa.key -outform $form -out cms.$form
done
for file in p12 p7b.* cms.*; do
    read -ra arguments <<<"$(picnic inspect "$file" | sed -n 's/^to extract certificates: openssl //p')"
    "$openssl" "${arguments[@]/FILE/$file}" -passin pass:secret | picnic inspect - | grep -qx 'subject: CN=CA' ||
        fail "no certificate came out of $file"
done
