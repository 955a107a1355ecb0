#!/bin/sh
# Packs this build, and uses the TGZ where it is unpacked: its tool, pkg-config and CMake package.
#
#     packages.sh LIBRARY...     those that the io library was built with
. "$(dirname "$0")/outside.sh"

# Told that it is Ninja's, cpack packs what is there without building first.
quietly "$CPACK" --config "$BUILD/CPackConfig.cmake" -B packed -D CPACK_CMAKE_GENERATOR=Ninja
io_libraries=$*
mkdir unpacked
tar -xzf packed/*.tar.gz -C unpacked
set -- unpacked/*
[ $# = 1 ] || fail "the TGZ has $# things at its top"
mv "$1" moved
top=$scratch/moved lib=$scratch/moved/$LIBDIR
! grep -rlF -e "$ROOT/" -e "$BUILD/" "$lib/cmake" "$lib/pkgconfig" || fail "they name the checkout"
for name in tactus.h tactus.c; do cmp "$BUILD/drop-in/$name" "$top/share/tactus/drop-in/$name"; done

cp -R "$ROOT/examples/demo" .
quietly "$top/bin/tactus" run demo/scene.json
if echo "$io_libraries" | grep -qw assimp; then # which the tool loads only now
    printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >triangle.obj
    quietly "$top/bin/tactus" info triangle.obj
fi

# expect_exports LIBRARY LIST: it exports the functions of that list of the API, and nothing else.
expect_exports() {
    nm -D --defined-only "$lib/$1.so" | awk '{ print $3 }' | sort >exported
    sed -n 's/^function \([^:]*\):.*/\1/p' "$2" | sort | diff - exported || fail "$1.so exports (>)"
    readelf -d "$lib/$1.so" | grep -q "SONAME.*\[$1\.so\.[0-9]*\]" || fail "$1.so has no soname"
    ! nm -g --defined-only "$lib/$1.a" | awk 'NF == 3' | grep -v ' tac[23]\{0,1\}\(i\|io\)\{0,1\}_' ||
        fail "those names in $1.a could clash with a game's"
}
sh "$ROOT/scripts/api/list.sh" "$top/include" tactus/tactus.h >core.txt
sh "$ROOT/scripts/api/list.sh" "$top/include" | grep -vxFf core.txt >io.txt
expect_exports libtactus core.txt
expect_exports libtactus_io io.txt

# expect_linkage PROGRAM KIND: it runs, and needs a shared Tactus only if KIND says so.
expect_linkage() {
    quietly "$1" "$VERSION"
    case $2:$(readelf -d "$1" | grep -c 'NEEDED.*libtactus') in
    *shared:0) fail "$2 linked a static library" ;;
    *shared:* | *:0) ;;
    *) fail "$2 linked a shared library" ;;
    esac
}

export PKG_CONFIG_PATH="$lib/pkgconfig"
cp "$ROOT"/tests/project/finder/* .
for name in tactus tactus-shared tactus-io tactus-io-shared; do
    case $name in *io*) source=loader.c ;; *) source=hello.c ;; esac
    # shellcheck disable=SC2046
    $CC $source $(pkg-config --cflags --libs $name) -o $name
    expect_linkage ./$name $name
done

quietly "$CMAKE" -S . -B found -DCMAKE_PREFIX_PATH="$top" -DVERSION="$VERSION"
quietly "$CMAKE" --build found
for name in tactus shared io io_shared; do expect_linkage found/with_$name $name; done

if grep -q 'CPACK_GENERATOR.*DEB' "$BUILD/CPackConfig.cmake"; then
    depends=$(dpkg-deb --field packed/*.deb Depends)
    for name in libc6 libpng libjansson; do
        case $depends in *$name*) ;; *) fail "the DEB depends on $depends, without $name" ;; esac
    done
    dpkg-deb --extract packed/*.deb root
    quietly root/usr/bin/tactus run demo/scene.json
fi
