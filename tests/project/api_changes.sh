#!/bin/sh
# The check of the API tells an addition from a break, and sees no change in what is none.
. "$(dirname "$0")/outside.sh"

cp -R "$ROOT/include" .
list() { sh "$ROOT/scripts/api/list.sh" include tactus/2d/mask.h; }
list >old.txt

# expect VERDICT WORDS HEADER EDIT
expect() {
    sed "$4" "$ROOT/include/tactus/$3" >"include/tactus/$3"
    ! cmp -s "$ROOT/include/tactus/$3" "include/tactus/$3" || fail "$4 changes nothing"
    list >new.txt
    cp "$ROOT/include/tactus/$3" "include/tactus/$3"
    verdict=0
    awk -f "$ROOT/scripts/api/compare.awk" old.txt new.txt >report || verdict=$?
    [ $verdict = "$1" ] || fail "$4 gives verdict $verdict: $(cat report)"
    [ $verdict = 0 ] || grep -q "$2" report || fail "$4 is reported as: $(cat report)"
}

same=0 added=1 broken=2
room='TAC_RESERVED(\([0-9]*\));'
expect $same "" 2d/shape.h 's/tac2_circle(float radius)/tac2_circle(float r)/'
expect $added "function tac2_dot" 2d/shape.h 's/^TAC_API tac2_shape tac2_circle.*/& TAC_API int tac2_dot(void);/'
expect $added "value TAC_PIXELS_GREY" 2d/mask.h 's/^    TAC_PIXELS_ALPHA/&, TAC_PIXELS_GREY/'
expect $added "hull_desc.skin" 2d/shape.h "s/$room/float skin; TAC_RESERVED(\\1 - 1);/"
expect $broken "struct tac2_hull_desc" 2d/shape.h "s/$room/double skin; &/"
expect $broken "skin: it is not within" 2d/shape.h 's/float radius; *\/\/\/< Rounds/float radius, skin; \/\//'
expect $broken "tac_image is frozen" 2d/mask.h 's/tac_pixel_format format;/& int flip;/'
expect $broken "tac2_vec.x" 2d/math.h 's/float x, y;/float y, x;/'
expect $broken "tac_pixel.row" 2d/mask.h 's/int column, row;/int column; float row;/'
expect $broken "function tac2_circle: was" 2d/shape.h 's/tac2_circle(float/tac2_circle(double/'
expect $broken "tac2_circle: it is gone" 2d/shape.h '/^TAC_API tac2_shape tac2_circle/d'
expect $broken "value TAC_PIXELS_ALPHA" 2d/mask.h 's/^    TAC_PIXELS_RGBA,/& TAC_PIXELS_GREY,/'
expect $broken "macro TAC2_DIMENSIONS" 2d/math.h 's/\(define TAC2_DIMENSIONS\).*/\1 (2)/'
expect $broken "type tac_task_fn" common.h 's/tac_task_fn(int task/tac_task_fn(size_t task/'
