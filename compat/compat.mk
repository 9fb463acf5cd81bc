# Each folder has its own rules. The staging comes first, because the drop-in libraries link it.

include compat/staging/staging.mk $(filter-out compat/staging/%,$(wildcard compat/*/*.mk))
