# For GNU make and bmake alike, so the real rules are written by
# scripts/build.sh. Settings are in CONFIG: make results KEY=value
O = bin
CFLAGS ?= -O2

# Read by GNU make only: bmake has no MAKE_HOST.
-include scripts/make$(MAKE_HOST:%=-gnu).mk

BUILD = MAKE='$(MAKE)' CC='$(CC)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' \
	BACKEND='$(BACKEND)' sh scripts/build.sh '$(O)'
WITH_BUILD = OSGAUGE_BUILD='$(O)'

all:
	@$(BUILD) all

results: all
	@$(WITH_BUILD) sh scripts/osgauge run --from-make

see: all
	@$(WITH_BUILD) sh scripts/osgauge see --from-make

test:
	@$(BUILD) tests
	@$(WITH_BUILD) CC='$(CC)' sh scripts/tests/run.sh $(TESTS)

lint:
	@sh scripts/lint.sh

clean:
	@$(BUILD) clean

.PHONY: all results see test lint clean
