#!/usr/bin/env bash
set -euo pipefail

tools/dev slurm
