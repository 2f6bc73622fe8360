# GNU make expands a command-line value when it exports it. Settings are
# text, so they are not exported: the driver reads them from MAKEFLAGS.
unexport $(shell sed -n 's/^\([A-Z][A-Z0-9_]*\)=.*/\1/p' CONFIG) NOTE
MAKEFLAGS += --no-print-directory
