# Builds the module for LuaRocks, which passes LUA_INCDIR, LIBFLAG and LIBDIR.
ROOT := ../..
CARGO_TARGET_DIR ?= $(ROOT)/target
CELFRAY_PROFILE ?= ship
ARCHIVE := $(CARGO_TARGET_DIR)/$(CELFRAY_PROFILE)/libcelfray.a
CXXFLAGS ?= -O2
ifeq ($(shell uname),Darwin)
LINKING := -Wl,-dead_strip
else
LINKING := -Wl,--gc-sections,--exclude-libs,ALL -lpthread -ldl
endif

# Cargo knows when there is nothing to do, and one tree may be built for several Luas.
.PHONY: celfray.so install

celfray.so:
	cargo rustc --locked --profile $(CELFRAY_PROFILE) --target-dir "$(CARGO_TARGET_DIR)" --manifest-path $(ROOT)/ffi/Cargo.toml \
	    --crate-type staticlib --no-default-features --features battle
	$(CXX) -std=c++11 -fPIC -fvisibility=hidden $(CXXFLAGS) $(LIBFLAG) -I$(ROOT)/include -isystem "$(LUA_INCDIR)" \
	    module.cpp "$(ARCHIVE)" $(LINKING) -o $@

install:
	cp celfray.so "$(LIBDIR)"
