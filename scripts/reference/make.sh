#!/bin/sh
# Makes the API reference from the public headers, as FOLDER/index.html. Any warning is an error.
#
#     sh scripts/reference/make.sh FOLDER
set -eu
mkdir -p "${1:?name the folder to write to}"
REFERENCE_FOLDER=$(cd "$1" && pwd)
cd "$(dirname "$0")/../.."
TACTUS_VERSION=$(sed -n 's/^#define TAC_VERSION "\(.*\)"/\1/p' include/tactus/common.h)
export REFERENCE_FOLDER TACTUS_VERSION
doxygen scripts/reference/Doxyfile
