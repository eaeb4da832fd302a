#!/usr/bin/env bash
# The HTML pages, in a browser.
set -euo pipefail

tools/dev pages
