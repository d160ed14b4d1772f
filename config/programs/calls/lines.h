// Makes the calls on standard input, and reports on each; see problems/calls/report.hpp and values.h.

int gavel_main(void) __asm__("__wrap_main");  // The linker puts it in the place of the program's own.

// gavel writes it from the signatures. It makes the present line's call, and returns 0 if no function fits.
static int gavel_dispatch(void);

static char* gavel_input;
static long gavel_report_file;

static void gavel_show_value(const gavel_value* value) {
    const char* brackets = value->kind == '[' ? "[]" : value->kind == '(' ? "()" : "{}";
    if (value->kind == '\'')
        gavel_show_text(value->text, value->count);
    else if (value->kind == '<')
        gavel_show_object(value->object, value->text);
    else if (value->text)
        gavel_put(value->text);
    else {
        gavel_put_byte(brackets[0]);
        for (gavel_size i = 0; i < value->count; ++i) {
            gavel_put(i ? ", " : "");
            if (value->kind == ':')
                gavel_show_value(value->items[i]->items[0]), gavel_put(": ");
            gavel_show_value(value->kind == ':' ? value->items[i]->items[1] : value->items[i]);
        }
        gavel_put_byte(brackets[1]);
    }
}

// Returns what a name before "=" gets, if anything.
static gavel_value* gavel_evaluate(const char** at, int is_stored) {
    const char *start = *at, *word = gavel_word(at, ".([{'\"\n");
    const int is_name = *word > '9' && !gavel_same(word, "set") && !gavel_same(word, "float");
    if (!is_name || **at == '\n') {
        *at = start;
        gavel_value* value = gavel_parse(at);
        is_stored ? gavel_put("None") : gavel_show_value(value);
        gavel_returned();
        return value;
    }
    if (gavel_skip(at, ".")) {
        gavel_line.object = gavel_named(word);
        word = gavel_word(at, "(\n");
    }
    gavel_line.arguments = **at == '(' ? gavel_parse(at) : 0;
    if (gavel_line.lacking)
        return 0;
    gavel_line.name = gavel_line.lacking = word;
    const char* result = gavel_dispatch() ? gavel_line.ending : "";
    if (!is_stored || !gavel_skip(&result, "returns "))
        return 0;
    gavel_value* value = gavel_parse(&result);
    value->object = gavel_line.returned_object;
    return value;
}

static void gavel_show_printed(void) {
#ifdef _GLIBCXX_IOSTREAM
    std::cout.flush();
#endif
    gavel_fflush(0);
    gavel_syscall(SYS_lseek, 1L, 0L, 0L);
    gavel_put_file(1);
    gavel_syscall(SYS_ftruncate, 1L, 0L);
    const gavel_size length = gavel_length;
    char* printed = gavel_take();
    if (length)
        gavel_put("; prints "), gavel_show_text(printed, length);
    __builtin_free(printed);
}

static void gavel_report(const char* text) {
    gavel_size left = 0;
    while (text[left])
        ++left;
    for (long sent; left && (sent = gavel_syscall(SYS_write, gavel_report_file, text, left)) > 0; left -= sent)
        text += sent;
}

// Before the program's own constructors, which may read or print.
__attribute__((constructor(101))) static void gavel_take_streams(void) {
    const long read_write_create_append = 02102;
    gavel_put_file(0);
    gavel_input = gavel_take();
    gavel_report_file = gavel_syscall(SYS_dup, 1L);
    gavel_syscall(SYS_dup3, gavel_syscall(SYS_openat, 0L, "/tmp/gavel-printed", read_write_create_append, 0600L), 1L,
                  0L);
}

int gavel_main(void) {
    gavel_show_printed();
    gavel_take();
    for (const char* at = gavel_input; *at; gavel_skip(&at, "\n")) {
        __builtin_memset(&gavel_line, 0, sizeof gavel_line);
        const char *start = at, *target = gavel_word(&at, " .([{'\"\n");
        if (!gavel_skip(&at, " = "))
            at = start, target = 0;
        gavel_value* value = gavel_evaluate(&at, target != 0);
        if (target && value) {
            gavel_variable variable = {target, value, gavel_variables};
            *(gavel_variables = (gavel_variable*)__builtin_malloc(sizeof variable)) = variable;
        }
        if (!gavel_line.ending) {
            gavel_put(gavel_line.lacking ? "lacks " : "refuses ");
            gavel_put(gavel_line.lacking ? gavel_line.lacking : gavel_line.name);
            gavel_line.ending = gavel_take();
        }
        gavel_show_printed();
        gavel_put(gavel_line.changes ? gavel_line.changes : ""), gavel_put("\n");
        gavel_report(gavel_line.ending);
        gavel_report(gavel_take());
    }
    return 0;
}

#pragma GCC pop_options
