# GNU make expands a command-line value when it exports it. Settings are
# text, even misspelt ones, so only what the build needs is exported: the
# driver reads the rest from MAKEFLAGS.
GIVEN := $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(name)))
unexport GIVEN $(filter-out AR BACKEND CC CFLAGS DESTDIR LDFLAGS PATH PREFIX TMPDIR,$(GIVEN))
MAKEFLAGS += --no-print-directory
