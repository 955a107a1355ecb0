# A short way to call CMake. Each target first installs the Debian packages that are missing.
#
#   make        builds the library, build/tactus and build/tactus-bench
#   make demo   builds, and runs a small scene
#   make play   builds, and runs the example platformer
#   make test   builds, and runs the tests
#   make bench  times each workload against the peers that are installed, or are under PEERS
#   make sanitize  runs the tests under the address, undefined behaviour and thread sanitizers
#   make fuzz   runs each fuzz target for FUZZ_SECONDS
#   make coverage  counts the lines that the tests reach
#   make drop-in  writes the core as two files, in build/drop-in
#   make reference  writes the API reference, build/reference/index.html
#   make api    records additions to the public API in the list that the tests check
#   make portability  compares other compilers and targets with this one; LEGS picks some
#   make clean  removes the build folder
#
# Override these as in: make BUILD=build-debug CMAKE_FLAGS=-DCMAKE_BUILD_TYPE=Debug
BUILD = build
CMAKE_FLAGS =
PEERS =
BENCH_FLAGS =
FUZZ_SECONDS = 600
LEGS =
JOBS = $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)

PACKAGES = gcc libc6-dev cmake libpng-dev libjansson-dev \
    libexpat1-dev zlib1g-dev libzstd-dev libassimp-dev libcairo2-dev libsdl2-dev
TEST_PACKAGES = g++ libcmocka-dev pkgconf python3-jsonschema git doxygen xvfb xdotool

# $(call build,packages,options). The inner make gets none of this one's flags or variables.
define build
@sh scripts/install-packages.sh $(1)
cmake -S . -B "$(BUILD)" $(2) $(CMAKE_FLAGS)
MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)" --parallel $(JOBS)
endef

# Only cpack's DEB needs these, so the build goes on without them.
deb_tools = ! command -v dpkg >/dev/null || sh scripts/install-packages.sh dpkg-dev file || true

.PHONY: all sanitize bench demo play test fuzz coverage drop-in reference api portability clean
.NOTPARALLEL:

all:
	@$(deb_tools)
	$(call build,$(PACKAGES),-DTACTUS_TESTS=OFF)

demo: all
	"$(BUILD)/tactus" run examples/demo/scene.json

play: all
	"$(BUILD)/examples/platformer/platformer"

test:
	@$(deb_tools)
	$(call build,$(PACKAGES) $(TEST_PACKAGES),-DTACTUS_TESTS=ON)
	ctest --test-dir "$(BUILD)" --output-on-failure --no-tests=error --parallel $(JOBS)

bench: all
	@sh scripts/install-packages.sh g++
	cmake -S bench/peers -B "$(BUILD)/peers" -DCMAKE_PREFIX_PATH="$(PEERS)"
	MAKEFLAGS=--no-print-directory cmake --build "$(BUILD)/peers" --parallel $(JOBS)
	@sh bench/compare.sh "$(BUILD)/tactus-bench" "$(BUILD)/peers/bin" $(BENCH_FLAGS)

sanitize:
	@sh scripts/install-packages.sh $(PACKAGES) $(TEST_PACKAGES)
	sh scripts/sanitize.sh

fuzz:
	@sh scripts/install-packages.sh $(PACKAGES) $(TEST_PACKAGES)
	sh scripts/fuzz.sh $(FUZZ_SECONDS)

coverage:
	@sh scripts/install-packages.sh $(PACKAGES) $(TEST_PACKAGES)
	sh scripts/coverage.sh

drop-in:
	sh scripts/drop-in/make.sh "$(BUILD)/drop-in"

reference:
	@sh scripts/install-packages.sh doxygen
	sh scripts/reference/make.sh "$(BUILD)/reference"

api:
	sh scripts/api/check.sh add

portability:
	JOBS=$(JOBS) sh scripts/portability.sh $(LEGS)

# A slip in BUILD must not remove anything but a build folder.
clean:
	@if [ -f "$(BUILD)/CMakeCache.txt" ] && [ ! -f "$(BUILD)/CMakeLists.txt" ]; then \
	    rm -rf "$(BUILD)"; \
	elif [ -e "$(BUILD)" ]; then \
	    echo "$(BUILD) is not a CMake build folder, so it is left alone." >&2; exit 1; \
	fi
