# Installs the C library of bindings/c, with its headers and its pkg-config and CMake files.

# The version of the C interface, not of the project: the official 3.0.18 plus our additions.
# Its first number is that of the soname, which bindings/c/build.rs sets.
LIBPICNIC_VERSION = 3.2.0
LIBPICNIC_SETS = Picnic_L1_FS Picnic_L1_UR Picnic_L3_FS Picnic_L3_UR Picnic_L5_FS Picnic_L5_UR \
	Picnic3_L1 Picnic3_L3 Picnic3_L5 Picnic_L1_full Picnic_L3_full Picnic_L5_full \
	Picnic_L1_KKW Picnic_L3_KKW Picnic_L5_KKW

# $(call libpicnic-fill,FILE) prints the template bindings/c/FILE.in with its @NAMES@ replaced.
libpicnic-fill = sed $(foreach name,PREFIX LIBDIR INCLUDEDIR LIBPICNIC_VERSION,\
	-e "s|@$(name)@|$(subst &,\&,$($(name)))|g") bindings/c/$1.in

# $(call libpicnic-header,Picnic_L1_FS,picnic_l1_fs) installs the header of one set.
define libpicnic-header
$(call install-output,sed -e s/@SET@/$1/g -e s/@set@/$2/g bindings/c/include/set.h.in,$(INCLUDEDIR)/$2.h)

endef

INSTALL_PACKAGES += picnic-c

.PHONY: install-libpicnic

install: install-libpicnic

install-libpicnic: build
	$(call install-file,755,$(BUILT)/libpicnic.so,$(LIBDIR)/libpicnic.so.$(LIBPICNIC_VERSION))
	ln -sf libpicnic.so.$(LIBPICNIC_VERSION) "$(DESTDIR)$(LIBDIR)/libpicnic.so.3"
	ln -sf libpicnic.so.3 "$(DESTDIR)$(LIBDIR)/libpicnic.so"
	$(call install-file,644,$(BUILT)/libpicnic.a,$(LIBDIR)/libpicnic.a)
	$(call install-file,644,bindings/c/include/picnic.h,$(INCLUDEDIR)/picnic.h)
	$(foreach set,$(LIBPICNIC_SETS),$(call libpicnic-header,$(set),$(shell echo $(set) | tr A-Z a-z)))
	$(call install-output,$(call libpicnic-fill,picnic.pc),$(LIBDIR)/pkgconfig/picnic.pc)
	$(call install-output,$(call libpicnic-fill,cmake/picnic-config.cmake),$(LIBDIR)/cmake/picnic/picnic-config.cmake)
	$(call install-output,$(call libpicnic-fill,cmake/picnic-config-version.cmake),$(LIBDIR)/cmake/picnic/picnic-config-version.cmake)
