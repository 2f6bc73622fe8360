# For GNU make and bmake alike, so the real rules are written by
# scripts/build.sh. Settings are in CONFIG: make results KEY=value
O = bin

# Each sets .GIVEN. $(:Utext) is the text to bmake, and nothing to GNU make.
.KIND = gnu
.KIND.bsd = bsd
include scripts/make-$(.KIND$(:U.bsd)).mk

# CC, CFLAGS, LDFLAGS and BACKEND reach the script through the environment,
# which keeps out bmake's own CFLAGS: they would turn off optimisation.
BUILD = MAKE='$(MAKE)' sh scripts/build.sh '$(O)'
WITH_BUILD = OSGAUGE_BUILD='$(O)'
# The names given on make's command line; their values are in the environment.
SETTINGS = --from-make '$(.GIVEN)'
# So that "make install" keeps to the settings of the build before it.
REMEMBER = [ ! -w '$(O)/obj' ] || \
	env | grep -E '^(AR|BACKEND|CC|CFLAGS|LDFLAGS)=' | sort >'$(O)/obj/settings'

all:
	@$(BUILD) all
	@$(REMEMBER)

results: all
	@$(WITH_BUILD) sh scripts/osgauge run $(SETTINGS)

see: all
	@$(WITH_BUILD) sh scripts/osgauge see $(SETTINGS)

test:
	@$(BUILD) tests
	@$(REMEMBER)
	@$(WITH_BUILD) CC='$(CC)' sh scripts/tests/run.sh $(TESTS)

catalogue: all
	@$(WITH_BUILD) sh scripts/catalogue.sh >bench/README

# PREFIX, by default /usr/local, and DESTDIR come through the environment too.
install uninstall:
	@MAKE='$(MAKE)' sh scripts/install.sh '$(O)' $@

dist:
	@sh scripts/dist.sh

lint:
	@sh scripts/lint.sh

clean:
	@$(BUILD) clean

.PHONY: all results see test catalogue install uninstall dist lint clean
# Each goal already uses all CPUs, and "all install" must go in turn.
.NOTPARALLEL:
