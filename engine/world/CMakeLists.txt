# The world reader, which a game links, and with KARST_BUILD_TOOLS the builder.
