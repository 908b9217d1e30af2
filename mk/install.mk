# make install [PREFIX=/usr/local] [LIBDIR=PREFIX/lib] [DESTDIR=] [PROFILE=release]
#
# Each component adds itself from a file of its own, as mk/libpicnic.mk does:
#
#     INSTALL_PACKAGES += its-cargo-package
#     install: install-NAME
#     install-NAME: build
#             $(call install-file,755,$(BUILT)/libNAME.so,$(LIBDIR)/NAME.so)

PREFIX ?= /usr/local
# pkg-config needs an absolute path, and not every shell expands the tilde in PREFIX=~/DIR.
ifneq ($(filter-out /%,$(firstword $(PREFIX))),)
override PREFIX := $(shell realpath -ms -- "$(patsubst ~/%,$(HOME)/%,$(PREFIX))")
endif
BINDIR = $(PREFIX)/bin
LIBDIR = $(PREFIX)/lib
INCLUDEDIR = $(PREFIX)/include
DATADIR = $(PREFIX)/share

# The Cargo profile, and the directory that Cargo fills for it.
PROFILE = release
BUILT = $(or $(CARGO_TARGET_DIR),target)/$(patsubst dev,debug,$(PROFILE))

# $(call install-file,MODE,SOURCE,DESTINATION)
install-file = (umask 022 && mkdir -p "$$(dirname "$(DESTDIR)$3")") && install -m $1 "$2" "$(DESTDIR)$3"

# $(call install-output,COMMAND,DESTINATION) installs what COMMAND prints, if it succeeds.
install-output = output=$$(mktemp) && trap 'rm "$$output"' EXIT && $1 >"$$output" && \
	$(call install-file,644,$$output,$2)

INSTALL_PACKAGES += picnic-cli

.PHONY: build install install-command

# One Cargo run for all components, so that they share their dependencies.
build:
	$(CARGO) build --locked --profile $(PROFILE) $(addprefix -p ,$(INSTALL_PACKAGES))

install: install-command

install-command: build
	$(call install-file,755,$(BUILT)/picnic,$(BINDIR)/picnic)
	$(call install-output,"$(BUILT)/picnic" manual,$(DATADIR)/man/man1/picnic.1)
	$(call install-output,"$(BUILT)/picnic" completions bash,$(DATADIR)/bash-completion/completions/picnic)
	$(call install-output,"$(BUILT)/picnic" completions zsh,$(DATADIR)/zsh/site-functions/_picnic)
	$(call install-output,"$(BUILT)/picnic" completions fish,$(DATADIR)/fish/vendor_completions.d/picnic.fish)
