// Goes above a C or C++ solution whose steps are counted; see judge/explain/task/step_counts.hpp. It includes no
// header, whose names could clash with the solution's.
int gavel_print(int file, const char* format, ...) __asm__("dprintf");

static long gavel_counts[GAVEL_STEPS];

static int gavel_step(int step) {
    ++gavel_counts[step];
    return 0;
}

static int gavel_branch(int step, int taken) {
    ++gavel_counts[step + taken];
    return taken;
}

__attribute__((destructor)) static void gavel_report(void) {
    gavel_print(2, "\ngavel-profile");
    for (int step = 0; step < GAVEL_STEPS; ++step) {
        gavel_print(2, " %d %ld", step, gavel_counts[step]);
    }
    gavel_print(2, "\n");
}
