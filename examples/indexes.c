// Which of many boxes overlap, and which index finds them fastest? All kinds give the same pairs,
// so put your own boxes here and compare the times. If in doubt, keep the default, "auto".
#include <stdio.h>
#include <tactus/tactus.h>
#include <time.h>

enum { SIDE = 50, COUNT = SIDE * SIDE, FRAMES = 10 };

// Rows that slide at different speeds. Each box overlaps its neighbours in the row, and no others.
static void place(tac2_aabb *boxes, int frame) {
    for (int i = 0; i < COUNT; i++) {
        int column = i % SIDE, row = i / SIDE;
        float x = (float)column + (float)(row % 5 * frame) / 8, y = 2 * (float)row;
        boxes[i] = (tac2_aabb){{x, y}, {x + 1.5f, y + 1}};
    }
}

int main(void) {
    static tac2_aabb boxes[COUNT];
    bool right = true;
    for (tac_index_kind kind = TAC_INDEX_AUTO; tac_index_kind_name(kind); kind++) {
        tac2_index *index = tac2_index_create(&(tac2_index_desc){.kind = kind});
        clock_t start = clock();
        tac_id_pairs found = {0};
        for (int frame = 0; frame < FRAMES; frame++) {
            place(boxes, frame);
            tac2_index_set(index, NULL, boxes, COUNT); // with no ids, they are 0 to COUNT - 1
            found = tac2_index_pairs(index);
            right = right && found.count == COUNT - SIDE;
        }
        double microseconds = 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / FRAMES;
        printf("%-5s %zu pairs, %5.0f microseconds a frame\n", tac_index_kind_name(kind),
               found.count, microseconds);

        for (size_t i = 0; i < found.count; i++)
            right = right && tac2_aabbs_overlap(boxes[found.pairs[i].a], boxes[found.pairs[i].b]);
        tac2_index_destroy(index);
    }
    return right ? 0 : 1;
}
