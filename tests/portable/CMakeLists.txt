# What must hold on every CPU. It needs only the engine, so that it is cheap to cross-build and emulate.
karst_add_tests(portable SOURCES .)
